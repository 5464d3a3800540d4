"""The key under a map. It explains only what is drawn on the hexes that are shown."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from PIL import Image

from engine.board.faces import Face, face_of
from engine.game import Game
from renderers.geometry.labels import Label
from renderers.geometry.palette import (
    BARRIER,
    CRIMSON,
    FRONTIER,
    GLYPHS,
    INK,
    MUTED,
    OPEN,
    RUN_OFF,
    TILES,
    WHITE,
    legible_on,
    livery,
)
from renderers.geometry.printing import claims, mark_colour
from renderers.geometry.scene import MAY_BUILD, Scene, route_colour
from renderers.pictures.canvas import inscribe, plate
from renderers.pictures.map import track
from renderers.pictures.map.icons import SIGNS, sign
from renderers.pictures.map.placing import place
from renderers.pictures.page import Entry
from renderers.pictures.tokens import pill, roundel
from renderers.text.wording import word
from renderers.titles import look


def pointers(scene: Scene, size: int, hexes: Collection[str] | None = None) -> list[Entry]:
    """What the scene points out, on these hexes or else on any."""
    game, entries = scene.game, list[Entry]()
    shown = set(game.edition.grid.hexes if hexes is None else hexes)
    if shown.intersection(scene.changed):
        entries.append((track.outline(game.edition.grid.layout, size * 3 // 5), "just changed"))
    if shown.intersection(scene.open):
        entries.append((pill(MAY_BUILD, size * 6 // 5, OPEN, WHITE), "may be built on now"))
    if (area := scene.area) and any(scene.plot(hex).fences for hex in shown & area.hexes):
        colour, _ = livery(game.edition.charters[area.company])
        entries.append((plate(size * 3 // 2, size // 3, size // 6, colour), f"edge of {area.company}'s {area.meaning}"))
    return entries


def route_sample(index: int, size: int) -> Image.Image:
    return track.route_sample(route_colour(index), size)


@lru_cache(maxsize=64)
def colour_sample(colour: str, layout: str, size: int) -> Image.Image:
    sample = track.ground(layout, size * 3 // 5, TILES[colour]).copy()
    inscribe(sample, GLYPHS[colour], 0, size // 2, INK)
    return sample


def gauges(game: Game, size: int, faces: Iterable[Face] | None = None) -> list[Entry]:
    """Those of these faces, or else of the game's tiles. Where all is broad, nothing needs saying."""
    if faces is None:
        faces = (face_of(tile, 0) for tile in game.edition.box.tiles)
    drawn = {piece.gauge for face in faces for piece in face.pieces}
    if drawn <= {"broad"}:
        return []
    ordered = sorted(drawn, key=lambda gauge: (gauge != "broad", gauge == "dual", gauge))
    return [(track.gauge_sample(gauge, size), f"{word(game, gauge)} gauge") for gauge in ordered]


def printed(game: Game, size: int, hexes: Collection[str] | None = None, scene: Scene | None = None) -> list[Entry]:
    """The colours, track, signs and borders of these hexes, or else of all."""
    grid, scene = game.edition.grid, scene or Scene(game)
    hexes = grid.hexes if hexes is None else hexes
    labels = [label for hex in hexes for label in _lettering(scene, hex)]
    glyphs = {label.text[:1] for label in labels}
    entries: list[Entry] = [(colour_sample(c, grid.layout, size), c) for c, glyph in GLYPHS.items() if glyph in glyphs]
    if entries and any(hex in game.state.tiles for hex in hexes):
        entries.append((None, "(with the tile's number)"))
    entries += gauges(game, size, map(game.board.face, hexes))
    if any(label.style == "values" for label in labels):
        entries.append((plate(size * 3 // 4, size, size // 6, WHITE, INK, 3), "value in this phase"))
    signs = {name for label in labels for name in label.signs}
    entries += [(sign(name, size), name.replace("_", " ")) for name in SIGNS if name in signs]
    if any(label.style == "text" and "/" in label.text and label.text[0].isdigit() for label in labels):
        entries.append((None, "costs: broad/metre"))
    if any(grid.hexes[hex].impassable for hex in hexes):
        entries.append((plate(size * 3 // 2, size // 3, size // 6, BARRIER), "impassable"))
    if any(map(scene.frontier, hexes)):
        entries.append((plate(size * 3 // 2, size // 5, size // 10, FRONTIER), "border"))
    if any(grid.hexes[hex].run_off for hex in hexes):
        entries.append((plate(size // 3, size * 2 // 3, size // 6, RUN_OFF), "track may run off"))
    return entries + names(scene, hexes)


def names(scene: Scene, hexes: Iterable[str]) -> list[Entry]:
    """Those for which there was no room between the tracks."""
    entries: list[Entry] = []
    for hex in hexes:
        name = scene.game.edition.grid.hexes[hex].name
        if name and all(label.text != name for label in _lettering(scene, hex)):
            entries.append((None, f"{hex}: {name}"))
    return entries


def _lettering(scene: Scene, hex: str) -> list[Label]:
    plot = scene.plot(hex)
    return [placed.label for placed in place(plot.shape, plot.layout, plot.labels)]


def claimed(game: Game, hexes: Collection[str], size: int) -> list[Entry]:
    """The blocks, reservations and markers on these hexes."""
    entries: list[Entry] = []
    labels = claims(game)
    if barred := [label.text for hex in hexes for label in labels.get(hex, ()) if label.colour == CRIMSON]:
        entries.append((pill(barred[0], size, CRIMSON, WHITE), "building restricted"))
    if homes := [home.company for home in game.state.homes if home.hex in hexes and home.city]:
        meaning = "home, not kept free" if game.rules.homes_reserved == "no" else "kept for a home station"
        entries.append((roundel(homes[0], size * 7 // 5, WHITE, MUTED), meaning))
    if homes := [home.company for home in game.state.homes if home.hex in hexes and not home.city]:
        entries.append((pill(homes[0], size, MUTED, WHITE), "home, in a city yet to be chosen"))
    marks = {mark.key or mark.meaning: mark for mark in look(game).marks(game) if mark.hex in hexes}
    for meaning, mark in marks.items():
        colour = mark_colour(game, mark)
        entries.append((pill(mark.label, size, colour, legible_on(colour)), meaning))
    return entries
