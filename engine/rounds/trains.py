"""A company's turn: buying trains, freely or by force, and discarding those over the limit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, ClassVar

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove, with_article
from engine.game.step import CompanyStep, Kinds, Taken, Task
from engine.moves import Bankrupt, BuyTrain, Discard, Move, SellShares
from engine.rounds import emergency
from engine.state import Company

if TYPE_CHECKING:
    from engine.game import Game


class BuyTrains(CompanyStep, emergency.RaisesCash):
    name = "trains"
    takes: ClassVar[Kinds] = (BuyTrain, SellShares, Bankrupt)

    from_bank: int = 0  # bought in this turn
    sold: list[str] = []  # by the president, to raise money
    last_share: int = 0  # what the last share so sold fetched

    def must_buy(self, game: Game) -> bool:
        company, rule = game.companies[self.company], game.rules.must_own_train
        if company.trains or company.minor or rule == "never" or game.depot.cheapest() is None:
            return False
        return rule == "always" or game.routes.has_route(company)

    def duty(self, game: Game, player: int) -> str | None:
        if not self.must_buy(game):
            return None
        cash, price = game.companies[self.company].cash, game.depot.cheapest() or 0
        return f"{self.company} must buy a train. It has {game.money(cash)}; the cheapest costs {game.money(price)}."

    def shortfall(self, game: Game, player: int) -> int:
        """What the company and its president together lack for the cheapest train."""
        return (game.depot.cheapest() or 0) - game.companies[self.company].cash - game.players[player].cash

    def already_sold(self) -> list[str]:
        return self.sold

    # What is offered

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        company = game.companies[self.company]
        yield from self.bank_offers(game, company)
        yield from self.company_offers(game, player, company)
        if self.must_buy(game):
            yield from self.ways_to_raise(game, player)

    def bank_offers(self, game: Game, company: Company) -> Iterator[BuyTrain]:
        for card in game.depot.on_sale():
            yield BuyTrain(card.name, "bank", card.price, with_cash=card.price > company.cash)
            for old in dict.fromkeys(train.name for train in company.trains if train.name in card.trade_in):
                yield BuyTrain(card.name, "bank", card.price - card.trade_in[old], trade_in=old)
        for name in dict.fromkeys(train.name for train in game.state.train_pool):
            price = game.depot.card(name).price
            yield BuyTrain(name, "pool", price, with_cash=price > company.cash)

    def company_offers(self, game: Game, player: int, company: Company) -> Iterator[Amounts]:
        is_forced = self.must_buy(game)
        for seller in game.companies.values():
            if seller is company or not seller.trains:
                continue
            for name in dict.fromkeys([train.name for train in seller.trains]):
                if not game.depot.has_room(company, name):
                    continue
                least = self.least_price(game, player, name)
                yield Amounts(BuyTrain(name, seller.id, 0), "price", least, company.cash)
                if is_forced:
                    most = min(self.dearest(game, name), company.cash + self.most_help(game, player))
                    helped = BuyTrain(name, seller.id, 0, with_cash=True)
                    yield Amounts(helped, "price", max(least, company.cash + 1), most)

    def dearest(self, game: Game, train: str) -> int:
        """The most that another company's train may cost, if the president is to help."""
        return game.depot.card(train).price

    def most_help(self, game: Game, player: int) -> int:
        return game.players[player].cash

    def least_price(self, game: Game, player: int, train: str) -> int:
        """For another company's train. The last share that the president sold must have been needed."""
        cash, least = game.companies[self.company].cash, game.rules.least_train_price
        if self.sold and not game.companies[self.company].trains and cash < game.depot.card(train).price:
            return max(least, cash + game.players[player].cash - self.last_share + 1)
        return least

    # What is allowed

    def check(self, game: Game, player: int, move: Taken) -> None:
        if isinstance(move, BuyTrain):
            self.check_purchase(game, player, move)
            return
        if not self.must_buy(game):
            raise IllegalMove(f"{game.name(self.company)} is not forced to buy a train, so there is no emergency.")
        self.check_raising(game, player, move)

    def check_purchase(self, game: Game, player: int, move: BuyTrain) -> None:
        company = game.companies[self.company]
        if move.warranties:
            raise IllegalMove("There are no warranties in this game.")
        if move.trade_in:
            self.check_trade_in(game, company, move)
        else:
            game.depot.check_room(company, move.train)
        if move.source in ("bank", "pool"):
            self.check_bank(game, move)
            self.check_price(game, move)
        else:
            self.check_seller(game, player, move)
        if move.with_cash and move.price > company.cash:
            self.check_help(game, player, move)
        elif move.with_cash:
            raise IllegalMove(f"{self.company} has {game.money(company.cash)}, and can pay for that by itself.")
        else:
            game.afford(company, move.price, f"{with_article(move.train)}-train")

    def check_trade_in(self, game: Game, company: Company, move: BuyTrain) -> None:
        if move.source != "bank" or move.with_cash or move.trade_in not in game.depot.card(move.train).trade_in:
            raise IllegalMove(f"A {move.trade_in}-train cannot be traded in for that {move.train}-train.")
        if all(train.name != move.trade_in for train in company.trains):
            raise IllegalMove(f"{self.company} has no {move.trade_in}-train to trade in.")

    def check_bank(self, game: Game, move: BuyTrain) -> None:
        """Whether the bank will sell that train now, at whatever price."""
        if move.source == "pool":
            if all(train.label != move.train for train in game.state.train_pool):
                raise IllegalMove(f"There is no {move.train}-train in the pool.")
        elif game.depot.card(move.train) not in (on_sale := game.depot.on_sale()) or "*" in move.train:
            offer = ", ".join(f"{with_article(card.name)}-train for {game.money(card.price)}" for card in on_sale)
            raise IllegalMove(
                f"The bank does not sell {with_article(move.train)}-train now. It has {offer or 'no new train'}."
            )
        if self.from_bank and game.depot.sells_one_a_turn():
            raise IllegalMove(f"{self.company} has had this turn's one train from the bank.", "bank_trains_per_turn")

    def check_price(self, game: Game, move: BuyTrain) -> None:
        card = game.depot.card(move.train)
        if move.price != (price := card.price - card.trade_in.get(move.trade_in, 0)):
            raise IllegalMove(f"That {move.train}-train costs {game.money(price)}, not {game.money(move.price)}.")

    def check_seller(self, game: Game, player: int, move: BuyTrain) -> None:
        if move.source == self.company:
            raise IllegalMove(f"{game.name(self.company)} cannot buy a train from itself.")
        if all(train.label != move.train for train in game.depot.stock_of(move.source)):
            raise IllegalMove(f"{game.name(move.source)} has no {move.train}-train that it could sell.")
        if self.sold and game.rules.forced_train_choice == "cheapest" and self.must_buy(game):
            raise IllegalMove("Once shares have been sold for it, the train must be the bank's.", "forced_train_choice")
        if game.rules.trains_between_companies == "from_second_phase" and (phase := game.depot.trade_opens()):
            raise IllegalMove(f"Companies may not trade trains before {phase}.", "trains_between_companies")
        if move.price < (least := self.least_price(game, player, move.train)):
            raise IllegalMove(f"That train must cost at least {game.money(least)}, not {game.money(move.price)}.")

    def check_help(self, game: Game, player: int, move: BuyTrain) -> None:
        self.check_forced(game, move)
        lack = move.price - game.companies[self.company].cash
        game.afford(game.players[player], lack, f"making up the price of {with_article(move.train)}-train")

    def check_forced(self, game: Game, move: BuyTrain) -> None:
        """Whether this is a purchase that the company cannot avoid, and so may have help with."""
        if not self.must_buy(game):
            cash, price = game.money(game.companies[self.company].cash), game.money(move.price)
            reason = f"{game.name(self.company)} has {cash}; that train costs {price}, and it is not forced to buy one."
            raise IllegalMove(f"{reason} So it may not have help.", "must_own_train")
        card, cheapest, rule = game.depot.card(move.train), game.depot.cheapest(), game.rules.forced_train_choice
        if move.source in ("bank", "pool"):
            if move.price != cheapest and rule != "any":
                reason = f"With help it may buy only the bank's cheapest train, for {game.money(cheapest or 0)}."
                raise IllegalMove(reason, "forced_train_choice")
        elif rule in ("cheapest", "next_new"):
            raise IllegalMove("With help it may buy only from the bank.", "forced_train_choice")
        elif move.price > self.dearest(game, move.train):
            raise IllegalMove(f"With help it may pay no more than the train's face value, {game.money(card.price)}.")

    def consent(self, game: Game, move: Move) -> int | None:
        if isinstance(move, BuyTrain) and move.source in game.companies:
            return game.shares.runs(game.companies[move.source])
        return None

    # What is done

    def apply(self, game: Game, player: int, move: Taken) -> None:
        company, holder = game.companies[self.company], game.players[player]
        if isinstance(move, BuyTrain):
            contribution = max(0, move.price - company.cash)
            game.pay(holder, company, contribution)
            self.buy(game, move, contribution)
        elif isinstance(move, SellShares):
            self.sold.append(move.company)
            self.last_share = emergency.least_part(game, move)
            emergency.sell(game, holder, move)
        else:
            sold, self.sold = self.sold, []
            emergency.go_bankrupt(game, holder, company, sold)

    def buy(self, game: Game, move: BuyTrain, contribution: int = 0) -> None:
        if move.source in ("bank", "pool"):
            self.from_bank += 1
        game.depot.buy(game.companies[self.company], move, contribution)
        self.after_purchase(game)

    def after_purchase(self, game: Game) -> None:
        demand_discards(game)


