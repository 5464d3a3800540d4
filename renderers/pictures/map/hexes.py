"""One hex in pixels. Its ground and track, and each label, are drawn once and then serve every game."""

from functools import lru_cache
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image, ImageDraw

from renderers.geometry.labels import Label
from renderers.geometry.palette import INK
from renderers.geometry.scene import Plot, Token
from renderers.geometry.shapes import Point, Shape, corner, corners
from renderers.pictures.canvas import Canvas, Word, corner_of, hard_mask, unpacked
from renderers.pictures.inks import SHARED, Inks
from renderers.pictures.map import track
from renderers.pictures.map.labels import haloed, sprite_of
from renderers.pictures.map.placing import measure, place
from renderers.pictures.tokens import roundel


class Lettering(NamedTuple):
    """A label as it is set on a hex. Where it would have liked to be is left out, so that more are equal."""

    label: Label
    folded: bool
    radius: int
    angle: int
    haloed: bool

    def sprite(self) -> Image.Image:
        if self.haloed:
            return haloed(self.label, self.folded, self.radius)
        return sprite_of(self.label, self.folded, self.radius, self.angle)


class Roundel(NamedTuple):
    text: str
    diameter: int
    colour: str
    letters: str

    def sprite(self) -> Image.Image:
        return roundel(*self)


class Piece(NamedTuple):
    """Something that lies on the ground and track, and where its middle is from the hex's."""

    what: Lettering | Roundel
    x: int
    y: int


class _Hex(NamedTuple):
    bare: Plot  # without its labels and stations
    pieces: tuple[Piece, ...]
    radius: int
    around: str  # the colour beyond a coast
    mask: Image.Image

    def paint(self, image: Image.Image, x: int, y: int, inks: Inks | None) -> None:
        """Only a fence, a station or a badge can have a company's colour. All else is the same in every title."""
        bare, own = self.bare, inks or SHARED
        layers = [(_bare(bare, self.radius, self.around, own if bare.fences else SHARED), self.mask, 0, 0)]
        for what, across, down in self.pieces:
            if isinstance(what, Roundel):
                layers.append((*_flat(what, INK, bare.veiled, own), across, down))
            else:
                its_inks = own if what.label.style == "badge" else SHARED
                layers.append((*_flat(what, bare.ground, bare.veiled, its_inks), across, down))
        for pixels, mask, across, down in layers:
            width, height = pixels.size
            left, top = x + across - width // 2, y + down - height // 2
            image.paste(pixels if inks else own.coloured(pixels), (left, top, left + width, top + height), mask)


def paint_plot(canvas: Canvas, plot: Plot, at: Point, radius: int, coast: tuple[int, ...]) -> None:
    """`coast` are the sides that have no neighbour."""
    pieces, words = pieces_of(plot.shape, plot.layout, plot.labels, plot.tokens, radius)
    bare, mask = plot._replace(labels=(), tokens=()), mask_of(plot.layout, radius, coast)
    x, y = round(at.real), round(at.imag)
    canvas.add(_Hex(bare, pieces, radius, canvas.colour, mask).paint, x, y)
    canvas.words += [Word(text, a + x, b + y, c + x, d + y) for text, a, b, c, d in words]


@lru_cache(maxsize=160)
def _bare(plot: Plot, radius: int, around: str, inks: Inks) -> Image.Image:
    if plot.veiled:
        return inks.veiled(_bare(plot._replace(veiled=False), radius, around, inks))
    return unpacked(_packed(plot, radius, around, inks), track.hex_size(plot.layout, radius))


@lru_cache(maxsize=3072)
def _packed(plot: Plot, radius: int, around: str, inks: Inks) -> bytes:
    """About 2 KB each, so that a great many can be kept."""
    layout, size = plot.layout, track.hex_size(plot.layout, radius)
    canvas, middle = Canvas(*size), complex(*size) / 2
    for edge, colour in plot.fences:
        canvas.stamp(track.fence(layout, radius, edge, colour), middle)
    if plot.changed:
        canvas.stamp(track.outline(layout, radius), middle)
    track.paint(canvas, middle, plot.shape, layout, radius, plot.routes)
    image = _ground(layout, radius, plot.ground, plot.joined, around).copy()
    canvas.draw(image, 0, 0, None)
    return isal_zlib.compress(inks.match(image).tobytes(), 1)


@lru_cache(maxsize=64)
def _ground(layout: str, radius: int, colour: str, joined: tuple[int, ...], around: str) -> Image.Image:
    sprite = track.ground(layout, radius, colour, joined)
    image = Image.new("RGB", sprite.size, around)
    image.paste(sprite, (0, 0), sprite)
    return image


@lru_cache(maxsize=3072)
def _flat(what: Lettering | Roundel, ground: str, veiled: bool, inks: Inks) -> tuple[Image.Image, Image.Image]:
    """With its soft edges blended into the ground, and a hard mask."""
    if veiled:
        pixels, mask = _flat(what, ground, False, inks)
        return inks.veiled(pixels), mask
    sprite = what.sprite()
    flat = Image.new("RGB", sprite.size, ground)
    flat.paste(sprite, (0, 0), sprite)
    return inks.match(flat), hard_mask(sprite)


@lru_cache(maxsize=3072)
def pieces_of(
    shape: Shape, layout: str, labels: tuple[Label, ...], tokens: tuple[Token, ...], radius: int
) -> tuple[tuple[Piece, ...], tuple[Word, ...]]:
    """The stations and labels, and what they say."""
    pieces, words = [], []

    def put(what: Lettering | Roundel, at: Point, text: str, width: int, height: int) -> None:
        pieces.append(Piece(what, round(at.real * radius), round(at.imag * radius)))
        left, top = corner_of((width, height), at * radius)
        if text:
            words.append(Word(text, left, top, left + width, top + height))

    for token in tokens:
        across = 2 * round(token.radius * radius)
        station = Roundel(token.text, across, token.colour, token.letters)
        put(station, token.at, token.text, across * 5 // 6, across * 2 // 5)
    for label, folded, scale, at, on_track, angle in place(shape, layout, labels):
        size = round(radius * scale)
        width, height = (round(side * size) for side in measure(label, folded))
        if angle:  # no upright box fits it
            width = height = radius // 12
        put(Lettering(label._replace(near=0, pull=1), folded, size, angle, on_track), at, label.text, width, height)
    return tuple(pieces), tuple(words)


@lru_cache(maxsize=320)
def mask_of(layout: str, radius: int, coast: tuple[int, ...], scale: float = 1) -> Image.Image:
    """Neighbours meet along a hard edge, within the line between them. On a coast it takes in the soft edge too."""
    mask = Image.new("1", track.hex_size(layout, radius))
    middle, beyond = complex(mask.width - 1, mask.height - 1) / 2, radius + 2 * track.BLEED
    outlines = [corners(layout, radius * scale + 0.6)]
    outlines += ([0, corner(layout, edge) * beyond, corner(layout, edge + 1) * beyond] for edge in coast)
    for outline in outlines:
        ImageDraw.Draw(mask).polygon([(round((middle + at).real), round((middle + at).imag)) for at in outline], 1)
    return mask
