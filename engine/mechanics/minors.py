"""A minor has one owner, and no shares or price."""

from engine.events import DividendPaid
from engine.game import Game
from engine.game.step import CompanyTask


class SplitRevenue(CompanyTask):
    """Half of a minor's revenue is its owner's."""

    def run(self, game: Game) -> None:
        minor = game.companies[self.company]
        assert isinstance(minor.president, int)
        half = minor.revenue // 2
        game.pay(game.bank, game.players[minor.president], half)
        game.pay(game.bank, minor, minor.revenue - half)
        minor.operated = True
        if minor.revenue:
            game.emit(DividendPaid(minor.id, "split", minor.revenue, 0, minor.revenue - half, {minor.president: half}))
