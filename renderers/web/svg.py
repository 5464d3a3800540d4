"""Shapes as SVG. A hex's radius, which is 1 in the geometry, is 100 here."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.board.hexes import Grid
from renderers.geometry.frames import centre_of
from renderers.geometry.shapes import APOTHEM, Curve, Point, corners

RADIUS = 100
OVERSHOOT = 1.012  # track runs a little over the side, so that no seam shows


def length(radii: float) -> str:
    return f"{round(radii * RADIUS, 1) + 0:g}"


def xy(at: Point) -> str:
    return f"{length(at.real)} {length(at.imag)}"


def centre(grid: Grid, hex: str) -> Point:
    return centre_of(grid, hex, 10_000) / 10_000


def through(points: Iterable[Point]) -> str:
    return "M" + "L".join(map(xy, points))


def hexagon(layout: str, radius: float = 1, at: Point = 0) -> str:
    return through(at + corner for corner in corners(layout, radius)) + "Z"


@lru_cache(maxsize=4096)
def along(curve: Curve, at: Point = 0) -> str:
    """A line or an arc where the curve is one, as that is shorter and stays smooth at any size."""
    start, end = (_overshot(point) + at for point in (curve[0], curve[-1]))
    one, other = curve[len(curve) // 2] - curve[0], curve[-1] - curve[0]
    turn = (one.conjugate() * other).imag
    if abs(turn) < 1e-3:
        return through((start, end))
    pivot = curve[0] + 1j * (abs(other) ** 2 * one - abs(one) ** 2 * other) / (2 * turn)
    radius = abs(curve[0] - pivot)
    if any(abs(abs(point - pivot) - radius) > 0.005 for point in curve):
        return through((start, *(point + at for point in curve[1:-1]), end))
    return f"M{xy(start)}A{length(radius)} {length(radius)} 0 0 {int(turn > 0)} {xy(end)}"


def _overshot(point: Point) -> Point:
    return point * OVERSHOOT if abs(point) > APOTHEM - 0.01 else point


def circle(at: Point, radius: float, look: str) -> str:
    return f'<circle cx="{length(at.real)}" cy="{length(at.imag)}" r="{length(radius)}" {look}/>'


def box(at: Point, width: float, height: float, rounding: float, look: str) -> str:
    corner = at - complex(width, height) / 2
    place = f'x="{length(corner.real)}" y="{length(corner.imag)}" width="{length(width)}" height="{length(height)}"'
    return f'<rect {place} rx="{length(rounding)}" {look}/>'


def stroke(points: Sequence[Point], width: float, colour: str) -> str:
    return f'<path class="line" d="{through(points)}" stroke="{colour}" stroke-width="{length(width)}"/>'


class Pen:
    """Draws a sign."""

    def __init__(self) -> None:
        self.drawn = ""

    def polygon(self, points: Iterable[Point], ink: str) -> None:
        self.drawn += f'<path d="{through(points)}Z" fill="{ink}"/>'

    def disc(self, centre: Point, radius: float, ink: str) -> None:
        self.drawn += circle(centre, radius, f'fill="{ink}"')

    def line(self, points: Sequence[Point], width: float, ink: str) -> None:
        self.drawn += stroke(points, width, ink)
