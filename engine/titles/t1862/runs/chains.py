"""Joining freight routes end to end."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from engine.errors import IllegalMove
from engine.moves import Spot

Path = tuple[Spot, ...]


class Terminus(NamedTuple):
    """An outer end of a chain."""

    route: int
    spot: Spot
    approach: str  # the hex before it


class Milestone(NamedTuple):
    """From where an end's distance is measured."""

    hex: str
    between: bool  # that hex itself counts as lying between the ends
    port: bool


class Chain(NamedTuple):
    routes: list[int]
    ends: tuple[Terminus, Terminus]


def join(paths: Mapping[int, Path], rusting: Set[int]) -> list[Chain]:
    """The chains that these routes form. `rusting` are those of the trains that are not permanent."""
    loose = dict(sorted(paths.items(), key=lambda item: item[0] not in rusting))
    chains = []
    while loose:
        first = next(iter(loose))
        path = loose.pop(first)
        routes, stops, ends = [first], [path[0], path[-1]], []
        for end in reversed(_ends(first, path)):
            branch = _branch(end.spot, loose, rusting)
            for link in branch:
                del loose[link.route]
                routes.append(link.route)
                stops.append(link.spot)
            ends.append(branch[-1] if branch else end)
        if ends[0].spot == ends[1].spot:  # a ring
            ends = [_ends(min(routes), paths[min(routes)])[0]] * 2
        elif any(stops.count(end.spot) > 1 for end in ends):
            raise IllegalMove("A freight chain may not run back into one of its own joints.")
        chains.append(Chain(sorted(routes), (ends[0], ends[1])))
    _check_rusting(chains, rusting)
    return chains


def _ends(route: int, path: Path) -> tuple[Terminus, Terminus]:
    return Terminus(route, path[0], path[1][0]), Terminus(route, path[-1], path[-2][0])


def _branch(joint: Spot, loose: Mapping[int, Path], rusting: Set[int]) -> list[Terminus]:
    """The far end of each route by which a chain goes on. At a fork it takes the trains that rust, or the most."""
    branches = [
        [far, *_branch(far.spot, {other: loose[other] for other in loose if other != route}, rusting)]
        for route, path in loose.items()
        for near, far in (_ends(route, path), _ends(route, path)[::-1])
        if near.spot == joint
    ]
    return max(branches, key=lambda branch: (any(end.route in rusting for end in branch), len(branch)), default=[])


def _check_rusting(chains: list[Chain], rusting: Set[int]) -> None:
    if rusting and not rusting <= set(chains[0].routes):
        raise IllegalMove("Freight trains that are not permanent must run end to end, in a single chain.")
    if rusting and len(chains) > 1 and rusting == set(chains[0].routes):
        raise IllegalMove("Freight trains that are not permanent must run end to end with a permanent one that runs.")
