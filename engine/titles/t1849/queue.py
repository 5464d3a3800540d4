"""The order in which corporations start, and the home that one of them chooses."""

from collections.abc import Iterable

from engine.chance import draws, shuffled
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.stations import Stations
from engine.game.step import CompanyStep
from engine.moves import PlaceStation
from engine.rounds.auction import PrivateAuction
from engine.state import Company
from engine.titles.t1849.parts import Figures, Own, QueueDrawn, ShutOut

EARLIEST_DELAYED = 3  # the place in the queue, from 0


def draw_queue(game: Game) -> None:
    figures = Figures.of(game)
    order = shuffled(game.companies, draws(game.setup.seed))
    if figures.delayed in order[:EARLIEST_DELAYED] and len(order) > EARLIEST_DELAYED:
        at = order.index(figures.delayed)
        order[at], order[EARLIEST_DELAYED] = order[EARLIEST_DELAYED], order[at]
    for name in order:
        send_to_back(game, name)
    removed = []
    if len(game.players) in figures.small_game.players:
        removed.append(order.pop())
        game.shares.withdraw(removed[0])
        for train in figures.small_game.fewer_trains:
            if left := game.state.depot.get(train):
                game.state.depot[train] = left - 1
                Own.of(game).trains_gone.append(train)
    game.emit(QueueDrawn(tuple(order), tuple(removed)))


def send_to_back(game: Game, name: str) -> None:
    game.companies[name] = game.companies.pop(name)


def queue(game: Game) -> list[str]:
    return [company.id for company in game.companies.values() if not company.started]


def next_to_start(game: Game) -> str | None:
    own = Own.of(game)
    first = next((name for name in queue(game) if name not in own.shut_out), None)
    return None if first in own.resting else first


def free_homes(game: Game, name: str) -> list[str]:
    return [hex for hex in Figures.of(game).home_choices[name] if game.stations.free_slots((hex, "c0")) > 0]


def shut_out_homeless(game: Game, hex: str) -> None:
    """A station has been placed there, perhaps in the last slot that an unstarted corporation could choose."""
    for name, choices in Figures.of(game).home_choices.items():
        if hex in choices and name in queue(game) and not free_homes(game, name):
            send_to_back(game, name)
            if name not in Own.of(game).shut_out:
                Own.of(game).shut_out.append(name)
                game.emit(ShutOut(name))


def reopen(game: Game) -> None:
    """A stock round begins."""
    own = Own.of(game)
    own.resting = []
    own.shut_out = [name for name in own.shut_out if not free_homes(game, name)]


class Stations1849(Stations):
    def place_homes(self, company: Company) -> None:
        """The corporation that comes with the RSA waits for the first stock round."""
        if any(isinstance(step, PrivateAuction) for step in self.game.agenda):
            return
        if self.edition.charters[company.id].homes:
            super().place_homes(company)
        else:
            self.game.push(ChooseHome(company.id))


class ChooseHome(CompanyStep):
    name = "home station"
    takes = (PlaceStation,)
    interrupts = True

    def duty(self, game: Game, player: int) -> str:
        return f"{self.company} must first choose its home: {' or '.join(free_homes(game, self.company))}."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(PlaceStation, free_homes(game, self.company))

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        if move.city != "c0" or move.hex not in free_homes(game, self.company):
            raise IllegalMove(self.duty(game, player))

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        game.finish(self)
        game.stations.place(game.companies[self.company], (move.hex, move.city), home=True)
