"""One company takes over another: what it owns, its shareholders, and its stations.

A merger or a nationalisation is a title's own step, which calls and pushes these in its own order.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, Literal

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import CompanyStep, Judge, Kinds, Task
from engine.moves import Move, Source
from engine.state import Company, Owner, Station


class RemoveStation(Move):
    hex: str
    city: str = ""  # needed only where the company has several on the hex


def absorb(game: Game, survivor: Company, absorbed: Company) -> None:
    """Hand over its cash, trains, privates and shares in others. It stays in the game until it is closed."""
    game.pay(absorbed, survivor, absorbed.cash)
    survivor.trains += absorbed.trains
    absorbed.trains = []
    for private in game.privates.of(absorbed.id):
        private.owner = survivor.id
    for name, count in list(absorbed.shares.items()):
        if name == survivor.id:
            continue
        held = game.companies[name]
        game.shares.transfer(held, absorbed.id, survivor.id, count, game.shares.large(held, absorbed.id))
        if held.president == absorbed.id:
            held.president = survivor.id
        game.shares.settle(held)


def exchange_minor(
    game: Game, minor: Company, company: Company, source: Source | Literal["reserved"], size: int = 1
) -> None:
    """Give its owner one certificate of the company for it."""
    assert minor.president is not None
    game.shares.give(game.holder(minor.president), company, source, minor.id, size)


def take_over_stations(
    game: Game, survivor: Company, absorbed: Company, is_lost: Callable[[Station], bool] = lambda station: False
) -> None:
    """Each becomes the survivor's, unless the survivor is in that city already or it `is_lost` by the title's rule."""
    for station in game.board.stations_of(absorbed.id):
        if survivor.id in game.board.occupants(station.spot) or is_lost(station):
            game.stations.remove(station)
        else:
            game.board.hand_over(station, survivor.id)


class InTurn(Judge):
    """Not a struct, so that a step can put `done: int = 0` after its own fields."""

    __slots__ = ()
    done: int  # how many holders have had their turn


class ExchangeShares(Task, InTurn):
    """Holders give old shares for new, one after another, so that any of them can be asked something on the way."""

    def holders(self, game: Game) -> Sequence[Owner | None]:
        """In order. None is whatever place the title counts among them, such as the pool or a treasury."""
        raise NotImplementedError

    def exchange_for(self, game: Game, turn: int) -> None:
        """For the holder at this place in the order. It may push a step."""
        raise NotImplementedError

    def finish(self, game: Game) -> None:
        """What follows when all have had their turn."""

    def run(self, game: Game) -> None:
        if self.done == len(self.holders(game)):
            self.finish(game)
            return
        self.done += 1
        game.push(self)
        self.exchange_for(game, self.done - 1)


class ShedStations(CompanyStep):
    """A merger has left too many on the map, or two on one hex."""

    name = "remove station"
    takes: ClassVar[Kinds] = (RemoveStation,)
    interrupts = True
    one_on_a_hex: ClassVar[bool] = True

    def most(self, game: Game) -> int:
        return len(self.on_map(game)) + len(game.companies[self.company].unplaced)

    def homes(self, game: Game) -> Sequence[str]:
        """The hexes where it must keep a station."""
        return ()

    def on_map(self, game: Game) -> list[Station]:
        return game.board.stations_of(self.company)

    def doubled(self, game: Game) -> list[Station]:
        """Those that share a hex, where that is not allowed."""
        hexes = [station.hex for station in self.on_map(game)]
        return [station for station in self.on_map(game) if self.one_on_a_hex and hexes.count(station.hex) > 1]

    def excess(self, game: Game) -> int:
        return len(self.on_map(game)) - self.most(game)

    def duty(self, game: Game, player: int) -> str | None:
        if doubled := self.doubled(game):
            return f"{self.company} has two stations on {doubled[0].hex}, and must first remove one of them."
        return f"{self.company} may have {self.most(game)} stations, and must first remove {self.excess(game)}."

    def waits(self, game: Game) -> bool:
        return bool(self.doubled(game)) or (self.excess(game) > 0 and super().waits(game))

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        if doubled := self.doubled(game):
            return [RemoveStation(*station.spot) for station in doubled]
        return [RemoveStation(station.hex) for station in self.on_map(game)]

    def named(self, game: Game, move: RemoveStation) -> list[Station]:
        return [station for station in self.on_map(game) if station.hex == move.hex and move.city in ("", station.city)]

    def check(self, game: Game, player: int, move: RemoveStation) -> None:
        if not self.named(game, move):
            raise IllegalMove(f"{self.company} has no station {'in that city ' if move.city else ''}on {move.hex}.")
        if self.doubled(game):
            if move not in self.candidates(game, player):
                raise IllegalMove(f"{self.duty(game, player)} Say which city.")
        elif move.hex in self.homes(game):
            raise IllegalMove(f"{move.hex} is a home of {self.company}, which must stay.")

    def apply(self, game: Game, player: int, move: RemoveStation) -> None:
        game.stations.remove(self.named(game, move)[0])
