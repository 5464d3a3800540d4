"""The routes of a train that goes any distance, and is paid for its best few cities, one of which has a station."""

from engine.moves import Route
from engine.routes.budget import OutOfTime
from engine.routes.graph import Graph, Leg, Node
from engine.routes.index import RouteIndex
from engine.routes.lines import MOST_ROUTES, Arm, Line, Lister, line_path
from engine.routes.search import Lines, Search

Hop = tuple[int, int, bool, Leg]  # a leg: its bits, the value of its stop, and whether that is a station


class Express(Lister):
    """No route goes on beyond the last city for which it is paid."""

    start: Node
    later: list[Hop]  # the ways in which its second arm may leave the start

    def list_up_to(self, most: int = MOST_ROUTES, barred: int = 0) -> bool:
        graph, self.most = self.graph, most
        self.done: set[Node] = set()  # the stations through which every route has been found
        for start in graph.stations:
            self.known: dict[Node, list[Hop]] = {}
            firsts, value = self.hops(graph.legs(start)), self.weigh(start)[1]
            paid = [0] * ((self.reach.pays or 1) - 1) + [value]
            for index, first in enumerate(firsts):
                self.start, self.later = start, firsts[index + 1 :]
                self.grow([first], self.place(start), paid, value, (), ())
            self.done.add(start)
        return len(self.lines) <= most

    def place(self, node: Node) -> int:
        return self.graph.bit((node.spot[0],))

    def hops(self, legs: list[Leg]) -> list[Hop]:
        ahead, stations = (leg for leg in legs if leg.to not in self.done), self.graph.stations
        return [(leg.track | self.place(leg.to), self.weigh(leg.to)[1], leg.to in stations, leg) for leg in ahead]

    def onward(self, node: Node) -> list[Hop]:
        if node not in self.known:
            self.known[node] = self.hops(self.graph.onward(node))
        return self.known[node]

    def grow(self, hops: list[Hop], used: int, best: list[int], home: int, arm: Arm, other: Arm) -> None:
        """`best` are the values of the best cities so far, the least first, and `home` that of the best station."""
        if len(self.lines) > self.most:
            return
        self.graph.budget.spend(2)
        for bits, value, is_station, leg in hops:
            if bits & used:
                continue
            longer, paid, station = (leg, arm), best, home
            if is_station and value > home:
                station = value
            if value > best[0]:
                paid = sorted([value, *best[1:]])
            if value >= max(paid[0], 1) or station > home:
                self.found((worth(paid, station), used | bits, self.start, longer, other))
                if not other:
                    self.grow(self.later, used | bits, paid, station, (), longer)
            self.grow(self.onward(leg.to), used | bits, paid, station, longer, other)

    def found(self, line: Line) -> None:
        self.lines.append(line)


def worth(paid: list[int], station: int) -> int:
    """A station that is not among the best cities takes the place of the least."""
    return sum(paid[1:]) + min(paid[0], station)


class Hunt(Express):
    """Where its routes are too many to list: grow only those that could still be part of a better run than is known."""

    def __init__(self, graph: Graph, train: str, others: list[list[RouteIndex]], run: Lines) -> None:
        super().__init__(graph, train)
        self.others, self.run, self.revenue = others, run, sum(line[0] for _, line in run)
        self.rests: dict[int, tuple[int, int, Lines]] = {}  # by barred track: the others' revenue, track and routes

    def solve(self) -> tuple[list[Route], bool]:
        try:
            proven = self.list_up_to()
        except OutOfTime:
            proven = False
        return [Route(train, line_path(line)) for train, line in self.run], proven

    def grow(self, hops: list[Hop], used: int, best: list[int], home: int, arm: Arm, other: Arm) -> None:
        if self.completion(used, self.hope(hops if other else hops + self.later, used, best, home)) is not None:
            super().grow(hops, used, best, home, arm, other)

    def found(self, line: Line) -> None:
        if (rest := self.completion(line[1], line[0])) is not None:
            self.run = [(self.train, line), *rest]
            self.revenue = sum(line[0] for _, line in self.run)

    def hope(self, hops: list[Hop], used: int, best: list[int], home: int) -> int:
        """What it would earn if it could call at every city to which a way is left."""
        values: dict[str, int] = {}  # by hex
        seen, todo = set(), list(hops)
        while todo:
            bits, value, is_station, leg = todo.pop()
            if not bits & used and leg.to not in seen:
                seen.add(leg.to)
                values[leg.to.spot[0]] = max(value, values.get(leg.to.spot[0], 0))
                if is_station:
                    home = max(home, value)
                todo += self.onward(leg.to)
        self.graph.budget.spend(len(seen))
        return worth(sorted([*best, *values.values()])[-len(best) :], home)

    def completion(self, used: int, earned: int) -> Lines | None:
        """The others' best run off this track, if the two would beat the best so far.

        Track is barred to them only as they come to use it, so that one answer serves many questions.
        """
        barred = 0
        while True:
            revenue, track, run = self.rest(barred)
            if earned + revenue <= self.revenue:
                return None
            if not (clash := track & used):
                return run
            barred |= clash & -clash

    def rest(self, barred: int) -> tuple[int, int, Lines]:
        if barred not in self.rests:
            search, track = Search(self.graph), 0
            if not search.solve_among(self.others, barred)[1]:
                raise OutOfTime
            for _, line in search.run:
                track |= line[1] & self.graph.track
            self.rests[barred] = sum(line[0] for _, line in search.run), track, search.run
        return self.rests[barred]
