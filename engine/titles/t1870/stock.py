"""The stock round, in which a president may use a turn to have a company redeem a share or reissue."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import Kinds
from engine.moves import BuyPrivate, BuyShare, Move
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company
from engine.titles.t1870.parts import Figures, Own
from engine.titles.t1870.protection import SettleSales


class RedeemShare(Move):
    company: str
    holder: int | None = None  # or else it is the pool's


class Reissue(Move):
    company: str


class ShareRedeemed(Event):
    player: int
    company: str
    holder: int | None
    price: int


class Reissued(Event):
    player: int
    company: str
    count: int
    par: int


def reissue_par(game: Game, company: Company) -> int:
    """The price of the top row that is nearest to a part of its own. The par never falls."""
    figures = Figures.of(game)
    wanted = game.market.price(company) * figures.reissue_percent
    top_row = [cell.price for (row, _), cell in game.edition.cells.items() if row == 0]
    nearest = min(reversed(top_row), key=lambda price: abs(100 * price - wanted))
    return max(company.par or 0, min(nearest, figures.highest_reissue or nearest))


class StockTurn1870(StockTurn):
    takes: ClassVar[Kinds] = (*StockTurn.takes, RedeemShare, Reissue)

    def holding_duty(self, game: Game) -> None:
        """A protection may take a president over the limit, and they may stay there."""

    def buys_again(self, game: Game, move: BuyShare) -> bool:
        """Two privates have the names of companies."""
        other = any(name != move.company and name in game.companies for name in self.bought)
        return not other and super().buys_again(game, move)

    def note_purchase(self, game: Game, name: str, shares: int = 1) -> None:
        self.sold_first = bool(self.sold)  # a further brown share may follow a sale, and then ends the selling
        super().note_purchase(game, name, shares)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from super().candidates(game, player)
        for company in () if self.bought or self.sold else game.companies.values():
            if company.president == player and company.operated:
                holders: Sequence[int | None] = [None] if company.pool else game.clockwise(player)
                yield from (RedeemShare(company.id, holder) for holder in holders)
                yield Reissue(company.id)

    def check(self, game: Game, player: int, move: Move) -> None:
        if not isinstance(move, RedeemShare | Reissue):
            super().check(game, player, move)
            return
        company = game.company(move.company)
        if game.rules.companies_buy_shares == "no":
            raise IllegalMove("Companies do not redeem shares in this game.")
        if company.president != player:
            raise IllegalMove(f"Only its president may have {company.id} redeem or reissue.")
        if self.bought or self.sold:
            raise IllegalMove("Redeeming or reissuing is a whole turn, so it cannot follow a sale or a purchase.")
        self.check_limits(game)
        if isinstance(move, RedeemShare):
            self.check_redemption(game, company)
            self.check_holder(game, company, move.holder)
        elif not company.treasury:
            raise IllegalMove(f"{company.id} has no redeemed share to reissue.")
        elif company.ipo:
            raise IllegalMove(f"{company.id} cannot reissue until its IPO is empty.")

    def check_redemption(self, game: Game, company: Company) -> None:
        round, price = game.find(StockRound1870), game.market.price(company)
        if not company.operated:
            raise IllegalMove(f"{company.id} cannot redeem until it has operated.")
        if company.id in round.redeemed:
            raise IllegalMove(f"{company.id} has redeemed its one share of this stock round.")
        if company.ipo + company.treasury >= (most := Figures.of(game).most_unheld_shares):
            least = game.shares.percent(company, game.shares.total(company) - most)
            raise IllegalMove(f"{company.id} cannot redeem: players and the pool must keep {least}% of it.")
        if (cash := min(company.cash, round.opening_cash.get(company.id, 0))) < price:
            raise IllegalMove(f"{company.id} began the round with {game.money(cash)}; a share is {game.money(price)}.")

    def check_holder(self, game: Game, company: Company, player: int | None) -> None:
        if player is None:
            game.shares.check_supply(company, "pool")
            return
        if company.pool:
            raise IllegalMove(f"While the pool has a share of {company.id}, it must redeem that.")
        if player not in range(len(game.players)):
            raise IllegalMove("There is no such player.")
        holder = game.players[player]
        kept = holder.shares.get(company.id, 0) - 1
        if kept < 0:
            raise IllegalMove(f"{holder.name} has no share of {company.id}.")
        least = max(game.shares.president_shares(company), game.shares.largest_other_holding(holder, company))
        if company.president == player and kept < least:
            raise IllegalMove(f"You must stay president of {company.id}, and so cannot give up a share of your own.")

    def consent(self, game: Game, move: Move) -> int | None:
        return move.holder if isinstance(move, RedeemShare) else super().consent(game, move)

    def apply(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, BuyPrivate) and Figures.of(game).share_follows_private:
            self.hand_on_share(game, move.private)
        if not isinstance(move, RedeemShare | Reissue):
            super().apply(game, player, move)
            return
        company = game.companies[move.company]
        if isinstance(move, RedeemShare):
            self.redeem(game, company, move.holder)
        else:
            self.reissue(game, company)
        self.note_purchase(game, company.id, 0)
        game.finish(self)
        self.leave(game, forced=False)

    def hand_on_share(self, game: Game, private: str) -> None:
        """The seller's ordinary share if they have one, or else the pool's."""
        company = game.companies.get(game.edition.privates[private].share)
        if company is None:
            return
        seller = game.privates.seller(private)
        if game.shares.register(company).singles(seller) > 0:
            game.shares.transfer(company, seller, "pool", 1)
        if company.pool:
            game.shares.give(game.players[self.player], company, "pool", private)

    def redeem(self, game: Game, company: Company, holder: int | None) -> None:
        price = game.market.price(company)
        game.find(StockRound1870).redeemed.append(company.id)
        game.shares.transfer(company, "pool" if holder is None else holder, "treasury", 1)
        game.pay(company, game.bank if holder is None else game.players[holder], price)
        game.emit(ShareRedeemed(self.player, company.id, holder, price))

    def reissue(self, game: Game, company: Company) -> None:
        company.par, count = reissue_par(game, company), company.treasury
        game.shares.transfer(company, "treasury", "ipo", count)
        if company.id not in (reissued := Own.of(game).reissued):
            reissued.append(company.id)
        game.emit(Reissued(self.player, company.id, count, company.par))

    def leave(self, game: Game, forced: bool) -> None:
        super().leave(game, forced)
        game.push(SettleSales())


class StockRound1870(StockRound):
    opening_cash: dict[str, int] = {}
    redeemed: list[str] = []

    def run(self, game: Game) -> None:
        if not self.opening_cash:
            self.opening_cash = {company.id: company.cash for company in game.companies.values()}
        super().run(game)

    def turn(self, player: int) -> StockTurn:
        return StockTurn1870(player)

    def is_sold_out(self, company: Company) -> bool:
        return company.floated and not company.ipo + company.pool
