"""Listing the routes of one 1862 train."""

from collections.abc import Iterable, Iterator
from math import inf

from engine.moves import Route
from engine.routes.graph import Node, path_of
from engine.routes.lines import MOST_ROUTES, Arm, legs_of
from engine.titles.t1862.runs.atlas import Atlas, End, Span, Way

Hop = tuple[int, int, int, int, End, Span]  # a span as one train sees it: its bits, length, pay and subsidised hexes


def route_of(train: str, way: Way) -> Route:
    return Route(train, path_of(way[5], legs_of(way[6]), legs_of(way[7])))


def hops_from(atlas: Atlas, train: str, node: Node) -> Iterator[Hop]:
    return _hops(atlas.routes.kind(train), atlas.spans(node))


def can_leave(atlas: Atlas, train: str, node: Node) -> bool:
    """Whether it can get to another end. This looks no further than the first."""
    room = room_for(atlas, train)
    return any(hop[1] <= room for hop in _hops(atlas.routes.kind(train), atlas.each_span(node)))


def _hops(kind: str, spans: Iterable[Span]) -> Iterator[Hop]:
    for span in spans:
        to = span.to
        if kind == "freight":
            yield span.bits, len(span.path), 0, 0, to, span
        elif kind == "express":
            yield span.bits, 1, to.pay, 0, to, span
        elif not to.shore:
            yield span.bits, 1, to.pay | span.towns, span.hexes, to, span


def room_for(atlas: Atlas, train: str) -> float:
    """How much further than its station a train may go."""
    reach = atlas.routes.reach_of(train)
    if reach.hexes:
        return reach.hexes
    return inf if reach.stops == "unlimited" else reach.stops - 1


def list_ways(atlas: Atlas, train: str, ways: list[Way], short: bool) -> bool:
    """Each route is grown as two arms from its first station. `short` keeps those that could be longer.

    False if there are too many to hold.
    """
    freight = atlas.routes.kind(train) == "freight"
    spend = atlas.graph.budget.spend
    known: dict[End, list[Hop]] = {}
    closed: set[Node] = set()

    def open_hops(node: Node) -> list[Hop]:
        return [hop for hop in hops_from(atlas, train, node) if hop[4].node not in closed]

    def grow(hops: list[Hop], used: int, room: float, pay: int, hexes: int, arm: Arm, other: Arm, far: End) -> None:
        if len(ways) > MOST_ROUTES:
            return
        spend(3)
        for bits, length, more, crossed, to, span in hops:
            if bits & used or length > room or (to.shore and to.shore == far.shore):
                continue
            bits |= used
            more |= pay
            crossed |= hexes
            longer = span, arm
            before = len(ways)
            if left := room - length:
                if (onward := known.get(to)) is None:
                    onward = known[to] = open_hops(to.node) if to.node.open else []
                if onward:
                    grow(onward, bits, left, more, crossed, longer, other, far)
                if later and not other:
                    grow(later, bits, left, more, crossed, (), longer, to)
            if short or len(ways) == before:
                ways.append((bits, more, crossed, to, far, start, longer, other))

    for start in atlas.graph.stations:
        here, firsts = atlas.end(start), open_hops(start)
        for index, first in enumerate(firsts):
            later = firsts[index + 1 :]
            grow([first], start.bits, room_for(atlas, train), 0 if freight else here.pay, 0, (), (), here)
        closed.add(start)
        for hops in known.values():
            hops[:] = [hop for hop in hops if hop[4] is not here]
    return len(ways) <= MOST_ROUTES
