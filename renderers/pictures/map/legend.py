"""The key under a map: only what the picture needs explained."""

from collections.abc import Collection, Sequence

from PIL import Image

from engine.game import Game
from renderers.geometry.palette import CRIMSON, GLYPHS, INK, MUTED, OPEN, TILES, WHITE
from renderers.geometry.printing import claims, mark_colour
from renderers.pictures.canvas import inscribe, plate
from renderers.pictures.map import track
from renderers.pictures.map.icons import SIGNS, sign
from renderers.pictures.map.scene import BARRIER, MAY_BUILD, RUN_OFF, Scene, route_colour
from renderers.pictures.page import Entry
from renderers.pictures.tokens import legible_on, pill, roundel
from renderers.titles import look


def pointers(scene: Scene, size: int) -> list[Entry]:
    layout, radius = scene.game.edition.grid.layout, size * 3 // 5
    entries: list[Entry] = []
    if scene.changed:
        entries.append((track.outline(layout, radius), "just changed"))
    if scene.open:
        entries.append((pill(MAY_BUILD, size * 6 // 5, OPEN, WHITE), "may be built on now"))
    return entries


def route_sample(index: int, size: int) -> Image.Image:
    return plate(size * 3 // 2, size // 2, size // 4, route_colour(index))


def colour_sample(colour: str, layout: str, size: int) -> Image.Image:
    sample = track.ground(layout, size * 3 // 5, TILES[colour]).copy()
    inscribe(sample, GLYPHS[colour], 0, size // 2, INK)
    return sample


def gauges(game: Game, size: int) -> list[Entry]:
    tracks = " ".join(tile.track for tile in game.edition.box.tiles)
    others = [gauge for gauge in ("metre", "dual") if gauge in tracks]
    return [(track.gauge_sample(gauge, size), f"{gauge} gauge") for gauge in ["broad", *others] if others]


def printed(game: Game, size: int) -> list[Entry]:
    box = game.edition.box
    colours = [colour for colour in GLYPHS if any(tile.colour == colour for tile in box.tiles)]
    entries: list[Entry] = [(colour_sample(colour, box.layout, size), colour) for colour in colours]
    if game.state.tiles:
        entries.append((None, "(with the tile's number)"))
    entries += gauges(game, size)
    if any(not isinstance(stop.revenue, int) for hex in box.hexes for stop in hex.stops):
        entries.append((plate(size * 3 // 4, size, size // 6, WHITE, INK, 3), "value in this phase"))
    terrain = [hex.terrain for hex in box.hexes if hex.terrain]
    signs: Sequence[str] = [kind for each in terrain for kind in each.kinds] + [i for h in box.hexes for i in h.icons]
    entries += [(sign(name, size), name.replace("_", " ")) for name in SIGNS if name in signs]
    if any(each.metre_cost is not None for each in terrain):
        entries.append((None, "costs: broad/metre"))
    if any(hex.impassable for hex in box.hexes):
        entries.append((plate(size * 3 // 2, size // 3, size // 6, BARRIER), "impassable"))
    if any(hex.run_off for hex in box.hexes):
        entries.append((plate(size // 3, size * 2 // 3, size // 6, RUN_OFF), "track may run off"))
    return entries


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
    for mark in {mark.label: mark for mark in look(game).marks(game) if mark.hex in hexes}.values():
        colour = mark_colour(game, mark)
        entries.append((pill(mark.label, size, colour, legible_on(colour)), mark.meaning))
    return entries
