"""The geometry of the map. Edges are numbered clockwise, and edge e touches its neighbour's edge e + 3."""

import re
from collections.abc import Iterable

from engine.board.faces import face_of
from engine.components import Hex

COMPASS = {"flat": ("S", "SW", "NW", "N", "NE", "SE"), "pointy": ("SW", "W", "NW", "NE", "E", "SE")}
STEPS = {
    "flat": ((0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1)),
    "pointy": ((-1, 1), (-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1)),
}
Side = tuple[str, int]  # a hex, and one of its edges
Border = frozenset[str | None]  # a side, as the two hexes that meet there
COORDINATE = re.compile(r"([A-Za-c]|AA)(-?\d{1,2})")


def opposite(edge: int) -> int:
    return (edge + 3) % 6


class Grid:
    def __init__(self, hexes: Iterable[Hex], layout: str, letters: str) -> None:
        self.hexes = {hex.id: hex for hex in hexes}
        self.layout = layout
        self.compass = COMPASS[layout]
        self.xy = {name: _position(name, letters) for name in self.hexes}  # doubled coordinates
        at = {xy: name for name, xy in self.xy.items()}
        self.adjacent = {
            name: tuple(at.get((x + dx, y + dy)) for dx, dy in STEPS[layout]) for name, (x, y) in self.xy.items()
        }
        self.across: dict[Side, Side] = {
            (name, edge): (other, opposite(edge))
            for name, around in self.adjacent.items()
            for edge, other in enumerate(around)
            if other
        }
        # By edge, the hex to which track may point.
        self.neighbours = {
            name: tuple(other if self._open(name, edge, other) else None for edge, other in enumerate(around))
            for name, around in self.adjacent.items()
        }

    def distance(self, first: str, second: str) -> int:
        """In hexes, as the crow flies."""
        across, along = (abs(a - b) for a, b in zip(self.xy[first], self.xy[second], strict=True))
        if self.layout == "pointy":
            across, along = along, across
        return across + max(0, (along - across) // 2)

    def _open(self, name: str, edge: int, other: str | None) -> bool:
        if other is None or edge in self.hexes[name].impassable:
            return False
        there = self.hexes[other]
        return opposite(edge) not in there.impassable and (not there.fixed or opposite(edge) in face_of(there, 0).exits)


def coordinates(name: str) -> tuple[int, int]:
    """Its letter, counted from A, and its number. Small letters run back from A, and AA follows Z."""
    letter = name.rstrip("-0123456789")
    number = int(name[len(letter) :])
    if letter.islower():
        return ord("a") - ord(letter) - 1, number
    return 26 if letter == "AA" else ord(letter) - ord("A"), number


def _position(name: str, letters: str) -> tuple[int, int]:
    letter, number = coordinates(name)
    number -= 1
    if letters == "columns_from_east":
        return 25 - (letter + 1) % 26, number  # Z is the column beyond A
    if letters == "rows_from_z":
        return number, (letter + 1) % 26 - 1  # Z is the row above A
    return (letter, number) if letters == "columns" else (number, letter)
