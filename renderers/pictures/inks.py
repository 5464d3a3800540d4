"""The fixed colours in which a page is put together, a byte to a pixel, and its PNG.

Only small sprites are ever matched to these colours, once each, so that no whole page has to be.
"""

import struct
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from math import dist

from isal import isal_zlib
from PIL import Image

from renderers.geometry import palette
from renderers.geometry.palette import BOARD, CRIMSON, GOLD, INK, MUTED, NAVY, PAPER, STRIPE, WHITE, legible_on, rgb

Colour = tuple[int, int, int]

MOST = 256
APART = 8  # Pillow matches to within a few units, so a closer blend could be taken for a flat colour
VEIL = 9 / 16  # how much of the paper shows over a veiled hex
LEVEL = 1  # of ISA-L's deflate, whose files are smaller than those of zlib's level 2, in a fifth of the time


def blend(one: str, other: str, part: float) -> Colour:
    red, green, blue = (round(a + (b - a) * part) for a, b in zip(rgb(one), rgb(other), strict=True))
    return red, green, blue


def _code(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def _between(one: str, other: str, count: int) -> Iterator[Colour]:
    return (blend(one, other, step / (count + 1)) for step in range(1, count + 1))


def _apart(kept: Iterable[Colour], more: Iterable[Colour]) -> list[Colour]:
    colours = list(kept)
    for colour in more:
        if all(dist(colour, other) >= APART for other in colours):
            colours.append(colour)
    return colours[:MOST]


def _shared() -> Iterator[Colour]:
    """The flat colours, and then the blends where they meet."""
    grounds = [*palette.TILES.values(), *palette.TINTS.values()]
    strong = [*palette.ROUTES, *palette.SIGNAL]
    yield from map(rgb, (PAPER, WHITE, INK, MUTED, palette.RULE, STRIPE, NAVY, BOARD, palette.BEYOND, GOLD))
    yield from map(rgb, (*grounds, *strong, *palette.ZONES, *palette.FIGURES))
    yield from (palette.rim(ground) for ground in grounds)
    yield from (blend(colour, PAPER, VEIL) for colour in (*grounds, INK))
    yield from _between(INK, WHITE, 7)
    yield from _between(INK, PAPER, 3)
    for ground in (*palette.TILES.values(), GOLD):
        yield from (blend(ground, INK, part) for part in (0.14, 0.52, 0.76))
    for colour in (*strong, NAVY):
        yield from _between(colour, WHITE, 1)
    for ground in grounds:
        yield from _between(ground, _code(palette.rim(ground)), 2)
        yield blend(_code(palette.rim(ground)), PAPER, VEIL)
    for colour in ("yellow", "green", "brown"):
        yield from _between(palette.TILES[colour], WHITE, 2)
    yield from _between(NAVY, GOLD, 2)
    yield from _between(CRIMSON, WHITE, 2)
    yield from _between(BOARD, palette.TILES["white"], 3)


class Inks:
    def __init__(self, colours: Iterable[Colour]) -> None:
        self.colours = list(colours)
        self.table = b"".join(map(bytes, self.colours))
        self._sample = Image.new("P", (1, 1))  # Pillow keeps on it the matches that it has worked out
        self._sample.putpalette(self.table)
        self._indexes: dict[str, int] = {}

    def index(self, colour: str) -> int:
        if colour not in self._indexes:
            self._indexes[colour] = self.match(Image.new("RGB", (1, 1), colour)).tobytes()[0]
        return self._indexes[colour]

    def match(self, image: Image.Image) -> Image.Image:
        matched = image.quantize(palette=self._sample, dither=Image.Dither.NONE)
        matched.palette = None  # a copy for each of thousands of sprites would outweigh them
        return matched

    def coloured(self, pixels: Image.Image) -> Image.Image:
        image = pixels.copy()
        image.putpalette(self.table)
        return image.convert("RGB")

    def veiled(self, pixels: Image.Image) -> Image.Image:
        return Image.frombytes("P", pixels.size, pixels.tobytes().translate(self._veil))

    @cached_property
    def _veil(self) -> bytes:
        """For each ink, the nearest to its look under a veil. The sea around a hex stays as it is."""
        colours = (colour if colour == rgb(BOARD) else blend(_code(colour), PAPER, VEIL) for colour in self.colours)
        strip = Image.frombytes("RGB", (len(self.colours), 1), b"".join(map(bytes, colours)))
        return self.match(strip).tobytes().ljust(MOST)

    def png(self, rows: bytearray, width: int, height: int) -> bytes:
        """Each row has a 0 before its pixels, which stands for "no filter"."""
        header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)
        pixels = isal_zlib.compress(rows, LEVEL)
        chunks = (b"IHDR" + header, b"PLTE" + self.table, b"IDAT" + pixels, b"IEND")
        return b"\x89PNG\r\n\x1a\n" + b"".join(map(_chunk, chunks))


def _chunk(data: bytes) -> bytes:
    return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", isal_zlib.crc32(data))


SHARED = Inks(_apart((), _shared()))


@lru_cache(maxsize=32)
def inks_with(own: tuple[str, ...]) -> Inks:
    """The shared colours under the same numbers, and then a title's own, with as many blends as there is room for."""
    blends = [blend(colour, legible_on(colour), part) for part in (0.55, 0.28, 0.8) for colour in own]
    return Inks(_apart(SHARED.colours, [*map(rgb, own), *blends]))
