"""Buying trains, finding the money for one that must be bought, and redeeming a share afterwards."""

from collections.abc import Iterable, Iterator

from engine.choices import Choice
from engine.errors import IllegalMove, with_article
from engine.game import Game
from engine.game.step import CompanyStep
from engine.mechanics.receivership import check_sells_trains
from engine.moves import Bankrupt, BuyTrain, Move, Redeem
from engine.rounds.trains import BuyTrains
from engine.state import Company
from engine.titles.t1862.depot import used_price
from engine.titles.t1862.events import WarrantiesBought
from engine.titles.t1862.moves import Refinance, SellTreasuryShares
from engine.titles.t1862.prices import go_bankrupt
from engine.titles.t1862.receivership import buy_train_or_fail
from engine.titles.t1862.refinancing import fresh_capital, refinance
from engine.titles.t1862.state import figures, own


class BuyTrains1862(BuyTrains):
    takes = (BuyTrain, SellTreasuryShares, Refinance, Bankrupt)

    raised: bool = False  # money, which is for the bank's train

    def shortfall(self, game: Game, player: int = 0) -> int:
        """A president never helps."""
        return (game.depot.cheapest() or 0) - game.companies[self.company].cash

    def shares_to_sell(self, game: Game) -> int:
        return -(-self.shortfall(game) // game.market.price(game.companies[self.company]))

    def remedies(self, game: Game) -> list[Move]:
        """The ways out for a company that must have a train and cannot pay the bank for one."""
        company = game.companies[self.company]
        if not self.must_buy(game) or self.shortfall(game) <= 0:
            return []
        found: list[Move] = []
        if self.shares_to_sell(game) <= company.treasury:
            found.append(SellTreasuryShares())
        if self.shortfall(game) <= fresh_capital(company):
            found.append(Refinance())
        return found or [Bankrupt()]

    def duty(self, game: Game, player: int) -> str | None:
        duty = super().duty(game, player)
        words = {SellTreasuryShares: "sell treasury shares", Refinance: "refinance", Bankrupt: "go bankrupt"}
        ways = " or ".join(words[type(move)] for move in self.remedies(game))
        return f"{duty} It can {ways}." if ways else duty

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        cash, permits = game.companies[self.company].cash, own(game).permits[self.company]
        for card in (card for card in game.depot.on_sale() if card.price <= cash):
            for form in sorted(card.forms, key=lambda form: form.kind not in permits):
                extras = range(figures(game).max_warranties - form.free_warranties + 1)
                yield from (BuyTrain(form.name, "bank", card.price, warranties=count) for count in extras)
        for seller in game.companies.values():
            for label in dict.fromkeys(train.label for train in seller.trains):
                if (price := used_price(game, label)) <= cash:
                    yield BuyTrain(label, seller.id, price)
        yield from self.remedies(game)

    def check(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, BuyTrain):
            self.check_purchase(game, player, move)
        elif move not in self.remedies(game):
            raise IllegalMove(self.why_no_remedy(game, player, move))

    def why_no_remedy(self, game: Game, player: int, move: Move) -> str:
        company = game.companies[self.company]
        if not self.remedies(game):
            reason = "it can pay for a train" if self.must_buy(game) else "it has a train"
            return f"That is only for a company that has no train and cannot pay for one. {company.id}: {reason}."
        lacks = f"{company.id} lacks {game.money(self.shortfall(game))} for a train"
        if isinstance(move, SellTreasuryShares):
            worth = company.treasury * game.market.price(company)
            return f"{lacks}, and its treasury shares would raise only {game.money(worth)}."
        if isinstance(move, Refinance):
            return f"{lacks}, and refinancing would raise only {game.money(fresh_capital(company))}."
        return f"{company.id} is not bankrupt. {self.duty(game, player)}"

    def check_purchase(self, game: Game, player: int, move: BuyTrain) -> None:
        company = game.companies[self.company]
        if move.with_cash:
            raise IllegalMove("In 1862 a president never pays towards a train.", "forced_train_choice")
        if move.trade_in:
            raise IllegalMove("In 1862 no train can be traded in.")
        game.depot.check_room(company, move.train)
        if move.source in ("bank", "pool"):
            self.check_bank(game, move)
            self.check_price(game, move)
            self.check_warranties(game, move)
        else:
            self.check_seller(game, player, move)
        if move.price > company.cash and self.remedies(game):
            raise IllegalMove(self.duty(game, player) or "")
        what = f"{with_article(move.train)}-train" + (" with those warranties" if move.warranties else "")
        game.afford(company, move.price + move.warranties * figures(game).warranty_cost, what)

    def check_warranties(self, game: Game, move: BuyTrain) -> None:
        most, free = figures(game).max_warranties, game.edition.trains[move.train][1].free_warranties
        if not 0 <= move.warranties <= most - free:
            included = f", and {with_article(move.train)}-train comes with {free}" if free else ""
            raise IllegalMove(f"A train carries at most {most} warranties{included}.")

    def check_seller(self, game: Game, player: int, move: BuyTrain) -> None:
        if own(game).lner:
            raise IllegalMove("Now that the LNER has formed, trains are bought only from the bank.")
        super().check_seller(game, player, move)
        check_sells_trains(game.companies[move.source])
        if self.raised and self.must_buy(game) and self.shortfall(game) <= 0:
            raise IllegalMove(f"{self.company} has raised money for the bank's train, and must buy that first.")
        if move.warranties:
            raise IllegalMove("Warranties can be bought only with a train from the bank.")
        if move.price != (price := used_price(game, move.train)):
            train = with_article(f"{move.train}-train")
            reason = f"Between companies {train} now costs {game.money(price)}, no more and no less."
            raise IllegalMove(reason, "trains_between_companies")

    def apply(self, game: Game, player: int, move: Move) -> None:
        company = game.companies[self.company]
        match move:
            case BuyTrain():
                self.buy(game, move)
                self.pay_for_warranties(game, company, move.warranties)
            case SellTreasuryShares():
                self.raised = True
                game.shares.issue(company, self.shares_to_sell(game))
            case Refinance():
                self.raised = True
                refinance(game, company)
            case Bankrupt():
                go_bankrupt(game, company)

    def pay_for_warranties(self, game: Game, company: Company, count: int) -> None:
        if count:
            game.pay(company, game.bank, cost := count * figures(game).warranty_cost)
            game.emit(WarrantiesBought(company.id, count, cost))

    def leave(self, game: Game, forced: bool) -> None:
        if (company := game.companies[self.company]).president is None:
            buy_train_or_fail(game, company)
        super().leave(game, forced)


class RedeemShare(CompanyStep):
    name = "redeem"
    takes = (Redeem,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [Redeem(1)]

    def check(self, game: Game, player: int, move: Move) -> None:
        company = game.companies[self.company]
        if move != Redeem(1):
            raise IllegalMove("A company may redeem one share a turn.")
        game.shares.check_supply(company, "pool")
        game.afford(company, game.market.price(company), "redeeming a share")

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        game.shares.redeem(game.companies[self.company], 1)
