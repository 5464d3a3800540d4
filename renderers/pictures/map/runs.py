"""The runs that are drawn on the map."""

from collections.abc import Sequence
from itertools import groupby

from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Route
from engine.routes.paths import Trip, follow, paths_along


def traced(game: Game, routes: Sequence[Route]) -> list[tuple[Route, Trip]]:
    """Each route on today's track. An upgrade may have renamed its stops since it was run, or removed them."""
    found = []
    for route in routes:
        hexes = [hex for hex, _ in groupby(hex for hex, _ in route.path)]
        for path in (route.path, *paths_along(game.board, hexes)):
            try:
                found.append((route, follow(game.board, path)))
            except IllegalMove:
                continue
            break
    return found


def last_to_run(game: Game) -> str | None:
    """As near as the position tells: the company now operating, or else the one that operates last."""
    ran = [company.id for company in game.market.in_order(game.companies.values()) if company.last_run]
    return game.state.operating if game.state.operating in ran else next(reversed(ran), None)


def place_name(game: Game, hex: str) -> str:
    name = game.edition.grid.hexes[hex].name
    return f"{name} ({hex})" if name else hex
