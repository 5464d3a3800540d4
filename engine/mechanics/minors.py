"""A minor has an owner, and no shares or price."""

from collections.abc import Sequence

from engine.events import DividendPaid
from engine.game import Game
from engine.game.step import CompanyTask
from engine.state import Owner


class SplitRevenue(CompanyTask):
    """Half of a minor's revenue is its owner's."""

    def owners(self, game: Game) -> Sequence[Owner | None]:
        """Who has each part of it, where it can be shared. A part that is unsold earns nothing."""
        return [game.companies[self.company].president]

    def run(self, game: Game) -> None:
        minor, owners = game.companies[self.company], self.owners(game)
        half = minor.revenue // 2
        paid = {owner: half * owners.count(owner) // len(owners) for owner in owners if isinstance(owner, int)}
        for owner, amount in paid.items():
            game.pay(game.bank, game.players[owner], amount)
        game.pay(game.bank, minor, minor.revenue - half)
        minor.operated = True
        if minor.revenue:
            game.emit(DividendPaid(minor.id, "split", minor.revenue, 0, minor.revenue - half, paid))
