"""Track in words, by the compass sides that it leaves by."""

from collections.abc import Iterable

from engine.board.faces import Face, face_of
from engine.game import Game
from engine.moves import LayTile
from renderers.text.wording import word

CLOCKWISE = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def sides(game: Game, edges: Iterable[int]) -> list[str]:
    return sorted((game.edition.grid.compass[edge] for edge in edges), key=CLOCKWISE.index)


def facing(game: Game, move: LayTile) -> str:
    return track_of(game, face_of(game.edition.tiles[move.tile], move.rotation))


def track_of(game: Game, face: Face) -> str:
    """Each piece of track, or each stop with all its sides: "N-S, NE-SW"."""
    lines = [face.edges_of(end) for end in face.leads if not isinstance(end, int)]
    lines += [frozenset((a, b)) for a, b, *_ in face.pieces if isinstance(a, int) and isinstance(b, int)]
    text = ", ".join(dict.fromkeys("-".join(sides(game, edges)) for edges in lines if edges))
    notes = []
    for gauge in ("metre", "dual"):
        if edges := {end for p in face.pieces if p.gauge == gauge for end in p[:2] if isinstance(end, int)}:
            notes.append(f"{word(game, gauge)}: {'-'.join(sides(game, edges))}")
    return f"{text} ({'; '.join(notes)})" if notes else text
