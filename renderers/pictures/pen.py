"""Smooth shapes. Pillow's have jagged edges, so they are drawn large and then reduced."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderers.geometry.shapes import Point as Point

Ink = str | tuple[int, int, int, int]
CLEAR = (0, 0, 0, 0)


class Pen:
    """Draws a sprite. The origin is its middle, and a length of 1 is `unit` pixels."""

    def __init__(self, width: int, height: int, unit: float = 1) -> None:
        self._fine = fine = 3 if max(width, height) < 140 else 2
        self._image = Image.new("RGBa", (width * fine, height * fine))  # inks are opaque or clear, so already weighted
        self._draw = ImageDraw.Draw(self._image)
        self._middle = complex(width * fine - 1, height * fine - 1) / 2
        self._unit = unit * fine

    def polygon(self, points: Iterable[Point], ink: Ink) -> None:
        placed = [self._middle + point * self._unit for point in points]
        self._draw.polygon([(at.real + 0.5, at.imag + 0.5) for at in placed], fill=ink)

    def disc(self, centre: Point, radius: float, ink: Ink) -> None:
        corner = complex(radius, radius)
        self._draw.ellipse((*self._xy(centre - corner), *self._xy(centre + corner)), fill=ink)

    def box(self, centre: Point, width: float, height: float, rounding: float, ink: Ink) -> None:
        corner = complex(width, height) / 2
        corners = (*self._xy(centre - corner), *self._xy(centre + corner))
        self._draw.rounded_rectangle(corners, round(rounding * self._unit), fill=ink)

    def band(self, curve: Sequence[Point], width: float, ink: Ink) -> None:
        """A smooth curve with square ends."""
        last = len(curve) - 1
        headings = [curve[min(index + 1, last)] - curve[max(index - 1, 0)] for index in range(last + 1)]
        sides = [heading / abs(heading) * 0.5j * width for heading in headings]
        left = [point + side for point, side in zip(curve, sides, strict=True)]
        right = [point - side for point, side in zip(curve, sides, strict=True)]
        self.polygon(left + right[::-1], ink)

    def line(self, points: Sequence[Point], width: float, ink: Ink) -> None:
        """Straight strokes with round ends and corners."""
        for index, point in enumerate(points):
            self.disc(point, width / 2, ink)
            if index and point != points[index - 1]:
                self.band((points[index - 1], point), width, ink)

    def sprite(self) -> Image.Image:
        return self._image.reduce(self._fine).convert("RGBA")

    def _xy(self, point: Point) -> tuple[int, int]:
        at = self._middle + point * self._unit
        return round(at.real), round(at.imag)


class Stencil(NamedTuple):
    """A shape to be filled with any colour, and where its corner lies from the origin."""

    mask: Image.Image
    left: int
    top: int


class Cutter(Pen):
    """A pen that cuts a stencil, of whatever lies within a little more than one unit of the origin."""

    def __init__(self, unit: int) -> None:
        self._fine, self._half = 3 if unit < 70 else 2, unit + 8
        side = 2 * self._half * self._fine
        self._image = Image.new("L", (side, side))
        self._draw = ImageDraw.Draw(self._image)
        self._middle = complex(side - 1, side - 1) / 2
        self._unit = unit * self._fine

    def stencil(self) -> Stencil:
        fine = self._fine
        left, top, right, bottom = (side // fine for side in self._image.getbbox() or (0, 0, 0, 0))
        part = self._image.crop((left * fine, top * fine, (right + 1) * fine, (bottom + 1) * fine))
        return Stencil(part.reduce(fine), left - self._half, top - self._half)
