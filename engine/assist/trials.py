"""Every lay that is legal now, made on a copy of the game, with the best run that would follow."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from engine.assist.plans import network_after, next_moves
from engine.game import Game
from engine.moves import LayTile
from engine.routes.budget import Budget
from engine.routes.earnings import Best


class Trial(NamedTuple):
    lay: LayTile
    before: Game  # at the step where it is laid
    after: Game
    cost: int
    best: Best | None = None  # unless it was not looked for
    gain: int = 0


def try_lays(game: Game, seconds: float | None) -> list[Trial]:
    """The runs are searched for so many `seconds` in all, or with None not at all."""
    trials = [_made(position, player, lay) for lay, (position, player) in dict(_legal(game)).items()]
    name = game.state.operating
    if seconds is None or name is None or not trials or not game.companies[name].trains:
        return trials
    budget = Budget(seconds)
    now = game.routes.best(game.companies[name], seconds / 4)
    found: dict[Hashable, Best] = {}
    for index, trial in enumerate(trials):
        if trial.after.step.interrupts:  # such as a city to choose for a station, without which there is no run
            continue
        # Lays that differ only in dead ends have the same run. Its stops are named by the tile.
        network = network_after(game, (trial.lay,))
        if network not in found:
            share = max(0.02, min(budget.left, 3 * budget.left / (len(trials) - index)))
            found[network] = trial.after.routes.best(trial.after.companies[name], share)
        trials[index] = trial._replace(best=found[network], gain=found[network].revenue - now.revenue)
    return trials


def _legal(game: Game) -> Iterator[tuple[LayTile, tuple[Game, int]]]:
    """With those that take a private's power or somebody's consent."""
    for position, move in next_moves(game):
        if isinstance(move, LayTile):
            yield move, (position, position.step.actors(position)[0])
    for player, _, _ in game.decisions:
        yield from ((move, (game, player)) for move in game.choices(player) if isinstance(move, LayTile))


def _made(game: Game, player: int, lay: LayTile) -> Trial:
    after = game.copy()
    after.judge(player, lay).apply(after, player, lay)
    name = game.state.operating
    cost = game.companies[name].cash - after.companies[name].cash if name else 0
    return Trial(lay, game, after, max(0, cost))
