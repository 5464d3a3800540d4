"""Finding room on a hex for its labels: never on a stop or each other, and on track only as a last resort.

The hex is a coarse grid of cells, and any set of cells is one integer, so that an overlap is a single `&`.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderers.pictures.map.labels import Label, fold, sprite_of
from renderers.pictures.map.shapes import APOTHEM, Shape, corners
from renderers.pictures.pen import Point

CELLS = 64  # across the grid
UNIT = CELLS // 2
SMALLEST = 7  # letters, in pixels
SHRINKS = (1, 0.88, 0.76, 0.66)

# Costs, against 1 for lying a hex's radius from where the label would like to be.
ON_TRACK = 0.06  # a cell
SHRUNK = 4.5  # to nothing
FOLDED = 0.25


class Placed(NamedTuple):
    label: Label
    size: int
    folded: bool
    at: Point
    on_track: bool


@lru_cache(maxsize=4096)
def place(shape: Shape, layout: str, radius: int, labels: tuple[Label, ...]) -> tuple[Placed, ...]:
    """Earlier labels choose first. If one finds no room, all start again smaller; at the very worst it is left out."""
    stops, rails = _obstacles(shape, layout)
    best: list[Placed] = []
    for scale in (1, 0.88, 0.76, 0.66, 0.56):
        taken, placed = stops, []
        for label in labels:
            if found := _find_room(label, label.size * radius * scale, radius, taken, rails):
                placed.append(found[0])
                taken |= found[1]
        best = max(best, placed, key=len)
        if len(best) == len(labels):
            break
    return tuple(best)


def _find_room(label: Label, full_size: float, radius: int, taken: int, rails: int) -> tuple[Placed, int] | None:
    least, found = inf, None
    for shrink in SHRINKS:
        for folded in (False, True) if label.style == "name" and len(fold(label.text)) > 1 else (False,):
            handicap, size = SHRUNK * (1 - shrink) + FOLDED * folded, max(SMALLEST, round(full_size * shrink))
            if handicap >= least:
                continue
            width, height = (ceil(side * UNIT / radius) + 1 for side in sprite_of(label, size, folded).size)
            block = _block(width, height)
            for distance, x, y in _by_distance(round(label.near.real * 8), round(label.near.imag * 8)):
                if handicap + distance * label.pull >= least:
                    break
                left, top = x - width // 2, y - height // 2
                if left < 0 or top < 0 or left + width > CELLS or top + height > CELLS:
                    continue
                if (cells := block << (top * CELLS + left)) & taken:
                    continue
                crossed = (cells & rails).bit_count()
                if (cost := handicap + distance * label.pull + crossed * ON_TRACK) < least:
                    at = complex(left + width / 2 - UNIT, top + height / 2 - UNIT) / UNIT
                    least, found = cost, (Placed(label, size, folded, at, crossed > 0), cells)
    return found


@lru_cache(maxsize=512)
def _block(width: int, height: int) -> int:
    return sum(((1 << width) - 1) << (row * CELLS) for row in range(height))


@lru_cache(maxsize=64)
def _by_distance(across: int, down: int) -> list[tuple[float, int, int]]:
    """The cells, nearest first to a point given in eighths of the radius."""
    cells = ((x, y) for x in range(4, CELLS - 3, 2) for y in range(3, CELLS - 2))
    return sorted((abs(complex(x / UNIT - 1 - across / 8, y / UNIT - 1 - down / 8)), x, y) for x, y in cells)


@lru_cache(maxsize=2048)
def _obstacles(shape: Shape, layout: str) -> tuple[int, int]:
    """The cells outside the hex or under a stop, and those under track."""
    stops, rails = Image.new("1", (CELLS, CELLS), 1), Image.new("1", (CELLS, CELLS))
    ImageDraw.Draw(stops).polygon(_on_grid(corners(layout, 0.94)), fill=0)
    for _, site in shape.sites:
        for centre in _on_grid((*site.spaces, site.centre)):
            ImageDraw.Draw(stops).circle(centre, (site.radius + 0.015) * UNIT, fill=1)
    for start in shape.splits:
        ImageDraw.Draw(stops).line(_on_grid((start, -start)), fill=1, width=3)
    for rail in shape.rails:
        ImageDraw.Draw(rails).line(_on_grid(rail.curve), fill=1, width=6, joint="curve")
        # Where track meets a side must always show.
        for end in (end for end in (rail.curve[0], rail.curve[-1]) if abs(end) > APOTHEM - 0.01):
            ImageDraw.Draw(stops).line(_on_grid((end, end * 0.86)), fill=1, width=5)
    return int.from_bytes(stops.tobytes("raw", "1;R"), "little"), int.from_bytes(rails.tobytes("raw", "1;R"), "little")


def _on_grid(points: Iterable[Point]) -> list[tuple[float, float]]:
    return [((point.real + 1) * UNIT, (point.imag + 1) * UNIT) for point in points]
