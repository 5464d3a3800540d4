"""What players call a tile: its printed number, and how it looks."""

from functools import lru_cache

from engine.board.faces import Face, face_of
from engine.box.edition import Edition
from engine.game import Game

_BENDS = {1: "sharp", 2: "gentle", 3: "straight"}  # by how many sides apart the two ends are
_OWN = ("sharp", "gentle", "straight", "yellow", "green", "brown", "gray", "broad", "metre", "dual", "town", "city")
LOOKS = {word: word for word in _OWN} | {
    "tight": "sharp",
    "grey": "gray",
    "meter": "metre",
    "narrow": "metre",
    "standard": "broad",
    "dit": "town",
}


def forms_of_tile(game: Game, number: str) -> list[str]:
    """The tile of this name, and the same cardboard with markers on it."""
    return [number, *(tile.id for tile in game.edition.tiles.values() if tile.variant_of == number != tile.id)]


def forms_for(game: Game, hex: str, number: str) -> list[str]:
    """Those of them that can follow what is on the hex."""
    forms = forms_of_tile(game, number)
    if not forms[1:] or hex not in game.edition.grid.hexes:
        return [number]
    return [name for name in forms if name in game.track.successors(hex)] or [number]


def gauges_of(game: Game, tile: str) -> list[str]:
    return sorted({piece.gauge for piece in face_of(game.edition.tiles[tile], 0).pieces})


@lru_cache(maxsize=64)
def has_gauges(edition: Edition) -> bool:
    return any(piece.gauge != "broad" for tile in edition.tiles.values() for piece in face_of(tile, 0).pieces)


def looks_of(face: Face) -> list[str]:
    looks: list[str] = [face.tile.colour, *(stop.kind for stop in face.stops.values())]
    looks += {piece.gauge for piece in face.pieces}
    if len(face.exits) == 2:
        apart = max(face.exits) - min(face.exits)
        looks.append(_BENDS[min(apart, 6 - apart)])
    return looks
