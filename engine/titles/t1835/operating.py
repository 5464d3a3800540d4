"""The order of a round, dividends, trains and bankruptcy."""

from collections.abc import Iterable

from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.depot import Depot
from engine.game.step import Taken
from engine.moves import Bankrupt, BuyTrain, SellShares
from engine.rounds import emergency
from engine.rounds.operating import OperatingRound
from engine.rounds.running import PayDividend
from engine.rounds.trains import BuyTrains
from engine.state import Company, Holder, Player
from engine.titles.t1835.parts import BAVARIAN, FOUNDER, PRUSSIAN, Figures, Own
from engine.titles.t1835.prussian import papers_of


class BankLent(Event):
    company: str
    amount: int


class BankRepaid(Event):
    company: str
    amount: int
    left: int


class OperatingRound1835(OperatingRound):
    def order(self, game: Game, companies: Iterable[Company]) -> list[str]:
        if "clemens" in game.setup.options and not game.companies[BAVARIAN].floated:
            companies = (company for company in companies if not company.minor)
        return super().order(game, companies)

    def comes_up(self, game: Game, company: Company) -> bool:
        return game.shares.runs(company) is not None


class PayDividend1835(PayDividend):
    def barred(self, game: Game) -> str:
        return "it is in debt" if self.company in Own.of(game).debts else ""

    def earning_shares(self, game: Game, holder: Holder) -> int:
        """No paper earns twice in a round."""
        held = holder.shares[self.company]
        if self.company == PRUSSIAN and isinstance(holder, Player):
            return max(0, held - Own.of(game).unearning.get(holder.id, 0))
        return held

    def settle(self, game: Game, company: Company, kind: str) -> None:
        super().settle(game, company, kind)
        debts = Own.of(game).debts
        if amount := min(debts.get(company.id, 0), company.revenue):
            game.pay(company, game.bank, amount)
            if left := debts.pop(company.id) - amount:
                debts[company.id] = left
            game.emit(BankRepaid(company.id, amount, left))


class Depot1835(Depot):
    def limit(self, company: Company) -> int:
        """A minor keeps its train through the change of phase that brings it into the Prussian."""
        extra = Figures.of(self).prussian_extra_trains if company.id == PRUSSIAN else 0
        return max(1, super().limit(company)) + extra


class BuyTrains1835(BuyTrains):
    """A president may raise money for any train of the bank's, but must then buy one for which it was needed."""

    def bank_trains(self, game: Game) -> list[BuyTrain]:
        """The cheapest first."""
        return sorted(self.bank_offers(game, game.companies[self.company]), key=lambda move: move.price)

    def means(self, game: Game, player: int) -> int:
        return game.companies[self.company].cash + game.players[player].cash

    def check_need(self, game: Game, player: int, sale: SellShares, shortfall: int) -> None:
        most = emergency.most_raised(game, game.players[player], game.companies[self.company], self.sold)
        lacks = (train.price - self.means(game, player) for train in self.bank_trains(game))
        super().check_need(game, player, sale, max((lack for lack in lacks if lack <= most), default=shortfall))

    def check_purchase(self, game: Game, player: int, move: BuyTrain) -> None:
        super().check_purchase(game, player, move)
        if move.source in game.companies and game.shares.runs(game.companies[move.source]) is None:
            raise IllegalMove(f"{game.name(move.source)} has no owner who could sell a train.")
        if self.sold and self.must_buy(game):
            means = self.means(game, player)
            could_pay_more = any(move.price < train.price <= means for train in self.bank_trains(game))
            if move.price <= means - self.last_share and (could_pay_more or self.may_sell(game, player)):
                raise IllegalMove("You sold shares for a dearer train than that, and must now buy one.")

    def may_sell(self, game: Game, player: int) -> bool:
        return any(self.allows(game, player, sale) for sale in game.shares.sales(game.players[player]))

    def must_buy(self, game: Game) -> bool:
        """A caretaker pays nothing, so passes, and the bank lends."""
        return super().must_buy(game) and not self.needs_loan(game)

    def needs_loan(self, game: Game) -> bool:
        company = game.companies[self.company]
        return company.president is None and super().must_buy(game) and company.cash < (game.depot.cheapest() or 0)

    def leave(self, game: Game, forced: bool) -> None:
        if self.needs_loan(game):
            self.buy_on_credit(game)
        else:
            super().leave(game, forced)

    def buy_on_credit(self, game: Game) -> None:
        company, train, debts = game.companies[self.company], self.bank_trains(game)[0], Own.of(game).debts
        if (amount := train.price - company.cash) > 0:
            debts[company.id] = debts.get(company.id, 0) + amount
            game.pay(game.bank, company, amount)
            game.emit(BankLent(company.id, amount))
        self.buy(game, train)

    def apply(self, game: Game, player: int, move: Taken) -> None:
        if not isinstance(move, Bankrupt):
            super().apply(game, player, move)
            return
        game.finish(self)
        go_bankrupt(game, game.players[player], game.companies[self.company])
        if not game.over:
            self.buy_on_credit(game)


def go_bankrupt(game: Game, player: Player, buyer: Company) -> None:
    """No company closes: one that nobody can take over gets a caretaker, and the papers wait to be exchanged."""
    own, papers = Own.of(game), papers_of(game, player.id)
    emergency.sell_up(game, player, buyer, (), cash_to=buyer)
    for private in game.privates.of(player.id):
        private.owner = None
        if private.id not in papers:
            game.privates.close(private.id)
    if FOUNDER in papers:
        own.abandoned_by[PRUSSIAN] = player.id
    own.swaps.clear()
    game.shares.forfeit(player)
    for company in game.companies.values():
        if company.president == player.id and company.minor:
            company.president = None
        elif company.president == player.id:
            own.abandoned_by[company.id] = player.id
            game.shares.settle(company)
    emergency.play_on_without(game, player.id)
