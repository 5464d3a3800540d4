"""A surface that remembers what goes where. It becomes pixels once, in the inks of its page."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from isal import isal_zlib
from PIL import Image

from renderers.geometry.palette import INK, PAPER
from renderers.geometry.shapes import Point
from renderers.pictures.inks import SHARED, Colour, Inks
from renderers.pictures.lettering import BOLD, extent, stencil
from renderers.pictures.pen import Pen

LARGEST_KEPT = 50_000  # pixels of a sprite

Align = Literal["left", "centre", "right"]


class Word(NamedTuple):
    text: str
    left: int
    top: int
    right: int
    bottom: int


# Puts something on an image, so far from its corner: in these inks, or else in full colour.
Stroke = Callable[[Image.Image, int, int, Inks | None], None]


class Canvas:
    def __init__(self, width: int, height: int, colour: str = PAPER) -> None:
        self.width, self.height, self.colour = width, height, colour
        self.words: list[Word] = []
        self.clips = False  # whether something may stick out, and must be cut off
        self._strokes: list[tuple[Stroke, int, int]] = []

    def add(self, stroke: Stroke, left: int, top: int) -> None:
        self._strokes.append((stroke, left, top))

    def fill(self, left: int, top: int, width: int, height: int, colour: str) -> None:
        self.add(partial(_fill, colour, width, height), left, top)

    def stamp(self, sprite: Image.Image, centre: Point, says: str = "") -> None:
        self.add(partial(_stamp, sprite), *corner_of(sprite.size, centre))
        if says:
            self.note(says, centre, *sprite.size)

    def tint(self, mask: Image.Image, colour: str, left: int, top: int) -> None:
        self.add(partial(_tint, mask, colour), left, top)

    def cover(self, sprite: Image.Image, mask: Image.Image, centre: Point) -> None:
        self.stamp(Image.merge("RGBA", (*sprite.convert("RGB").split(), mask.convert("L"))), centre)

    def note(self, text: str, centre: Point, width: int, height: int) -> None:
        left, top = corner_of((width, height), centre)
        self.words.append(Word(text, left, top, left + width, top + height))

    def write(
        self, text: str, at: Point, size: int, colour: str = INK, align: Align = "left", weight: int = BOLD
    ) -> None:
        """`at` is level with the middle of a capital."""
        if text:
            width, height, rise = extent(text, size, weight)
            left = round(at.real) - {"left": 0, "centre": width // 2, "right": width}[align]
            top = round(at.imag) - rise
            self.add(partial(_write, (text, size, weight), colour), left, top)
            self.words.append(Word(text, left, top, left + width, top + height))

    def holds(self, sprite: Image.Image, centre: Point) -> bool:
        across, down = sprite.width / 2 + 1, sprite.height / 2 + 1
        return across <= centre.real <= self.width - across and down <= centre.imag <= self.height - down

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        self.add(other.show, left, top)
        self.words += (Word(text, a + left, b + top, c + left, d + top) for text, a, b, c, d in other.words)

    def fixed(self) -> "Canvas":
        """The same, printed once and packed, for a cache to keep. It must have only the shared colours."""
        size = self.width, self.height
        fixed = Canvas(*size, self.colour)
        fixed.words = self.words
        fixed.add(partial(_unpack, isal_zlib.compress(self.printed(SHARED).tobytes(), 1), size), 0, 0)
        return fixed

    @property
    def image(self) -> Image.Image:
        """In full colour."""
        return self.printed(None)

    def printed(self, inks: Inks | None) -> Image.Image:
        size = self.width, self.height
        image = Image.new("P", size, inks.index(self.colour)) if inks else Image.new("RGB", size, self.colour)
        self.draw(image, 0, 0, inks)
        return image

    def show(self, image: Image.Image, left: int, top: int, inks: Inks | None) -> None:
        """The whole of it, as a stroke."""
        if self.clips:
            image.paste(self.printed(inks), (left, top))
            return
        _fill(self.colour, self.width, self.height, image, left, top, inks)
        self.draw(image, left, top, inks)

    def draw(self, image: Image.Image, left: int, top: int, inks: Inks | None) -> None:
        for stroke, across, down in self._strokes:
            stroke(image, left + across, top + down, inks)


def corner_of(size: tuple[int, int], centre: Point) -> tuple[int, int]:
    return round(centre.real) - size[0] // 2, round(centre.imag) - size[1] // 2


def unpacked(packed: bytes, size: tuple[int, int]) -> Image.Image:
    return Image.frombuffer("P", size, isal_zlib.decompress(packed, bufsize=size[0] * size[1]), "raw", "P", 0, 1)


def _unpack(packed: bytes, size: tuple[int, int], image: Image.Image, left: int, top: int, inks: Inks | None) -> None:
    pixels = unpacked(packed, size)
    image.paste(pixels if inks else SHARED.coloured(pixels), (left, top))


def _fill(colour: str, width: int, height: int, image: Image.Image, left: int, top: int, inks: Inks | None) -> None:
    image.paste(inks.index(colour) if inks else colour, (left, top, left + width, top + height))


def _stamp(sprite: Image.Image, image: Image.Image, left: int, top: int, inks: Inks | None) -> None:
    if inks is None:
        image.paste(sprite, (left, top), sprite)
        return
    width, height = sprite.size
    flatten = _flattened if width * height <= LARGEST_KEPT else _flattened.__wrapped__
    flat, mask = flatten(_Same(sprite), _under(image, left + width // 2, top + height // 2, inks), inks)
    image.paste(flat, (left, top), mask)


def _tint(mask: Image.Image, colour: str, image: Image.Image, left: int, top: int, inks: Inks | None) -> None:
    if inks is None:
        image.paste(colour, (left, top), mask)
    else:
        image.paste(inks.index(colour), (left, top), mask.convert("1", dither=Image.Dither.NONE))


Type = tuple[str, int, int]  # a text, its size and its weight


def _write(text: Type, colour: str, image: Image.Image, left: int, top: int, inks: Inks | None) -> None:
    """Letters stand on one flat colour."""
    if inks is None:
        image.paste(colour, (left, top), stencil(*text)[0])
        return
    width, height, _ = extent(*text)
    ground = _under(image, left + width // 2, top + height // 2, inks)
    image.paste(_lettered(text, _shades(colour, ground, inks)), (left, top, left + width, top + height))


@lru_cache(maxsize=3072)
def _lettered(text: Type, shades: bytes) -> Image.Image:
    mask, _ = stencil(*text)
    return Image.frombytes("P", mask.size, mask.tobytes().translate(shades))


@lru_cache(maxsize=1024)
def _shades(colour: str, ground: Colour, inks: Inks) -> bytes:
    """The ink for each strength of a colour on a ground."""
    ramp = Image.new("RGB", (256, 1), ground)
    ramp.paste(colour, (0, 0), Image.frombytes("L", (256, 1), bytes(range(256))))
    if ground in SHARED.colours and inks.index(colour) < len(SHARED.colours):
        inks = SHARED  # so that one copy of a text serves every title
    return inks.match(ramp).tobytes()


def _under(image: Image.Image, x: int, y: int, inks: Inks) -> Colour:
    width, height = image.size
    index = image.getpixel((min(max(x, 0), width - 1), min(max(y, 0), height - 1)))
    assert isinstance(index, int)
    return inks.colours[index]


class _Same:
    """An image as the key of a cache."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def __hash__(self) -> int:
        return id(self.image)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.image is self.image


