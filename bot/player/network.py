"""What a company's track is worth beyond today's run: the stops that it reaches, and those that it points at."""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush

from bot.player.outlook import stop_value
from engine.board.hexes import Grid
from engine.board.network import Board
from engine.box.edition import Edition
from engine.components import Phase
from engine.game import Game
from engine.state import Company

EACH_FURTHER_STOP = 0.88
EACH_TILE_AWAY = 0.6
EACH_FURTHER_GOAL = 0.5
FURTHEST_GOAL = 5  # tiles
TERRAIN_PER_TILE = 100  # that much in terrain puts a goal one tile further off


def network_worth(game: Game, board: Board, company: str, gauge: str | None) -> float:
    reach = board.reach(company, gauge)
    values = [game.edition.value(board.stop(spot), game.state.phase) for spot in reach.stops if spot[1]]
    reached = {hex for hex, _ in reach.stops}
    goals: dict[str, float] = {}
    for hex, edge in reach.entered:
        face = board.face(hex)
        if edge in face.exits or board.grid.hexes[hex].fixed:
            continue
        ease = 0.5 if face.exits else 1  # a tile in the way needs an upgrade
        for lure, goal in [each for each in lures(game.edition, game.phase, hex) if each[1] not in reached][:2]:
            goals[goal] = max(goals.get(goal, 0), ease * lure)
    return fading(values, EACH_FURTHER_STOP) + fading(goals.values(), EACH_FURTHER_GOAL)


def site_quality(game: Game, company: Company) -> float:
    """How good a start its home gives a company, where 1 is fair."""
    homes = [each.hex for each in (*game.state.stations, *game.state.homes) if each.company == company.id]
    if not homes:
        return 0.8
    near = (lure for lure, _ in lures(game.edition, game.phase, homes[0])[:4])
    quality = 0.45 + 0.25 * sum(near) / stop_value(game.edition, game.phase)
    if homes[0] in game.state.tiles:
        quality += 0.1
    return min(1.1, quality)


def fading(values: Iterable[float], factor: float) -> float:
    return sum(value * factor**rank for rank, value in enumerate(sorted(values, reverse=True)))


@lru_cache(maxsize=8192)
def lures(edition: Edition, phase: Phase, start: str) -> list[tuple[float, str]]:
    """The hexes with stops that a line could be built to from here, the most tempting first."""
    found = []
    for hex, tiles in _tiles_to(edition.grid, start).items():
        if stops := edition.grid.hexes[hex].stops:
            value: float = max(edition.value(stop, phase.name) for stop in stops)
            if not edition.grid.hexes[hex].fixed:
                is_city = any(stop.kind == "city" for stop in stops)
                value = value / 2 + stop_value(edition, phase) * (1 if is_city else 0.3)
            found.append((value * EACH_TILE_AWAY**tiles, hex))
    return sorted(found, reverse=True)[:12]


@lru_cache(maxsize=2048)
def _tiles_to(grid: Grid, start: str) -> dict[str, float]:
    """How many tiles it takes to build to each hex nearby, the first one included."""

    def effort(hex: str) -> float:
        terrain = grid.hexes[hex].terrain
        if grid.hexes[hex].fixed:
            return 0.3
        return 1 + (terrain.cost / TERRAIN_PER_TILE if terrain else 0)

    found: dict[str, float] = {}
    queue = [(effort(start), start)]
    while queue:
        tiles, hex = heappop(queue)
        if hex in found or tiles > FURTHEST_GOAL:
            continue
        found[hex] = tiles
        if grid.hexes[hex].colour != "red":
            for other in filter(None, grid.neighbours[hex]):
                heappush(queue, (tiles + effort(other), other))
    return found
