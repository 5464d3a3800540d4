"""A surface that remembers what was written where."""

from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from renderers.geometry.palette import INK, PAPER
from renderers.geometry.shapes import Point
from renderers.pictures.lettering import BOLD, stencil
from renderers.pictures.pen import Pen

Align = Literal["left", "centre", "right"]


class Word(NamedTuple):
    text: str
    left: int
    top: int
    right: int
    bottom: int


class Canvas:
    def __init__(self, width: int, height: int, colour: str = PAPER) -> None:
        self.width, self.height = width, height
        self.image = Image.new("RGB", (width, height), colour)
        self.words: list[Word] = []

    def fill(self, left: int, top: int, width: int, height: int, colour: str) -> None:
        self.image.paste(colour, (left, top, left + width, top + height))

    def stamp(self, sprite: Image.Image, centre: Point, says: str = "") -> None:
        left, top = round(centre.real) - sprite.width // 2, round(centre.imag) - sprite.height // 2
        self.image.paste(sprite, (left, top), sprite)
        if says:
            self.note(says, centre, *sprite.size)

    def cover(self, sprite: Image.Image, mask: Image.Image, centre: Point) -> None:
        self.image.paste(
            sprite, (round(centre.real) - sprite.width // 2, round(centre.imag) - sprite.height // 2), mask
        )

    def note(self, text: str, centre: Point, width: int, height: int) -> None:
        left, top = round(centre.real) - width // 2, round(centre.imag) - height // 2
        self.words.append(Word(text, left, top, left + width, top + height))

    def write(
        self, text: str, at: Point, size: int, colour: str = INK, align: Align = "left", weight: int = BOLD
    ) -> None:
        """`at` is level with the middle of a capital."""
        if text:
            mask, rise = stencil(text, size, weight)
            left = round(at.real) - {"left": 0, "centre": mask.width // 2, "right": mask.width}[align]
            top = round(at.imag) - rise
            self.image.paste(colour, (left, top), mask)
            self.words.append(Word(text, left, top, left + mask.width, top + mask.height))

    def holds(self, sprite: Image.Image, centre: Point) -> bool:
        across, down = sprite.width / 2 + 1, sprite.height / 2 + 1
        return across <= centre.real <= self.width - across and down <= centre.imag <= self.height - down

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        self.image.paste(other.image, (left, top))
        self.words += (Word(text, a + left, b + top, c + left, d + top) for text, a, b, c, d in other.words)


def inscribe(sprite: Image.Image, text: str, at: Point, size: int, colour: str, widest: float = 0) -> None:
    """Write on a sprite, measuring from its middle. Text wider than `widest` is condensed."""
    mask, rise = stencil(text, size)
    if 0 < widest < mask.width:
        mask = mask.resize((round(widest), mask.height), Image.Resampling.BICUBIC)
    ink = Image.new("RGBA", mask.size, colour)
    ink.putalpha(mask)
    left, top = (sprite.width - mask.width) / 2 + at.real, sprite.height / 2 + at.imag - rise
    sprite.alpha_composite(ink, (round(left), round(top)))


@lru_cache(maxsize=128)
def plate(width: int, height: int, rounding: int, colour: str, rim: str = "", rim_width: int = 2) -> Image.Image:
    """A rounded box. It is shared, so copy it before writing on it."""
    pen = Pen(width, height)
    pen.box(0, width - 0.4, height - 0.4, rounding, rim or colour)
    if rim:
        pen.box(0, width - 2 * rim_width, height - 2 * rim_width, max(rounding - rim_width, 0), colour)
    return pen.sprite()
