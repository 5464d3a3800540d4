"""Following a route over the track, hex by hex."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.board.faces import JUNCTION, End, Face, Piece
from engine.board.network import Board
from engine.errors import IllegalMove
from engine.moves import Spot

Link = tuple[object, object]  # a hex side, as its two hexes, or a piece of track between two stops of one hex


class Trip(NamedTuple):
    """A route that is known to follow the track."""

    path: tuple[Spot, ...]
    stops: tuple[Spot, ...]
    links: tuple[Link, ...]  # the track that it uses
    pieces: tuple[tuple[str, Piece], ...]


def follow(board: Board, path: Sequence[Spot], gauge: str | None = None) -> Trip:
    """Raises IllegalMove where the path leaves the track."""
    faces, adjacent = board.faces, board.grid.adjacent
    for hex, stop in path:
        if hex not in faces or (stop and stop not in faces[hex].stops):
            raise IllegalMove(f"There is no such {'stop on' if hex in faces else 'hex as'} {hex}.")
    if len(path) < 2 or not path[0][1] or not path[-1][1]:
        raise IllegalMove("A route runs from one stop to another.")
    links: list[Link] = []
    pieces: list[tuple[str, Piece]] = []
    here: End = path[0][1]
    for (hex, _), (next_hex, next_stop) in pairwise(path):
        if hex == next_hex:
            used = _between(hex, faces[hex], here, next_stop, gauge)
            links.append((hex, frozenset((here, next_stop))))
            pieces += used
            here = next_stop
        elif next_hex not in adjacent[hex]:
            raise IllegalMove(f"{hex} is not next to {next_hex}.")
        else:
            edge = adjacent[hex].index(next_hex)
            used = _between(hex, faces[hex], here, edge, gauge)
            links.append((hex, next_hex) if hex < next_hex else (next_hex, hex))
            pieces += used
            here = (edge + 3) % 6
            if used and next_stop:
                used = _between(next_hex, faces[next_hex], here, next_stop, gauge)
                pieces += used
                here = next_stop
        if not used:
            kind = f"{gauge}-gauge track" if gauge else "track"
            raise IllegalMove(f"No {kind} leads on from {hex} to {next_hex} that way.")
    return Trip(tuple(path), tuple(stops_of(path)), tuple(links), tuple(pieces))


def check_unshared(trips: Iterable[Trip]) -> None:
    links = [link for trip in trips for link in trip.links]
    if len(set(links)) < len(links):
        link = next(link for link, uses in Counter(links).items() if uses > 1)
        where = f"between {link[0]} and {link[1]}" if isinstance(link[1], str) else f"within {link[0]}"
        raise IllegalMove(f"The track {where} is used twice.")


def stops_of(path: Iterable[Spot]) -> list[Spot]:
    return [spot for spot in path if spot[1]]


@lru_cache(maxsize=16384)
def _between(hex: str, face: Face, start: End, end: End, gauge: str | None) -> tuple[tuple[str, Piece], ...]:
    """The track from one end to another on a tile, with no stop on the way."""
    for piece, far in face.leads.get(start, ()):
        if start != end and piece.carries(gauge):
            if far == end:
                return ((hex, piece),)
            if far == JUNCTION and (rest := _between(hex, face, far, end, gauge)):
                return ((hex, piece), *rest)
    return ()


def paths_along(board: Board, hexes: Sequence[str]) -> Iterator[tuple[Spot, ...]]:
    """Every way from stop to stop through just these hexes, in this order. There is seldom more than one."""
    faces, adjacent = board.faces, board.grid.adjacent
    if not hexes or not faces.keys() >= set(hexes):
        return
    last = len(hexes) - 1
    todo: list[tuple[int, End, tuple[Spot, ...]]] = []  # the next to try is on top
    for stop in reversed(faces[hexes[0]].stops):
        todo.append((0, stop, ((hexes[0], stop),)))
    while todo:
        index, here, path = todo.pop()
        hex, at_stop = hexes[index], isinstance(here, str)
        face = faces[hex]
        if index == last:
            if at_stop and len(path) > 1:
                yield path
        elif hexes[index + 1] in adjacent[hex]:
            edge = adjacent[hex].index(hexes[index + 1])
            if _between(hex, face, here, edge, None):
                todo.append((index + 1, (edge + 3) % 6, path if at_stop else (*path, (hex, ""))))
        for stop in reversed(face.stops):
            if stop != here and _between(hex, face, here, stop, None) and (hex, stop) not in path[-2:]:
                todo.append((index, stop, (*path, (hex, stop))))
