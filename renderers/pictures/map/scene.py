"""Painting some part of the board, at some size."""

from engine.board.faces import Face
from renderers.geometry import scene
from renderers.geometry.frames import Frame
from renderers.geometry.labels import Label
from renderers.geometry.palette import BARRIER as BARRIER
from renderers.geometry.palette import BEYOND, BOARD
from renderers.geometry.palette import RUN_OFF as RUN_OFF
from renderers.geometry.scene import MAY_BUILD as MAY_BUILD
from renderers.geometry.scene import route_colour as route_colour
from renderers.geometry.shapes import Point, shape_of
from renderers.pictures.canvas import Canvas, corner_of
from renderers.pictures.map import track
from renderers.pictures.map.hexes import Lettering, mask_of, pieces_of
from renderers.pictures.map.hexes import paint_plot as paint_plot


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
                blank = mask_of(grid.layout, radius, (), 0.96)
                canvas.tint(blank, BEYOND, *corner_of(blank.size, frame.centre(hex)))
        for hex in drawn:
            for start, end, width, colour in self.borders(hex):
                middle = frame.centre(hex) + (start + end) / 2 * radius
                canvas.stamp(track.stroke(start, end, radius, width, colour), middle)
                canvas.clips |= not frame.shows(hex, 1.25)
        return canvas


def write_labels(canvas: Canvas, face: Face, layout: str, radius: int, at: Point, labels: list[Label]) -> None:
    pieces, _ = pieces_of(shape_of(face, layout), layout, tuple(labels), (), radius)
    for what, x, y in pieces:
        canvas.stamp(what.sprite(), at + complex(x, y), what.label.text if isinstance(what, Lettering) else "")
