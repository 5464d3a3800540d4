"""The track on the map, and how far a company can trace it."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterable, Iterator
from typing import TYPE_CHECKING

from engine.board.faces import JUNCTION, End, Face, Piece, face_of, heirs
from engine.components import Stop
from engine.moves import Spot
from engine.state import Station

if TYPE_CHECKING:
    from engine.edition import Edition

Side = tuple[str, int]  # a hex, and one of its edges


class Board:
    """Tiles and stations change only through this, which keeps what it has worked out until they do."""

    def __init__(self, edition: Edition, tiles: dict[str, tuple[str, int]], stations: list[Station]) -> None:
        self.edition = edition
        self.grid = edition.grid
        self.tiles = tiles
        self.stations = stations
        self._faces: dict[str, Face] = {}
        self._reaches: dict[tuple[str, str | None], Reach] = {}
        self._occupants: dict[Spot, list[str]] | None = None

    def face(self, hex: str) -> Face:
        if (face := self._faces.get(hex)) is None:
            laid = self.tiles.get(hex)
            face = face_of(self.edition.tiles[laid[0]], laid[1]) if laid else face_of(self.grid.hexes[hex], 0)
            self._faces[hex] = face
        return face

    def stop(self, spot: Spot) -> Stop:
        return self.face(spot[0]).stops[spot[1]]

    def occupants(self, spot: Spot) -> list[str]:
        """The companies with a station in a city, in the order in which they came."""
        if self._occupants is None:
            self._occupants = {}
            for station in self.stations:
                self._occupants.setdefault((station.hex, station.city), []).append(station.company)
        return self._occupants.get(spot, [])

    def stations_of(self, company: str) -> list[Station]:
        return [station for station in self.stations if station.company == company]

    def blocks(self, spot: Spot, company: str) -> bool:
        """Whether the company's trains must end at this stop."""
        if spot[1][0] != "c":
            return spot[1][0] == "o"
        there = self.occupants(spot)
        return bool(there) and company not in there and len(there) >= self.stop(spot).slots

    def reach(self, company: str, gauge: str | None = None) -> Reach:
        if (reach := self._reaches.get((company, gauge))) is None:
            starts = [station.spot for station in self.stations_of(company)]
            reach = self._reaches[company, gauge] = Reach(self, company, starts, gauge)
        return reach

    def lay(self, hex: str, face: Face) -> None:
        """Stations follow their cities' track. One in a city that had none stays where it is."""
        moved = heirs(self.face(hex), face) or {}
        self.tiles[hex] = face.tile.id, face.rotation
        self._faces[hex] = face
        for station in self.stations:
            if station.hex == hex:
                station.city = moved.get(station.city, station.city)
        self._changed()

    def add(self, station: Station) -> None:
        self.stations.append(station)
        self._changed()

    def remove(self, station: Station) -> None:
        self.stations.remove(station)
        self._changed()

    def hand_over(self, station: Station, company: str) -> None:
        station.company = company
        self._changed()

    def trial(self, hex: str, face: Face) -> Board:
        """A copy with one more tile on it."""
        stations = [Station(s.company, s.hex, s.city) if s.hex == hex else s for s in self.stations]
        board = Board(self.edition, dict(self.tiles), stations)
        board._faces = dict(self._faces)
        board.lay(hex, face)
        return board

    def _changed(self) -> None:
        self._reaches = {}
        self._occupants = None


