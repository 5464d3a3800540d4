"""Train limits, surrendering a train, forced purchases, and bankruptcy."""

from collections.abc import Iterator
from typing import ClassVar

from engine.choices import Choice
from engine.components import TrainCard
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.depot import Depot
from engine.game.step import Kinds, Taken
from engine.moves import Bankrupt, BuyTrain, SellShares
from engine.rounds import emergency
from engine.rounds.trains import BuyTrains, demand_discards
from engine.state import Company, Player, Train
from engine.titles.t1837.building import lose_italy
from engine.titles.t1837.joining import force_joinings, join
from engine.titles.t1837.parts import (
    BankLent,
    Figures,
    HalfTakenOver,
    Own,
    Surrender,
    SurrenderLapsed,
    TrainSurrendered,
    is_coal,
    is_national,
    owners,
)

BANK = ("bank", "pool")


class Depot1837(Depot):
    def limit(self, company: Company) -> int:
        figures = Figures.of(self)
        if is_national(self, company.id):
            return figures.national_train_limit[self.state.phase]
        if company.minor and figures.small[company.id].train_limit:
            return figures.small[company.id].train_limit
        return super().limit(company)

    def stock_of(self, source: str) -> list[Train]:
        """Nothing is had from a company that is in debt, or that nobody has started."""
        seller = self.game.companies.get(source)
        if seller and (seller.cash < 0 or (seller.president is None and not seller.floated)):
            return []
        return super().stock_of(source)

    def check_discard(self, company: Company, train: str) -> None:
        super().check_discard(company, train)
        owned = {each.name for each in company.trains}
        newcomers = sorted(owned.intersection(Own.of(self).newcomers.get(company.id, ())))
        if newcomers and train not in newcomers:
            raise IllegalMove(f"{company.id} must discard a train that has just joined it: {' or '.join(newcomers)}.")

    def discard(self, company: Company, train: Train) -> None:
        super().discard(company, train)
        own = Own.of(self)
        for noted in (own.newcomers.get(company.id, []), own.spent_trains.get(company.id, [])):
            if train.name in noted:
                noted.remove(train.name)
        if not self.over_limit(company):
            own.newcomers.pop(company.id, None)

    def after_sale(self, card: TrainCard) -> None:
        had_italy = "italy_gone" not in self.game.phase.flags
        super().after_sale(card)
        if old := Figures.of(self).also_rusts.get(card.name):
            self._retire(self.card(old), last_run=False)
        force_joinings(self.game)
        if had_italy and "italy_gone" in self.game.phase.flags:
            lose_italy(self.game)


def fee(game: Game, train: str) -> int:
    return game.depot.card(train).price // 2


def trains_are_traded(game: Game) -> bool:
    return game.rules.trains_between_companies == "any_price" or not game.depot.trade_opens()


