"""The network cut into small cells, in an order that leaves little track crossing from those done to the rest."""

from collections.abc import Hashable, Iterator
from itertools import combinations, pairwise
from math import inf
from typing import NamedTuple

from engine.routes.graph import Graph, Leg, Node, each_bit
from engine.routes.lines import Lister


class Segment(NamedTuple):
    """A train's way through a stop, or over the plain track of one hex, from one link to another."""

    entry: int
    exit: int  # 0 where the route ends here
    place: int = 0
    length: float = 0
    value: int = 0
    station: bool = False


class Use(NamedTuple):
    """All that one train does in a cell."""

    segments: tuple[Segment, ...]
    links: int
    length: float
    value: int
    ends: int
    station: bool


class Cell(NamedTuple):
    links: int  # each is a hex side, or the track between two stops of a hex, and leads to one other cell
    uses: list[Use]


def can_sweep(listers: list[Lister]) -> bool:
    """The trains must differ in length only, and it is worth while only if one has no limit."""
    sorts = {(each.gauge, each.reach.counts, each.reach.multiplier) for each in listers}
    weights = {str(each.reach.weights) for each in listers if each.limit < inf}  # they mean nothing to a diesel
    plain = not any(each.reach.extra_towns or each.reach.hexes for each in listers)
    if len(sorts) != 1 or len(weights) > 1 or not plain or listers[0].graph.routes.ferries():
        return False
    trains = {each.train for each in listers}
    if any(map(listers[0].graph.routes.quotas, trains)):
        return False
    if len(trains) > 1 and trains & listers[0].graph.routes.edition.favoured_trains:
        return False
    return any(each.limit == inf for each in listers)


def cut(lister: Lister) -> list[Cell]:
    """Segments that compete for the same end of a link, or for the same place, fall in one cell.

    Empty if a sweep would not do: where a bonus hangs on a route's two ends, a stop does not count towards the two
    that a route needs, or a link leads back into its own cell.
    """
    groups: list[tuple[set[Hashable], list[Segment]]] = []
    for segment, claims in _segments(lister):
        segments = [segment]
        for group in [group for group in groups if not group[0].isdisjoint(claims)]:
            groups.remove(group)
            claims, segments = claims | group[0], group[1] + segments
        groups.append((claims, segments))
    cells = []
    for _, segments in groups:
        links = 0
        for segment in segments:
            links |= segment.entry | segment.exit
        cells.append(Cell(links, list(_uses(segments, Use((), 0, 0, 0, 0, False), 0))))
    loose = 0
    for cell in cells:
        loose ^= cell.links
    routes = lister.graph.routes
    has_bonus = any(routes.is_bonus_end(spot) or routes.is_goal(spot) for spot in lister.graph.nodes)
    if loose or lister.graph.slight or has_bonus:
        return []
    return _in_order(cells)


def _legs(graph: Graph, gauge: str | None) -> Iterator[tuple[Node, Leg]]:
    nodes = list(graph.stations)
    for node in nodes:
        for leg in graph.legs(node, gauge) if node in graph.stations else graph.onward(node, gauge):
            yield node, leg
            if leg.to not in nodes:
                nodes.append(leg.to)


def _segments(lister: Lister) -> Iterator[tuple[Segment, set[Hashable]]]:
    graph = lister.graph
    plain: dict[tuple[str, int, int], None] = {}
    exits: dict[Node, dict[int, bool]] = {}  # each link at a stop, and whether it opens a way through
    for node, leg in _legs(graph, lister.gauge):
        hexes = [node.spot[0], *(hex for hex, _ in leg.path)]
        links = [leg.track] if len(leg.path) == 1 else [graph.side(*pair) for pair in pairwise(hexes)]
        plain |= {(hex, min(pair), max(pair)): None for hex, pair in zip(hexes[1:], pairwise(links), strict=False)}
        for here, link, there in ((node, links[0], leg.to), (leg.to, links[-1], node)):
            exits.setdefault(here, {})[link] = here.open or there.spot in graph.routes.ways_through(here.spot)
    sides = {bit for thing, bit in graph.bits.items() if isinstance(thing, frozenset)}
    for hex, entry, exit in plain:
        yield Segment(entry, exit), {(hex, entry), (hex, exit)}
    for node, open in exits.items():
        through = [(entry, exit) for entry, exit in combinations(open, 2) if open[entry] or open[exit]]
        length, value = lister.weigh(node)
        bonus = graph.routes.end_bonus(graph.company, node.spot)
        for entry, exit in [(link, 0) for link in open] + through:
            claims: set[Hashable] = {node.bits, *((node.spot[0], link) for link in (entry, exit) if link in sides)}
            earned = value + bonus.amount if bonus and not exit else value
            yield Segment(entry, exit, node.bits, length, earned, node in graph.stations), claims


def _uses(segments: list[Segment], use: Use, places: int) -> Iterator[Use]:
    yield use
    for index, segment in enumerate(segments):
        links = segment.entry | segment.exit
        if not links & use.links and not segment.place & places:
            more = Use(
                (*use.segments, segment),
                use.links | links,
                use.length + segment.length,
                use.value + segment.value,
                use.ends + (not segment.exit),
                use.station or segment.station,
            )
            yield from _uses(segments[index + 1 :], more, places | segment.place)


def _in_order(cells: list[Cell]) -> list[Cell]:
    """From each cell in turn, keep taking the neighbour that leaves fewest links open. The narrowest order wins."""
    sharing: dict[int, list[int]] = {}
    for index, cell in enumerate(cells):
        for link in each_bit(cell.links):
            sharing.setdefault(link, []).append(index)
    neighbours = [[other for link in each_bit(cell.links) for other in sharing[link]] for cell in cells]
    best: tuple[float, list[int]] = float("inf"), []
    for first in range(len(cells)):
        order, left, near, open, work = [], dict.fromkeys(range(len(cells))), {first: None}, 0, 0
        while left and work < best[0]:
            index = min(near or left, key=lambda index: (open ^ cells[index].links).bit_count())
            order.append(index)
            del left[index]
            near = {other: None for other in (*near, *neighbours[index]) if other in left}
            open ^= cells[index].links
            work += 1 << open.bit_count()
        best = min(best, (work, order))
    return [cells[index] for index in best[1]]
