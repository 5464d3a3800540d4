"""Listing the routes of one train."""

from math import inf
from typing import Any

from engine.board.spots import is_town
from engine.moves import Spot
from engine.routes.earnings import Ferry
from engine.routes.graph import Graph, Leg, Node, path_of

MOST_ROUTES = 300_000  # of one train, which take about 100 MB

Arm = tuple[Any, ...]  # the last leg and the arm before it, or empty
Line = tuple[int, int, Node, Arm, Arm]  # a route: its value, its bits, a station, and the two arms from there
Hop = tuple[int, float, bool, int, Node, Leg]  # a leg: its bits, its length, whether to a town, its value, and where to


def legs_of(arm: Arm) -> list[Any]:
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
        self.limit = inf if self.reach.stops == "unlimited" else self.reach.stops
        if self.reach.hexes:
            self.limit = self.reach.hexes
        self.gauge = graph.routes.gauge(train)
        self.lines: list[Line] = []
        self._weights: dict[Node, tuple[float, int]] = {}

    def weigh(self, node: Node) -> tuple[float, int]:
        """What a stop counts towards the train's length, and what it earns."""
        if (known := self._weights.get(node)) is None:
            routes, kind = self.graph.routes, node.stop.kind
            marker = routes.marker(self.graph.company, node.spot)
            value = routes.stop_value(self.train, node.spot) + (marker.amount if marker else 0)
            counted = kind in self.reach.counts and not self.reach.hexes
            known = self._weights[node] = self.reach.weights.get(kind, 1) if counted else 0, value
        return known

    def _hops(self, start: Node, legs: list[Leg], closed: set[Node]) -> list[Hop]:
        hops = []
        for leg in legs:
            if (to := leg.to) not in closed:
                length, value = self.weigh(to)
                if self.reach.hexes:
                    length = self.graph.routes.distance(self.train, (start.spot, *leg.path))
                hops.append((leg.track | to.bits, length, is_town(to.spot), value, to, leg))
        return hops

    def list_up_to(self, most: int = MOST_ROUTES, barred: int = 0) -> bool:
        """Fill `lines` with routes that keep off the `barred` track, and say whether they are all there."""
        graph, reach = self.graph, self.reach
        spend = graph.budget.spend
        self.lines = []
        lines = self.lines
        known: dict[Node, list[Hop]] = {}
        closed: set[Node] = set()  # the stations through which every route has been found

        def grow(hops: list[Hop], used: int, room: float, towns: int, value: int, arm: Arm, other: Arm) -> None:
            if len(lines) > most:
                return
            spend(2)
            for bits, length, town, worth, to, leg in hops:
                if bits & used:
                    continue
                if town and towns:
                    left, spare = room, towns - 1
                elif (left := room - length) < 0:
                    continue
                else:
                    spare = towns
                bits |= used
                worth += value
                longer = leg, arm
                lines.append((worth, bits, start, longer, other))
                if left or spare or free_towns:
                    if (onward := known.get(to)) is None:
                        onward = known[to] = self._hops(to, graph.onward(to, self.gauge), closed)
                    if onward:
                        grow(onward, bits, left, spare, worth, longer, other)
                    if later and not other:
                        grow(later, bits, left, spare, worth, (), longer)

        free_towns = "town" not in reach.counts
        try:
            for start in graph.stations:
                firsts = self._hops(start, graph.legs(start, self.gauge), closed)
                length, value = self.weigh(start)
                for index, first in enumerate(firsts):
                    later = firsts[index + 1 :] if start.open else []
                    grow([first], start.bits | barred, self.limit - length, reach.extra_towns, value, (), ())
                closed.add(start)
                for hops in known.values():
                    hops[:] = [hop for hop in hops if hop[4] is not start]
            complete = len(lines) <= most
        finally:  # a search that runs out of time makes do with those found, so they must be legal too
            self._drop_illegal()
        for ferry in graph.routes.ferries():
            self._charge(ferry, barred)
        return complete

    def _drop_illegal(self) -> None:
        graph, lines = self.graph, self.lines
        if graph.slight:
            lines[:] = [line for line in lines if (line[1] & graph.proper).bit_count() >= 2]
        for is_one, least, most, _ in graph.routes.quotas(self.train):
            bits = sum({node.bits for node in graph.nodes.values() if is_one(node.spot)})
            lines[:] = [line for line in lines if least <= (line[1] & bits).bit_count() <= most]

    def _charge(self, ferry: Ferry, barred: int) -> None:
        near, far = (sum(map(self.graph.bit, bank)) & ~barred for bank in ferry.banks)
        for index, line in enumerate(self.lines):
            if line[1] & near and line[1] & far:
                self.lines[index] = line[0] - ferry.toll, *line[1:]

    def line_over(self, track: int) -> Line:
        """The route that uses just this track."""
        barred = self.graph.track & ~track
        self.list_up_to(barred=barred)
        value, bits, start, first, second = max(self.lines, key=lambda line: (line[0], line[1].bit_count()))
        return value, bits ^ barred, start, first, second
