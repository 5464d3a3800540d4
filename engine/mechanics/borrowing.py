"""A train that the bank lends for one run. It stays the bank's, so it starts no phase and rusts nothing."""

from collections.abc import Iterable
from typing import ClassVar

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import CompanyStep, CompanyTask, Kinds
from engine.moves import Move
from engine.rounds.running import RunTrains
from engine.state import Company, Train


class BorrowTrain(Move):
    train: str


class TrainBorrowed(Event):
    company: str
    train: str
    fee: int = 0


def borrow(game: Game, company: Company, train: str, fee: int = 0) -> None:
    """The company's run must be still to come."""
    game.pay(company, game.cashier, fee)
    company.trains.append(Train(train, tradable=False))
    run = game.find(RunTrains)
    game.agenda.insert(game.agenda.index(run), GiveBack(company.id, train))
    game.emit(TrainBorrowed(company.id, train, fee))


def borrowed(game: Game) -> list[str]:
    """The trains that are out on loan."""
    return [step.train for step in game.agenda if isinstance(step, GiveBack)]


class Borrow(CompanyStep):
    """It comes before the run. A title says which trains can be had."""

    name = "borrow"
    takes: ClassVar[Kinds] = (BorrowTrain,)

    def trains(self, game: Game) -> list[str]:
        raise NotImplementedError

    def fee(self, game: Game) -> int:
        return 0

    def in_passing(self, game: Game) -> Move | None:
        trains = self.trains(game)
        return BorrowTrain(trains[0]) if len(trains) == 1 and not self.fee(game) else None

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(BorrowTrain, self.trains(game))

    def check(self, game: Game, player: int, move: BorrowTrain) -> None:
        if move.train not in (trains := self.trains(game)):
            offer = " or ".join(f"a {name}-train" for name in trains)
            raise IllegalMove(f"{self.company} may borrow {f'only {offer}' if offer else 'no train'}.")
        self.check_fee(game)

    def check_fee(self, game: Game) -> None:
        game.afford(game.companies[self.company], self.fee(game), "borrowing a train")

    def apply(self, game: Game, player: int, move: BorrowTrain) -> None:
        game.finish(self)
        borrow(game, game.companies[self.company], move.train, self.fee(game))


class GiveBack(CompanyTask):
    train: str

    def run(self, game: Game) -> None:
        trains = game.companies[self.company].trains
        trains.pop(max(at for at, train in enumerate(trains) if train == Train(self.train, tradable=False)))
