"""Buying trains, and the president who cannot pay."""

from typing import cast

from engine.errors import IllegalMove
from engine.game import Game
from engine.game.depot import Depot
from engine.game.step import Taken
from engine.mechanics.loans import PayDebt
from engine.mechanics.ruin import BorrowOrLeave
from engine.moves import Bankrupt, BuyTrain, SellShares
from engine.rounds import emergency
from engine.rounds.trains import BuyTrains
from engine.state import Company
from engine.titles.t1849.parts import ELECTRIC, LAST, Own, PresidentFailed
from engine.titles.t1849.shares import Shares1849
from engine.titles.t1849.track import strike


class Depot1849(Depot):
    def hauls(self, train: str) -> bool:
        """For the corporation whose turn it is."""
        return train != ELECTRIC or self.state.operating in Own.of(self).licences

    def buy(self, company: Company, move: BuyTrain, contribution: int = 0) -> None:
        phase = self.state.phase
        super().buy(company, move, contribution)
        if self.state.phase != phase and "earthquake" in self.game.phase.flags:
            strike(self.game)


class MayFail(emergency.RaisesCash):
    __slots__ = ()

    def check_need(self, game: Game, player: int, sale: SellShares, shortfall: int) -> None:
        """It goes by certificates, and the president's is one."""
        sells_presidency = cast(Shares1849, game.shares).sells_presidency(game.players[player], sale)
        if sells_presidency and sale.count - sum(sale.large) == LAST:
            sale = SellShares(sale.company, sale.count, (*sale.large, LAST))
        super().check_need(game, player, sale, shortfall)

    def fail(self, game: Game, player: int) -> None:
        """The corporation closes, and its president loses all that can be turned into money."""
        holder, company = game.players[player], game.companies[self.company]
        game.push(BorrowOrLeave(player))
        for sale in emergency.largest_sales(game, holder, company, ()):
            game.shares.make_sale(holder, sale)
        game.emit(PresidentFailed(player, company.id, holder.cash))
        game.pay(holder, game.bank, holder.cash)
        if game.companies[company.id].started:  # the sales may have closed it
            game.shares.close(company)


class BuyTrains1849(BuyTrains, MayFail):
    def check_purchase(self, game: Game, player: int, move: BuyTrain) -> None:
        if not game.depot.hauls(move.train):
            raise IllegalMove(f"{self.company} needs an electric licence to buy an E-train.")
        super().check_purchase(game, player, move)

    def apply(self, game: Game, player: int, move: Taken) -> None:
        if isinstance(move, Bankrupt):
            self.fail(game, player)
        else:
            super().apply(game, player, move)


class PayDebt1849(PayDebt, MayFail):
    def apply(self, game: Game, player: int, move: SellShares | Bankrupt) -> None:
        if isinstance(move, Bankrupt):
            self.fail(game, player)
        else:
            super().apply(game, player, move)
