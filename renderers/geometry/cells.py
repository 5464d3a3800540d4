"""A hex as a coarse grid of cells. Any set of cells is one integer, so that an overlap is a single `&`."""

from cmath import rect
from collections.abc import Iterable
from functools import lru_cache
from math import ceil, floor, inf, radians, sqrt
from typing import NamedTuple

from renderers.geometry.shapes import APOTHEM, Point, Shape, corners, straight

CELLS = 64  # across the grid
UNIT = CELLS // 2
EVERY_CELL = (1 << CELLS * CELLS) - 1
ROW = (1 << CELLS) - 1
TRACK_ROOM = 0.11  # either side of the middle of track


class Block(NamedTuple):
    """The cells under a box, counted from the top left corner of all that it spans."""

    runs: tuple[tuple[int, int], ...]  # the first cell of each row, and how many follow
    cells: int
    middle: Point


@lru_cache(maxsize=1024)
def block(width: int, height: int, angle: int = 0) -> Block:
    """Of a box that is turned clockwise by so many degrees."""
    turn = rect(0.5, radians(angle))
    outline = [complex(x * width, y * height) * turn for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    middle = complex(ceil(max(at.real for at in outline) - 0.01), ceil(max(at.imag for at in outline) - 0.01))
    runs = _runs([at + middle for at in outline])
    return Block(runs, _cells(runs), middle)


def _runs(outline: list[Point]) -> tuple[tuple[int, int], ...]:
    """The cells whose middles lie in a convex outline."""
    runs = []
    sides = list(zip(outline, [*outline[1:], outline[0]], strict=True))
    for row in range(ceil(max(at.imag for at in outline))):
        y = row + 0.499
        crossings = [(a + (b - a) * (y - a.imag) / (b - a).imag).real for a, b in sides if (a.imag < y) != (b.imag < y)]
        if crossings and (length := round(max(crossings)) - round(min(crossings))):
            runs.append((row * CELLS + round(min(crossings)), length))
    return tuple(runs)


def _cells(runs: Iterable[tuple[int, int]]) -> int:
    return sum(((1 << length) - 1) << start for start, length in runs)


def fitting(box: Block, taken: int) -> int:
    """The cells where a block could have its corner."""
    room = [EVERY_CELL, ~taken & EVERY_CELL]  # by length: where a run of so many free cells begins
    found = EVERY_CELL
    for start, length in box.runs:
        while len(room) <= length:
            room.append(room[-1] & room[-1] >> 1)
        if not (found := found & room[length] >> start):
            break
    return found


def nearest(cells: int, to: Point) -> tuple[float, int]:
    """How far the nearest of some cells is, in cells, and which it is."""
    best = inf, 0
    column = min(max(round(to.real), 0), CELLS - 1)
    for row in range(((cells & -cells).bit_length() - 1) // CELLS, (cells.bit_length() - 1) // CELLS + 1):
        if abs(row - to.imag) >= best[0] or not (line := cells >> row * CELLS & ROW):
            continue
        if before := line & (1 << column) - 1:
            x = before.bit_length() - 1
            best = min(best, (abs(complex(x, row) - to), row * CELLS + x))
        if after := line >> column:
            x = column + (after & -after).bit_length() - 1
            best = min(best, (abs(complex(x, row) - to), row * CELLS + x))
    return best


@lru_cache(maxsize=2048)
def obstacles(shape: Shape, layout: str) -> tuple[int, int]:
    """The cells outside the hex or under a stop, and those under track."""
    stops, rails = _outside(layout), 0
    for _, site in shape.sites:
        stops |= _discs((*site.spaces, site.centre), site.radius + 0.03)
    for start in shape.splits:
        stops |= _discs(straight(start * 0.94, start * -0.94), 0.06)
    for rail in shape.rails:
        rails |= _discs(rail.curve, TRACK_ROOM)
        # Where track meets a side must always show.
        for end in (rail.curve[0], rail.curve[-1]):
            if abs(end) > APOTHEM - 0.01:
                stops |= _discs((end * 0.93,), 0.09)
    return stops, rails


@lru_cache(maxsize=2)
def _outside(layout: str) -> int:
    return EVERY_CELL - _cells(_runs([(at + 1 + 1j) * UNIT for at in corners(layout, 0.96)]))


def _discs(centres: Iterable[Point], radius: float) -> int:
    cells = 0
    for at in centres:
        cells |= _disc(round((at.real + 1) * UNIT), round((at.imag + 1) * UNIT), radius)
    return cells


@lru_cache(maxsize=2048)
def _disc(x: int, y: int, radius: float) -> int:
    reach, cells = radius * UNIT, 0
    for row in range(max(0, floor(y - reach)), min(CELLS, ceil(y + reach))):
        half = round(sqrt(max(0, reach**2 - (row + 0.5 - y) ** 2)))
        cells |= (1 << min(x + half, CELLS)) - (1 << max(x - half, 0)) << row * CELLS
    return cells