@lru_cache(maxsize=1024)
def _flattened(sprite: _Same, ground: Colour, inks: Inks) -> tuple[Image.Image, Image.Image]:
    """A sprite with its soft edges blended into the colour that lies under its middle, and a hard mask."""
    flat, image = Image.new("RGB", sprite.image.size, ground), sprite.image
    flat.paste(image, (0, 0), image)
    return inks.match(flat), hard_mask(image)


def hard_mask(sprite: Image.Image) -> Image.Image:
    inked = sprite.getchannel("A").tobytes().translate(_INKED)
    return Image.frombytes("1", sprite.size, inked, "raw", "1;8")


_INKED = bytes(16) + b"\xff" * 240


def inscribe(sprite: Image.Image, text: str, at: Point, size: int, colour: str, widest: float = 0) -> None:
    """Write on a sprite, measuring from its middle. Text wider than `widest` is condensed."""
    mask, rise = stencil(text, size)
    if 0 < widest < mask.width:
        mask = mask.resize((round(widest), mask.height), Image.Resampling.BICUBIC)
    ink = Image.new("RGBA", mask.size, colour)
    ink.putalpha(mask)
    left, top = (sprite.width - mask.width) / 2 + at.real, sprite.height / 2 + at.imag - rise
    sprite.alpha_composite(ink, (round(left), round(top)))


@lru_cache(maxsize=384)
def plate(width: int, height: int, rounding: int, colour: str, rim: str = "", rim_width: int = 2) -> Image.Image:
    """A rounded box. It is shared, so copy it before writing on it."""
    pen = Pen(width, height)
    pen.box(0, width - 0.4, height - 0.4, rounding, rim or colour)
    if rim:
        pen.box(0, width - 2 * rim_width, height - 2 * rim_width, max(rounding - rim_width, 0), colour)
    return pen.sprite()
