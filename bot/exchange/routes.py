"""The site gives a route as legs from stop to stop, each written in either direction."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from bot.exchange.record import MOST_HEXES, BadRecord, RecordedRoute
from engine.board.network import Board
from engine.moves import Spot
from engine.routes.paths import paths_along


def path_of(board: Board, route: RecordedRoute) -> tuple[Spot, ...]:
    legs = route.connections
    if not legs or not all(legs) or sum(map(len, legs)) > MOST_HEXES:
        raise BadRecord(f"The route of train {route.train[:10]} has no legs, or too many.")
    for chain in islice(_chains(legs, None), 8):
        hexes = [chain[0][0], *(hex for leg in chain for hex in leg[1:])]
        ends = [chain[0][0], *(leg[-1] for leg in chain)]
        for path in islice(paths_along(board, hexes), 64):
            stops = [spot for spot in path if spot[1]]
            if [hex for hex, _ in stops] == ends and len(set(stops)) == len(stops):
                return path
    way = ", ".join("-".join(leg) for leg in legs)
    raise BadRecord(f"No track makes the route of train {route.train[:10]} ({way[:200]}).")


def _chains(legs: Sequence[list[str]], start: str | None) -> Iterator[list[list[str]]]:
    if not legs:
        yield []
        return
    ways = [legs[0]] if legs[0][0] == legs[0][-1] and start else [legs[0], legs[0][::-1]]
    for leg in ways:
        if start in (None, leg[0]):
            yield from ([leg, *rest] for rest in _chains(legs[1:], leg[-1]))


def legs_of(path: Sequence[Spot]) -> list[list[str]]:
    at = [index for index, (_, stop) in enumerate(path) if stop]
    return [[hex for hex, _ in path[start : end + 1]] for start, end in pairwise(at)]
