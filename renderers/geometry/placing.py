"""Finding room on a hex for its labels: never on a stop or each other, and a name never on track."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from math import ceil, inf
from typing import NamedTuple

from renderers.geometry.cells import CELLS, UNIT, block, fitting, nearest, obstacles
from renderers.geometry.labels import Label, fold, shorter_names
from renderers.geometry.shapes import Point, Shape

SHRINKS = (1, 0.88, 0.76, 0.66)
SLANTS = {0: 0, 30: 0.9, -30: 0.9, 60: 1.1, -60: 1.1, -90: 1.2}  # of a name in degrees, each with its cost

# Costs, against 1 for lying a hex's radius from where the label would like to be.
SHRUNK = 4.5  # to nothing
FOLDED = 0.25
SHORTENED = 3.0  # each time

# The width and height of a label, on one line or folded, in radii.
Measure = Callable[[Label, bool], tuple[float, float]]


class Placed(NamedTuple):
    label: Label  # a name may have been shortened
    folded: bool
    scale: float
    at: Point
    on_track: bool
    angle: int = 0  # clockwise, in degrees


class _Form(NamedTuple):
    """One way to set a label."""

    cost: float
    label: Label
    folded: bool
    shrink: float
    angle: int


@lru_cache(maxsize=4096)
def place(shape: Shape, layout: str, labels: tuple[Label, ...], measure: Measure) -> tuple[Placed, ...]:
    """Earlier labels choose first. If one finds no room, all start again smaller; at the very worst it is left out."""
    stops, rails = obstacles(shape, layout)
    best: list[Placed] = []
    for scale in (*SHRINKS, 0.56):
        taken, placed = stops, []
        for label in labels:
            found = _find_room(label, scale, taken | rails, measure)
            if not found and label.style != "name" and scale < SHRINKS[1]:
                found = _find_room(label, scale, taken, measure)
            if found:
                placed.append(found[0]._replace(on_track=bool(found[1] & rails)))
                taken |= found[1]
        best = max(best, placed, key=len)
        if len(best) == len(labels):
            break
    return tuple(best)


def _find_room(label: Label, scale: float, taken: int, measure: Measure) -> tuple[Placed, int] | None:
    least, found = inf, None
    for form in _forms(label):
        if form.cost >= least:
            break
        size = max(scale * form.shrink, 0.56)
        width, height = (ceil(side * size * UNIT) + 1 for side in measure(form.label, form.folded))
        box = block(width, height, form.angle)
        if width >= CELLS or not (corners := fitting(box, taken)):
            continue
        to_middle = box.middle - complex(UNIT, UNIT)
        distance, cell = nearest(corners, label.near * UNIT - to_middle)
        if (cost := form.cost + distance / UNIT * label.pull) < least:
            at = (complex(cell % CELLS, cell // CELLS) + to_middle) / UNIT
            least, found = cost, (Placed(form.label, form.folded, size, at, False, form.angle), box.cells << cell)
    return found


def _forms(label: Label) -> Iterator[_Form]:
    """The best first."""
    if label.style != "name":
        yield from (_Form(SHRUNK * (1 - shrink), label, False, shrink, 0) for shrink in SHRINKS)
        return
    for times, name in enumerate([label.text, *shorter_names(label.text)]):
        wording = label._replace(text=name)
        for cost, folded, shrink, angle in _SETTINGS:
            if not folded or len(fold(name)) > 1:
                yield _Form(cost + SHORTENED * times, wording, folded, shrink, angle)


_SETTINGS = sorted(
    (SHRUNK * (1 - shrink) + FOLDED * folded + SLANTS[angle], folded, shrink, angle)
    for folded, shrink, angle in product((False, True), SHRINKS, SLANTS)
)
