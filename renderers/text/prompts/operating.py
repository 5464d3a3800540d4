"""A company's turn, up to its trains. A whole turn comes in one message, so each prompt also looks ahead."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import singledispatch

from engine.board.faces import face_of
from engine.board.hexes import coordinates
from engine.choices import Amounts, Choice
from engine.components import NO_LIMIT
from engine.events import DividendPaid
from engine.game import Game
from engine.game.stations import ChooseCity
from engine.game.step import Step
from engine.moves import BuyPrivate, Dividend, Exchange, LayTile, Move, PlaceStation, Spot
from engine.powers import PlaceFreeStation
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.operating import LastCall
from engine.rounds.raising import skipped_to
from engine.rounds.running import PayDividend, RunTrains
from engine.state import Company
from renderers.text.document import Bullets, Document, Paragraph, Table
from renderers.text.figures import trains_of, you
from renderers.text.terms import per_kind, price_of, source_name
from renderers.text.track import sides
from renderers.text.wording import capital, count, listed, own_choice, place, prompt, tile_name, word

MOST_HEXES = 12  # that are listed with their tiles
EVERY_LAY = "All the tiles that it may lay:"


@singledispatch
def outlook(step: Step, game: Game, player: int) -> list[str]:
    """What a step that is still to come in this turn would offer, as things stand."""
    return []


@singledispatch
def pressing(step: Step, game: Game, player: int) -> str:
    """What such a step will demand, which the player must know before anything else is decided."""
    return ""


def company_figures(game: Game, company: Company, player: int) -> Paragraph:
    """What every decision of a company turns on. The rest is in the table."""
    alike = Counter(trains_of(company).split(", "))
    trains = " + ".join(name if number == 1 else f"{number}×{name}" for name, number in alike.items()) or "no train"
    stations = f"{count(len(company.unplaced), word(game, 'station'))} left" if company.unplaced else ""
    most = game.depot.limit(company)
    limit = "no limit" if most == NO_LIMIT else f"limit {most}{per_kind(game.phase)}"
    owned = listed(filter(None, (game.money(company.cash), f"{trains} ({limit})", stations)))
    price = f" Price {game.money(game.market.price(company))}." if company.cell else ""
    cash = game.money(game.players[player].cash)
    return Paragraph(f"{capital(game.name(company.id))} has {owned}.{price} You have {cash}.")


def company_details(game: Game, company: Company) -> list[str]:
    """What the map and the sheet show of a company, beyond its line in the table."""
    name = capital(game.name(company.id))
    details = []
    if placed := ", ".join(place(game, each.hex) for each in game.board.stations_of(company.id)):
        details.append(f"{name}'s {word(game, 'station')}s: {placed}.")
    if privates := game.privates.of(company.id):
        details.append(f"{name} owns {listed(private.id for private in privates)}.")
    return details


@prompt.register
def _(step: LayTrack, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    lays = [move for move in choices_in(step, game, player) if isinstance(move, LayTile)]
    more = step.yellow_lays(game) - len(step.laid)
    tiles = "a tile"
    if step.laid:
        tiles = "another tile"
    elif more > 1:
        tiles = f"up to {more} yellow tiles"
        if any(game.track.is_upgrade(lay.hex) for lay in lays):
            tiles = f"up to {more} tiles" if step.lays(game).upgrades else f"{tiles}, or one upgrade"
    figures = company_figures(game, company, player)
    if not lays:
        return [figures, Paragraph("It has no ordinary tile to lay.")]
    return [
        figures,
        Paragraph(f"It may lay {tiles}."),
        Paragraph(EVERY_LAY),
        Bullets(tuple(building_sites(game, lays))),
    ]


def choices_in(step: Step, game: Game, player: int) -> list[Choice]:
    """Those of the present step are listed only once for a notice, its examples and its buttons."""
    if step is not game.step:
        return list(step.choices(game, player))
    return [choice for choice in game.choices(player) if not getattr(choice, "using", "")]


def building_sites(game: Game, lays: Sequence[LayTile]) -> Iterator[str]:
    """Hexes that take the same tiles at the same cost share a line."""
    tiles: dict[str, dict[str, int]] = {}
    for move in lays:
        tiles.setdefault(move.hex, {})[tile_name(game, move.tile)] = lay_cost(game, move)
    alike: dict[str, list[str]] = {}
    for hex in sorted(tiles, key=lambda hex: (not game.board.face(hex).stops, coordinates(hex))):
        by_cost = (
            f"tile {listed((tile for tile, its in tiles[hex].items() if its == cost), 'or')}"
            + (f", for {game.money(cost)}" if cost else "")
            for cost in sorted(set(tiles[hex].values()))
        )
        alike.setdefault("; ".join(by_cost), []).append(place(game, hex))
    groups = list(alike.items())
    yield from (f"{', '.join(hexes)}: {what}" for what, hexes in groups[:MOST_HEXES])
    if rest := [hex for _, hexes in groups[MOST_HEXES:] for hex in hexes]:
        yield f"Also {', '.join(rest)}"


def lay_cost(game: Game, move: LayTile) -> int:
    return game.track.cost(move.hex, face_of(game.edition.tiles[move.tile], move.rotation))


def city_name(game: Game, spot: Spot) -> str:
    """Where a hex has several cities, the sides that this one's track leaves by tell it apart."""
    hex, city = spot
    face = game.board.face(hex)
    if len(face.cities) < 2:
        return place(game, hex)
    ways = listed(sides(game, face.edges_of(city)))
    number = f"{hex}.{face.cities.index(city) + 1}"
    return f"{game.edition.grid.hexes[hex].name} ({number}{f', track to {ways}' if ways else ''})".strip()


