"""Diesels on an open map, whose routes are too many to list.

The cells are settled one by one. All that matters of those done is which open links each train has joined to which,
so very many partial runs are one state. The bound is the best that the remaining cells could earn if loops were
allowed and the trains could not be told apart; what a state really proves to be worth then replaces it.
"""

from math import inf
from operator import ge, itemgetter
from typing import NamedTuple

from engine.routes.budget import Budget
from engine.routes.cells import Cell, Use

NEVER = -(1 << 60)


class Progress(NamedTuple):
    """One train's part in the cells done."""

    room: float  # for more stops
    links: int = 0  # those still open
    ends: int = 2  # still to be made
    homeless: bool = True  # it has yet to visit a station
    mates: tuple[tuple[int, int], ...] = ()  # for each open link, the other end of its stretch, or 0 for a route's end


FINISHED = Progress(0, 0, 0, False)
Trains = tuple[Progress, ...]
Hopes = dict[tuple[int, int, int], int]  # by open links, ends to be made and trains without a station


def advance(train: Progress, use: Use) -> Progress | None:
    """None if that would close a loop, or leave the route in two parts or without a station."""
    if use.ends > train.ends or use.length > train.room or (train == FINISHED and use.segments):
        return None
    mates, whole = dict(train.mates), False
    for segment in use.segments:
        if segment.exit and mates.get(segment.entry) == segment.exit:
            return None
        first, last = mates.pop(segment.entry, segment.entry), mates.pop(segment.exit, segment.exit)
        mates |= {link: mate for link, mate in ((first, last), (last, first)) if link}
        if not first and not last:
            whole = True
    homeless = train.homeless and not use.station
    if whole:
        return None if mates or homeless else FINISHED
    room, ends = train.room - use.length, train.ends - use.ends
    return Progress(room, train.links ^ use.links, ends, homeless, tuple(sorted(mates.items())))


def hopes(cells: list[Cell], trains: int, budget: Budget) -> list[Hopes]:
    """Before each cell, the most that it and those after it could earn."""
    tables: list[Hopes] = [{(0, 0, 0): 0}]
    open = 0
    for cell in reversed(cells):
        by_exits: dict[int, list[tuple[int, int, int, int]]] = {}
        for (links, ends, stations), value in _together(cell, trains, budget).items():
            by_exits.setdefault(links & open, []).append((links, ends, stations, value))
        table: Hopes = {}
        for (links, ends, homeless), hope in tables[-1].items():
            budget.spend(5)
            for used, more, stations, value in by_exits.get(links & cell.links, ()):
                if ends + more <= 2 * trains:
                    for housed in range(min(stations, trains - homeless) + 1):
                        key = links ^ used, ends + more, homeless + housed
                        if table.get(key, NEVER) < hope + value:
                            table[key] = hope + value
        tables.append(table)
        open ^= cell.links
    return tables[::-1]


def _together(cell: Cell, trains: int, budget: Budget) -> Hopes:
    """What all the trains can earn in a cell, by the links, ends and stations that they use."""
    found: Hopes = {(0, 0, 0): 0}
    for _ in range(min(trains, cell.links.bit_count())):
        for (links, ends, stations), value in list(found.items()):
            budget.spend(len(cell.uses))
            for use in cell.uses:
                if not use.links & links:
                    key = links | use.links, ends + use.ends, stations + use.station
                    found[key] = max(found.get(key, NEVER), value + use.value)
    return found


class Sweep:
    def __init__(self, cells: list[Cell], limits: list[float], beat: int, budget: Budget) -> None:
        """`limits` are the lengths of the trains, longest first."""
        self.cells, self.limits, self.beat, self.budget = cells, limits, beat, budget
        self.tracks: tuple[int, ...] = ()  # of the first so many trains, once a run has beaten the one known
        self.hopes = hopes(cells, len(limits), budget)
        self._learnt: list[dict[object, dict[tuple[float, ...], int]]] = [{} for _ in self.hopes]
        self._moves: list[dict[Progress, list[tuple[Progress, Use]]]] = [{} for _ in cells]
        self._entries, open = [], 0
        for cell in cells:
            self._entries.append(open & cell.links)
            open ^= cell.links

    def run(self) -> None:
        """Counting stops multiplies the states, so short trains start from what diesels would earn, and work down."""
        known = self.beat
        if len(self.limits) > 2 and self.limits[-1] < inf:
            try:
                self._settle_all([inf] * len(self.limits))
            finally:
                ceiling, margin, self.tracks = self.beat, 1, ()
            while not self.tracks and ceiling - margin > known:
                self.beat = ceiling - margin
                self._settle_all(self.limits)
                margin = 2 * margin + 9
            if self.tracks:
                return
        self.beat = known
        self._settle_all(self.limits)

    def _settle_all(self, limits: list[float]) -> None:
        hopes = {running: self.hopes[0].get((0, 2 * running, running), 0) for running in range(1, len(self.limits) + 1)}
        for running in sorted(hopes, key=hopes.__getitem__, reverse=True):
            self._settle(0, tuple(map(Progress, limits[:running])), 0, (0,) * running)

    def _settle(self, at: int, trains: Trains, value: int, tracks: tuple[int, ...]) -> int:
        """Returns a bound on what the cells from here on can add."""
        if at == len(self.cells):
            self.beat, self.tracks = value, tracks
            return 0
        learnt, most = self._learnt[at + 1], NEVER
        for hope, gain, after, used in self._choices(at, trains):
            if value + hope <= self.beat:
                return max(most, hope)
            shapes, rooms = zip(*sorted((train[1:], train.room) for train in after), strict=True)
            known = learnt.setdefault(shapes, {})
            # What is out of reach with more room for stops is out of reach with less.
            rest = min((bound for more, bound in known.items() if all(map(ge, more, rooms))), default=hope - gain)
            if value + gain + rest > self.beat:
                laid = tuple(track | links for track, links in zip(tracks, used, strict=True))
                rest = known[rooms] = min(rest, self._settle(at + 1, after, value + gain, laid))
            most = max(most, gain + rest)
        return most

    def _choices(self, at: int, trains: Trains) -> list[tuple[int, int, Trains, tuple[int, ...]]]:
        """What the trains can do in a cell, most hopeful first."""
        ways: list[tuple[int, int, int, int, int, Trains, tuple[int, ...]]] = [(0, 0, 0, 0, 0, (), ())]
        for index, train in enumerate(trains):
            # Of two trains that are alike so far, it does not matter which does what.
            twin = max((other for other in range(index) if trains[other] == train), default=None)
            ways = [
                (
                    taken | use.links,
                    gain + use.value,
                    links | then.links,
                    ends + then.ends,
                    homeless + then.homeless,
                    (*after, then),
                    (*used, use.links),
                )
                for then, use in self._moves_of(at, train)
                for taken, gain, links, ends, homeless, after, used in ways
                if not taken & use.links and (twin is None or use.links <= used[twin])
            ]
            self.budget.spend(3 + len(ways))
        hopes = self.hopes[at + 1]
        choices = [(way[1] + hope, way[1], way[5], way[6]) for way in ways if (hope := hopes.get(way[2:5])) is not None]
        choices.sort(key=itemgetter(0), reverse=True)
        return choices

    def _moves_of(self, at: int, train: Progress) -> list[tuple[Progress, Use]]:
        if (moves := self._moves[at].get(train)) is None:
            cell, entries = self.cells[at], self._entries[at]
            fitting = (use for use in cell.uses if use.links & entries == train.links & entries)
            moves = self._moves[at][train] = [(then, use) for use in fitting if (then := advance(train, use))]
        return moves
