"""Finding room on a hex for its labels: never on a stop or each other, and on track only as a last resort.

The hex is a coarse grid of cells, and any set of cells is one integer, so that an overlap is a single `&`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import ceil, inf
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderers.geometry.shapes import APOTHEM, Point, Shape, corners
from renderers.pictures.map.labels import MASTER, Label, fold, master_of

CELLS = 64  # across the grid
UNIT = CELLS // 2
CORNERS = [complex(x, y) for y in range(CELLS) for x in range(CELLS)]
EVERY_CELL = (1 << CELLS * CELLS) - 1
EVEN_CELLS = EVERY_CELL // 3
SHRINKS = (1, 0.88, 0.76, 0.66)

# Costs, against 1 for lying a hex's radius from where the label would like to be.
ON_TRACK = 0.06  # a cell
SHRUNK = 4.5  # to nothing
FOLDED = 0.25


class Placed(NamedTuple):
    label: Label
    folded: bool
    scale: float
    at: Point
    on_track: bool


@lru_cache(maxsize=4096)
def place(shape: Shape, layout: str, labels: tuple[Label, ...]) -> tuple[Placed, ...]:
    """Earlier labels choose first. If one finds no room, all start again smaller; at the very worst it is left out."""
    stops, rails = _obstacles(shape, layout)
    best: list[Placed] = []
    for scale in (*SHRINKS, 0.56):
        taken, placed = stops, []
        for label in labels:
            if found := _find_room(label, scale, taken, rails):
                placed.append(found[0])
                taken |= found[1]
        best = max(best, placed, key=len)
        if len(best) == len(labels):
            break
    return tuple(best)


def _find_room(label: Label, scale: float, taken: int, rails: int) -> tuple[Placed, int] | None:
    least, found = inf, None
    folds = (False, True) if label.style == "name" and len(fold(label.text)) > 1 else (False,)
    for shrink, folded in product(SHRINKS, folds):
        if (handicap := SHRUNK * (1 - shrink) + FOLDED * folded) >= least:
            continue
        width, height = (ceil(side * scale * shrink * UNIT / MASTER) + 1 for side in master_of(label, folded).size)
        block, to_middle = _block(width, height), complex(width / 2 - UNIT, height / 2 - UNIT)
        best_corner = label.near * UNIT - to_middle
        for distance, cell in sorted([(abs(CORNERS[n] - best_corner), n) for n in _fitting(width, height, taken)]):
            if (cost := handicap + distance / UNIT * label.pull) >= least:
                break
            crossed = (block << cell & rails).bit_count()
            if (cost := cost + crossed * ON_TRACK) < least:
                at = (CORNERS[cell] + to_middle) / UNIT
                least, found = cost, (Placed(label, folded, scale * shrink, at, crossed > 0), block << cell)
    return found


def _fitting(width: int, height: int, taken: int) -> list[int]:
    """The cells where a box could have its top left corner: every other one across, so that it can be centred."""
    free = ~taken & EVERY_CELL
    for length, stride in ((width, 1), (height, CELLS)):
        for _ in range(length - 1):
            free &= free >> stride
    free &= EVEN_CELLS << (width // 2 % 2)
    return [match.start() for match in re.finditer("1", f"{free:b}"[::-1])]


@lru_cache(maxsize=512)
def _block(width: int, height: int) -> int:
    return sum(((1 << width) - 1) << (row * CELLS) for row in range(height))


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
