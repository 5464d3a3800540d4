"""The stock round: one share is kept of what was just bought, and a half president must pay for the other half."""

from engine.errors import IllegalMove
from engine.events import PlayerBankrupt
from engine.game import Game
from engine.moves import BuyPrivate, BuyShare, Move, Par
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company
from engine.titles.t1856.parts import CGR
from engine.titles.t1856.shares import half_president

HALF = "has only half of the CGR's president's certificate, and must first buy a CGR share."


class StockTurn1856(StockTurn):
    def duty(self, game: Game, player: int) -> str | None:
        if half_president(game) == player:
            return f"{game.name(player)} {HALF}"
        return super().duty(game, player)

    def check(self, game: Game, player: int, move: Move) -> None:
        is_other_share = isinstance(move, BuyShare) and move.company != CGR
        if half_president(game) == player and (is_other_share or isinstance(move, Par | BuyPrivate)):
            raise IllegalMove(f"{game.name(player)} {HALF}")
        super().check(game, player, move)

    def check_limits(self, game: Game) -> None:
        if half_president(game) != self.player:
            super().check_limits(game)

    def check_may_sell(self, game: Game, company: Company, count: int) -> None:
        sells_all = count == game.players[self.player].shares.get(company.id)
        if company.id in self.bought and sells_all and game.rules.sell_just_bought == "other_certificates_only":
            raise IllegalMove(f"You must keep the {company.id} share that you bought in this turn.", "sell_just_bought")
        super().check_may_sell(game, company, count)

    def leave(self, game: Game, forced: bool) -> None:
        game.find(StockRound).bought.clear()  # a share is locked only for the turn in which it is bought
        if half_president(game) == self.player:
            game.emit(PlayerBankrupt(self.player, 0))
            game.end("bankrupt")
        else:
            super().leave(game, forced)


class StockRound1856(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn1856(player)

    def is_sold_out(self, company: Company) -> bool:
        return not company.ipo + company.pool
