"""Ways to build, each drawn in place under the number that plays it."""

from collections.abc import Sequence
from math import ceil

from engine.assist.plans import Plan
from engine.board.faces import Face, face_of
from engine.game import Game
from engine.moves import LayTile
from engine.state import Station
from renderers.geometry.frames import LEGIBLE, NARROW, SHARP, Frame
from renderers.geometry.palette import GOLD, INK
from renderers.pictures.canvas import Canvas
from renderers.pictures.lettering import PLAIN, shortened, width_of
from renderers.pictures.map import legend
from renderers.pictures.map.scene import Scene
from renderers.pictures.page import Picture, key, publish
from renderers.pictures.tokens import pill
from renderers.text.track import facing
from renderers.text.wording import capital, tile_name, word

GAP = 14
CAPTION, PANEL = 76, 226  # heights: two rows and the banner must fit a phone's first screen
RADII = (SHARP, LEGIBLE, 46)


def draw_lays(game: Game, plans: Sequence[Plan], numbers: Sequence[int] = (), heading: str = "") -> Picture:
    """Of the operating company. Without numbers, they are only shown."""
    across = 2 if len(plans) <= 4 or any(len(plan.hexes) > 1 for plan in plans) else 3
    pitch, height = (NARROW - GAP) // across, CAPTION + PANEL
    canvas = Canvas(NARROW, ceil(len(plans) / across) * height + GAP)
    told, faces = [], list[Face]()
    for index, plan in enumerate(plans):
        left, top = GAP + index % across * pitch, index // across * height
        number = str(numbers[index]) if numbers else ""
        trial = _with(game, plan)
        canvas.paste(_caption(game, plan, number, pitch - GAP), left, top)
        canvas.paste(_panel(trial, plan, pitch - GAP), left, top + CAPTION)
        faces += map(trial.board.face, plan.hexes)
        ways = "; ".join(facing(game, move) for move in plan.moves if isinstance(move, LayTile))
        told.append(", ".join(filter(None, (number, _what(game, plan), ways, _worth(game, plan)))) + ".")
    heading = heading or f"{capital(game.name(game.state.operating or ''))} could build"
    parts = [canvas, key(legend.gauges(game, 22, faces), NARROW, 22)]
    return publish(game, "lays", heading, parts, f"{heading}: {' '.join(told)}")


def _with(game: Game, plan: Plan) -> Game:
    trial = game.copy()
    for move in plan.moves:
        if isinstance(move, LayTile):
            trial.board.lay(move.hex, face_of(game.edition.tiles[move.tile], move.rotation))
        else:
            trial.board.add(Station(game.state.operating or "", move.hex, move.city))
    return trial


def _caption(game: Game, plan: Plan, number: str, width: int) -> Canvas:
    canvas, left = Canvas(width, CAPTION), 0
    if number:
        canvas.stamp(pill(number, 56, GOLD, INK, 60), complex(30, 41), number)
        left = 70
    what, worth = _what(game, plan, placed=len(plan.hexes) == 1), _worth(game, plan)
    size = next((size for size in (30, 26) if width_of(what, size) <= width - left), 22)
    canvas.write(shortened(what, size, width - left), complex(left, 27 if worth else 41), size)
    size = 26 if width_of(worth, 26, PLAIN) <= width - left else 19
    canvas.write(shortened(worth, size, width - left, PLAIN), complex(left, 58), size, INK, weight=PLAIN)
    return canvas


def _what(game: Game, plan: Plan, placed: bool = True) -> str:
    """The hexes need no naming where the panel shows their names."""
    on = {hex: f" on {hex}" for hex in plan.hexes if placed}
    parts = []
    for move in plan.moves:
        name = f"tile {tile_name(game, move.tile)}" if isinstance(move, LayTile) else word(game, "station")
        parts.append(name + on.pop(move.hex, ""))
    return " + ".join(parts)


def _worth(game: Game, plan: Plan) -> str:
    facts = []
    if plan.revenue is not None and plan.gain > 0:
        facts.append(f"runs {game.money(plan.revenue)}")
    if plan.cost:
        facts.append(f"costs {game.money(plan.cost)}")
    return ", ".join(facts)


def _panel(trial: Game, plan: Plan, width: int) -> Canvas:
    """One window, or one for each hex where they lie far apart."""
    grid, hexes = trial.edition.grid, plan.hexes
    scene = Scene(trial, subject=hexes, plain=hexes if len(hexes) == 1 else ())
    for radius in RADII[:2]:
        frame = Frame.around(grid, hexes, radius, 1.05, complex(width, PANEL))
        if (frame.width, frame.height) == (width, PANEL):
            return scene.paint(frame, cut=True)
    panel, pitch = Canvas(width, PANEL), (width + 6) // len(hexes)
    radius = next((radius for radius in RADII if radius * 2.2 <= pitch - 6), 46)
    for index, hex in enumerate(hexes):
        frame = Frame.around(grid, [hex], radius, 0, complex(pitch - 6, PANEL))
        panel.paste(scene.paint(frame, cut=True), index * pitch, 0)
    return panel
