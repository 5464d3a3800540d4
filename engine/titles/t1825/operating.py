"""A company's turn, with a director or in receivership."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import ClassVar

from engine.board.spots import is_city
from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.depot import Depot
from engine.game.step import Kinds, Taken
from engine.mechanics.borrowing import Borrow, BorrowTrain
from engine.mechanics.receivership import check_sells_trains, in_receivership
from engine.moves import BuyTrain, LayTile, PlaceStation, Run
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.operating import OperatingRound
from engine.rounds.running import PayDividend, RunTrains
from engine.rounds.trains import BuyTrains
from engine.state import Company, Train
from engine.titles.t1825 import credit
from engine.titles.t1825.parts import LENIENT, Figures, Own, is_minor


class OperatingRound1825(OperatingRound):
    leased_in: int = 0  # the last turn in which a train was
    faulty_turn: int = 0  # one in which 18xx.games leaves out the dividend

    def comes_up(self, game: Game, company: Company) -> bool:
        Own.of(game).debt = 0  # one is left only by a faulty turn
        return super().comes_up(game, company)

    def order(self, game: Game, companies: Iterable[Company]) -> list[str]:
        formed = Own.of(game).formed

        def rank(company: Company) -> tuple[bool, int, int]:
            turn = formed.index(company.id) if company.id in formed else len(formed)
            return is_minor(game, company), -(company.par or 0), turn

        return [company.id for company in sorted(companies, key=rank) if company.floated]


class Build(LayTrack):
    """The turn's station, and a receiver's lease, may come before or between its tiles, and so are taken here too."""

    takes_early: ClassVar[Kinds] = (PlaceStation, BorrowTrain)
    takes: ClassVar[Kinds] = (LayTile, *takes_early)

    def later(self, game: Game) -> list["PlaceStations | Lease"]:
        return [step for step in reversed(game.agenda) if isinstance(step, PlaceStations | Lease)]

    def step_for(self, game: Game, move: PlaceStation | BorrowTrain) -> "PlaceStations | Lease":
        for step in self.later(game):
            if isinstance(move, step.takes):
                return step
        if isinstance(move, PlaceStation):
            raise IllegalMove(f"{self.company} has placed this turn's station.")
        raise IllegalMove("Only a company in receivership may lease a train, and only one in a turn.")

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        if not self.may_lay(game):
            return ()
        return chain(super().candidates(game, player), *(step.candidates(game, player) for step in self.later(game)))

    def check(self, game: Game, player: int, move: Taken) -> None:
        if isinstance(move, LayTile):
            super().check(game, player, move)
        else:
            self.step_for(game, move).check(game, player, move)

    def check_further(self, game: Game, hex: str) -> None:
        if game.track.is_upgrade(hex):
            raise IllegalMove(f"A tile on {hex} would be an upgrade, which must be the turn's only tile.")
        super().check_further(game, hex)

    def apply(self, game: Game, player: int, move: Taken) -> None:
        if isinstance(move, LayTile):
            super().apply(game, player, move)
        else:
            self.step_for(game, move).apply(game, player, move)


class PlaceStations1825(PlaceStations):
    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        if not game.companies[self.company].unplaced:
            return ()
        return (PlaceStation(*spot) for spot in game.board.reach(self.company).each_stop() if is_city(spot))


def bank_trains(game: Game) -> list[BuyTrain]:
    """One of each kind that the bank has, new or used."""
    used = {
        train.name: BuyTrain(train.name, "pool", game.depot.card(train.name).price) for train in game.state.train_pool
    }
    new = {card.name: BuyTrain(card.name, "bank", card.price) for card in game.depot.on_sale()}
    return list((used | new).values())


class Lease(Borrow):
    name = "lease"

    def trains(self, game: Game) -> list[str]:
        return [purchase.train for purchase in bank_trains(game)]

    def fee(self, game: Game) -> int:
        return Figures.of(game).lease_fee

    def waits(self, game: Game) -> bool:
        return game.routes.has_route(game.companies[self.company]) and super().waits(game)

    def duty(self, game: Game, player: int) -> str | None:
        debt = Own.of(game).debt
        if debt and game.routes.best(game.companies[self.company]).revenue < debt:
            return f"{self.company} owes {game.money(debt)}, which it cannot earn unless it leases a train."
        return None

    def check_fee(self, game: Game) -> None:
        credit.afford(game, game.companies[self.company], self.fee(game), "the lease")

    def apply(self, game: Game, player: int, move: BorrowTrain) -> None:
        game.find(OperatingRound1825).leased_in = game.state.turn
        credit.advance(game, game.companies[self.company], self.fee(game))
        super().apply(game, player, move)


class RunTrains1825(RunTrains):
    def check(self, game: Game, player: int, move: Run) -> None:
        super().check(game, player, move)
        if not (debt := Own.of(game).debt):
            return
        revenue = self.earnings(game, move).revenue
        if revenue < debt and revenue < self.best(game).revenue:
            raise IllegalMove(f"{self.company} owes {game.money(debt)}, and that run earns only {game.money(revenue)}.")


class PayDividend1825(PayDividend):
    def barred(self, game: Game) -> str:
        return "it is in receivership" if in_receivership(game.companies[self.company]) else ""

    def move_price(self, game: Game, company: Company, kind: str, dividend: int) -> None:
        credit.settle(game, company)
        super().move_price(game, company, kind, dividend)
        round, has_closed = game.find(OperatingRound1825), company.id not in game.companies
        if has_closed and round.leased_in == game.state.turn:
            round.faulty_turn = game.state.turn + 1


def is_faulty_turn(game: Game) -> bool:
    return game.find(OperatingRound1825).faulty_turn == game.state.turn


class BuyTrains1825(BuyTrains):
    def company_offers(self, game: Game, player: int, company: Company) -> Iterator[Amounts]:
        step = Figures.of(game).train_price_step
        for offer in super().company_offers(game, player, company):
            yield replace(offer, high=offer.high - offer.high % step, step=step)

    def check_seller(self, game: Game, player: int, move: BuyTrain) -> None:
        super().check_seller(game, player, move)
        if LENIENT not in game.setup.options:
            check_sells_trains(game.companies[move.source])
        if move.price % (step := Figures.of(game).train_price_step):
            raise IllegalMove(f"The price of another company's train must be a multiple of {game.money(step)}.")

    def consent(self, game: Game, move: Taken) -> int | None:
        if move.source in game.companies and in_receivership(game.companies[move.source]):
            return None
        return super().consent(game, move)


class ReceiverBuys(BuyTrains):
    """It must buy from the bank if it can. Where it can afford only one kind, it is not asked."""

    def affordable(self, game: Game) -> list[BuyTrain]:
        company = game.companies[self.company]
        within_means = [move for move in bank_trains(game) if move.price <= company.cash]
        if within_means and game.routes.has_route(company):
            return [move for move in within_means if game.depot.has_room(company, move.train)]
        return []

    def waits(self, game: Game) -> bool:
        return len(self.affordable(game)) > 1

    def duty(self, game: Game, player: int) -> str:
        kinds = " or ".join(move.train for move in self.affordable(game))
        return f"{self.company} is in receivership, and must buy a train that it can afford: a {kinds}."

    def check_seller(self, game: Game, player: int, move: BuyTrain) -> None:
        raise IllegalMove(f"{self.company} is in receivership, and buys only from the bank.")

    def leave(self, game: Game, forced: bool) -> None:
        for move in self.affordable(game):
            self.buy(game, move)


class Depot1825(Depot):
    def discard(self, company: Company, train: Train) -> None:
        """Once a minor has had to give up its own train, that is one like any other."""
        super().discard(company, train)
        if not train.tradable:
            train.tradable = True
            Own.of(self).trains_gone.remove(train.name)
