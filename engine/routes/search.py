"""The best run, where trains share no track: list each train's routes, richest first, then branch and bound."""

from collections.abc import Callable, Iterable
from math import inf

from engine.moves import Route
from engine.routes.budget import Budget, OutOfTime
from engine.routes.cells import Cell, can_sweep, cut
from engine.routes.graph import Graph
from engine.routes.index import RouteIndex
from engine.routes.lines import MOST_ROUTES, Line, Lister, line_path, line_stops
from engine.routes.rules import Stops
from engine.routes.sweep import Sweep

TIE = 1 << 24  # revenue counts this many times as much as subsidy
SWEEP_ABOVE = 16_000  # routes, for one train; the more trains there are to combine, the sooner a sweep is quicker

Lines = list[tuple[str, Line]]  # a run: each train, and its route


def _useful(graph: Graph) -> list[str]:
    """Each route needs track of its own at a station, so like trains beyond that number must stand idle."""
    trains = sorted(graph.routes.runners(graph.company))
    exits = sum(
        len(graph.routes.board.face(hex).leads.get(city, ())) for hex, city in graph.routes.stations(graph.company)
    )
    return [train for index, train in enumerate(trains) if trains[:index].count(train) < exits]


class Search:
    def __init__(self, graph: Graph, required: RouteIndex | None = None) -> None:
        """One of the `required` routes must be in the run, if any are given."""
        self.graph = graph
        self.trains = _useful(graph)
        self.required = required
        if required:
            self.trains.remove(required.train)
        self.score = -1
        self.run: Lines = []
        self.tables: list[RouteIndex] = []  # one for each train whose routes are listed
        self.extra = 0  # the most that is earned on top of the routes

    def solve(self) -> tuple[list[Route], bool]:
        """The routes, and whether they are proven best."""
        listers = {train: Lister(self.graph, train) for train in self.trains}
        may_sweep = not self.required and can_sweep(list(listers.values()))
        proven = self._list(listers.values(), SWEEP_ABOVE // len(self.trains) ** 3 if may_sweep else MOST_ROUTES)
        try:
            if not proven and may_sweep:
                # A sweep knows only the routes' own revenue, so with a subsidy to break ties it is the last resort.
                proven = bool(self.extra) and self._list(listers.values(), MOST_ROUTES)
                shortest = min(listers.values(), key=lambda lister: lister.limit)
                if not proven and self.extra < TIE and (cells := cut(shortest)):
                    self._sweep(cells, [listers[train] for train in self.trains])
                    return self._routes(), True
                if not self.extra:
                    proven = self._list(listers.values(), MOST_ROUTES)
            if self._drop_hopeless():
                self._choose(self.tables, [table.all for table in self.tables], 0, [])
        except OutOfTime:
            proven = False
        return self._routes(), proven

    def solve_with(self, is_wanted: Callable[[Stops], bool]) -> tuple[list[Route], bool]:
        """The same among the runs in which at least one route has stops that are wanted."""
        proven = self._list([Lister(self.graph, train) for train in dict.fromkeys(self.trains)], MOST_ROUTES)
        self.score, self.run = -1, []
        try:
            for table in dict.fromkeys(self.tables):
                self._choose_around(table, is_wanted)
        except OutOfTime:
            proven = False
        return self._routes(), proven

    def solve_among(self, fleets: Iterable[list[RouteIndex]], barred: int = 0) -> tuple[list[Route], bool]:
        """For a title that lists the routes itself. Each fleet has a table for each train, the richest first.

        The run keeps off the `barred` track.
        """
        proven = True
        for tables in fleets:
            self.tables = tables
            self._take_greedily(barred)
            try:
                self._choose(tables, [table.all & ~table.using(barred) for table in tables], 0, [])
            except OutOfTime:
                proven = False
        return self._routes(), proven

    def _choose_around(self, table: RouteIndex, is_wanted: Callable[[Stops], bool]) -> None:
        others = list(self.tables)
        others.remove(table)
        rest = sum(other.top for other in others)
        for line in table.lines:
            if (line[0] + rest) * TIE + self.extra <= self.score:
                return
            if is_wanted(line_stops(line)):
                free = [other.all & ~other.using(line[1] & self.graph.track) for other in others]
                self._choose(others, free, line[0] * TIE, [(table.train, line)])

    def _routes(self) -> list[Route]:
        return [Route(train, line_path(line)) for train, line in self.run]

    def _list(self, listers: Iterable[Lister], most: int) -> bool:
        """Make the tables and a first run, and say whether every route is there."""
        graph, complete, self.tables = self.graph, True, []
        for lister in listers:
            try:
                complete &= lister.list_up_to(most)
            except OutOfTime:
                complete = False
            if lister.lines:
                self.tables += [RouteIndex(graph, lister.train, lister.lines)] * self.trains.count(lister.train)
        self.tables.sort(key=lambda table: -table.top)
        if self.required:
            self.tables.insert(0, self.required)
        revenue, subsidy = graph.routes.most_extra(graph.company, list(graph.nodes))
        self.extra = revenue * TIE + subsidy
        self._take_greedily()
        return complete

    def _take_greedily(self, used: int = 0) -> None:
        run = []
        for table in self.tables:
            if line := next((line for line in table.lines if not line[1] & used), None):
                run.append((table.train, line))
                used |= line[1] & self.graph.track
        self._offer(sum(line[0] for _, line in run) * TIE, run)

    def _drop_hopeless(self) -> bool:
        """Leave out the routes that are too poor to be part of a better run. False if there can be none."""
        most = sum(table.top for table in self.tables) * TIE + self.extra
        for table in self.tables:
            table.keep_above((self.score - most) // TIE + table.top)
        return most > self.score

    def _offer(self, score: int, run: Lines) -> None:
        if self.extra:
            revenue, subsidy = self.graph.routes.extra(self.graph.company, [line_stops(line) for _, line in run])
            score += revenue * TIE + subsidy
        if score > self.score:
            self.score, self.run = score, run

    def _choose(self, tables: list[RouteIndex], free: list[int], score: int, run: Lines) -> None:
        """A route for each table's train, from among those that are `free`."""
        if not tables:
            self._offer(score, run)
            return
        table, *others = tables
        mine, *theirs = free
        twins = others.count(table)  # like trains take their routes in the order of the table
        rest = score + sum(map(RouteIndex.richest, others[twins:], theirs[twins:])) * TIE + self.extra
        while mine:
            low = mine & -mine
            line = table.lines[low.bit_length() - 1]
            if rest + line[0] * (1 + twins) * TIE <= self.score:
                return
            mine ^= low
            track = line[1] & self.graph.track
            left = [f & ~t.using(track) for t, f in zip(others, [mine] * twins + theirs[twins:], strict=True)]
            self._choose(others, left, score + line[0] * TIE, [*run, (table.train, line)])
            self.graph.budget.spend(20)
        if rest > self.score and table is not self.required:
            self._choose(others[twins:], theirs[twins:], score, run)

    def _sweep(self, cells: list[Cell], listers: list[Lister]) -> None:
        listers.sort(key=lambda lister: -lister.limit)
        sweep = Sweep(cells, [lister.limit for lister in listers], self.score // TIE, self.graph.budget)
        try:
            sweep.run()
        finally:
            self.graph.budget = Budget(inf)  # writing out what was found takes no time to speak of
            if sweep.tracks:
                running = zip(listers, sweep.tracks, strict=False)
                self.run = [(lister.train, lister.line_over(track)) for lister, track in running]