class BuyTrains1837(BuyTrains):
    takes: ClassVar[Kinds] = (*BuyTrains.takes, Surrender)

    surrendered: str = ""  # until another has been bought
    after_bankruptcy: bool = False
    slot: int = 0  # where the surrendered train was among the company's

    def may_borrow(self, game: Game) -> bool:
        return self.must_buy(game) and (self.after_bankruptcy or game.companies[self.company].president is None)

    def shortfall(self, game: Game, player: int) -> int:
        return 0 if self.may_borrow(game) else super().shortfall(game, player)

    def duty(self, game: Game, player: int) -> str | None:
        """A surrender may be taken back only if it rests on another company's train, which can be refused."""
        offers = self.bank_offers(game, game.companies[self.company])
        if self.surrendered and any(self.allows(game, player, offer) for offer in offers):
            return f"{self.company} has surrendered a train, and must now buy one."
        return super().duty(game, player)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from super().candidates(game, player)
        yield from map(Surrender, dict.fromkeys(train.name for train in game.companies[self.company].trains))

    def bank_offers(self, game: Game, company: Company) -> Iterator[BuyTrain]:
        for offer in super().bank_offers(game, company):
            yield BuyTrain(offer.train, offer.source, offer.price) if self.may_borrow(game) else offer

    def dearest(self, game: Game, train: str) -> int:
        return game.edition.box.bank  # any price will do

    def least_price(self, game: Game, player: int, train: str) -> int:
        """Of any train. The last share that the president sold must have been needed."""
        if not (self.sold and self.must_buy(game)):
            return game.rules.least_train_price
        money = game.companies[self.company].cash + game.players[player].cash
        return max(game.rules.least_train_price, money - self.last_share)

    def check(self, game: Game, player: int, move: Taken) -> None:
        if isinstance(move, Surrender):
            self.check_surrender(game, move.train)
        elif not self.may_borrow(game):
            super().check(game, player, move)
        elif not isinstance(move, BuyTrain) or move.source not in BANK or move.with_cash or move.trade_in:
            raise IllegalMove(f"{self.company} must buy a train from the bank, which lends what it lacks.")
        else:
            self.check_bank(game, move)
            self.check_price(game, move)

    def check_surrender(self, game: Game, train: str) -> None:
        company, name = game.companies[self.company], game.name(self.company)
        if all(each.name != train for each in company.trains):
            raise IllegalMove(f"{name} has no {train}-train.")
        if game.depot.has_room(company, train):
            raise IllegalMove(f"{name} may surrender a train only at its limit, which is {game.depot.limit(company)}.")
        prices = [offer.price for offer in self.bank_offers(game, company) if self.may_own(game, offer.train)]
        used = (each for seller in game.companies if seller != company.id for each in game.depot.stock_of(seller))
        if trains_are_traded(game) and any(self.may_own(game, each.name) for each in used):
            prices.append(game.rules.least_train_price)
        if not prices:
            raise IllegalMove(f"There is no train that {name} could buy in its place.")
        game.afford(company, fee(game, train) + min(prices), f"surrendering a {train}-train and buying another")

    def may_own(self, game: Game, train: str) -> bool:
        return game.depot.card(train).name in Figures.of(game).goods_trains or not is_coal(game, self.company)

    def check_purchase(self, game: Game, player: int, move: BuyTrain) -> None:
        if not self.may_own(game, move.train):
            raise IllegalMove(f"{self.company} is a coal company, and may buy only goods trains.")
        super().check_purchase(game, player, move)
        if move.price < (least := self.least_price(game, player, move.train)):
            raise IllegalMove(f"After the sales made for it, the train must cost {game.money(least)} or more.")

    def check_need(self, game: Game, player: int, sale: SellShares, shortfall: int) -> None:
        """A sale must leave a train that needs it, and that no other player can refuse."""
        company, holder = game.companies[self.company], game.players[player]
        others = (other for other in game.companies.values() if other is not company and other.president == player)
        if any(game.depot.stock_of(other.id) for other in others):
            return
        money = company.cash + holder.cash + game.shares.proceeds(game.companies[sale.company], sale.count)
        most = money + emergency.most_raised(game, holder, company, [*self.sold, sale.company])
        least = money - emergency.least_part(game, sale)
        if all(not least <= offer.price <= most for offer in self.bank_offers(game, company)):
            emergency.check_need(game, sale, shortfall)

    def apply(self, game: Game, player: int, move: Taken) -> None:
        company = game.companies[self.company]
        if isinstance(move, Surrender):
            self.surrendered = move.train
            game.pay(company, game.bank, fee(game, move.train))
            self.slot = [train.name for train in company.trains].index(move.train)
            game.state.train_pool.append(company.trains.pop(self.slot))
            game.emit(TrainSurrendered(company.id, move.train, fee(game, move.train)))
        elif isinstance(move, Bankrupt):
            sold, self.sold = self.sold, []
            self.after_bankruptcy = True
            go_bankrupt(game, game.players[player], company, sold)
        elif self.may_borrow(game):
            if move.price > company.cash:
                game.emit(BankLent(company.id, move.price - max(company.cash, 0)))
            self.buy(game, move)
        else:
            super().apply(game, player, move)

    def after_purchase(self, game: Game) -> None:
        self.surrendered = ""
        super().after_purchase(game)

    def leave(self, game: Game, forced: bool) -> None:
        if self.surrendered:
            company = game.companies[self.company]
            company.trains.insert(self.slot, game.state.train_pool.pop())
            game.pay(game.bank, company, fee(game, self.surrendered))
            game.emit(SurrenderLapsed(company.id, self.surrendered, fee(game, self.surrendered)))
        super().leave(game, forced)


def go_bankrupt(game: Game, player: Player, buyer: Company, sold: list[str]) -> None:
    """The game goes on without them, and so do their companies."""
    for railway in game.privates.of(player.id):
        game.privates.close(railway.id)
    emergency.sell_up(game, player, buyer, sold, cash_to=buyer)
    game.shares.forfeit(player)
    for company in list(game.companies.values()):
        if not company.minor:
            game.shares.settle(company)
        elif player.id in owners(game, company):
            leave_small_company(game, player, company)
    demand_discards(game)
    emergency.play_on_without(game, player.id)


def leave_small_company(game: Game, bankrupt: Player, small: Company) -> None:
    partner = next((owner for owner in owners(game, small) if owner not in (None, bankrupt.id)), None)
    if partner is None:
        join(game, small)
    else:
        small.president = Own.of(game).partners[small.id] = partner
        game.emit(HalfTakenOver(partner, small.id))
