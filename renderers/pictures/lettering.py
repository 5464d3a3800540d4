"""Text in the one typeface: measuring it, fitting it, and spelling what the typeface lacks."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from anyascii import anyascii
from fontpkg.pil import truetype
from PIL import Image, ImageDraw, ImageFont

BOLD, PLAIN = 700, 500
CAP_HEIGHT = 0.73  # of the size


@lru_cache(maxsize=24)
def font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    found: ImageFont.FreeTypeFont = truetype("Inter", size=size, weight=weight, layout_engine=ImageFont.Layout.BASIC)
    return found


@lru_cache(maxsize=4096)
def has_glyph(letter: str) -> bool:
    face = font(24, BOLD)
    return bytes(face.getmask(letter)) != bytes(face.getmask("\U0010fffd"))


def printable(text: str) -> str:
    """One line, with Latin letters in place of any that would be drawn as an empty box."""
    if text.isascii() and text.isprintable():
        return text
    letters = unicodedata.normalize("NFC", re.sub(r"[^\S\xa0]+", " ", text))
    seen = [letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Me", "Cc", "Cf", "Cs")]
    if any(map(str.isalnum, seen)):  # an emoji is spelt out only where there is nothing else
        seen = [letter for letter in seen if has_glyph(letter) or unicodedata.category(letter)[0] != "S"]
    return "".join(letter if has_glyph(letter) else anyascii(letter).strip(":") for letter in seen) or "?"


class _Glyph(NamedTuple):
    ink: Image.Image
    left: int
    top: int  # from the baseline
    advance: float


@lru_cache(maxsize=4096)
def _glyph(letter: str, size: int, weight: int) -> _Glyph:
    """Setting type is slow, and figures are ever new, so a text is put together from letters that were set once."""
    face = font(size, weight)
    left, top, right, bottom = (round(side) for side in face.getbbox(letter, anchor="ls"))
    ink = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(ink).text((-left, -top), letter, fill=255, font=face, anchor="ls")
    return _Glyph(ink, left, top, _advance(letter, size, weight))


@lru_cache(maxsize=8192)
def _advance(letter: str, size: int, weight: int) -> float:
    return font(size, weight).getlength(letter)


@lru_cache(maxsize=8192)
def width_of(text: str, size: int, weight: int = BOLD) -> int:
    return round(sum(_advance(letter, size, weight) for letter in printable(text)))


@lru_cache(maxsize=4096)
def extent(text: str, size: int, weight: int = BOLD) -> tuple[int, int, int]:
    """The width, height and rise of its stencil."""
    mask, rise = stencil(text, size, weight)
    return *mask.size, rise


@lru_cache(maxsize=384)
def stencil(text: str, size: int, weight: int = BOLD) -> tuple[Image.Image, int]:
    """The text's ink, and how far its top is above the middle of a capital."""
    glyphs = [_glyph(letter, size, weight) for letter in printable(text) or " "]
    pens = accumulate((glyph.advance for glyph in glyphs), initial=0.0)
    lefts = [round(pen) + glyph.left for pen, glyph in zip(pens, glyphs, strict=False)]
    left, top = min(lefts), min(glyph.top for glyph in glyphs)
    right = max(at + glyph.ink.width for at, glyph in zip(lefts, glyphs, strict=True))
    bottom = max(glyph.top + glyph.ink.height for glyph in glyphs)
    mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    for at, glyph in zip(lefts, glyphs, strict=True):
        mask.paste(255, (at - left, glyph.top - top), glyph.ink)
    return mask, -top - round(size * CAP_HEIGHT / 2)


def shortened(text: str, size: int, width: int, weight: int = BOLD) -> str:
    text = printable(text)
    if width_of(text, size, weight) <= width:
        return text
    text = text[: 4 * width // size]
    while text and width_of(text + "…", size, weight) > width:
        text = text[:-1]
    return text.rstrip() + "…"


def wrapped(text: str, size: int, width: int, weight: int = BOLD) -> list[str]:
    lines: list[str] = []
    for word in filter(None, printable(text).split(" ")):
        if lines and width_of(f"{lines[-1]} {word}", size, weight) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, size, width, weight))
    return lines