class Reach:
    """All that a train of unlimited length could run to from some of a company's stations."""

    def __init__(
        self,
        board: Board,
        company: str,
        starts: Iterable[Spot],
        gauge: str | None = None,
        without: Container[tuple[str, Piece]] = (),
    ) -> None:
        self.starts = list(starts)
        self.stops: dict[Spot, None] = dict.fromkeys(self.starts)  # ordered, so that choices are too
        self.pieces: set[tuple[str, Piece]] = set()
        self.entered: dict[Side, None] = {}  # where track leads into a hex, built on or not
        self._board, self._company, self._gauge, self._without = board, company, gauge, without
        self._passed: set[tuple[str, End]] = set(self.starts)
        self._returns: list[Side] = []
        self._trace([(hex, city) for hex, city in self.starts])
        while self._returns:
            # Coming back over a side can open the other branch of a fork, but only to a train that came another way.
            side = self._returns.pop()
            if side not in self.entered and self._opens(*side, set()) and self._has_way_to(side):
                self.entered[side] = None
                self._trace([side])

    def touches(self, hex: str, edge: int) -> bool:
        """Whether reached track ends at this side of the hex, on either side of it."""
        return (hex, edge) in self.entered or self._across(hex, edge) in self.entered

    def runs_over(self, hex: str, piece: Piece) -> bool:
        """Whether a train could use all of a piece, without having come in by the side that it leaves by."""
        if not (isinstance(piece.a, int) and isinstance(piece.b, int)):
            return (hex, piece) in self.pieces
        return (hex, piece) in self.pieces and any(
            self._has_way_to((hex, way_in), frozenset({(hex, way_out), self._across(hex, way_out)}))
            for way_in, way_out in ((piece.a, piece.b), (piece.b, piece.a))
        )

    @property
    def hexes(self) -> list[str]:
        return list(dict.fromkeys([hex for hex, _ in self.starts] + [hex for hex, _ in self.entered]))

    def _may_use(self, hex: str, piece: Piece) -> bool:
        return piece.carries(self._gauge) and (hex, piece) not in self._without

    def _across(self, hex: str, edge: int) -> Side | None:
        other = self._board.grid.adjacent[hex][edge]
        return None if other is None else (other, (edge + 3) % 6)

    def _trace(self, todo: list[tuple[str, End]]) -> None:
        board, gauge, entered, passed = self._board, self._gauge, self.entered, self._passed
        adjacent = board.grid.adjacent
        while todo:
            hex, end = todo.pop()
            for piece, far in board.face(hex).leads.get(end, ()):
                if (gauge or self._without) and not self._may_use(hex, piece):
                    continue
                self.pieces.add((hex, piece))
                if isinstance(far, int):
                    other = adjacent[hex][far]
                    if other is None or (side := (other, (far + 3) % 6)) in entered:
                        continue
                    if (hex, far) in entered:
                        self._returns.append(side)
                    else:
                        entered[side] = None
                        todo.append(side)
                elif (hex, far) not in passed:
                    if far != JUNCTION:
                        self.stops[hex, far] = None
                        if piece.terminal or board.blocks((hex, far), self._company):
                            continue
                    passed.add((hex, far))
                    todo.append((hex, far))

    def _opens(self, hex: str, edge: int, seen: set[Side]) -> bool:
        """Whether entering here leads to new track before the next stop."""
        seen.add((hex, edge))
        for piece, far in self._board.face(hex).leads.get(edge, ()):
            if not self._may_use(hex, piece):
                continue
            if (hex, piece) not in self.pieces:
                return True
            side = self._across(hex, far) if isinstance(far, int) else None
            if side and side not in seen and self._opens(*side, seen):
                return True
        return False

    def _has_way_to(self, side: Side, barred: frozenset[Side | None] = frozenset()) -> bool:
        """Whether a train could enter here without crossing any side twice, or any that is barred."""
        came_from: dict[Side, Side | None] = {}
        queue: deque[tuple[str, End, Side | None]] = deque((hex, city, None) for hex, city in self.starts)
        barred |= {self._across(*side)}
        while queue and side not in came_from:
            hex, end, entry = queue.popleft()
            for edge in self._exits(hex, end, {end}):
                if (onward := self._across(hex, edge)) and onward not in came_from and onward not in barred:
                    came_from[onward] = entry
                    queue.append((*onward, onward))
        if side not in came_from:
            return False
        way = [side]
        while entry := came_from[way[-1]]:
            way.append(entry)
        # The shortest way may go out and back over one side. A real one leaves out one of those two crossings.
        twice = next((crossing for crossing in way if self._across(*crossing) in way), None)
        return twice is None or any(self._has_way_to(side, barred | {one}) for one in (twice, self._across(*twice)))

    def _exits(self, hex: str, end: End, behind: set[End]) -> Iterator[int]:
        for piece, far in self._board.face(hex).leads.get(end, ()):
            if far not in behind and self._may_use(hex, piece):
                if isinstance(far, int):
                    yield far
                elif (hex, far) in self._passed:
                    yield from self._exits(hex, far, behind | {far})
