"""The political borders, which stop stations and mergers, and at first track too, but never a train."""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache

from engine.board.hexes import Border, Grid
from engine.board.network import Board
from engine.board.reach import Reach
from engine.game import Game
from engine.moves import Spot
from engine.state import Company
from engine.titles.t1841.parts import Figures


def borders(game: Game) -> frozenset[Border]:
    """Those that stand now."""
    by_phase = Figures.of(game).borders
    past = (phase for phase in game.edition.phases if game.edition.has_come(phase, game.state.phase))
    since = [phase for phase in past if phase in by_phase]
    return _read(by_phase[since[-1]])


@lru_cache(maxsize=16)
def _read(pairs: tuple[str, ...]) -> frozenset[Border]:
    return frozenset(frozenset(pair.split()) for pair in pairs)


@lru_cache(maxsize=64)
def _cut(grid: Grid, closed: frozenset[Border]) -> Grid:
    cut = copy(grid)
    cut.across = {side: far for side, far in grid.across.items() if frozenset((side[0], far[0])) not in closed}
    return cut


def _fenced(game: Game, board: Board) -> Board:
    """The same board to look at, but no track leads across a border."""
    fenced = copy(board)
    fenced.grid = _cut(board.grid, borders(game))
    return fenced


def reach_within_borders(game: Game, company: Company) -> Reach:
    return Reach(_fenced(game, game.board), company.id, game.board.bases(company.id))


def building_reach(game: Game, board: Board, company: Company, bases: Iterable[Spot]) -> Reach:
    if "track_stops_at_borders" in game.phase.flags:
        return Reach(_fenced(game, board), company.id, bases)
    return Reach(board, company.id, bases)
