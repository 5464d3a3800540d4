"""Listing the routes of one train."""

from collections.abc import Iterator
from math import inf
from typing import Any

from engine.moves import Spot
from engine.routes.graph import Graph, Leg, Node, path_of

Arm = tuple[Any, ...]  # the last leg and the arm before it, or empty
Line = tuple[int, int, Node, Arm, Arm]  # a route: its value, its bits, a station, and the two arms from there
Hop = tuple[int, float, bool, int, Node, Leg]  # a leg: its bits, its length, whether to a town, its value, and where to


def legs_of(arm: Arm) -> list[Leg]:
    legs = []
    while arm:
        leg, arm = arm
        legs.append(leg)
    return legs[::-1]


def line_path(line: Line) -> tuple[Spot, ...]:
    return path_of(line[2], legs_of(line[3]), legs_of(line[4]))


def line_stops(line: Line) -> list[Spot]:
    _, _, start, first, second = line
    return [*(leg.to.spot for leg in legs_of(second)[::-1]), start.spot, *(leg.to.spot for leg in legs_of(first))]


class Lister:
    """Grows each route as two arms from its first station, so that none is found twice."""

    def __init__(self, graph: Graph, train: str) -> None:
        self.graph, self.train = graph, train
        self.reach = graph.routes.reach_of(train)
        self.gauge = graph.routes.gauge(train)
        self.lines: list[Line] = []
        self._hops: dict[Node, list[Hop]] = {}
        self._closed: set[Node] = set()

    def value(self, node: Node) -> int:
        routes = self.graph.routes
        marker = routes.marker(self.graph.company, node.spot)
        return routes.stop_value(self.train, node.spot) + (marker.amount if marker else 0)

    def length(self, node: Node) -> float:
        kind = node.stop.kind
        return self.reach.weights.get(kind, 1) if kind in self.reach.counts else 0

    def hops(self, legs: list[Leg]) -> Iterator[Hop]:
        for leg in legs:
            if (to := leg.to) in self._closed:
                continue
            length = len(leg.path) if self.reach.hexes else self.length(to)
            yield leg.track | to.bits, length, to.stop.id[0] == "t", self.value(to), to, leg

    def list_all(self) -> list[Line]:
        graph, reach, lines, known = self.graph, self.reach, self.lines, self._hops
        spend = graph.budget.spend

        def grow(hops: list[Hop], used: int, room: float, towns: int, value: int, arm: Arm, other: Arm) -> None:
            spend(2)
            for bits, length, town, worth, to, leg in hops:
                if bits & used:
                    continue
                left, spare = (room, towns - 1) if town and towns else (room - length, towns)
                if left < 0:
                    continue
                bits |= used
                worth += value
                longer = leg, arm
                lines.append((worth, bits, start, longer, other))
                if left or spare or free_towns:
                    if (onward := known.get(to)) is None:
                        onward = known[to] = list(self.hops(graph.onward(to, self.gauge)))
                    if onward:
                        grow(onward, bits, left, spare, worth, longer, other)
                    if later and not other:
                        grow(later, bits, left, spare, worth, (), longer)

        free_towns = "town" not in reach.counts
        limit = reach.hexes or (inf if reach.stops == "unlimited" else reach.stops)
        for start in graph.stations:
            firsts = list(self.hops(graph.legs(start, self.gauge)))
            room = limit if reach.hexes else limit - self.length(start)
            for index, first in enumerate(firsts):
                later = firsts[index + 1 :] if start.open else []
                grow([first], start.bits, room, reach.extra_towns, self.value(start), (), ())
            self._close(start)
        return lines

    def _close(self, station: Node) -> None:
        """Every route through it has been found."""
        self._closed.add(station)
        for hops in self._hops.values():
            hops[:] = [hop for hop in hops if hop[4] is not station]
