"""1847AE's shares: the order in which companies start, the locomotive works, and the investors."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import CompanyStarted
from engine.game import Game
from engine.game.shares import Shares
from engine.mechanics.nationalising import NationalisingTurn, Terms
from engine.moves import BuyPrivate, Exchange, Move, SellShares
from engine.powers import PlayerPower
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company, Holder
from engine.titles.t1847ae.parts import INVESTORS, WORKS, Figures


class Shares1847(Shares):
    def check_par(self, company: Company, price: int) -> None:
        super().check_par(company, price)
        before = self.game.companies.get(Figures.of(self).starts_after.get(company.id, ""))
        if before and not before.floated:
            raise IllegalMove(f"{company.id} cannot be started until {before.id} has floated.")

    def start(self, player: Holder, company: Company, price: int, free: bool = False) -> None:
        if company.id != WORKS:
            super().start(player, company, price, free)
            return
        company.par, company.president = price, player.id
        self.game.market.place(company, self.game.market.par_cell(price))
        self.hand(player, company, "ipo", 1)
        self.game.emit(CompanyStarted(player.id, company.id, price, 0))

    def check_sale(self, player: Holder, company: Company, count: int) -> None:
        """The works may always be sold."""
        if company.id != WORKS or count != 1 or WORKS not in player.shares:
            super().check_sale(player, company, count)

    def check_selling(self, player: Holder, sale: SellShares) -> None:
        super().check_selling(player, sale)
        company = self.game.companies[sale.company]
        is_half = sale.count - sum(sale.large) == 1 and not self.register(company).singles(player.id)
        if is_half and self.large(company, player.id):
            raise IllegalMove(f"A president who holds an ordinary 20% of {company.id} sells only whole certificates.")


class StockRound1847(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn1847(player)

    def is_sold_out(self, company: Company) -> bool:
        return super().is_sold_out(company) and not company.reserved


class StockTurn1847(NationalisingTurn):
    def terms(self, game: Game) -> Terms:
        figures = Figures.of(game)
        return Terms(figures.nationalising_needs_percent, figures.nationalising_pays_percent, rounds_up=True)

    def check_trade(self, game: Game, move: BuyPrivate) -> None:
        if "players_may_trade_privates" not in game.phase.flags:
            raise IllegalMove(f"Players may not trade privates in phase {game.state.phase}.")
        super().check_trade(game, move)


def exchange(game: Game, investor: str) -> None:
    owner = game.state.privates[investor].owner
    assert owner is not None
    game.shares.give(game.holder(owner), game.companies[INVESTORS[investor]], "reserved", investor)
    game.privates.close(investor)


@dataclass(frozen=True)
class Investor(PlayerPower):
    """Its exchange is a stock turn's purchase."""

    takes = (Exchange,)

    def claims(self, game: Game, move: Move) -> bool:
        """The first of them also answers for a private that is no investor."""
        return isinstance(move, Exchange) and (move.private == self.private or move.private not in INVESTORS)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [Exchange(self.private, INVESTORS[self.private], "reserved")]

    def check(self, game: Game, player: int, move: Exchange) -> None:
        company, step = game.companies[INVESTORS[self.private]], game.step
        if move.private not in INVESTORS:
            raise IllegalMove(f"Only the investors are exchanged: {', '.join(INVESTORS)}.")
        self.check_owner(game, player)
        if move not in self.candidates(game, player):
            raise IllegalMove(f"{self.private} is exchanged only for a reserved share of {company.id}.")
        if "investors_may_exchange" not in game.phase.flags:
            raise IllegalMove(f"Investors are not exchanged at will in phase {game.state.phase}.")
        if not company.floated:
            raise IllegalMove(f"{self.private} cannot be exchanged until {company.id} has floated.")
        if not isinstance(step, StockTurn) or step.player != player:
            raise IllegalMove(f"{self.private} is exchanged in your own stock turn, as its purchase.")
        step.check_may_buy(game)

    def apply(self, game: Game, player: int, move: Exchange) -> None:
        game.find(StockTurn).note_purchase(game, move.company)
        exchange(game, self.private)