def demand_discards(game: Game) -> None:
    game.push(*(DiscardTrains(company.id) for company in game.companies.values() if game.depot.over_limit(company)))


class DemandDiscards(Task):
    """Where discards wait for a later point of the turn."""

    def run(self, game: Game) -> None:
        demand_discards(game)


class DiscardTrains(CompanyStep):
    name = "discard"
    takes = (Discard,)
    interrupts = True

    def duty(self, game: Game, player: int) -> str | None:
        limit = game.depot.limit(game.companies[self.company])
        return f"{game.name(self.company)} must first discard down to the train limit, which is {limit}."

    def waits(self, game: Game) -> bool:
        return game.depot.over_limit(game.companies[self.company])

    def admits(self, game: Game, player: int, move: Move | None = None) -> bool:
        """Companies that must all discard may do so in any order."""
        return isinstance(move, Discard | None) and bool(self.others(game, player))

    def others(self, game: Game, player: int) -> list[str]:
        """The player's companies whose discards are to come after this one."""
        later = (step for step in game.agenda if isinstance(step, DiscardTrains) and step.company != self.company)
        return [step.company for step in later if player in step.actors(game) and step.waits(game)]

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        moves = [Discard(train.name) for train in game.companies[self.company].trains]
        moves += (
            Discard(train.name, name) for name in self.others(game, player) for train in game.companies[name].trains
        )
        return dict.fromkeys(moves)

    def check(self, game: Game, player: int, move: Discard) -> None:
        name = move.company or self.company
        may = name in self.others(game, player) if move.company else player in self.actors(game)
        if not may:
            raise IllegalMove(f"It is {game.name(self.company)} that is to discard.")
        game.depot.check_discard(game.companies[name], move.train)

    def apply(self, game: Game, player: int, move: Discard) -> None:
        company = game.companies[move.company or self.company]
        game.depot.discard(company, next(train for train in game.depot.counted(company) if train.name == move.train))
