"""What `help` says about each kind of move, in the words and with the names of the game that it is asked in.

A title adds topics, replaces them, or removes one with None, by `HELP` in its bot/titles/*/examples.py.
"""

import re
from contextlib import suppress

from bot.orders import spell
from bot.orders.sensible import own_examples
from engine.board.faces import face_of
from engine.box import catalogue
from engine.game import Game
from engine.game.track import fits
from engine.moves import LayTile
from engine.powers import ShareExchange
from renderers.text.figures import short_train
from renderers.text.wording import word

Topic = tuple[str, tuple[str, ...]]  # what is said, and examples

_NAME = re.compile(r"[\w&]+")
_SHARED: dict[str, Topic] = {
    "pass": (
        "`pass` declines in an auction, ends a stock turn, and skips one step of a company's turn. `done` ends the "
        "company's whole turn. `wait` at the end of a message keeps the turn open.",
        ("pass", "done", "buy 1 {company}, wait"),
    ),
    "bid": ("Bid on a lot. Name it unless only one is up.", ("bid {bid} on {lot}", "bid {bid}")),
    "par": ("Start a company: set its price, and buy the {president}'s certificate.", ("par {company} at {price}",)),
    "buy": (
        "Buy a share, a train or whatever else is for sale. Say where a share comes from if it has several sources.",
        ("buy 1 {other} from pool", "buy {lot}", "buy {train}"),
    ),
    "sell": (
        "Sell shares to the {pool}, by number or by percent.",
        ("sell 1 {company}", "sell 10% of {company}, then buy {other}"),
    ),
    "exchange": ("Give up a {private} for a share. It may be out of turn.", ("exchange {exchange} from ipo",)),
    "lay": (
        "Lay or upgrade a tile. Your notice draws some ways under numbers, and `tiles {hex}` all those of a hex: "
        "send the number. Or say which sides the track leaves by, or which neighbours it joins.",
        ("{lay}", "lay {tile} at {city}", "upgrade {city} to {upgrade}"),
    ),
    "station": (
        "Place a {station} in a city that the company's track reaches.",
        ("{station} at {hex}", "token {city}"),
    ),
    "run": (
        "`run` finds and runs the best routes. You can also give the stops, or what the run should earn.",
        ("run", "run for 180", "{train}: {city}-{far}", "same run as last time", "no run"),
    ),
    "dividend": ("Pay the revenue out, or keep it. I never choose for you.", ("pay", "withhold", "{half}")),
    "train": (
        "Buy a train from the bank, or from another company at an agreed price. The {president}'s own cash is used "
        "only if you say so.",
        (
            "buy {train}",
            "buy {train} from {company} for {cost}",
            "buy {train} with my cash",
            "trade in my {trade}",
            "discard {train}",
        ),
    ),
    "offer": (
        "An order that takes something from another player becomes an offer, which they answer.",
        ("accept", "decline, 200 would do", "withdraw"),
    ),
}
# Away from any game, the names are those of 1830.
_USUAL = {
    **{each: each for each in ("president", "station", "pool", "private", "half")},
    "company": "PRR",
    "other": "NYC",
    "price": "67",
    "lot": "CA",
    "bid": "165",
    "exchange": "MH for NYC",
    "lay": "lay 57 at E19 facing NE-SW",
    "tile": "57",
    "upgrade": "15",
    "hex": "E19",
    "city": "Albany",
    "far": "Boston",
    "train": "3T",
    "cost": "180",
    "trade": "4 for a diesel",
}


def topics(game: Game | None) -> dict[str, Topic]:
    """By name. An example that needs what this game lacks is left out, and so is a topic that has none left."""
    names = _names(game) if game else _USUAL
    found = {}
    for name, topic in (_SHARED | _own(game.setup.title) if game else _SHARED).items():
        if topic and (examples := _filled(topic[1], names)):
            found[word(game, name) if game else name] = topic[0].format_map(names), examples
    return found