def station_sites(step: Step, game: Game, player: int, company: Company) -> str:
    sites: dict[int, list[str]] = {}
    for move in step.choices(game, player):
        if isinstance(move, PlaceStation):
            spot = move.hex, move.city
            sites.setdefault(game.stations.cost(company, spot), []).append(city_name(game, spot))
    ways = (f"at {listed(cities, 'or')} for {price_of(game, cost)}" for cost, cities in sites.items())
    return "; or ".join(ways)


@prompt.register
def _(step: PlaceStations, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    sites, station = station_sites(step, game, player, company), word(game, "station")
    text = f"It may place a {station} {sites}." if sites else f"It has no ordinary {station} to place."
    return [company_figures(game, company, player), Paragraph(text)]


@outlook.register
def _(step: PlaceStations, game: Game, player: int) -> list[str]:
    company, station = game.companies[step.company], word(game, "Station")
    if sites := station_sites(step, game, player, company):
        return [f"{station}: {sites}."]
    cost = f" The next costs {game.money(company.unplaced[0])}." if company.unplaced and company.unplaced[0] else ""
    return [f"{station}: none can be placed as things stand.{cost}"] if company.unplaced else []


@prompt.register
def _(step: PlaceFreeStation, game: Game, player: int) -> Document:
    station, where = word(game, "station"), place(game, step.hex)
    offer = f"It may now place this turn's {station} at {where} for nothing. If you pass, that is lost."
    return [company_figures(game, game.companies[step.company], player), Paragraph(offer)]


@prompt.register
def _(step: ChooseCity, game: Game, player: int) -> Document:
    moves = (move for move in step.choices(game, player) if isinstance(move, PlaceStation))
    whose = f"{game.name(step.owner)}'s {word(game, 'station')}"
    return [
        Paragraph(f"Choose the city for {whose} at {place(game, step.hex)}:"),
        Bullets(tuple(city_name(game, (move.hex, move.city)) for move in moves)),
    ]


@prompt.register
def _(step: RunTrains, game: Game, player: int) -> Document:
    figures = company_figures(game, game.companies[step.company], player)
    return [figures, Paragraph("It runs its trains next. `run` takes the best routes, or you may give your own.")]


@prompt.register
def _(step: PayDividend, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    return [
        company_figures(game, company, player),
        Paragraph(f"It has earned {game.money(company.revenue)}. What does it do with the money?"),
        Bullets(tuple(dividends(game, player, company.id, company.revenue))),
    ]


def dividends(game: Game, player: int, name: str, revenue: int) -> Iterator[str]:
    """What each way of dealing with this revenue would do, while the dividend is still to come."""
    for kind, trial in _settled(game, player, name, revenue):
        yield f"{capital(kind)}: {_dividend(game, trial, player, name)}."


def dividend_table(game: Game, player: int, name: str, revenue: int) -> Document:
    """The same at a glance."""
    rows: list[tuple[str, ...]] = []
    for kind, trial in _settled(game, player, name, revenue):
        if name not in trial.companies:
            rows.append((capital(kind), "", "", "closes"))
            continue
        company, then = game.companies[name], trial.companies[name]
        gains = trial.players[player].cash - game.players[player].cash, then.cash - company.cash
        price = game.money(trial.market.price(then)) if then.cell else ""
        rows.append((capital(kind), *map(game.money, gains), price))
    if not rows:
        return []
    header = (f"Of {game.money(revenue)}", "To you", f"To {game.name(name)}", "Price")
    columns = 4 if game.companies[name].cell else 3
    return [Table(header[:columns], tuple(row[:columns] for row in rows)), *_why_withheld(game, name)]


def _why_withheld(game: Game, name: str) -> Document:
    step = _dividend_step(game, name)
    return [Paragraph(f"It must withhold while {why}.")] if step and (why := step.barred(game)) else []


def _dividend_step(game: Game, name: str) -> PayDividend | None:
    steps = (step for step in reversed(game.agenda) if isinstance(step, PayDividend))
    return next((step for step in steps if step.company == name), None)


def _settled(game: Game, player: int, name: str, revenue: int) -> Iterator[tuple[str, Game]]:
    step = _dividend_step(game, name)
    if step is None or not revenue:
        return
    start = skipped_to(game, step)
    start.companies[name].revenue = revenue
    for move in start.step.choices(start, player):
        if isinstance(move, Dividend):
            trial = start.copy()
            trial.step.apply(trial, player, move)
            yield move.kind, trial


def _dividend(game: Game, trial: Game, player: int, name: str) -> str:
    if name not in trial.companies:
        return f"{game.name(name)} closes"
    company, then = game.companies[name], trial.companies[name]
    paid = next((event for event in trial.events if isinstance(event, DividendPaid)), None)
    parts = []
    if paid and paid.to_players:
        each = "" if company.minor else f"{game.money(paid.per_share)} a share, "
        parts.append(f"{each}{game.money(paid.to_players.get(player, 0))} to you")
    parts.append(f"{game.name(name)} then has {game.money(then.cash)}")
    if company.cell:
        old, new = game.market.price(company), trial.market.price(then)
        moves = "rises to" if new > old else "falls to"
        parts.append(f"price {'stays at' if new == old else moves} {game.money(new)}")
    return "; ".join(parts)


@prompt.register
def _(step: LastCall, game: Game, player: int) -> Document:
    text = f"Only the {word(game, 'private')}s are left in this turn. Say `done` to end it."
    return [company_figures(game, game.companies[step.company], player), Paragraph(text)]


def powers(game: Game, player: int) -> Iterator[str]:
    """What may be done apart from the step in hand."""
    choices: list[Choice] = [choice for power in game.title.powers for choice in power.choices(game, player)]
    for_sale = [
        f"{(private := choice.move.private)} ({you(game, game.privates.seller(private), player)}; "
        f"pays {game.money(game.edition.privates[private].income)}) for {game.money(choice.low)}–{choice.high}"
        for choice in choices
        if isinstance(choice, Amounts) and isinstance(choice.move, BuyPrivate)
    ]
    if for_sale:
        yield f"Buy a {word(game, 'private')} for the company, if its owner agrees: {', '.join(for_sale)}."
    for private in dict.fromkeys(using for choice in choices if (using := getattr(choice, "using", ""))):
        yield " ".join((f"Use {private}.", *game.edition.privates[private].powers))
    yield from filter(None, (own_choice(move, game) for move in choices if isinstance(move, Move)))
    exchanges = [move for move in choices if isinstance(move, Exchange)]
    for private, company in dict.fromkeys((move.private, move.company) for move in exchanges):
        sources = listed((source_name(game, move.source) for move in exchanges if move.private == private), "or")
        yield f"Exchange {private} for 1 {company} share from {sources}."
