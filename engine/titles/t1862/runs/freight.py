"""Freight in the search. A chain is one plan, known by its outer ends; its joints are found last."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from engine.routes.graph import Node
from engine.titles.t1862.runs.atlas import Atlas, End, Way
from engine.titles.t1862.runs.plans import Plan, Trip

Trains = tuple[str, ...]  # sorted
Team = tuple[Trains, ...]  # the sets of trains, any one of which may make up a chain


def without(trains: Trains, some: Sequence[str]) -> Trains:
    left = list(trains)
    for train in some:
        left.remove(train)
    return tuple(left)


def subsets(trains: Trains) -> list[Trains]:
    return list(dict.fromkeys(some for size in range(len(trains) + 1) for some in combinations(trains, size)))


def partitions(trains: Trains) -> Iterator[list[Trains]]:
    if not trains:
        yield []
        return
    for some in subsets(trains[1:]):
        for rest in partitions(without(trains[1:], some)):
            yield [(trains[0], *some), *rest]


def divisions(rusting: Trains, permanent: Trains) -> list[tuple[Team, ...]]:
    """Each way to divide the trains into chains. Those that rust stay together, and beside others need a permanent."""
    found: dict[tuple[Team, ...], None] = {}
    for groups in partitions(permanent):
        hosts = groups or [()]
        for host in range(len(hosts) if rusting else 1):
            chains = [tuple(sorted(group)) for group in hosts]
            chains[host] = tuple(sorted(hosts[host] + rusting))
            teams = [
                tuple(some for some in subsets(chain)[1:] if len(chains) == 1 or set(some) & set(permanent))
                for chain in chains
            ]
            found[tuple(sorted(team for team in teams if team))] = None
    return sorted(found, key=len, reverse=True)


class Freight:
    def __init__(self, atlas: Atlas, ways: Mapping[str, list[Way]]) -> None:
        self.atlas = atlas
        self.links: dict[str, dict[End, dict[End, Trip]]] = {train: {} for train in ways}
        for train, links in self.links.items():
            between: dict[tuple[End, End], list[Way]] = {}
            for way in ways[train]:
                ends = way[3:5]
                if (same := between.get(ends)) is None:
                    same = between[ends] = between[ends[::-1]] = []
                same.append(way)
            for (first, last), same in between.items():
                trip = links.get(last, {}).get(first) or Trip(train, 0, same, atlas.stops)
                links.setdefault(first, {})[last] = trip
        self.ends = list(dict.fromkeys(end for links in self.links.values() for end in links))
        self.bit = {end: 1 << index for index, end in enumerate(self.ends)}
        self.entrances: dict[Node, list[End]] = {}
        for end in self.ends:
            self.entrances.setdefault(end.node, []).append(end)
        self._reach: dict[Trains, dict[End, tuple[int, int]]] = {}
        self._between: dict[tuple[Trains, End, End], int] = {}
        self._pays: dict[tuple[End, End], int] = {}
        self._chains: dict[Team, list[Plan]] = {}

    def reach(self, trains: Trains) -> dict[End, tuple[int, int]]:
        """From each end: the ends that a chain of all these trains could get to, and the stops that it could touch."""
        if trains not in self._reach:
            table = dict.fromkeys(self.ends, (0, 0))
            for train in dict.fromkeys(trains):
                rest = without(trains, [train])
                beyond = {end: self.from_joint(rest, end) if rest else (self.bit[end], 0) for end in self.ends}
                for first, links in self.links[train].items():
                    ends, touch = table[first]
                    for joint, trip in links.items():
                        further, touched = beyond[joint]
                        if further:
                            ends |= further
                            touch |= touched | trip.touch
                    table[first] = ends, touch
            self._reach[trains] = table
        return self._reach[trains]

    def from_joint(self, trains: Trains, joint: End) -> tuple[int, int]:
        ends = touch = 0
        table = self.reach(trains)
        for entrance in self.entrances[joint.node]:
            ends |= table[entrance][0]
            touch |= table[entrance][1]
        return ends, touch

    def between(self, trains: Trains, first: End, last: End) -> int:
        """The stops that a chain of all these trains could touch; none if there is no such chain."""
        if len(trains) == 1:
            trip = self.links[trains[0]].get(first, {}).get(last)
            return trip.touch if trip else 0
        if (touch := self._between.get((trains, first, last))) is None:
            touch = 0
            for train in dict.fromkeys(trains):
                rest = without(trains, [train])
                onward = self.reach(rest)[last][0]
                for joint, trip in self.links[train].get(first, {}).items():
                    if joint.node is not last.node:
                        for entrance in self.entrances[joint.node]:
                            if onward & self.bit[entrance] and (more := self.between(rest, last, entrance)):
                                touch |= trip.touch | more
            self._between[trains, first, last] = touch
        return touch

    def pay(self, first: End, last: End) -> int:
        """The distance bonus lies above the bits of all stops, where no other train can have taken it."""
        if (pay := self._pays.get((first, last))) is None:
            atlas = self.atlas
            bonus = atlas.routes.distance_bonus(first.mark, last.mark)
            pay = self._pays[first, last] = first.pay | last.pay | atlas.bits_for(bonus) << atlas.width
        return pay

    def chains(self, team: Team) -> list[Plan]:
        if team not in self._chains:
            self._chains[team] = plans = []
            alone = self.links[team[0][0]] if len(team) == 1 == len(team[0]) else None
            reach = dict.fromkeys(self.ends, (0, 0))
            for table in map(self.reach, team):
                reach = {end: (ends | table[end][0], touch | table[end][1]) for end, (ends, touch) in reach.items()}
            for index, first in enumerate(self.ends):
                ends, touch = reach[first]
                for last in self.ends[:index]:
                    if ends & self.bit[last] and first.node is not last.node:
                        touched = alone[first][last].touch if alone else touch & reach[last][1]
                        plans.append(Chain(self, team, [first], last, touched, self.pay(first, last)))
        return self._chains[team]


class Chain(Plan):
    __slots__ = ("exact", "firsts", "freight", "last", "team")

    def __init__(self, freight: Freight, team: Team, firsts: list[End], last: End, touch: int, pay: int = 0) -> None:
        self.freight, self.team, self.firsts, self.last = freight, team, firsts, last
        self.exact = False
        self.pay, self.touch, self.hexes, self.ends = pay, touch, 0, firsts[0].touch | last.touch

    def reaches(self, stops: int) -> bool:
        if not self.exact:
            self.exact, self.touch = True, 0
            for trains, first in product(self.team, self.firsts):
                self.touch |= self.freight.between(trains, first, self.last)
        return bool(self.touch & stops)

    def refine(self, taken: int) -> Iterator[tuple[list[Plan], int]]:
        """Its first route, and the rest of the chain from there."""
        freight, last = self.freight, self.last
        for trains, first in product(self.team, self.firsts):
            for train in dict.fromkeys(trains):
                links, rest = freight.links[train].get(first, {}), without(trains, [train])
                if not rest:
                    if last in links:
                        yield [links[last]], 0
                    continue
                for joint, trip in links.items():
                    if not joint.touch & taken:
                        onward = Chain(freight, (rest,), freight.entrances[joint.node], last, 0)
                        if onward.reaches(joint.touch):
                            yield [trip, onward], joint.touch
