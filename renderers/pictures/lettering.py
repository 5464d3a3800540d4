"""Text in the one typeface: measuring it, fitting it, and spelling what the typeface lacks."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii
from fontpkg.pil import truetype
from PIL import Image, ImageDraw, ImageFont

BOLD, PLAIN = 700, 500
CAP_HEIGHT = 0.73  # of the size


@lru_cache(maxsize=96)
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


@lru_cache(maxsize=8192)
def width_of(text: str, size: int, weight: int = BOLD) -> int:
    return round(font(size, weight).getlength(printable(text)))


@lru_cache(maxsize=1280)
def stencil(text: str, size: int, weight: int = BOLD) -> tuple[Image.Image, int]:
    """The text's ink, and how far its top is above the middle of a capital."""
    text, face = printable(text), font(size, weight)
    left, top, right, bottom = (round(side) for side in face.getbbox(text, anchor="ls"))
    mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(mask).text((-left, -top), text, fill=255, font=face, anchor="ls")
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
