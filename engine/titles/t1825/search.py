"""The best run: each train's routes are listed, and the shared search then chooses among them."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from engine.game import Game
from engine.moves import Route
from engine.routes.budget import Budget, OutOfTime
from engine.routes.graph import Graph, Node
from engine.routes.index import RouteIndex
from engine.routes.lines import MOST_ROUTES, Line, Lister, line_stops
from engine.routes.search import Search
from engine.routes.worth import runs_worth
from engine.state import Company
from engine.titles.t1825.express import Express, Hunt
from engine.titles.t1825.routes import MAY_END_IN_TOWNS, PAIRED, RouteRules1825

MOST_BITS = 100_000_000  # that one table remembers
MOST_BEFORE_HUNT = 20_000  # routes of an express


class Routes1825(RouteRules1825):
    def search(self, company: Company, budget: Budget) -> tuple[list[Route], bool]:
        graph = Graph(self, company, budget)
        expresses = [train for train in self.runners(company) if self.reach_of(train).pays]
        fleets = Fleets(graph, self, MOST_BEFORE_HUNT if len(expresses) == 1 else MOST_ROUTES)
        every, search = list(fleets.each()), Search(graph)
        routes, proven = search.solve_among(every)
        if len(expresses) == 1 and fleets.unfinished == set(expresses):
            others = [[table for table in tables if table.train not in expresses] for tables in every]
            return Hunt(graph, expresses[0], others, search.run).solve()
        return routes, proven and not fleets.unfinished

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
            weight = 0 if is_own_works else routes.weight(self.train, spot)
            self._weights[node] = weight, routes.stop_value(self.train, spot)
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

    def __init__(self, graph: Graph, routes: RouteRules1825, most: int = MOST_ROUTES) -> None:
        """`most` is how many routes of an express are listed."""
        self.graph, self.routes, self.most = graph, routes, most
        self.unfinished: set[str] = set()  # the trains whose routes are not all listed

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
        is_express = self.routes.reach_of(train).pays
        lister = Express(self.graph, train) if is_express else Lister1825(self.graph, self.routes, train, engines)
        try:
            complete = lister.list_up_to(self.most if is_express else MOST_ROUTES)
        except OutOfTime:
            complete = False
        if not complete:
            self.unfinished.add(train)
        lines = list(lister.legal_lines()) if isinstance(lister, Lister1825) else lister.lines
        return [Table(self.graph, train, lines)] if lines else []
