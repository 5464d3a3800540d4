"""Painting some part of the board, at some size. Each look of a hex is drawn once, and then serves every game."""

from functools import lru_cache, partial

from isal import isal_zlib
from PIL import Image, ImageDraw

from engine.board.faces import Face
from renderers.geometry import scene
from renderers.geometry.frames import Frame
from renderers.geometry.labels import Label
from renderers.geometry.palette import BARRIER as BARRIER
from renderers.geometry.palette import BEYOND, BOARD
from renderers.geometry.palette import RUN_OFF as RUN_OFF
from renderers.geometry.scene import MAY_BUILD as MAY_BUILD
from renderers.geometry.scene import Plot
from renderers.geometry.scene import route_colour as route_colour
from renderers.geometry.shapes import Point, Shape, corner, corners, shape_of
from renderers.pictures.canvas import Canvas, Word, corner_of
from renderers.pictures.inks import Inks
from renderers.pictures.map import track
from renderers.pictures.map.labels import haloed, sprite_of
from renderers.pictures.map.placing import place
from renderers.pictures.tokens import roundel

KEPT = 6144  # looks of a hex, of about 3 KB each


class Scene(scene.Scene):
    def paint(self, frame: Frame, cut: bool = False) -> Canvas:
        """A hex at the edge is left blank. With `cut`, it is drawn as far as it goes, without its lettering."""
        grid, radius = frame.grid, frame.radius
        canvas, drawn = Canvas(frame.width, frame.height, BOARD), []
        for hex in grid.hexes:
            if not frame.shows(hex, -1):
                continue
            whole = frame.holds(hex)
            canvas.clips |= not whole
            if whole or cut:
                drawn.append(hex)
                coast = tuple(edge for edge, other in enumerate(grid.adjacent[hex]) if not other)
                paint_plot(canvas, self.plot(hex, lettered=whole), frame.centre(hex), radius, coast)
            else:
                blank = _mask(grid.layout, radius, (), 0.96)
                canvas.tint(blank, BEYOND, *corner_of(blank.size, frame.centre(hex)))
        for hex in drawn:
            for start, end, width, colour in self.borders(hex):
                middle = frame.centre(hex) + (start + end) / 2 * radius
                canvas.stamp(track.stroke(start, end, radius, width, colour), middle)
                canvas.clips |= not frame.shows(hex, 1.25)
        return canvas


def paint_plot(canvas: Canvas, plot: Plot, at: Point, radius: int, coast: tuple[int, ...]) -> None:
    """`coast` are the sides that have no neighbour."""
    mask = _mask(plot.layout, radius, coast)
    left, top = corner_of(mask.size, at)
    canvas.add(partial(_paste, plot, radius, canvas.colour, mask), left, top)
    for text, a, b, c, d in _words(plot.shape, plot.layout, plot.labels, plot.tokens, radius):
        canvas.words.append(Word(text, a + left, b + top, c + left, d + top))


def _paste(
    plot: Plot, radius: int, around: str, mask: Image.Image, image: Image.Image, left: int, top: int, inks: Inks | None
) -> None:
    if inks is None:
        image.paste(_drawn(plot, radius, around), (left, top), mask)
        return
    pixels = isal_zlib.decompress(_packed(plot, radius, around, inks), bufsize=mask.width * mask.height)
    image.paste(Image.frombuffer("P", mask.size, pixels, "raw", "P", 0, 1), (left, top), mask)


@lru_cache(maxsize=KEPT)
def _packed(plot: Plot, radius: int, around: str, inks: Inks) -> bytes:
    return isal_zlib.compress(inks.match(_drawn(plot, radius, around)).tobytes(), 1)


def _drawn(plot: Plot, radius: int, around: str) -> Image.Image:
    layout = plot.layout
    image = _ground(layout, radius, plot.ground, plot.joined, around).copy()
    canvas, middle = _room_for(layout, radius)
    for edge, colour in plot.fences:
        canvas.stamp(track.fence(layout, radius, edge, colour), middle)
    if plot.changed:
        canvas.stamp(track.outline(layout, radius), middle)
    if plot.shape.rails or plot.shape.sites:
        track.paint(canvas, middle, plot.shape, layout, radius, plot.routes)
    _letter(canvas, plot.shape, layout, plot.labels, plot.tokens, radius, middle)
    if plot.veiled:
        canvas.stamp(track.veil(layout, radius), middle)
    canvas.draw(image, 0, 0, None)
    return image


@lru_cache(maxsize=64)
def _ground(layout: str, radius: int, colour: str, joined: tuple[int, ...], around: str) -> Image.Image:
    canvas, middle = _room_for(layout, radius, around)
    canvas.stamp(track.ground(layout, radius, colour, joined), middle)
    return canvas.image


def _room_for(layout: str, radius: int, colour: str = BOARD) -> tuple[Canvas, Point]:
    width, height = track.hex_size(layout, radius)
    return Canvas(width, height, colour), complex(width, height) / 2


@lru_cache(maxsize=KEPT)
def _words(
    shape: Shape, layout: str, labels: tuple[Label, ...], tokens: tuple[scene.Token, ...], radius: int
) -> tuple[Word, ...]:
    canvas, middle = _room_for(layout, radius)
    _letter(canvas, shape, layout, labels, tokens, radius, middle)
    return tuple(canvas.words)


def _letter(
    canvas: Canvas,
    shape: Shape,
    layout: str,
    labels: tuple[Label, ...],
    tokens: tuple[scene.Token, ...],
    radius: int,
    at: Point,
) -> None:
    for token in tokens:
        diameter, centre = 2 * round(token.radius * radius), at + token.at * radius
        canvas.stamp(roundel(token.text, diameter, token.colour, token.letters), centre)
        if token.text:
            canvas.note(token.text, centre, diameter * 5 // 6, diameter * 2 // 5)
    for label, folded, scale, offset, on_track, angle in place(shape, layout, labels):
        sprite, centre = sprite_of(label, folded, round(radius * scale), angle), at + offset * radius
        if on_track:
            canvas.stamp(haloed(label, folded, round(radius * scale)), centre)
        if angle:  # no upright box fits it
            canvas.stamp(sprite, centre)
            canvas.note(label.text, centre, radius // 12, radius // 12)
        else:
            canvas.stamp(sprite, centre, label.text)


def write_labels(canvas: Canvas, face: Face, layout: str, radius: int, at: Point, labels: list[Label]) -> None:
    _letter(canvas, shape_of(face, layout), layout, tuple(labels), (), radius, at)


@lru_cache(maxsize=192)
def _mask(layout: str, radius: int, coast: tuple[int, ...], scale: float = 1) -> Image.Image:
    """Neighbours meet along a hard edge, within the line between them. On a coast it takes in the soft edge too."""
    mask = Image.new("1", track.hex_size(layout, radius))
    middle, beyond = complex(mask.width - 1, mask.height - 1) / 2, radius + 2 * track.BLEED
    outlines = [corners(layout, radius * scale + 0.6)]
    outlines += ([0, corner(layout, edge) * beyond, corner(layout, edge + 1) * beyond] for edge in coast)
    for outline in outlines:
        ImageDraw.Draw(mask).polygon([(round((middle + at).real), round((middle + at).imag)) for at in outline], 1)
    return mask
