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
    for hex, stop in path:
        if hex not in board.grid.hexes or (stop and stop not in board.face(hex).stops):
            raise IllegalMove(f"There is no such {'stop on' if hex in board.grid.hexes else 'hex as'} {hex}.")
    if len(path) < 2 or not path[0][1] or not path[-1][1]:
        raise IllegalMove("A route runs from one stop to another.")
    links: list[Link] = []
    pieces: list[tuple[str, Piece]] = []
    here: End = path[0][1]
    for (hex, _), (next_hex, next_stop) in pairwise(path):
        if hex == next_hex:
            used = _between(board.face(hex), here, next_stop, gauge)
            links.append((hex, frozenset((here, next_stop))))
            pieces += ((hex, piece) for piece in used)
            here = next_stop
        elif next_hex not in board.grid.adjacent[hex]:
            raise IllegalMove(f"{hex} is not next to {next_hex}.")
        else:
            edge = board.grid.adjacent[hex].index(next_hex)
            used = _between(board.face(hex), here, edge, gauge)
            links.append((hex, next_hex) if hex < next_hex else (next_hex, hex))
            pieces += ((hex, piece) for piece in used)
            here = (edge + 3) % 6
            if used and next_stop:
                used = _between(board.face(next_hex), here, next_stop, gauge)
                pieces += ((next_hex, piece) for piece in used)
                here = next_stop
        if not used:
            kind = f"{gauge}-gauge track" if gauge else "track"
            raise IllegalMove(f"No {kind} leads on from {hex} to {next_hex} that way.")
    return Trip(tuple(path), tuple(spot for spot in path if spot[1]), tuple(links), tuple(pieces))


def check_unshared(trips: Iterable[Trip]) -> None:
    for link, uses in Counter(link for trip in trips for link in trip.links).items():
        if uses > 1:
            where = f"between {link[0]} and {link[1]}" if isinstance(link[1], str) else f"within {link[0]}"
            raise IllegalMove(f"The track {where} is used twice.")


def stops_of(path: Iterable[Spot]) -> list[Spot]:
    return [spot for spot in path if spot[1]]


@lru_cache(maxsize=8192)
def _between(face: Face, start: End, end: End, gauge: str | None) -> tuple[Piece, ...]:
    """The track from one end to another on a tile, with no stop on the way."""
    for piece, far in face.leads.get(start, ()):
        if start != end and piece.carries(gauge):
            if far == end:
                return (piece,)
            if far == JUNCTION and (rest := _between(face, far, end, gauge)):
                return (piece, *rest)
    return ()


def paths_along(board: Board, hexes: Sequence[str]) -> Iterator[tuple[Spot, ...]]:
    """Every way from stop to stop through just these hexes, in this order. There is seldom more than one."""

    def onward(index: int, here: End, path: tuple[Spot, ...]) -> Iterator[tuple[Spot, ...]]:
        hex, last = hexes[index], index == len(hexes) - 1
        face = board.face(hex)
        if last and not isinstance(here, int) and len(path) > 1:
            yield path
        for stop in face.stops:
            if (hex, stop) not in path[-2:] and _between(face, here, stop, None):
                yield from onward(index, stop, (*path, (hex, stop)))
        if not last and hexes[index + 1] in board.grid.adjacent[hex]:
            edge = board.grid.adjacent[hex].index(hexes[index + 1])
            if _between(face, here, edge, None):
                yield from onward(index + 1, (edge + 3) % 6, (*path, (hex, "")) if isinstance(here, int) else path)

    if hexes and all(hex in board.grid.hexes for hex in hexes):
        for stop in board.face(hexes[0]).stops:
            yield from onward(0, stop, ((hexes[0], stop),))
