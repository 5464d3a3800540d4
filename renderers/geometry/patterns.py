"""The marks strung along a route, so that routes differ to an eye that sees no colour."""

from cmath import rect
from collections.abc import Iterator, Sequence
from math import pi

from renderers.geometry.palette import ROUTES
from renderers.geometry.shapes import Curve, Point

Outline = tuple[Point, ...]

REACH = 0.175  # of a mark from the middle of the track, in radii
PITCH = 0.43


def _bar(at: Point, along: float, across: float, slant: float = 0) -> Outline:
    return tuple(at + complex(x * along + y * slant, y * across) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


# For a route that runs to the right, with a reach of 1. Each is the same from either direction, or from either side.
_MARKS: tuple[tuple[Outline, ...], ...] = (
    (_bar(0, 0.26, 1.05),),  # sleepers
    ((1.05, 1.12j, -1.05, -1.12j),),  # diamonds
    (_bar(0, 0.24, 1, 0.7), _bar(0, 0.24, 1, -0.7)),  # crosses
    (_bar(0, 0.75, 0.9),),  # blocks
    (_bar(-0.36, 0.18, 1.05), _bar(0.36, 0.18, 1.05)),  # pairs of sleepers
    (_bar(0, 0.28, 1, 0.7),),  # slashes
    (tuple(rect(1.15 - 0.55 * (step % 2), pi * (step + 3) / 6) for step in range(12)),),  # stars
    (tuple(rect(0.92, pi * step / 8) for step in range(16)),),  # beads, last because they could pass for towns
)
PATTERNS = dict(zip(ROUTES, _MARKS, strict=True))


def marks_along(curve: Curve, routes: Sequence[str]) -> Iterator[tuple[Outline, str]]:
    """With their colours. Routes that share the track take turns."""
    steps = len(curve) - 1
    count = max(len(routes), round(abs(curve[1] - curve[0]) * steps / PITCH))
    for index in range(count):
        step, rest = divmod((index + 0.45) / count * steps, 1)
        start, end = curve[int(step)], curve[int(step) + 1]
        at, turn = start + (end - start) * rest, (end - start) / abs(end - start) * REACH
        colour = routes[index % len(routes)]
        for outline in PATTERNS[colour]:
            yield tuple(at + point * turn for point in outline), colour
