"""Where on the map a move left its mark, and where a run went."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, groupby

from engine.errors import IllegalMove
from engine.events import Event, StationPlaced, StationRemoved, TileLaid
from engine.game import Game
from engine.moves import Route
from engine.routes.paths import Trip, follow, paths_along


def changed_hexes(events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(e.hex for e in events if isinstance(e, TileLaid | StationPlaced | StationRemoved)))


def traced(game: Game, routes: Sequence[Route]) -> list[tuple[Route, Trip]]:
    """Each route on today's track. An upgrade may have renamed its stops since it was run, or removed them."""
    return [(route, trip) for route in routes if (trip := _trip(game, route))]


def _trip(game: Game, route: Route) -> Trip | None:
    if len(route.path) == 1 and route.path[0][1] in game.board.face(route.path[0][0]).stops:
        return Trip(route.path, route.path, (), ())  # a car that only adds to one stop
    hexes = [hex for hex, _ in groupby(hex for hex, _ in route.path)]
    for path in chain([route.path], paths_along(game.board, hexes)):
        with suppress(IllegalMove):
            return follow(game.board, path)
    return None
