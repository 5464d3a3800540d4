"""Running trains, and the dividend."""

from collections.abc import Sequence
from typing import Any

from bot.orders.phrases.track import NONE
from bot.orders.phrases.trains import spell_train
from bot.orders.reading.slots import Place
from bot.orders.refusals import Mendable
from bot.orders.words import Speaker, Words
from engine.assist.matching import BYPASS
from engine.assist.requests import Wish, run_again, run_through, run_worth
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Dividend, Move, Route, Run, Spot

WORDS = Words()

_ADVICE_SECONDS = 2
_WORTH = "[[for] <worth:number>]"
_LABEL = "[dividend|payout|revenue|earnings :]"
_MONEY = "[dividend|div|revenue|earnings|income|it|all|everything | [to] shareholder] [[of] <amount:number>]"


@WORDS.phrase(
    Run,
    "run|operate [it | both | all | everything | [all [<count>] | both] train | :]"
    " [[for] best|max|maximum|optimal|auto] [route|run|revenue] [:]",
    "autorun|autoroute | auto run|route | best run|route",
    f"(run|route) [[train] <train>] [: | on|from|via|along | -] <route> {_WORTH}",
    f"<train> [run] [: | on|from | -] <route> {_WORTH}",
    f"run <route> (with|using) <train> {_WORTH}",
    "run <train> [at] <place>",
    "[for|in] total [of | : | for] <total:number>",
    joins=True,
)
def run(seat: Speaker, parts: Sequence[dict[str, Any]]) -> list[Move]:
    game = seat.game
    listed = [part for part in parts if part.keys() - {"total", "count"}]
    total = next((part["total"] for part in parts if "total" in part), None)
    said = [_train_and_places(game, part) for part in listed]
    if not said and total is not None:
        return run_for(seat, total)
    if not said:
        return [best_run(seat)]
    move = _as_listed(game, said)
    if move is None or not seat.allows(move):
        wishes = [Wish(train, _spots(seat, places)) for train, places in said]
        if all(len(wish.places) == 1 for wish in wishes):  # only what rides along, such as a Pullman
            wishes[:0] = (Wish(route.train, route.path) for route in seat.best_run().routes if route.path[1:])
        move = Run(run_through(game, game.companies[seat.company], wishes))
    _check_worth(seat, move, [part.get("worth") for part in listed], total)
    return _advised(seat, move)


def _train_and_places(game: Game, part: dict[str, Any]) -> tuple[str, Sequence[Place]]:
    """A train's name may look like a hex, as `U3` does. It is the train if no route could begin there."""
    train, places = part.get("train", "").rstrip("*"), part.get("route") or [part["place"]]
    first = places[0].hexes[0]
    has_stop = first in game.edition.grid.hexes and game.board.face(first).stops
    if not train and places[1:] and first in game.edition.trains and not has_stop:
        return first, places[1:]
    return train, places


def best_run(seat: Speaker) -> Run:
    if not (best := seat.best_run()).proven:
        seat.note("That is the best run that I found in the time; there may be a better one.")
    return Run(best.routes)


@WORDS.phrase(Run, "run [[all|both] train | :] [best] [for] <worth:number>")
def run_for(seat: Speaker, worth: int) -> list[Move]:
    return _advised(seat, Run(run_worth(seat.game, seat.game.companies[seat.company], worth) if worth else ()))


@WORDS.phrase(
    Run,
    "(same (run|route) | run same [run|route]) [as (before | last [time|turn|round])]",
    "rerun | repeat [last] run|route | run (again | as before | as last time)",
)
def same_run(seat: Speaker) -> list[Move]:
    return _advised(seat, Run(run_again(seat.game, seat.game.companies[seat.company])))


@WORDS.phrase(Run, "no (run|route|revenue)", "run nothing | run no train", f"run|route {NONE}")
def no_run(seat: Speaker) -> list[Move]:
    return _advised(seat, Run(()))


def _as_listed(game: Game, said: Sequence[tuple[str, Sequence[Place]]]) -> Run | None:
    """The run, if the words leave nothing to be worked out."""
    routes = []
    for train, places in said:
        path = []
        for (hex, *others), number in places:
            if others or not train or hex not in game.edition.grid.hexes:
                return None
            stops = ["", *game.board.face(hex).stops]
            if (number is None and stops[2:]) or (number or 0) >= len(stops):
                return None
            path.append((hex, stops[-1 if number is None else number]))
        routes.append(Route(train, tuple(path)))
    return Run(tuple(routes))


