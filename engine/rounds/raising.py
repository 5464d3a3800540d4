"""Which sales would pay for a train that a company must buy, or for its debt."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.game import Game
from engine.game.step import Step
from engine.moves import BuyTrain, SellShares
from engine.rounds.emergency import RaisesCash


class Cover(NamedTuple):
    """Sales that raise enough, in their order, and what they come to."""

    sales: tuple[SellShares, ...]
    raised: int
    given_up: tuple[str, ...]  # the presidencies that they cost
    after: Game


def skipped_to(game: Game, step: Step) -> Game:
    """A copy of the game at a later step of this turn, as if nothing happened on the way."""
    trial = game.copy()
    at = next(at for at, other in enumerate(game.agenda) if other is step)
    del trial.agenda[at + 1 :]
    return trial


def forced_purchase(game: Game, player: int) -> BuyTrain | None:
    """The bank's cheapest train, if the president's own cash can now make up its price."""
    helped = (move for move in game.step.choices(game, player) if isinstance(move, BuyTrain) and move.with_cash)
    return min(helped, key=lambda move: move.price, default=None)


def covers(game: Game, player: int) -> list[Cover]:
    """At a step that raises cash, the least painful first. Several sales are joined where no one is harmless."""
    nothing = Cover((), 0, (), game)
    found = [cover for cover in _one_more(nothing, player) if _is_enough(cover, player)]
    if all(cover.given_up for cover in found):
        joined = _joined(nothing, player, keeping=True) or _joined(nothing, player, keeping=False)
        if joined and len(joined.sales) > 1:
            found.append(joined)
    run = {company.id for company in game.companies.values() if company.president == player}
    return sorted(found, key=lambda cover: (len(cover.given_up), cover.sales[0].company in run, cover.raised))


def _joined(cover: Cover, player: int, keeping: bool) -> Cover | None:
    """The largest sale each time, until one is enough. With `keeping`, none may cost a presidency."""
    while further := [each for each in _one_more(cover, player) if not (keeping and each.given_up)]:
        if enough := [each for each in further if _is_enough(each, player)]:
            return min(enough, key=lambda each: (len(each.given_up), each.raised))
        cover = max(further, key=lambda each: each.raised)
    return None


def _one_more(cover: Cover, player: int) -> Iterator[Cover]:
    game = cover.after
    for sale in game.step.choices(game, player):
        if type(sale) is not SellShares:  # a title's own kinds of sale must be named
            continue
        trial = game.copy()
        trial.step.apply(trial, player, sale)
        raised = cover.raised + trial.players[player].cash - game.players[player].cash
        given_up = cover.given_up
        if _presides(game, player, sale.company) and not _presides(trial, player, sale.company):
            given_up += (sale.company,)
        yield Cover((*cover.sales, sale), raised, given_up, trial)


def _presides(game: Game, player: int, company: str) -> bool:
    return company in game.companies and game.companies[company].president == player


def _is_enough(cover: Cover, player: int) -> bool:
    step = cover.after.step
    return isinstance(step, RaisesCash) and step.shortfall(cover.after, player) <= 0
