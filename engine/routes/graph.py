"""The map as a search sees it: stops, and the legs between them, with track and stops as bits of one integer."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.board.faces import JUNCTION, End, Face
from engine.board.hexes import Grid
from engine.moves import Spot
from engine.routes.budget import Budget
from engine.routes.rules import RouteRules
from engine.state import Company


class Node:
    """A stop. Two stops that one route may not both visit have a bit in common."""

    __slots__ = ("bits", "legs", "open", "spot", "stop")

    def __init__(self, graph: Graph, spot: Spot) -> None:
        routes = graph.routes
        self.spot = spot
        self.stop = routes.board.stop(spot)
        self.bits = graph.bit(routes.place(spot))
        self.open = routes.may_pass(graph.company, spot)
        self.legs: dict[str | None, list[Leg]] = {}  # by gauge
        if routes.is_slight(spot):
            graph.slight |= self.bits
        else:
            graph.proper |= self.bits
        if self.stop.one_train:
            graph.track |= self.bits


class Leg(NamedTuple):
    to: Node
    track: int
    path: tuple[Spot, ...]  # from the hex after its start


@lru_cache(maxsize=8192)
def crossings(face: Face, gauge: str | None) -> dict[End, tuple[End, ...]]:
    """From each side and stop of a tile, the sides and stops that come next."""

    def beyond(end: End) -> Iterator[End]:
        return (far for piece, far in face.leads[end] if piece.carries(gauge))

    def onward(end: End) -> Iterator[End]:
        for far in beyond(end):
            yield from (other for other in beyond(far) if other != end) if far == JUNCTION else [far]

    return {end: tuple(dict.fromkeys(onward(end))) for end in face.leads}


@lru_cache(maxsize=64)
def borders(grid: Grid) -> dict[str, list[tuple[str | None, int, frozenset[str | None]]]]:
    """For each edge of each hex: the hex beyond, its edge there, and the side that the two have in common."""
    return {
        hex: [(other, (edge + 3) % 6, frozenset((hex, other))) for edge, other in enumerate(around)]
        for hex, around in grid.adjacent.items()
    }


class Graph:
    """Worked out only as far as it is asked about."""

    def __init__(self, routes: RouteRules, company: Company, budget: Budget) -> None:
        self.routes, self.company, self.budget = routes, company, budget
        self.nodes: dict[Spot, Node] = {}
        self.bits: dict[Hashable, int] = {}
        self.track = 0  # all the bits that stand for track
        self.slight = self.proper = 0  # those for stops, by whether they count towards the two that a route needs
        self.closed = sum(map(self.bit, routes.closed_borders(company)))
        self.stations = [self.node(spot) for spot in routes.stations(company)]

    def bit(self, thing: Hashable) -> int:
        return self.bits.get(thing) or self.bits.setdefault(thing, 1 << len(self.bits))

    def side(self, hex: str, other: str) -> int:
        return self.bit(frozenset((hex, other)))

    def node(self, spot: Spot) -> Node:
        return self.nodes.get(spot) or self.nodes.setdefault(spot, Node(self, spot))

    def legs(self, node: Node, gauge: str | None = None) -> list[Leg]:
        if gauge not in node.legs:
            node.legs[gauge] = list(self.trace(node, gauge))
        return node.legs[gauge]

    def onward(self, node: Node, gauge: str | None = None) -> list[Leg]:
        """The legs open to a train that has come from somewhere else."""
        if node.open:
            return self.legs(node, gauge)
        exits = self.routes.ways_through(node.spot)
        return [leg for leg in self.legs(node, gauge) if leg.to.spot in exits] if exits else []

    def trace(self, start: Node, gauge: str | None = None) -> Iterator[Leg]:
        board, bit = self.routes.board, self.bit
        beyond = borders(board.grid)
        todo: list[tuple[str, End, int, tuple[Spot, ...]]] = [(*start.spot, 0, ())]
        while todo:
            hex, end, track, path = todo.pop()
            self.budget.spend(2)
            for far in crossings(board.face(hex), gauge).get(end, ()):
                if isinstance(far, str):
                    used = track or bit((hex, frozenset((end, far))))
                    if not (to := self.node((hex, far))).bits & start.bits:
                        self.track |= used
                        yield Leg(to, used, (*path, to.spot))
                else:
                    other, edge, border = beyond[hex][far]
                    if other and not (side := bit(border)) & (track | self.closed):
                        todo.append((other, edge, track | side, (*path, (hex, "")) if track else path))


def next_stops(routes: RouteRules, company: Company, start: Spot, gauge: str | None = None) -> Iterator[Spot]:
    """Where the legs from a stop end. For a question so small, a graph is not worth making."""
    board = routes.board
    beyond = borders(board.grid)
    todo: list[tuple[str, End, tuple[object, ...]]] = [(*start, tuple(routes.closed_borders(company)))]
    while todo:
        hex, end, crossed = todo.pop()
        for far in crossings(board.face(hex), gauge).get(end, ()):
            if isinstance(far, int):
                other, edge, border = beyond[hex][far]
                if other and border not in crossed:
                    todo.append((other, edge, (*crossed, border)))
            elif routes.place((hex, far)) != routes.place(start):
                yield hex, far


def path_of(start: Node, first: Sequence[Leg], second: Sequence[Leg]) -> tuple[Spot, ...]:
    """A route from its two arms, which both lead away from a station."""
    back = [spot for leg in second for spot in leg.path]
    return (*reversed(back), start.spot, *(spot for leg in first for spot in leg.path))


def each_bit(mask: int) -> Iterator[int]:
    while mask:
        low = mask & -mask
        yield low
        mask ^= low
