"""The map as the 1862 search sees it: towns are folded into legs, and a stop has as many bits as it is worth."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import lru_cache
from math import gcd
from typing import Any, NamedTuple

from engine.box.edition import Edition
from engine.moves import Spot
from engine.routes.budget import Budget
from engine.routes.graph import Graph, Node
from engine.state import Company
from engine.titles.t1862.runs.rules import RunRules1862

FINENESS = 4  # bits to the smallest step in revenue, so that a price can lie between two steps


class End:
    """Where a route may end: a city, or one entrance of an off-board stop."""

    __slots__ = ("mark", "node", "pay", "shore", "touch")

    def __init__(self, atlas: Atlas, node: Node, approach: str) -> None:
        self.node = node
        self.mark = atlas.routes.milestone(node.spot, approach)
        self.pay = atlas.pay(node)
        self.touch = atlas.touch(node)
        self.shore = atlas.routes.shore(node.spot)


class Span(NamedTuple):
    """The way to the next city or off-board stop."""

    to: End
    bits: int  # its track and stops
    towns: int  # their pay
    hexes: int
    path: tuple[Spot, ...]


# A route: its bits, its pay, its hexes, its two ends, a station, and the two arms from there.
Way = tuple[int, int, int, End, End, Node, Any, Any]


@lru_cache(maxsize=16)
def smallest_step(edition: Edition) -> int:
    figures = edition.figures
    revenues = [stop.revenue for tile in edition.box.tiles + edition.box.hexes for stop in tile.stops]
    values = [value for each in revenues for value in ([each] if isinstance(each, int) else each.values())]
    return gcd(figures.freight_bonus_per_hex, figures.freight_bonus_per_hex_with_port, *values) or 1


class Atlas:
    def __init__(self, routes: RunRules1862, company: Company, budget: Budget) -> None:
        self.routes, self.graph = routes, Graph(routes, company, budget)
        self.step = smallest_step(routes.edition)
        self.width = 0  # of all the stops' pay, with a gap after each
        self.all_pay = 0
        self.lowest = 0  # the first bit of each stop's pay
        self.stops = 0  # the bits of the graph at which routes can meet
        self._pays: dict[Hashable, int] = {}
        self._hexes: dict[str, int] = {}
        self._ends: dict[tuple[Node, str], End] = {}
        self._spans: dict[Node, list[Span]] = {}

    def bits_for(self, amount: int) -> int:
        return (1 << amount // self.step * FINENESS) - 1

    def pay(self, node: Node) -> int:
        if (pay := self._pays.get(node.bits)) is None:
            bits = self.bits_for(self.routes.worth(node.spot))
            pay = self._pays[node.bits] = bits << self.width
            self.all_pay |= pay
            self.lowest |= 1 << self.width
            self.width += bits.bit_length() + 1
        return pay

    def touch(self, node: Node) -> int:
        bit = self.graph.bit(node.spot)
        self.stops |= bit
        return bit

    def hex(self, name: str) -> int:
        return self._hexes.get(name) or self._hexes.setdefault(name, 1 << len(self._hexes))

    def end(self, node: Node, approach: str = "") -> End:
        return self._ends.get((node, approach)) or self._ends.setdefault((node, approach), End(self, node, approach))

    def spans(self, node: Node) -> list[Span]:
        if (spans := self._spans.get(node)) is None:
            spans = self._spans[node] = list(self.each_span(node))
        return spans

    def each_span(self, node: Node) -> Iterator[Span]:
        return self._fold(node, node.bits, node.bits, 0, (node.spot,))

    def _fold(self, node: Node, start: int, used: int, towns: int, before: tuple[Spot, ...]) -> Iterator[Span]:
        for to, track, path in self.graph.legs(node):
            if (track | to.bits) & used:
                continue
            bits, path = used | track | to.bits | self.touch(to), before + path
            kind = to.spot[1][0]
            if kind == "t":
                yield from self._fold(to, start, bits, towns | self.pay(to), path)
            elif kind == "c" or self.routes.may_visit(self.graph.company, to.spot):
                hexes = 0
                for hex, _ in path:
                    hexes |= self.hex(hex)
                yield Span(self.end(to, path[-2][0] if kind == "o" else ""), bits ^ start, towns, hexes, path[1:])
