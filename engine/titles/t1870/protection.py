"""Price protection: when a seller's turn is over, each sale is either bought up by the president or moves the price."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.shares import Sale
from engine.game.step import PlayerStep, Task
from engine.moves import Move, SellShares
from engine.rounds.operating import OperatingRound
from engine.rounds.stock import StockRound
from engine.rounds.trains import BuyTrains
from engine.titles.t1870.parts import Figures, Own


class Protect(Move):
    company: str


class LetFall(Move):
    company: str


class PriceProtected(Event):
    player: int
    company: str
    count: int
    cost: int


class ProtectionDeclined(Event):
    player: int
    company: str


class SettleSales(Task):
    def run(self, game: Game) -> None:
        for sale in Own.of(game).unsettled[:1]:
            assert isinstance(sale.president, int)
            game.push(Protection(sale.president, sale), self)


class Protection(PlayerStep):
    name = "price protection"
    takes = (Protect, LetFall)
    interrupts = True

    sale: Sale

    def cost(self, game: Game) -> int:
        return game.shares.cost(game.companies[self.sale.company], "pool", self.sale.count)

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must first say `protect {self.sale.company}` or `no protect`."

    def declining(self) -> Move:
        return LetFall(self.sale.company)

    def waits(self, game: Game) -> bool:
        holder, company, shares = game.players[self.player], game.companies[self.sale.company], game.shares
        if self.player == self.sale.seller or holder.cash < self.cost(game) or self.has_sold_it(game):
            return False
        return not shares.counts(company) or shares.certificates(holder) + self.sale.count <= shares.limit_for(holder)

    def has_sold_it(self, game: Game) -> bool:
        if game.state.operating or Figures.of(game).may_protect_if_sold:
            return False
        return (self.player, self.sale.company) in game.find(StockRound).sold

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return Protect(self.sale.company), LetFall(self.sale.company)

    def check(self, game: Game, player: int, move: Protect | LetFall) -> None:
        if move.company != self.sale.company:
            raise IllegalMove(f"The sale to be settled now is that of {self.sale.company}, not {move.company}.")

    def apply(self, game: Game, player: int, move: Protect | LetFall) -> None:
        game.finish(self)
        if isinstance(move, LetFall):
            game.emit(ProtectionDeclined(player, move.company))
            self.leave(game, forced=False)
            return
        holder, company, cost = game.players[player], game.companies[move.company], self.cost(game)
        Own.of(game).unsettled.remove(self.sale)
        game.pay(holder, game.bank, cost)
        game.shares.hand(holder, company, "pool", self.sale.count)
        game.emit(PriceProtected(player, company.id, self.sale.count, cost))
        game.shares.settle(company)
        if not game.state.operating:
            round = game.find(StockRound)
            round.passes = 0
            round.next = game.state.priority = game.left_of(player)

    def leave(self, game: Game, forced: bool) -> None:
        Own.of(game).unsettled.remove(self.sale)
        game.market.move(game.companies[self.sale.company], "down", self.sale.drops)
        if game.state.operating:
            game.find(OperatingRound).reorder(game)


class BuyTrains1870(BuyTrains):
    def check_need(self, game: Game, player: int, sale: SellShares, shortfall: int) -> None:
        """A sale down to the holding limit is the smallest that there can be."""
        left = game.players[player].shares[sale.company] - sale.count
        if shortfall <= 0 or left != game.shares.holding_limit(game.companies[sale.company]):
            super().check_need(game, player, sale, shortfall)
