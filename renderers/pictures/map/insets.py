"""What stands under a map, in titles that have it: each company's area, and how near each goal is."""

from functools import lru_cache
from math import ceil

from PIL import Image

from engine.board.hexes import Grid
from engine.game import Game
from renderers.geometry.frames import Frame
from renderers.geometry.palette import INK, MUTED, RULE, WHITE, legible_on, livery
from renderers.geometry.shapes import corners
from renderers.pictures.canvas import Canvas
from renderers.pictures.lettering import PLAIN, shortened
from renderers.pictures.page import MARGIN, key
from renderers.pictures.pen import Pen
from renderers.pictures.tokens import pill
from renderers.titles import Progress, look

ACROSS = 8


def areas(game: Game, width: int, size: int) -> list[Canvas]:
    """Areas overlap, so each has a little map of its own."""
    found = list(look(game).areas(game))
    if not found:
        return []
    grid, pitch = game.edition.grid, (width - 2 * MARGIN) // ACROSS
    radius = max(2, 100 * pitch // Frame.around(grid, grid.hexes, 100, 2).width)
    height = Frame.around(grid, grid.hexes, radius, 1.2).height + 2 * size
    canvas = Canvas(width, ceil(len(found) / ACROSS) * height + MARGIN // 2)
    for index, area in enumerate(found):
        row, column = divmod(index, ACROSS)
        top = complex(MARGIN + (column + 0.5) * pitch, row * height)
        little = _little_map(grid, area.hexes, livery(game.edition.charters[area.company])[0], radius)
        label = shortened(f"{area.company} {area.meaning}", size * 7 // 8, pitch - 8, PLAIN)
        canvas.write(label, top + size * 0.8j, size * 7 // 8, INK, "centre", PLAIN)
        canvas.stamp(little, top + (size * 1.6 + little.height / 2) * 1j)
    return [canvas]


@lru_cache(maxsize=16)
def _little_map(grid: Grid, hexes: frozenset[str], colour: str, radius: int) -> Image.Image:
    frame = Frame.around(grid, grid.hexes, radius, 1.2)
    pen, middle = Pen(frame.width, frame.height), complex(frame.width, frame.height) / 2
    for hex in grid.hexes:
        at = frame.centre(hex) - middle
        pen.polygon((at + point for point in corners(grid.layout, radius + 0.6)), colour if hex in hexes else RULE)
    for hex in grid.hexes:
        if any(stop.slots for stop in grid.hexes[hex].stops):
            pen.disc(frame.centre(hex) - middle, radius * 0.4, WHITE if hex in hexes else MUTED)
    return pen.sprite()


def goals(game: Game, width: int, size: int) -> list[Canvas]:
    """One to a line."""
    entries = [(_meter(goal, size), goal.text) for goal in look(game).progress(game)]
    return [key(entries, width, size, stacked=True)] if entries else []


@lru_cache(maxsize=32)
def _meter(goal: Progress, size: int) -> Image.Image:
    """Its label, and a ring for each step, filled once that is done."""
    label = pill(goal.label, size * 6 // 5, goal.colour, legible_on(goal.colour), size * 3)
    pen = Pen(label.width + size * goal.needed + size // 4, label.height)
    first = (label.width - size * goal.needed + size * 5 // 4) / 2
    for step in range(goal.needed):
        pen.disc(first + step * size, size * 0.4, goal.colour)
        if step >= goal.done:
            pen.disc(first + step * size, size * 0.28, WHITE)
    meter = pen.sprite()
    meter.alpha_composite(label)
    return meter
