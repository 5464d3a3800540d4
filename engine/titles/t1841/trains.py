"""Buying trains, with help from up the chain. The first 4-train sets off the unification of Italy."""

from collections.abc import Iterator
from typing import ClassVar

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.depot import Depot
from engine.game.step import Kinds, Taken
from engine.moves import Bankrupt, BuyTrain
from engine.rounds.trains import BuyTrains
from engine.state import Company
from engine.titles.t1841.emergency import Emergency, ForcedSale
from engine.titles.t1841.forming import demand_discards
from engine.titles.t1841.parts import is_frozen, is_minor, is_unified
from engine.titles.t1841.unification import unify


class Depot1841(Depot):
    def limit(self, company: Company) -> int:
        return self.game.phase.minor_train_limit if is_minor(company) else self.game.phase.train_limit


class BuyTrains1841(BuyTrains):
    takes: ClassVar[Kinds] = (*BuyTrains.takes, ForcedSale)

    def emergency(self, game: Game) -> Emergency:
        return Emergency(game, self.company, game.depot.cheapest() or 0)

    def shortfall(self, game: Game, player: int) -> int:
        call = self.emergency(game).call()
        return call.missing if call else 0

    def ways_to_raise(self, game: Game, player: int) -> Iterator[Choice]:
        return self.emergency(game).moves()

    def company_offers(self, game: Game, player: int, company: Company) -> Iterator[Amounts]:
        for seller in game.companies.values():
            for name in dict.fromkeys(train.name for train in seller.trains):
                yield Amounts(BuyTrain(name, seller.id, 0), "price", game.rules.least_train_price, company.cash)

    def check_raising(self, game: Game, player: int, move: Taken) -> None:
        self.emergency(game).check(player, move)

    def check_seller(self, game: Game, player: int, move: BuyTrain) -> None:
        if is_frozen(game, game.company(move.source)):
            raise IllegalMove(f"{move.source} is frozen, so nobody can agree to a sale for it.")
        super().check_seller(game, player, move)

    def check_help(self, game: Game, player: int, move: BuyTrain) -> None:
        self.check_forced(game, move)
        emergency = self.emergency(game)
        if call := emergency.call():
            raise IllegalMove(emergency.demand(call))

    def check_bank(self, game: Game, move: BuyTrain) -> None:
        super().check_bank(game, move)
        if self.sold and self.must_buy(game) and game.depot.card(move.train).price != game.depot.cheapest():
            raise IllegalMove("Once shares have been sold for it, the train must be the bank's cheapest.")

    def apply(self, game: Game, player: int, move: Taken) -> None:
        if isinstance(move, BuyTrain):
            if move.with_cash:
                self.emergency(game).collect()
            self.buy(game, move)
            return
        if not isinstance(move, Bankrupt):
            self.sold.append(move.company)
        self.emergency(game).apply(player, move)

    def buy(self, game: Game, move: BuyTrain, contribution: int = 0) -> None:
        was_unified, buyer = is_unified(game), self.actors(game)[0]
        game.depot.buy(game.companies[self.company], move)
        if is_unified(game) and not was_unified:
            unify(game, buyer)
        else:
            demand_discards(game)
