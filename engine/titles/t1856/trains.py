"""The CGR's trains: it buys only permanent ones, at face value, and until it has had one it borrows and withholds."""

from collections.abc import Iterator

from engine.choices import Amounts
from engine.components import TrainCard
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.depot import Depot
from engine.game.step import Taken
from engine.mechanics.borrowing import Borrow
from engine.moves import BuyTrain, Discard
from engine.rounds.running import PayDividend
from engine.rounds.trains import BuyTrains, DiscardTrains
from engine.state import Company
from engine.titles.t1856.parts import CGR, Figures, Own


def is_permanent(game: Game, train: str) -> bool:
    return not game.depot.card(train).rusts_on


def last_card(game: Game) -> TrainCard:
    return game.edition.box.trains[-1]


def is_fledgling(game: Game, company: str) -> bool:
    """Whether it is the CGR, and has yet to own a permanent train."""
    return company == CGR and not Own.of(game).has_had_permanent


def note_trains(game: Game) -> None:
    if any(is_permanent(game, train.name) for train in game.companies[CGR].trains):
        Own.of(game).has_had_permanent = True


class Depot1856(Depot):
    def limit(self, company: Company) -> int:
        return Figures.of(self).cgr.train_limit if company.id == CGR else super().limit(company)

    def cheapest(self) -> int | None:
        if self.state.operating != CGR:
            return super().cheapest()
        cards = self.on_sale() + [self.card(train.name) for train in self.state.train_pool]
        return min((card.price for card in cards if is_permanent(self.game, card.name)), default=None)


class BorrowDiesel(Borrow):
    def trains(self, game: Game) -> list[str]:
        cgr = game.companies[self.company]
        may_borrow = is_fledgling(game, self.company) and not cgr.trains and game.routes.has_route(cgr)
        return [last_card(game).name] if may_borrow else []


class PayDividend1856(PayDividend):
    def barred(self, game: Game) -> str:
        return "it has yet to own a permanent train" if is_fledgling(game, self.company) else ""


class BuyTrains1856(BuyTrains):
    def must_buy(self, game: Game) -> bool:
        if not is_fledgling(game, self.company):
            return super().must_buy(game)
        cgr, card = game.companies[CGR], last_card(game)
        discount = max((card.trade_in.get(train.name, 0) for train in cgr.trains), default=0)
        return cgr.cash > card.price - discount

    def duty(self, game: Game, player: int) -> str | None:
        if is_fledgling(game, self.company) and self.must_buy(game):
            return f"With {game.money(game.companies[CGR].cash)}, the CGR must buy a permanent train."
        return super().duty(game, player)

    def company_offers(self, game: Game, player: int, company: Company) -> Iterator[Amounts]:
        for offer in super().company_offers(game, player, company):
            move = offer.move
            assert isinstance(move, BuyTrain)
            if CGR not in (company.id, move.source):
                yield offer
            elif not move.with_cash:
                face = game.depot.card(move.train).price
                yield Amounts(move, "price", face, face)

    def check(self, game: Game, player: int, move: Taken) -> None:
        if is_fledgling(game, self.company) and (not isinstance(move, BuyTrain) or move.with_cash):
            raise IllegalMove("Until the CGR has had a permanent train, its president may not help it to buy one.")
        super().check(game, player, move)

    def check_purchase(self, game: Game, player: int, move: BuyTrain) -> None:
        if self.company == CGR and not is_permanent(game, move.train):
            raise IllegalMove(f"The CGR buys only permanent trains, and a {move.train}-train is none.")
        face = game.depot.card(move.train).price
        if move.source in game.companies and CGR in (self.company, move.source) and move.price != face:
            raise IllegalMove(f"The CGR trades trains only at face value, which is {game.money(face)}.")
        super().check_purchase(game, player, move)

    def after_purchase(self, game: Game) -> None:
        """Discards wait until its loans are settled."""
        if self.company == CGR:
            note_trains(game)


class DiscardForCGR(DiscardTrains):
    """As it forms, it may also give up trains that will rust."""

    def duty(self, game: Game, player: int) -> str | None:
        return super().duty(game, player) if game.depot.over_limit(game.companies[CGR]) else None

    def waits(self, game: Game) -> bool:
        return self.offers(game, self.actors(game)[0])

    def check(self, game: Game, player: int, move: Discard) -> None:
        super().check(game, player, move)
        cgr = game.companies[CGR]
        permanent = sum(is_permanent(game, train.name) for train in cgr.trains)
        if is_permanent(game, move.train) and permanent <= (limit := game.depot.limit(cgr)):
            raise IllegalMove(f"The CGR may give up a permanent train only while it has more than {limit} of them.")
