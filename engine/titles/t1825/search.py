"""The best run: each train's routes are listed, and the shared search then chooses among them."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import cast

from engine.game import Game
from engine.moves import Route
from engine.routes.budget import Budget, OutOfTime
from engine.routes.graph import Graph, Leg, Node
from engine.routes.index import RouteIndex
from engine.routes.lines import MOST_ROUTES, Arm, Line, Lister, line_stops
from engine.routes.search import Search
from engine.routes.worth import runs_worth
from engine.state import Company
from engine.titles.t1825.routes import MAY_END_IN_TOWNS, PAIRED, RouteRules1825

MOST_BITS = 100_000_000  # that one table remembers
Hop = tuple[int, int, bool, Leg]  # a leg: its bits, the value of its stop, and whether that is a station


class Routes1825(RouteRules1825):
    def search(self, company: Company, budget: Budget) -> tuple[list[Route], bool]:
        graph = Graph(self, company, budget)
        fleets = Fleets(graph, self)
        routes, proven = Search(graph).solve_among(fleets.each())
        return routes, proven and fleets.complete

    def search_worth(self, company: Company, revenue: int, budget: Budget) -> list[Route]:
        graph = Graph(self, company, budget)
        runs = (run for tables in Fleets(graph, self).each() for run in runs_worth(graph, revenue, tables))
        return next(runs, [])


def routes_of(game: Game) -> Routes1825:
    return cast(Routes1825, game.routes)


class Lister1825(Lister):
    """It lists a few routes too many, which are then put to the rules."""

    def __init__(self, graph: Graph, routes: RouteRules1825, train: str, engines: int) -> None:
        super().__init__(graph, train)
        self.routes, self.engines = routes, engines
        self.limit += engines - 1
        if train in MAY_END_IN_TOWNS:
            self.limit += 0.5  # so that it goes on to a halt

    def weigh(self, node: Node) -> tuple[float, int]:
        routes, spot = self.routes, node.spot
        if node not in self._weights:
            is_own_works = routes.is_works(spot) and node in self.graph.stations
            self._weights[node] = (
                0 if is_own_works else routes.weight(self.train, spot),
                routes.stop_value(self.train, spot),
            )
        return self._weights[node]

    def legal_lines(self) -> Iterator[Line]:
        routes, company, train = self.routes, self.graph.company, self.train
        is_plain = not any(routes.is_works(node.spot) for node in self.graph.stations)
        for line in self.lines:
            stops = line_stops(line)
            if routes.objection(company, train, stops):
                continue
            if train == PAIRED and routes.excess(train, stops) != self.engines - 1:
                continue
            yield line if is_plain else (sum(routes.values(company, train, stops).values()), *line[1:])


class ExpressLister(Lister1825):
    """For a train of any length that is paid for its best few cities. A route need not go beyond the last of them."""

    def list_up_to(self, most: int = MOST_ROUTES, barred: int = 0) -> bool:
        graph, pays, lines = self.graph, self.reach.pays or 0, self.lines
        done: set[Node] = set()  # the stations through which every route has been found

        @cache
        def hop(leg: Leg) -> Hop:
            to = leg.to
            return leg.track | graph.bit((to.spot[0],)), self.weigh(to)[1], to in graph.stations, leg

        @cache
        def onward(node: Node) -> list[Hop]:
            return [hop(leg) for leg in graph.onward(node) if leg.to not in done]

        def grow(hops: list[Hop], used: int, best: list[int], home: int, arm: Arm, other: Arm) -> None:
            """`best` are the values of the best cities so far, and `home` that of the best with a station."""
            if len(lines) > most:
                return
            graph.budget.spend(2)
            for bits, value, is_station, leg in hops:
                if bits & used:
                    continue
                longer, paid, station = (leg, arm), best, home
                if is_station and value > home:
                    station = value
                if value > best[0]:
                    paid = sorted([value, *best[1:]])
                if value >= max(paid[0], 1) or station > home:
                    lines.append((sum(paid[1:]) + min(paid[0], station), used | bits, start, longer, other))
                    if not other:
                        grow(later, used | bits, paid, station, (), longer)
                grow(onward(leg.to), used | bits, paid, station, longer, other)

        for start in graph.stations:
            firsts = [hop(leg) for leg in graph.legs(start) if leg.to not in done]
            value = self.weigh(start)[1]
            for index, first in enumerate(firsts):
                later = firsts[index + 1 :]
                grow([first], graph.bit((start.spot[0],)), [0] * (pays - 1) + [value], value, (), ())
            done.add(start)
            onward.cache_clear()
        return len(lines) <= most

    def legal_lines(self) -> Iterator[Line]:
        return iter(self.lines)


class Table(RouteIndex):
    """With no train limit there are many trains to combine, so the same route is set against this one very often."""

    def __init__(self, graph: Graph, train: str, lines: list[Line]) -> None:
        super().__init__(graph, train, lines)
        self._known: dict[int, int] = {}

    def using(self, track: int) -> int:
        if (found := self._known.get(track)) is None:
            found = super().using(track)
            if len(self._known) * len(self.lines) < MOST_BITS:
                self._known[track] = found
        return found


class Fleets:
    """The routes of a company's trains, for each number of pairs that its 2-trains can make."""

    def __init__(self, graph: Graph, routes: RouteRules1825) -> None:
        self.graph, self.routes = graph, routes
        self.complete = True  # every route has been listed

    def each(self) -> Iterator[list[RouteIndex]]:
        trains = Counter(self.routes.runners(self.graph.company))
        twos = trains.pop(PAIRED, 0)
        others = [table for train, count in trains.items() for table in self._table(train) * count]
        single = self._table(PAIRED) if twos else []
        paired = self._table(PAIRED, engines=2) if twos > 1 else []
        for pairs in range(twos // 2 + 1 if paired else 1):
            yield sorted(others + paired * pairs + single * (twos - 2 * pairs), key=lambda table: -table.top)

    def _table(self, train: str, engines: int = 1) -> list[RouteIndex]:
        """None, if it has no route."""
        kind = ExpressLister if self.routes.reach_of(train).pays else Lister1825
        lister = kind(self.graph, self.routes, train, engines)
        try:
            self.complete &= lister.list_up_to()
        except OutOfTime:
            self.complete = False
        lines = list(lister.legal_lines())
        return [Table(self.graph, train, lines)] if lines else []
