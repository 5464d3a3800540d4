"""The little signs printed on the map. Each is drawn `size` high, around a point."""

from cmath import rect
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import pi, sin
from typing import Protocol

from renderers.geometry.palette import ANCHOR, CRIMSON, HILL, INK, REED, ROCK, SNOWY, WATER, WHITE
from renderers.geometry.shapes import Point


class Pen(Protocol):
    def polygon(self, points: Iterable[Point], ink: str) -> None: ...

    def disc(self, centre: Point, radius: float, ink: str) -> None: ...

    def line(self, points: Sequence[Point], width: float, ink: str) -> None: ...


def anchor(pen: Pen, at: Point, size: float, colour: str = ANCHOR) -> None:
    bow = [0.08j + rect(0.36, pi * step / 8) for step in range(9)]
    for line in ([-0.3j, 0.42j], [-0.2 - 0.14j, 0.2 - 0.14j], bow):
        pen.line([at + point * size for point in line], size * 0.13, colour)
    pen.disc(at - 0.37j * size, size * 0.13, colour)


def _mountain(pen: Pen, at: Point, size: float, snow: bool = False) -> None:
    ridge = (-0.62 + 0.45j, -0.14 - 0.48j, 0.16 + 0.06j, 0.3 - 0.16j, 0.62 + 0.45j)
    pen.polygon((at + point * size for point in ridge), SNOWY if snow else ROCK)
    if snow:
        cap = (-0.14 - 0.36j, 0.05 + 0j, -0.06 - 0.05j, -0.15 + 0.08j, -0.23 - 0.05j, -0.33 + 0j)
        pen.polygon((at + point * size for point in cap), WHITE)


def _pass(pen: Pen, at: Point, size: float) -> None:
    for middle in (-0.33, 0.33):
        pen.polygon((at + size * (middle + point) for point in (-0.3 + 0.42j, -0.42j, 0.3 + 0.42j)), ROCK)


def _hill(pen: Pen, at: Point, size: float) -> None:
    pen.polygon((at + size * complex(step / 10 - 0.6, 0.38 - 0.55 * sin(pi * step / 12)) for step in range(13)), HILL)


def _waves(pen: Pen, at: Point, size: float, levels: tuple[float, ...] = (-0.17, 0.17)) -> None:
    for level in levels:
        wave = [at + size * complex(step / 16 - 0.53, level + 0.08 * sin(step * pi / 4.25)) for step in range(18)]
        pen.line(wave, size * 0.14, WATER)


def _swamp(pen: Pen, at: Point, size: float) -> None:
    for root, tip in ((-0.5, 0.5 + 0.4j), (0, -0.4j), (-0.12, -0.4 - 0.2j), (0.12, 0.4 - 0.2j)):
        pen.line([at + size * (root + 0.4j), at + size * tip], size * 0.13, REED)


def _flag(pen: Pen, at: Point, size: float) -> None:
    pen.polygon((at + size * point for point in (-0.3 - 0.48j, 0.55 - 0.18j, -0.3 + 0.12j)), CRIMSON)
    pen.line([at + size * (-0.33 - 0.42j), at + size * (-0.33 + 0.42j)], size * 0.12, INK)


def _coal(pen: Pen, at: Point, size: float) -> None:
    pen.polygon((at + size * point for point in (-0.56 - 0.16j, 0.56 - 0.16j, 0.4 + 0.26j, -0.4 + 0.26j)), INK)
    for centre in (-0.26 - 0.2j, -0.29j, 0.26 - 0.2j, -0.25 + 0.33j, 0.25 + 0.33j):
        pen.disc(at + size * centre, size * 0.16, INK)


SIGNS: dict[str, Callable[[Pen, Point, float], None]] = {
    "mountain": _mountain,
    "himalaya": partial(_mountain, snow=True),
    "high_mountain": partial(_mountain, snow=True),
    "mountain_pass": _pass,
    "hill": _hill,
    "water": _waves,
    "lake": _waves,
    "river": _waves,
    "multiple_river": partial(_waves, levels=(-0.32, 0, 0.32)),
    "wide_river": partial(_waves, levels=(-0.32, 0, 0.32)),
    "very_wide_river": partial(_waves, levels=(-0.45, -0.15, 0.15, 0.45)),
    "swamp": _swamp,
    "port": anchor,
    "frontier_post": _flag,
    "coal": _coal,
}
