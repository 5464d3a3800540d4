"""Routes that have two given stops as their ends, and the best run with one of them."""

from collections.abc import Iterator
from itertools import islice

from engine.moves import Route, Spot
from engine.routes.budget import OutOfTime
from engine.routes.graph import Graph, Node
from engine.routes.index import RouteIndex
from engine.routes.lines import MOST_ROUTES, Arm, Line, Lister, line_path
from engine.routes.search import Search


def lines_between(graph: Graph, train: str, station: Spot, end: Spot) -> Iterator[Line]:
    """From one of the company's stations. The most direct come first."""
    lister, start, goal = Lister(graph, train), graph.node(station), graph.node(end)
    to_go = _distances(lister, goal)

    def grow(node: Node, used: int, room: float, value: int, arm: Arm) -> Iterator[Line]:
        graph.budget.spend(4)
        legs = [leg for leg in graph.legs(node, lister.gauge) if leg.to in to_go]
        for leg in sorted(legs, key=lambda leg: to_go[leg.to]):
            bits, (length, worth) = leg.track | leg.to.bits, lister.weigh(leg.to)
            if bits & used or length + to_go[leg.to] > room:
                continue
            if leg.to is goal:
                yield value + worth, used | bits, start, (leg, arm), ()
            else:
                yield from grow(leg.to, used | bits, room - length, value + worth, (leg, arm))

    length, value = lister.weigh(start)
    return grow(start, start.bits, lister.limit - length, value, ())


def _distances(lister: Lister, goal: Node) -> dict[Node, float]:
    """From each stop that a train may pass, the least length that the rest of the way adds."""
    found: dict[Node, float] = {goal: 0}
    todo = [goal]
    for node in todo:
        further = found[node] + lister.weigh(node)[0]
        for leg in lister.graph.legs(node, lister.gauge) if further < lister.limit else ():
            if leg.to.open and further < found.get(leg.to, lister.limit):
                found[leg.to] = further
                todo.append(leg.to)
    return found


def search_between(graph: Graph, station: Spot, end: Spot) -> tuple[list[Route], bool]:
    """The best run in which some train makes such a route, and whether it is proven best."""
    routes: list[Route] = []
    score, proven = -1, True
    for train in dict.fromkeys(graph.routes.runners(graph.company)):
        lines: list[Line] = []
        try:
            lines.extend(islice(lines_between(graph, train, station, end), MOST_ROUTES))
        except OutOfTime:
            return routes or [Route(train, line_path(line)) for line in lines[-1:]], False
        if lines:
            search = Search(graph, RouteIndex(graph, train, lines))
            found, complete = search.solve()
            proven &= complete and len(lines) < MOST_ROUTES
            if search.score > score:
                score, routes = search.score, found
    return routes, proven
