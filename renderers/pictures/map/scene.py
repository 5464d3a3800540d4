"""Painting some part of the board, at some size."""

from collections.abc import Iterable
from functools import lru_cache

from engine.board.faces import Face
from renderers.geometry import scene
from renderers.geometry.frames import Frame, overview
from renderers.geometry.labels import Label
from renderers.geometry.palette import BARRIER as BARRIER
from renderers.geometry.palette import BEYOND, BOARD
from renderers.geometry.palette import RUN_OFF as RUN_OFF
from renderers.geometry.scene import MAY_BUILD as MAY_BUILD
from renderers.geometry.scene import Plot
from renderers.geometry.scene import route_colour as route_colour
from renderers.geometry.shapes import Point, shape_of
from renderers.pictures.canvas import Canvas, Word, corner_of
from renderers.pictures.map import track
from renderers.pictures.map.hexes import Lettering, mask_of, pieces_of
from renderers.pictures.map.hexes import paint_plot as paint_plot


class Scene(scene.Scene):
    def paint(self, frame: Frame, cut: bool = False) -> Canvas:
        """A hex at the edge is left blank. With `cut`, it is drawn as far as it goes, without its lettering."""
        grid, radius = frame.grid, frame.radius
        canvas, drawn = Canvas(frame.width, frame.height, BOARD), []
        for hex in frame.in_sight():
            whole = frame.holds(hex)
            canvas.clips |= not whole
            if whole or cut:
                drawn.append(hex)
                _paint_hex(canvas, frame, hex, self.plot(hex, lettered=whole))
            else:
                blank = mask_of(grid.layout, radius, (), 0.96)
                canvas.tint(blank, BEYOND, *corner_of(blank.size, frame.centre(hex)))
        self._paint_borders(canvas, frame, drawn)
        return canvas

    def paint_all(self) -> Canvas:
        """The whole map: the board as it is printed, and over it the hexes that differ."""
        frame = overview(self.game.edition.grid)
        board, words = _printed_board(tuple(map(self.printed, frame.grid.hexes)), frame)
        canvas = Canvas(frame.width, frame.height, BOARD)
        canvas.add(board.draw, 0, 0)
        for hex in frame.grid.hexes:
            if self.is_as_printed(hex):
                canvas.words += words[hex]
            else:
                _paint_hex(canvas, frame, hex, self.plot(hex))
        self._paint_borders(canvas, frame, frame.grid.hexes)
        return canvas

    def _paint_borders(self, canvas: Canvas, frame: Frame, hexes: Iterable[str]) -> None:
        for hex in hexes:
            for start, end, width, colour in self.borders(hex):
                middle = frame.centre(hex) + (start + end) / 2 * frame.radius
                canvas.stamp(track.stroke(start, end, frame.radius, width, colour), middle)
                canvas.clips |= not frame.shows(hex, 1.25)


def _paint_hex(canvas: Canvas, frame: Frame, hex: str, plot: Plot) -> None:
    coast = tuple(edge for edge, other in enumerate(frame.grid.adjacent[hex]) if not other)
    paint_plot(canvas, plot, frame.centre(hex), frame.radius, coast)


@lru_cache(maxsize=32)
def _printed_board(plots: tuple[Plot, ...], frame: Frame) -> tuple[Canvas, dict[str, list[Word]]]:
    """With what is written on each hex."""
    canvas, words = Canvas(frame.width, frame.height, BOARD), dict[str, list[Word]]()
    for hex, plot in zip(frame.grid.hexes, plots, strict=True):
        canvas.words = words[hex] = []
        _paint_hex(canvas, frame, hex, plot)
    return canvas.fixed(), words


def write_labels(canvas: Canvas, face: Face, layout: str, radius: int, at: Point, labels: list[Label]) -> None:
    pieces, _ = pieces_of(shape_of(face, layout), layout, tuple(labels), (), radius)
    for what, x, y in pieces:
        canvas.stamp(what.sprite(), at + complex(x, y), what.label.text if isinstance(what, Lettering) else "")
