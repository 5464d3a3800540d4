"""Which way a tile faces, said in points of the compass."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.orders.phrases.tiles import forms_for
from bot.orders.reading.slots import Place, Track
from engine.board.faces import Face
from engine.components import STOP_KINDS
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.track import fits

_CLOCKWISE = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_STOPS = frozenset(STOP_KINDS.values())


class Line(NamedTuple):
    """Sides that a tile's track joins, with the kind of stop and the gauge on it."""

    edges: frozenset[int]
    marks: frozenset[str] = frozenset()


@lru_cache(maxsize=4096)
def lines_of(face: Face) -> list[Line]:
    lines = [
        Line(frozenset((p.a, p.b)), frozenset({p.gauge}))
        for p in face.pieces
        if isinstance(p.a, int) and isinstance(p.b, int)
    ]
    for end, leads in face.leads.items():
        if isinstance(end, str):
            stop = {STOP_KINDS[end[0]]} if end in face.stops else set[str]()
            for gauge in dict.fromkeys(piece.gauge for piece, _ in leads):
                edges = frozenset(far for piece, far in leads if isinstance(far, int) and piece.gauge == gauge)
                lines.append(Line(edges, frozenset({gauge, *stop})))
            if len({piece.gauge for piece, _ in leads}) > 1:
                lines.append(Line(face.edges_of(end), frozenset(stop)))
    return [line for line in lines if line.edges]


def edge_of(game: Game, hex: str, side: str | Place) -> int:
    grid = game.edition.grid
    if hex not in grid.hexes:
        raise IllegalMove(f"There is no hex {hex} on the map.")
    if isinstance(side, Place):
        if not (edges := [edge for edge, other in enumerate(grid.adjacent[hex]) if other in side.hexes]):
            raise IllegalMove(f"{side.hexes[0]} is not next to {hex}.")
        return edges[0]
    if side not in grid.compass:
        raise IllegalMove(f"Hexes on this map have no {side} side. Theirs are {sides(game, range(6), ', ')}.")
    return grid.compass.index(side)


def wanted(game: Game, hex: str, facing: Sequence[Track]) -> list[Line]:
    return [
        Line(frozenset(edge_of(game, hex, side) for side in track.sides), frozenset(track.marks)) for track in facing
    ]


def faces_so(face: Face, said: Sequence[Line], joined: bool = False) -> bool:
    """One list of sides is those that the track leaves by. Several, or a `joined` one, are each a piece of track."""
    if len(said) == 1 and not said[0].marks and not joined:
        return said[0].edges <= face.exits
    return all(any(edges <= line.edges and marks <= line.marks for line in lines_of(face)) for edges, marks in said)


def facing_so(faces: Iterable[Face], said: Sequence[Line]) -> list[Face]:
    """Two sides that a piece of track could join are taken for that piece, unless they are all of the tile's."""
    loosely = [face for face in faces if faces_so(face, said)]
    return [face for face in loosely if faces_so(face, said, True) or face.exits == said[0].edges] or loosely


def sides(game: Game, edges: Iterable[int], between: str = "-") -> str:
    return between.join(sorted((game.edition.grid.compass[edge] for edge in edges), key=_CLOCKWISE.index))


def _spell_line(game: Game, line: Line) -> str:
    if not line.marks:
        return sides(game, line.edges)
    marks = sorted(line.marks, key=lambda mark: mark in _STOPS)  # the gauge comes first
    return f"{' '.join(marks)} on {sides(game, line.edges)}"


def spell_facing(game: Game, hex: str, face: Face) -> str:
    """The fewest words that tell this way from the others. A rotation tells apart ways that look alike."""
    forms = [game.edition.tiles[name] for name in forms_for(game, hex, face.tile.number)]
    old = game.board.face(hex)
    ways = [way for tile in dict.fromkeys([face.tile, *forms]) for way in fits(game.edition.grid, hex, old, tile)]
    lines = sorted(
        lines_of(face), key=lambda line: sorted(_CLOCKWISE.index(side) for side in sides(game, line.edges).split("-"))
    )
    gauges = {piece.gauge for piece in face.pieces}
    plain = frozenset(gauges if len(gauges) == 1 else ())
    narrow = [Line(line.edges, line.marks - _STOPS) for line in lines if line.marks & (gauges - plain - {"broad"})]
    descriptions = (
        [Line(face.exits)],
        [Line(line.edges) for line in lines],
        *([line] for line in narrow),
        [Line(line.edges, line.marks - plain) for line in lines],
    )
    said = next((said for said in descriptions if [way.look for way in facing_so(ways, said)] == [face.look]), None)
    words = ", ".join(_spell_line(game, line) for line in said or descriptions[0])
    parts = [f"facing {words}"] if face.exits else []
    if said is None or face not in ways:
        parts.append(f"rotation {face.rotation}")
    return " ".join(parts)
