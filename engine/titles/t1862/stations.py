"""Buying stations, placing them, and the link to London."""

from collections.abc import Iterable, Iterator

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import CompanyStep
from engine.moves import PlaceStation
from engine.rounds.building import PlaceStations
from engine.state import Company, Station
from engine.titles.t1862.events import LondonLinked, StationsBought
from engine.titles.t1862.moves import BuyStations
from engine.titles.t1862.receivership import caretaker
from engine.titles.t1862.state import figures, own

LONDON = "London"


def buy_stations(game: Game, company: Company, count: int, each: int, planned_by: int | None = None) -> None:
    company.unplaced = [0] * count
    game.pay(company, game.bank, count * each)
    game.emit(StationsBought(company.id, count, count * each, planned_by))
    own(game).planned.pop(company.id, None)


def is_link(game: Game, station: Station | PlaceStation) -> bool:
    return station.hex in figures(game).london_station_hexes


def has_link(game: Game, company: str) -> bool:
    return any(is_link(game, station) for station in game.board.stations_of(company))


class ChooseStations(CompanyStep):
    """A company without a charter has floated, and buys all the stations that it will have."""

    name = "buy stations"
    takes = (BuyStations,)
    interrupts = True

    def actors(self, game: Game) -> list[int]:
        return [caretaker(game, game.companies[self.company])]

    def duty(self, game: Game, player: int) -> str:
        offer = figures(game).unchartered_stations
        return (
            f"{self.company} must first buy {offer.min} to {offer.max} stations, at {game.money(offer.cost_each)} each."
        )

    def waits(self, game: Game) -> bool:
        """A number given on starting stands if its giver still directs the company, and the money is there."""
        founder, count = own(game).planned.get(self.company, (None, 0))
        return founder not in self.actors(game) or not self.allows(game, self.actors(game)[0], BuyStations(count))

    def leave(self, game: Game, forced: bool) -> None:
        founder, count = own(game).planned[self.company]
        buy_stations(game, game.companies[self.company], count, figures(game).unchartered_stations.cost_each, founder)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        offer = figures(game).unchartered_stations
        return map(BuyStations, range(offer.min, offer.max + 1))

    def check(self, game: Game, player: int, move: BuyStations) -> None:
        offer = figures(game).unchartered_stations
        if not offer.min <= move.count <= offer.max:
            raise IllegalMove(self.duty(game, player))
        game.afford(game.companies[self.company], move.count * offer.cost_each, f"buying {move.count} stations")

    def apply(self, game: Game, player: int, move: BuyStations) -> None:
        game.finish(self)
        buy_stations(game, game.companies[self.company], move.count, figures(game).unchartered_stations.cost_each)


class PlaceStations1862(PlaceStations):
    may_link: bool = True  # no track has been laid in this turn

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from (move for move in super().candidates(game, player) if move not in self.links(game))
        yield from self.links(game)

    def links(self, game: Game) -> list[PlaceStation]:
        return [PlaceStation(hex) for hex in figures(game).london_station_hexes]

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        if not is_link(game, move):
            super().check(game, player, move)
            return
        if not self.may_link:
            raise IllegalMove(f"A link to London takes the place of the turn's track, which {self.company} has laid.")
        if has_link(game, self.company):
            raise IllegalMove(f"{self.company} has its link to London already.")
        game.stations.check_space(game.companies[self.company], (move.hex, move.city))
        if all(game.board.stop(spot).area != LONDON for spot in game.board.reach(self.company).stops):
            raise IllegalMove(f"{self.company} has no open line to London.")

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        if not is_link(game, move):
            super().apply(game, player, move)
            return
        game.finish(self)
        game.companies[self.company].unplaced.pop()
        game.board.add(Station(self.company, move.hex, move.city))
        game.emit(LondonLinked(self.company, move.hex, move.city, 0))
