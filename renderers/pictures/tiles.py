"""The tiles that are left, and the ways to lay one."""

from collections.abc import Sequence
from math import ceil

from engine.board.faces import Face, face_of
from engine.components import Tile
from engine.game import Game
from engine.moves import LayTile
from renderers.geometry.frames import Frame
from renderers.geometry.palette import CRIMSON, GLYPHS, GOLD, INK, MUTED
from renderers.geometry.printing import ground_colour, tile_labels
from renderers.geometry.scene import Plot
from renderers.geometry.shapes import Point, shape_of
from renderers.pictures.canvas import Canvas
from renderers.pictures.lettering import PLAIN, shortened
from renderers.pictures.map import legend
from renderers.pictures.map.scene import Scene, paint_plot
from renderers.pictures.page import MARGIN, WIDTH, Picture, caption, key, publish
from renderers.pictures.tokens import pill
from renderers.text.wording import tile_name

RADIUS = 74
ACROSS = 6
MOST_WAYS = 24
ALL_SIDES = tuple(range(6))


def paint_tile(canvas: Canvas, game: Game, face: Face, at: Point, radius: int) -> None:
    paint_plot(canvas, _loose(game, face), at, radius, ALL_SIDES)


def _loose(game: Game, face: Face) -> Plot:
    layout = game.edition.grid.layout
    return Plot(layout, ground_colour(face), shape_of(face, layout), tuple(tile_labels(game, face)))


def draw_tiles(game: Game) -> Picture:
    """Return a picture of the tiles that are left in a `game`."""
    pieces = [tile for tile in game.edition.box.tiles if not tile.variant_of]
    parts, counts = [], []
    for colour in dict.fromkeys([*GLYPHS, *(tile.colour for tile in pieces)]):
        if tiles := [tile for tile in pieces if tile.colour == colour]:
            first = next((phase.name for phase in game.edition.box.phases if colour in phase.tile_colours), "")
            later = f", from phase {first}" if first and not game.edition.has_come(first, game.state.phase) else ""
            parts += [caption(f"{GLYPHS.get(colour, '')} {colour}{later}", WIDTH), _tray(game, tiles)]
            counts.append(f"{colour.title()}{later}: {', '.join(f'{t.id} {_left(game, t)}' for t in tiles)}.")
    parts.append(key(legend.gauges(game, 30), WIDTH))
    return publish(game, "tiles", "Tiles left", parts, f"The tiles left. {' '.join(counts)}")


def _left(game: Game, tile: Tile) -> str:
    left = game.track.left(tile.id)
    return "×∞" if left is None else f"×{left}"


def _tray(game: Game, tiles: list[Tile]) -> Canvas:
    pitch, height = (WIDTH - 2 * MARGIN) // ACROSS, 2 * RADIUS + 62
    canvas = Canvas(WIDTH, ceil(len(tiles) / ACROSS) * height)
    for index, tile in enumerate(tiles):
        row, column = divmod(index, ACROSS)
        at, gone = complex(MARGIN + (column + 0.5) * pitch, row * height + RADIUS + 4), game.track.left(tile.id) == 0
        paint_plot(canvas, _loose(game, face_of(tile, 0))._replace(veiled=gone), at, RADIUS, ALL_SIDES)
        under = at + (RADIUS + 24) * 1j
        canvas.write(shortened(tile.id, 32, 92), under + 8, 32, MUTED if gone else INK, "right")
        canvas.write(_left(game, tile), under + 16, 30, CRIMSON if gone else MUTED, weight=PLAIN)
    return canvas


def draw_ways(game: Game, lays: Sequence[LayTile]) -> Picture:
    """Return a picture of each of the `lays` among its neighbours in the `game`, numbered from 1."""
    shown = lays[:MOST_WAYS]
    across = 2 if len(shown) <= 6 else 3
    pitch, radius = (WIDTH - MARGIN) // across, 120 if across == 2 else 90
    side, grid = pitch - MARGIN, game.edition.grid
    height = side + 84
    canvas = Canvas(WIDTH, ceil(len(shown) / across) * height + MARGIN)
    told = []
    for index, lay in enumerate(shown):
        trial, face = game.copy(), face_of(game.edition.tiles[lay.tile], lay.rotation)
        trial.board.lay(lay.hex, face)
        left, top = MARGIN + index % across * pitch, MARGIN + index // across * height
        frame = Frame.around(grid, [lay.hex], radius, 0, complex(side, side))
        canvas.paste(Scene(trial, subject=[lay.hex], plain=[lay.hex]).paint(frame, cut=True), left, top + 62)
        canvas.stamp(pill(str(index + 1), 54, GOLD, INK, 68), complex(left + 34, top + 27), str(index + 1))
        cost = game.track.cost(lay.hex, face)
        text = f"{tile_name(game, lay.tile)} on {lay.hex}"
        if cost and not lay.using:
            text += f", {game.money(cost)}"
        size = 36 if across == 2 else 26
        canvas.write(shortened(text, size, side - 78), complex(left + 78, top + 27), size)
        told.append(f"{index + 1}: tile {text}, to {' '.join(grid.compass[edge] for edge in sorted(face.exits))}.")
    notes = legend.gauges(game, 30, [face_of(game.edition.tiles[lay.tile], 0) for lay in shown])
    if len(lays) > len(shown):
        notes.append((None, f"The first {len(shown)} of {len(lays)} ways."))
    if not lays:
        notes = [(None, "There is no way to lay a tile.")]
    alt = f"Ways to lay a tile. {' '.join(told) or 'There are none.'}"
    return publish(game, "ways", "Ways to lay a tile", [canvas, key(notes, WIDTH)], alt)
