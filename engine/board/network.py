"""The tiles and stations on the map."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Protocol

from engine.board.faces import Face, face_of, heirs
from engine.board.hexes import Grid, Side
from engine.board.reach import Reach
from engine.components import Stop, Tile
from engine.moves import LayTile, Spot
from engine.state import Station


class Printing(Protocol):
    """What a board needs of an edition."""

    grid: Grid
    break_of_gauge: bool
    printed: dict[str, Face]
    tiles: dict[str, Tile]
    annexes: dict[Spot, list[Spot]]
    passes: frozenset[str]


class Board:
    """Tiles and stations change only through this, which keeps what it has worked out until they do."""

    def __init__(self, edition: Printing, tiles: dict[str, tuple[str, int]], stations: list[Station]) -> None:
        self.edition = edition
        self.grid = edition.grid
        self.tiles = tiles
        self.stations = stations
        self.faces = edition.printed | {hex: face_of(edition.tiles[tile], turn) for hex, (tile, turn) in tiles.items()}
        self.closed: dict[Spot, str] = {}  # the stops that have yet to open, and the phase in which each does
        self.face = self.faces.__getitem__
        self._reaches: dict[tuple[str, str | None], Reach] = {}
        self._occupants: dict[Spot, list[str]] | None = None
        self._beside: list[Station] = []  # worked out with the occupants
        self._breaks: set[Side] | None = None
        self._copies: Counter[str] | None = None
        self.open_lays: dict[str, LayTile] = {}  # one that each company could make when that was last asked

    def stop(self, spot: Spot) -> Stop:
        return self.face(spot[0]).stops[spot[1]]

    def occupants(self, spot: Spot) -> list[str]:
        """The companies with a station in a slot of a city, in the order in which they came."""
        if self._occupants is None:
            self._occupants = {}
            self._beside = [station for station in self.stations if station.beside]
            for station in self.stations:
                if not station.beside:
                    self._occupants.setdefault((station.hex, station.city), []).append(station.company)
        return self._occupants.get(spot, [])

    def breaks(self) -> set[Side]:
        """The sides at which track meets track of another gauge, and so leads no further. Each is there both ways."""
        if self._breaks is None:
            self._breaks = set(self._breaks_around(self.faces))
        return self._breaks

    def _breaks_around(self, hexes: Iterable[str]) -> Iterator[Side]:
        for hex in hexes if self.edition.break_of_gauge else ():
            for edge in self.faces[hex].exits:
                if self.would_break(hex, self.faces[hex], edge):
                    yield from ((hex, edge), self.grid.across[hex, edge])

    def would_break(self, hex: str, face: Face, edge: int) -> bool:
        """Whether a tile's track at this side would meet track of another gauge, and so not join it."""
        if not self.edition.break_of_gauge or (beyond := self.grid.across.get((hex, edge))) is None:
            return False
        other = self.faces[beyond[0]]
        return beyond[1] in other.exits and not face.joins(edge, other)

    def copies_laid(self, tile: str) -> int:
        if self._copies is None:
            self._copies = Counter(self._copy_of(name) for name, _ in self.tiles.values())
        return self._copies.get(tile, 0)

    def _copy_of(self, tile: str) -> str:
        """A variant of a tile uses up a copy of it."""
        return self.edition.tiles[tile].variant_of or tile

    def stations_of(self, company: str) -> list[Station]:
        return [station for station in self.stations if station.company == company]

    def bases(self, company: str) -> list[Spot]:
        """The stops at which it counts as having a station."""
        spots = [station.spot for station in self.stations if station.company == company]
        if self.edition.passes:
            spots = [spot for spot in spots if spot[0] not in self.edition.passes]
        for city, annexes in self.edition.annexes.items():
            if city in spots:
                spots += annexes
        return spots

    def blocks(self, spot: Spot, company: str) -> bool:
        """Whether the company's trains must end at this stop."""
        if spot[1][0] != "c":
            return spot[1][0] == "o" or spot in self.closed
        there = self.occupants(spot)
        if not there or company in there or len(there) < self.stop(spot).slots:
            return False
        return not self._beside or Station(company, *spot, beside=True) not in self._beside

    def reach(self, company: str, gauge: str | None = None) -> Reach:
        if (reach := self._reaches.get((company, gauge))) is None:
            reach = self._reaches[company, gauge] = Reach(self, company, self.bases(company), gauge)
        return reach

    def lay(self, hex: str, face: Face) -> None:
        """Stations follow their cities' track. One in a city that had none stays where it is."""
        moved = heirs(self.face(hex), face) or {}
        if self._copies is not None:
            if hex in self.tiles:
                self._copies[self._copy_of(self.tiles[hex][0])] -= 1
            self._copies[self._copy_of(face.tile.id)] += 1
        self.tiles[hex] = face.tile.id, face.rotation
        self.faces[hex] = face
        self._breaks = None
        for station in self.stations:
            if station.hex == hex:
                station.city = moved.get(station.city, station.city)
        self.forget()

    def clear(self, hex: str) -> None:
        """Put the hex back as it is printed. Its stations must have been removed."""
        self.tiles.pop(hex, None)
        self.faces[hex] = self.edition.printed[hex]
        self._copies = self._breaks = None
        self.forget()

    def add(self, station: Station) -> None:
        self.stations.append(station)
        self.forget()

    def remove(self, station: Station) -> None:
        self.stations.remove(station)
        self.forget()

    def hand_over(self, station: Station, company: str) -> None:
        station.company = company
        self.forget()

    def close(self, stops: dict[Spot, str]) -> None:
        """These and no others."""
        self.closed = stops
        self.forget()

    def trial(self, hex: str, face: Face) -> Board:
        """A copy with one more tile on it."""
        stations = [Station(s.company, s.hex, s.city, s.beside) if s.hex == hex else s for s in self.stations]
        board = Board(self.edition, dict(self.tiles), stations)
        board.closed = self.closed
        board.lay(hex, face)
        elsewhere = {side for side in self.breaks() if hex not in (side[0], self.grid.across[side][0])}
        board._breaks = elsewhere.union(board._breaks_around([hex]))
        return board

    def forget(self) -> None:
        """Drop what has been worked out about the stations."""
        self._reaches = {}
        self._occupants = None