def elsewhere() -> dict[str, dict[str, Topic]]:
    """By title and name: the topics of each title's own moves, for somebody who is not in a game of it."""
    found: dict[str, dict[str, Topic]] = {}
    for title in catalogue.names():
        for name, topic in _own(title).items():
            if topic and name not in _SHARED:
                found.setdefault(title, {})[name] = topic[0].format_map(_USUAL), _filled(topic[1], _USUAL)
    return found


def renamed(examples: tuple[str, ...], game: Game) -> tuple[str, ...]:
    """A command's examples with the names of this game. One about a private or a minor needs a game that has any."""
    names, charters = _names(game), game.edition.charters
    ours = {_USUAL[key]: names.get(key, "") for key in ("company", "other", "hex", "lot", "train")}
    ours |= {"NYNH": names["other"], "B&O": names["other"]}
    lacking = {name for name, replacement in ours.items() if not replacement}
    if not any(charter.minor for charter in charters.values()):
        lacking |= {"minor", "minors"}
    ours = {name: ours[name] for name in ours if name not in charters and name not in game.edition.privates}
    fitting = (example for example in examples if lacking.isdisjoint(_NAME.findall(example)))
    return tuple(_NAME.sub(lambda name: ours.get(name[0], name[0]), example) for example in fitting)


def first_examples(game: Game | None) -> tuple[str, ...]:
    return _filled(
        ("bid {bid} on {lot}", "buy 1 {other}", "{lay}, run, pay, buy {train}"), _names(game) if game else _USUAL
    )


def _own(title: str) -> dict[str, Topic | None]:
    return getattr(own_examples(title), "HELP", {})


def _filled(examples: tuple[str, ...], names: dict[str, str]) -> tuple[str, ...]:
    filled = []
    for example in examples:
        with suppress(KeyError):
            filled.append(example.format_map(names))
    return tuple(filled)


def _names(game: Game) -> dict[str, str]:
    edition = game.edition
    names = {each: word(game, each) for each in ("president", "station", "pool", "private")}
    companies = [id for id, charter in edition.charters.items() if not charter.minor]
    present = [id for id in companies if id in game.companies] or companies
    card = edition.box.trains[1]
    names |= {"company": present[0], "other": present[-1], "train": short_train(card.forms[0].name)}
    names |= {"cost": str(card.price), **_places(game)}
    if edition.pars:
        names["price"] = str(min(edition.pars))
    topics = _SHARED | _own(game.setup.title)
    if edition.privates and topics["bid"]:
        lot = list(edition.privates.values())[-1]
        names |= {"lot": lot.id, "bid": str(lot.price + 5)}
    if game.rules.half_dividend:
        names["half"] = "half"
    for power in game.title.powers:
        if isinstance(power, ShareExchange):
            names["exchange"] = f"{power.private} for {power.company}"
    for card in edition.box.trains:
        if card.trade_in:
            names["trade"] = f"{short_train(next(iter(card.trade_in)))} for a {short_train(card.name)}"
    return names


def _places(game: Game) -> dict[str, str]:
    """A city that starts bare, and tiles that go there."""
    edition = game.edition
    cities = [hex for hex in edition.grid.hexes.values() if [stop.kind for stop in hex.stops] == ["city"]]
    cities.sort(key=lambda hex: (not hex.name.isalpha(), hex.colour != "white", hex.label))
    city = cities[0]
    tiles = [
        tile for tile in edition.tiles.values() if [stop.kind for stop in tile.stops] == ["city"] and tile.upgrades
    ]
    tile = min(tiles, key=lambda tile: (tile.colour != "yellow", tile.label != city.label))
    rotation = next((face.rotation for face in fits(edition.grid, city.id, face_of(city, 0), tile)), 0)
    return {
        "hex": city.id,
        "city": city.name or city.id,
        "far": cities[1].name or cities[1].id,
        "tile": tile.id,
        "upgrade": tile.upgrades[0],
        "lay": spell(game, LayTile(city.id, tile.id, rotation)),
    }


MOVES = topics(None)
