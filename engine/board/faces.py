"""A tile as it lies on the map, and whether one may replace another."""

from functools import lru_cache
from typing import NamedTuple
from weakref import WeakValueDictionary

from engine.components import Stop, Tile

End = int | str  # an edge, a stop's id, or JUNCTION
JUNCTION = "j"


class Piece(NamedTuple):
    a: End
    b: End
    gauge: str = "broad"
    terminal: bool = False  # a route may end over it, but not run on through its stop

    def carries(self, gauge: str | None) -> bool:
        return gauge is None or self.gauge in (gauge, "dual")


def read_piece(text: str, rotation: int = 0) -> Piece:
    ends, *marks = text.split("/")
    a, b = ((int(end) + rotation) % 6 if end.isdigit() else end for end in ends.split("-"))
    gauge = next((mark for mark in marks if mark != "terminal"), "broad")
    return Piece(a, b, gauge, "terminal" in marks)


class Face:
    def __init__(self, tile: Tile, rotation: int) -> None:
        self.tile = tile
        self.rotation = rotation
        self.stops: dict[str, Stop] = {stop.id: stop for stop in tile.stops}
        self.cities = [stop.id for stop in tile.stops if stop.kind in ("city", "pass")]
        self.pieces = [read_piece(text, rotation) for text in tile.track.split()]
        self.leads: dict[End, list[tuple[Piece, End]]] = {}  # from an end: each piece there, and its far end
        for piece in self.pieces:
            self.leads.setdefault(piece.a, []).append((piece, piece.b))
            self.leads.setdefault(piece.b, []).append((piece, piece.a))
        self.exits = frozenset(end for end in self.leads if isinstance(end, int))
        self.termini = frozenset(end for piece in self.pieces if piece.terminal for end in (piece.a, piece.b))
        # Rotations that look alike have the same look.
        self.look = frozenset(self._line(piece) for piece in self.pieces)

    def edges_of(self, end: End) -> frozenset[int]:
        """The sides that track leads to straight from a stop, the junction or another side."""
        return frozenset(far for _, far in self.leads.get(end, ()) if isinstance(far, int))

    def lies_towards(self, stop: str) -> frozenset[int]:
        """The sides of its track. One that has none lies behind the stop that it is joined to."""
        joined = (far for _, far in self.leads.get(stop, ()) if far in self.stops)
        return self.edges_of(stop) or frozenset((edge + 3) % 6 for far in joined for edge in self.edges_of(far))

    def joins(self, edge: int, other: "Face") -> bool:
        """Whether its track at a side and that of the tile beyond have a gauge in common."""
        mine, theirs = self.leads.get(edge, ()), other.leads.get((edge + 3) % 6, ())
        return any(a.carries(b.gauge) or b.carries(a.gauge) for a, _ in mine for b, _ in theirs)

    def has(self, other: "Face", piece: Piece) -> bool:
        """Whether this tile makes the connection that a piece of the other makes."""
        edge, far = (piece.a, piece.b) if isinstance(piece.a, int) else (piece.b, piece.a)
        if not isinstance(edge, int):
            if len(self.cities) == 1 and edge in other.cities and far in other.cities:
                return True  # the two have become one
            return any(not isinstance(mine.a, int) and not isinstance(mine.b, int) for mine in self.pieces)
        leads = [end for mine, end in self.leads.get(edge, ()) if mine.carries(piece.gauge)]
        if far in other.stops:
            return any(end in self.stops for end in leads)
        return far in leads or (JUNCTION in leads and far in self.edges_of(JUNCTION))

    def _line(self, piece: Piece) -> object:
        ends = (end if isinstance(end, int) else (end[0], self.edges_of(end)) for end in piece[:2])
        return frozenset(ends), piece.gauge


_in_use: WeakValueDictionary[tuple[Tile, int], Face] = WeakValueDictionary()


@lru_cache(maxsize=8192)
def face_of(tile: Tile, rotation: int) -> Face:
    """Faces are compared by identity, so one that is still held anywhere must outlast its place in the cache."""
    return _in_use.setdefault((tile, rotation), Face(tile, rotation))


def _loses_its_town(old: Face, new: Face) -> bool:
    """Plain track of the same colour takes its place, where a title lists such a tile among the upgrades."""
    is_town = [stop.kind for stop in old.tile.stops] == ["town"]
    return is_town and not new.stops and new.exits == old.exits and new.tile.colour == old.tile.colour


@lru_cache(maxsize=32768)
def heirs(old: Face, new: Face) -> dict[str, str] | None:
    """The new stop that each old one becomes, or None if the new tile does not keep all the old track."""
    if _loses_its_town(old, new):
        return {}
    if not all(new.has(old, piece) for piece in old.pieces):
        return None
    found = {}
    for name in old.stops:
        edges = old.edges_of(name)
        if edges:
            fitting = [other for other in new.stops if edges <= new.edges_of(other)]
            if not fitting or (name in old.cities and fitting[0] not in new.cities):
                return None
            found[name] = fitting[0]
        elif name in old.cities and len(new.cities) == 1:
            found[name] = new.cities[0]
    if len(set(found.values())) < len(found) <= len(new.stops):
        return None  # there is a stop for each, so a town may not be swallowed by the city beside it
    cities = [found[name] for name in old.cities if name in found]
    some_merge = len(set(cities)) < len(cities)
    if some_merge and len(set(cities)) < len(new.cities):
        return None
    return found
