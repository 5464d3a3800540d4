"""What a tile would add to a company's best run."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from engine.board.faces import face_of
from engine.errors import IllegalMove
from engine.moves import LayTile, Route
from engine.routes.budget import Budget
from engine.state import Company

if TYPE_CHECKING:
    from engine.game import Game


class Gain(NamedTuple):
    lay: LayTile
    revenue: int  # of the best run after it
    gain: int
    cost: int


class Advice(NamedTuple):
    now: int  # the best run as the track lies
    lays: tuple[Gain, ...]
    complete: bool  # every lay was tried, and every figure is proven


def best_lays(
    game: Game, company: Company, hex: str | None = None, count: int | None = 3, seconds: float = 2
) -> Advice:
    """The few that add most: one for each hex or, on one hex, for each tile. With no `count`, every lay."""
    budget = Budget(seconds)
    now = game.routes.best(company, seconds / 2)
    gains, complete = [], now.proven
    for lay in _legal_lays(game, company, hex, now.routes):
        if budget.left <= 0:
            complete = False
            break
        face = face_of(game.edition.tiles[lay.tile], lay.rotation)
        after = type(game.routes)(game, game.board.trial(lay.hex, face)).best(company, budget.left)
        complete &= after.proven
        revenue = max(after.revenue, 0 if after.proven else now.revenue)
        gains.append(Gain(lay, revenue, revenue - now.revenue, game.track.cost(lay.hex, face)))
    gains.sort(key=lambda gain: (-gain.gain, gain.cost))
    if count is not None:
        firsts: dict[str, Gain] = {}
        for gain in gains:
            firsts.setdefault(gain.lay.tile if hex else gain.lay.hex, gain)
        gains = [gain for gain in firsts.values() if gain.gain > 0][:count]
    return Advice(now.revenue, tuple(gains), complete)


def _legal_lays(game: Game, company: Company, hex: str | None, run: tuple[Route, ...]) -> Iterator[LayTile]:
    """Stops on today's run come first, as the likeliest to pay if time runs out."""
    stops = {place for route in run for place, stop in route.path if stop}
    for lay in sorted(game.track.candidates(company), key=lambda lay: lay.hex not in stops):
        if hex in (None, lay.hex):
            try:
                game.track.check(company, lay)
            except IllegalMove:
                continue
            yield lay
