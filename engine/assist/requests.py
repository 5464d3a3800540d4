"""The runs that players ask for in their own ways: by worth, by stops, or as last time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice
from typing import TYPE_CHECKING, NamedTuple

from engine.assist.matching import BYPASS, Match, is_at, matches
from engine.errors import IllegalMove
from engine.moves import Route, Spot
from engine.routes.budget import SECONDS, Budget, OutOfTime
from engine.routes.graph import Graph
from engine.state import Company

if TYPE_CHECKING:
    from engine.game import Game

MOST_PLACES = 200  # in one route
MOST_UNNAMED_CITIES = 8
MOST_READINGS = 2000  # of one order that are put to the judge

Reading = tuple[str, Match]  # a train, and its path


class Wish(NamedTuple):
    train: str  # empty for any
    places: Sequence[Spot]  # in order, each a hex and a stop's id, BYPASS or nothing


def run_worth(game: Game, company: Company, revenue: int, seconds: float = SECONDS) -> tuple[Route, ...]:
    budget = Budget(seconds)
    best = game.routes.best(company, seconds / 2)
    if revenue == best.revenue:
        return best.routes
    if revenue == 0:
        return ()
    if 0 < revenue < best.revenue or not best.proven:
        with suppress(OutOfTime):
            if run := game.routes.search_worth(company, revenue, budget):
                return tuple(run)
    whose = "best" if best.proven else "best that I found"
    raise IllegalMove(
        f"I found no run for {game.name(company.id)} worth exactly {game.money(revenue)}. "
        f"The {whose} earns {game.money(best.revenue)}."
    )


def run_again(game: Game, company: Company) -> tuple[Route, ...]:
    """Upgrades may have renumbered its stops, and another train may stand in for one that has gone."""
    if not company.last_run:
        raise IllegalMove(f"{game.name(company.id)} made no run last time.")
    with suppress(IllegalMove):
        game.routes.judge(company, company.last_run)
        return company.last_run
    owned = Counter(train.name for train in company.trains)
    wishes = []
    for route in company.last_run:
        owned[route.train] -= 1
        places: list[Spot] = []
        for hex, visits in groupby(hex for hex, _ in route.path):
            places += [(hex, "")] * min(len(list(visits)), len(game.board.face(hex).stops) or 1)
        if owned[route.train] >= 0 or len(places) > 1:
            wishes.append(Wish(route.train if owned[route.train] >= 0 else "", places))
    try:
        return run_through(game, company, wishes)
    except IllegalMove as error:
        raise IllegalMove(f"The last run cannot be made again. {error}") from None


def run_through(game: Game, company: Company, wishes: Sequence[Wish], seconds: float = SECONDS) -> tuple[Route, ...]:
    """The legal run that keeps closest to the places named, and of those the richest."""
    routes = game.routes
    routes.check_trains(company, [Route(wish.train, ()) for wish in wishes if wish.train])
    runners = routes.runners(company)
    driven = [wish for wish in wishes if not wish.train or wish.train in runners]
    if len(driven) > len(runners):
        has = ", ".join(runners) or "none"
        raise IllegalMove(f"{game.name(company.id)} has too few trains for those routes; it can run: {has}.")
    graph = Graph(routes, company, Budget(seconds))
    free = Counter(runners) - Counter(wish.train for wish in driven)
    found: list[tuple[tuple[int, ...], list[Route]]] = []
    refusals = []
    with suppress(OutOfTime):
        readings = [_readings(graph, wish, [wish.train] if wish.train else list(free)) for wish in driven]
        together = _together(graph, readings, Counter(runners), 0, not routes.shares_track)
        for chosen in list(islice(together, MOST_READINGS)) or islice(_together(graph, readings, Counter(runners)), 1):
            run = [Route(train, match.path) for train, match in chosen]
            distance = sum(match.towns for _, match in chosen), sum(match.vague for _, match in chosen)
            try:
                run += (_rider(graph, run, wish) for wish in wishes if wish not in driven)
                earnings = routes.judge(company, run)
                found.append(((*distance, -earnings.revenue, -earnings.subsidy), run))
            except IllegalMove as refusal:
                refusals.append(refusal)
        if not found and not refusals:
            raise IllegalMove(f"{game.name(company.id)}'s trains are not long enough to run all those routes.")
    if not found:
        raise refusals[0] if refusals else IllegalMove("I cannot work out those routes. Please name more of the stops.")
    return tuple(min(found, key=lambda pair: pair[0])[1])


def _readings(graph: Graph, wish: Wish, trains: list[str]) -> list[Reading]:
    """The legal routes with the fewest unnamed cities. Places that are a path as they stand get no detour."""
    _check_places(graph, wish.places)
    refusal = None
    for cities in range(MOST_UNNAMED_CITIES + 1):
        readings = []
        for match in sorted(matches(graph, wish.places, cities), key=lambda match: (*match[:2], len(match.path))):
            for train in trains:
                graph.budget.spend(50)
                try:
                    graph.routes.check_route(graph.company, Route(train, match.path))
                    readings.append((train, match))
                except IllegalMove as error:
                    refusal = refusal or error
        if readings:
            return readings
        if refusal and not cities:
            break
    hexes = [hex for hex, _ in wish.places]
    if refusal is None and len(set(wish.places)) < len(hexes):
        again = next(hex for hex in hexes if hexes.count(hex) > 1)
        raise IllegalMove(f"A route may not visit a stop twice, or use track twice, as this would at {again}.")
    raise refusal or IllegalMove(f"No track leads from {' to '.join(hexes)}.")


def _check_places(graph: Graph, places: Sequence[Spot]) -> None:
    board = graph.routes.board
    if not 2 <= len(places) <= MOST_PLACES:
        raise IllegalMove(f"A route runs from one stop to another, and names at most {MOST_PLACES} places.")
    for hex, stop in places:
        if hex not in board.grid.hexes:
            raise IllegalMove(f"There is no hex {hex} on the map.")
        if stop not in ("", BYPASS, *board.face(hex).stops):
            raise IllegalMove(f"There is no such stop on {hex}.")
    for hex, _ in (places[0], places[-1]):
        if not board.face(hex).stops:
            raise IllegalMove(f"A route must begin and end at a stop, and there is none on {hex}.")


def _together(
    graph: Graph, readings: list[list[Reading]], trains: Counter[str], used: int = 0, apart: bool = False
) -> Iterator[list[Reading]]:
    """One reading of each wish, each with a train of its own, and on track of its own if they must keep `apart`."""
    if not readings:
        yield []
        return
    graph.budget.spend(10)
    for train, match in readings[0]:
        if trains[train] and not (apart and match.track & used):
            for rest in _together(graph, readings[1:], trains - Counter([train]), used | match.track, apart):
                yield [(train, match), *rest]


def _rider(graph: Graph, run: list[Route], wish: Wish) -> Route:
    """Where there is no such ride, it is left to the judge to say why."""
    for rider in graph.routes.riders(graph.company, run):
        if rider.train == wish.train and all(is_at(place, rider.path[0]) for place in wish.places):
            return rider
    return Route(wish.train, tuple(wish.places))
