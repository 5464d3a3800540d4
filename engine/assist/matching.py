"""Finding the track that a player means by a few named places."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.board.spots import is_town
from engine.moves import Spot
from engine.routes.graph import Graph, Node

BYPASS = "-"  # in place of a stop's id: through this hex without stopping


class Match(NamedTuple):
    towns: int  # those on the way that were not named
    vague: bool  # some hex on the way was not named
    path: tuple[Spot, ...]
    track: int


def is_at(place: Spot, spot: Spot) -> bool:
    return place[0] == spot[0] and place[1] in ("", spot[1] or BYPASS)


def matches(graph: Graph, places: Sequence[Spot], cities: int) -> Iterator[Match]:
    """Every path from the first place to the last, by way of the others and of just so many cities besides."""
    last = len(places) - 1

    def onward(node: Node, found: int, spare: int, towns: int, used: int, path: tuple[Spot, ...]) -> Iterator[Match]:
        graph.budget.spend(10)
        for to, track, way in graph.legs(node):
            if (track | to.bits) & used:
                continue
            passed = found
            for spot in way[:-1]:
                if passed < last and is_at(places[passed], spot):
                    passed += 1
            bits, longer = used | track | to.bits, path + way
            named, town = is_at(places[passed], to.spot), is_town(to.spot)
            if named and passed == last:
                if not spare:
                    yield Match(towns, len(longer) > len(places), longer, bits & graph.track)
            elif named:
                yield from onward(to, passed + 1, spare, towns, bits, longer)
            elif town:
                yield from onward(to, passed, spare, towns + 1, bits, longer)
            elif spare:
                yield from onward(to, passed, spare - 1, towns, bits, longer)

    hex = places[0][0]
    for stop in graph.routes.board.face(hex).stops:
        if is_at(places[0], (hex, stop)):
            start = graph.node((hex, stop))
            yield from onward(start, 1, cities, 0, start.bits, (start.spot,))
