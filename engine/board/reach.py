"""How far a company can trace track from its stations."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Iterator
from typing import Protocol, TypeVar

from engine.board.crossings import START, can_enter
from engine.board.faces import JUNCTION, End, Face, Piece
from engine.board.hexes import Grid, Side
from engine.moves import Spot

T = TypeVar("T")


class Layout(Protocol):
    """What tracing needs of a board."""

    grid: Grid
    faces: dict[str, Face]

    def blocks(self, spot: Spot, company: str) -> bool: ...

    def breaks(self) -> set[Side]: ...


class Reach:
    """All that a train of unlimited length could run to from some of a company's stations.

    The track is traced only as far as a question needs, so a reach must not be kept once the board has changed.
    """

    def __init__(
        self,
        board: Layout,
        company: str,
        starts: Iterable[Spot],
        gauge: str | None = None,
        without: Container[tuple[str, Piece]] = (),
    ) -> None:
        self.starts = list(starts)
        self.start_hexes = dict.fromkeys(hex for hex, _ in self.starts)
        self._board, self._company, self._gauge, self._without = board, company, gauge, without
        self._stops: dict[Spot, None] = dict.fromkeys(self.starts)  # ordered, so that choices are too
        self._pieces: set[tuple[str, Piece]] = set()
        self._entered: dict[Side, None] = {}
        self._passed: set[tuple[str, End]] = set(self.starts)
        self._breaks = board.breaks()
        self._came_from: dict[Side, Side | None] | None = None
        self._ways: dict[tuple[Side, frozenset[Side | None]], bool] = {}
        self._returns: list[Side] = []
        self._todo: list[tuple[str, End]] = list(self.starts)

    @property
    def stops(self) -> Collection[Spot]:
        self._trace_all()
        return self._stops

    @property
    def pieces(self) -> Collection[tuple[str, Piece]]:
        self._trace_all()
        return self._pieces

    @property
    def entered(self) -> Collection[Side]:
        """Where track leads into a hex, built on or not."""
        self._trace_all()
        return self._entered

    @property
    def hexes(self) -> Iterator[str]:
        yield from self.start_hexes
        seen = set(self.start_hexes)
        for hex, _ in self._as_found(self._entered):
            if hex not in seen:
                seen.add(hex)
                yield hex

    def each_stop(self) -> Iterator[Spot]:
        return self._as_found(self._stops)

    def leads_to(self, spot: Spot) -> bool:
        while spot not in self._stops:
            if not self._trace_on():
                return False
        return True

    def touches(self, hex: str, *edges: int) -> bool:
        """Whether reached track ends at one of these sides of the hex, on either side of it."""
        across = self._board.grid.across
        sides: list[Side | None] = []
        for edge in edges:
            sides += (hex, edge), across.get((hex, edge))
        while self._entered.keys().isdisjoint(sides):
            if not self._trace_on():
                return False
        return True

    def runs_over(self, hex: str, piece: Piece) -> bool:
        """Whether a train could use all of a piece, without having come in by the side that it leaves by."""
        while (hex, piece) not in self._pieces:
            if not self._trace_on():
                return False
        if not (isinstance(piece.a, int) and isinstance(piece.b, int)):
            return True
        return self.could_join(hex, piece.a, piece.b)

    def could_join(self, hex: str, first: int, second: int) -> bool:
        """Whether a train could come to one of these sides of the hex, without having crossed the other."""
        return self.comes_to(hex, first, second) or self.comes_to(hex, second, first)

    def comes_to(self, hex: str, way_in: int, way_out: int) -> bool:
        """The same for one way in. The shortest way mostly settles it, and one search finds that for every side."""
        self._trace_all()
        came_from, way = self._shortest_ways(), [(hex, way_in)]
        if way[0] not in came_from:
            return False
        while entry := came_from[way[-1]]:
            way.append(entry)
        exit = frozenset({(hex, way_out), self._across(hex, way_out)})
        if exit.isdisjoint(way) and {self._across(*crossing) for crossing in way}.isdisjoint(way):
            return True
        if (question := (way[0], exit)) not in self._ways:
            self._ways[question] = self._has_way_to(*question)
        return self._ways[question]

    def _shortest_ways(self) -> dict[Side, Side | None]:
        """For each side that track enters by, the one before. A way may go out and back over one side."""
        if self._came_from is None:
            self._came_from = {}
            todo: list[tuple[str, End, Side | None]] = [(hex, city, None) for hex, city in self.starts]
            for hex, end, entry in todo:
                for edge in self._exits(hex, end, {end}):
                    if (onward := self._across(hex, edge)) and onward not in self._came_from:
                        self._came_from[onward] = entry
                        todo.append((*onward, onward))
        return self._came_from

    def _as_found(self, found: Collection[T]) -> Iterator[T]:
        given = 0
        while given < len(found) or self._trace_on():
            fresh = list(found)[given:]
            given += len(fresh)
            yield from fresh

    def _trace_all(self) -> None:
        while self._trace_on():
            pass

    def _trace_on(self) -> bool:
        """Trace a little further. False if there is nothing left."""
        if self._todo:
            self._trace_to_stop()
            return True
        if not self._returns:
            return False
        # Coming back over a side can open the other branch of a fork, but only to a train that came another way.
        # That is slow to settle and seldom matters, so it comes last.
        side = self._returns.pop()
        if side not in self._entered and self._opens(*side, set()) and self._has_way_to(side):
            self._entered[side] = None
            self._todo.append(side)
        return True

    def _may_use(self, hex: str, piece: Piece) -> bool:
        return piece.carries(self._gauge) and (hex, piece) not in self._without

    def _across(self, hex: str, edge: int) -> Side | None:
        return None if (hex, edge) in self._breaks else self._board.grid.across.get((hex, edge))

    def _trace_to_stop(self) -> None:
        board, gauge, entered, passed = self._board, self._gauge, self._entered, self._passed
        across, fussy = board.grid.across, gauge or self._without
        faces, pieces, todo = board.faces, self._pieces, self._todo
        at_stop = False
        while todo and not at_stop:
            hex, end = todo.pop()
            for piece, far in faces[hex].leads.get(end, ()):
                if fussy and not self._may_use(hex, piece):
                    continue
                pieces.add((hex, piece))
                if isinstance(far, int):
                    if (side := across.get((hex, far))) is None or side in entered:
                        continue
                    if self._breaks and side in self._breaks:
                        entered[side] = None
                    elif (hex, far) in entered:
                        self._returns.append(side)
                    else:
                        entered[side] = None
                        todo.append(side)
                elif (hex, far) not in passed:
                    if far != JUNCTION:
                        self._stops[hex, far] = None
                        at_stop = True
                        if piece.terminal or board.blocks((hex, far), self._company):
                            continue
                    passed.add((hex, far))
                    todo.append((hex, far))

    def _opens(self, hex: str, edge: int, seen: set[Side]) -> bool:
        """Whether entering here leads to new track before the next stop."""
        seen.add((hex, edge))
        for piece, far in self._board.faces[hex].leads.get(edge, ()):
            if not self._may_use(hex, piece):
                continue
            if (hex, piece) not in self._pieces:
                return True
            side = self._across(hex, far) if isinstance(far, int) else None
            if side and side not in seen and self._opens(*side, seen):
                return True
        return False

    def _has_way_to(self, goal: Side, barred: Container[Side | None] = ()) -> bool:
        """Whether a train could enter here without crossing any side twice, or any that is barred."""

        def exits(entry: Side) -> Iterator[Side]:
            for hex, end in self.starts if entry is START else [entry]:
                for edge in self._exits(hex, end, {end}):
                    yield hex, edge

        return can_enter(goal, exits, lambda side: None if side in barred else self._across(*side))

    def _exits(self, hex: str, end: End, behind: set[End]) -> Iterator[int]:
        for piece, far in self._board.faces[hex].leads.get(end, ()):
            if far not in behind and self._may_use(hex, piece):
                if isinstance(far, int):
                    yield far
                elif (hex, far) in self._passed:
                    yield from self._exits(hex, far, behind | {far})
