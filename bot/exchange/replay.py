"""Judging an export without storing it, and reporting what can be held against the site's own account."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from bot.exchange.importer import open_record
from bot.exchange.reader import Reader
from bot.exchange.record import BadRecord
from engine.board.faces import face_of
from engine.events import Event, RoundEnded, TrainsRan
from engine.game import Game
from engine.mechanics.claims import ClaimRevenue, RevenueClaimed
from engine.mechanics.nationalising import Nationalise
from engine.moves import BuyShare, Issue, LayTile, Move, Par, PlaceStation, Run, SellShares
from engine.summary import summary

Line = dict[str, Any]
CHOOSING = {"lay_tile", "place_token", "buy_shares", "par", "sell_shares"}


def replay(data: bytes | str, choices: bool = False, best: bool = False) -> Iterator[Line]:
    """If an action is refused, the lines up to it come first."""
    reader = open_record(data)
    game = reader.game
    lines: list[Line] = []
    optimum: Line = {}

    def watch(event: Event) -> None:
        reader.watch(event)
        if isinstance(event, RoundEnded):
            lines.append({"kind": "round_end", "round": event.round, "state": summary(game)})
        elif isinstance(event, TrainsRan | RevenueClaimed):
            lines.append({"kind": "run", "n": reader.n, "total": event.revenue} | optimum)

    def before(move: Move) -> None:
        if choices and reader.actions[reader.n - 1].type in CHOOSING:
            lines.append(
                {"kind": "choices", "n": reader.n}
                | listed_choices(game, isinstance(reader, Reader) and reader.lists_every_rotation)
            )
        elif best and isinstance(move, Run | ClaimRevenue):
            found = reader.best_run()
            optimum.update(best=found.revenue, proven=found.proven)

    game.watcher, reader.before = watch, before
    try:
        reader.read()
    except BadRecord:
        yield from lines
        raise
    yield from lines
    result = game.state.result
    worth = {str(player.id + 1): game.shares.worth(player) for player in game.players}
    yield {"kind": "result", "reason": result and result.reason, "finished": game.over, "net_worth": worth}


def listed_choices(game: Game, every_rotation: bool = False) -> Line:
    lays: list[list[str | int]] = []
    tokens, buys = [], []
    pars: dict[str, list[int]] = defaultdict(list)
    sales: dict[str, list[int]] = defaultdict(list)
    for choice in game.choices(game.decisions[0].player) if game.decisions else ():
        match choice:
            case LayTile(hex, tile, rotation, ""):
                looks = [face_of(game.edition.tiles[tile], turn).look for turn in range(6)]
                alike = [turn for turn in range(6) if looks[turn] == looks[rotation]]
                lays += ([hex, tile, turn] for turn in (alike if every_rotation else [rotation]))
            case PlaceStation(hex, city, ""):
                tokens.append([hex, int(city[1:])])
            case BuyShare(company, source, size):
                price = game.shares.cost(game.companies[company], source, size)
                percent = game.shares.percent(game.companies[company], size)
                source_there = source.replace("pool", "market")
                buys.append({"company": company, "source": source_there, "price": price, "percent": percent})
            case Nationalise(company, owner, size):
                price = game.shares.cost(game.companies[company], "pool", size)
                percent = game.shares.percent(game.companies[company], size)
                buys.append({"company": company, "source": f"seat {owner + 1}", "price": price, "percent": percent})
            case Par(company, price):
                pars[company].append(price)
            case SellShares(company, count) if count not in sales[company]:
                sales[company].append(count)
            case Issue(count):
                sales[str(game.step.acts_for())].append(count)
    return {
        "lays": lays,
        "tokens": tokens,
        "buys": buys,
        "pars": [{"company": company, "prices": prices} for company, prices in pars.items()],
        "sales": [{"company": company, "counts": counts} for company, counts in sales.items()],
    }