def _spots(seat: Speaker, places: Sequence[Place]) -> list[Spot]:
    game, spots = seat.game, []
    reached = {hex for hex, _ in game.board.reach(seat.company).stops}
    for index, (hexes, number) in enumerate(places):
        if missing := [hex for hex in hexes if hex not in game.edition.grid.hexes]:
            raise IllegalMove(f"There is no hex {missing[0]} on the map.")
        # An area of several hexes is entered by the nearest that the company reaches.
        beside = places[index - 1 if index else min(1, len(places) - 1)].hexes[0]
        beside = beside if beside in game.edition.grid.hexes else hexes[0]
        hex = min(hexes, key=lambda hex: (hex not in reached, game.edition.grid.distance(hex, beside)))
        stops = ["", *game.board.face(hex).stops]
        if (number or 0) >= len(stops):
            raise IllegalMove(f"There is no stop {hex}.{number}: that hex has {len(stops) - 1}.")
        spots.append((hex, BYPASS if number == 0 else stops[number or 0]))
    return spots


def _check_worth(seat: Speaker, move: Run, claims: list[int | None], total: int | None) -> None:
    """A figure after a route is what that route earns or, after the last one, what they all do."""
    game = seat.game
    if any(claim is not None for claim in (*claims, total)) and seat.allows(move):
        earned = game.routes.judge(game.companies[seat.company], move.routes)
        if claims[-1] == earned.revenue:
            claims = claims[:-1]
        for claim, amount in [*zip(claims, earned.by_route, strict=False), (total, earned.revenue)]:
            if claim not in (None, amount):
                raise Mendable(f"That earns {game.money(amount)}, not {game.money(claim or 0)}.", spell_run(game, move))


def _advised(seat: Speaker, move: Run) -> list[Move]:
    game, company = seat.game, seat.game.companies[seat.company]
    if seat.advice and seat.allows(move):
        earned, best = game.routes.judge(company, move.routes).revenue, seat.best_run(_ADVICE_SECONDS)
        if earned < best.revenue:
            left, most = game.money(best.revenue - earned), game.money(best.revenue)
            seat.note(f"That left {left} on the table: {spell_run(game, Run(best.routes))} earns {most}.")
    return [move]


@WORDS.spelling(Run)
def spell_run(game: Game, move: Run) -> str:
    routes = (f"run {spell_train(r.train)} {'-'.join(_spell_spot(game, spot) for spot in r.path)}" for r in move.routes)
    return "; ".join(routes) or "no run"


def _spell_spot(game: Game, spot: Spot) -> str:
    hex, stop = spot
    stops = ["", *game.board.face(hex).stops]
    return hex if len(stops) < 3 and stop == stops[-1] else f"{hex}.{stops.index(stop)}"


def _dividend(kind: str, *patterns: str) -> None:
    @WORDS.phrase(Dividend, *patterns, move=Dividend(kind))
    def settle(seat: Speaker, amount: int | None = None) -> list[Move]:
        game = seat.game
        revenue = game.companies[seat.company].revenue
        if amount not in (None, revenue, revenue // 10):
            raise Mendable(f"{seat.company} earned {game.money(revenue)}, not {game.money(amount or 0)}.", kind)
        return [Dividend(kind)]


_dividend(
    "pay",
    f"{_LABEL} (pay [it|them|em] [all] [out] | payout|distribute) [[in] full] {_MONEY} [(per|a | /) share|sh]",
    f"{_LABEL} full pay|payout|dividend",
    "dividend|payout|pay (: | -) yes|full",
    "(declare | pay) [full] dividend",
)
_dividend(
    "half",
    f"{_LABEL} half [-] [pay|payout|dividend] [out]",
    "pay [out] (half | 50 %) [dividend]",
    "split [revenue|dividend|earnings|it] [50 (/ | -) 50]",
    "withhold half",
)
_dividend(
    "withhold",
    f"{_LABEL} (withhold|withold|retain | with - hold) {_MONEY}",
    "dividend|payout|pay : no|none|hold",
    "hold|save | keep|save|hold [in] revenue|earnings|money|cash [in company|treasury]",
    "no dividend|payout|pay|div",
    "company keep (it | all | money|cash|revenue)",
    "(dont | do not) pay [out | dividend]",
    "w / h | wh",
)
WORDS.label(Run, "run", "run route revenue income")
WORDS.label(Dividend, "dividend :", "dividend div payout")
WORDS.hints(Run, "r ran operate revenue earn income both")
WORDS.hints(Dividend("pay"), "p pay payout paid divvy divi dividend div declare shareholder out full")
WORDS.hints(Dividend("withhold"), "withheld kept retained company bank treasury")
WORDS.hints(Dividend("half"), "split half")


@WORDS.description(Dividend)
def describe_dividend(seat: Speaker, move: Dividend) -> str:
    return str(seat.game.companies[seat.company].revenue)


@WORDS.spelling(Dividend)
def spell_dividend(game: Game, move: Dividend) -> str:
    return move.kind
