"""A company whose train could go from its home to its destination gets a station and an extra run."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event, TurnBegan
from engine.game import Game
from engine.game.step import CompanyStep, CompanyTask, Task
from engine.moves import Move
from engine.rounds.operating import ListedRound
from engine.rounds.running import PayDividend, RunTrains
from engine.state import Company, Station
from engine.titles.t1870.parts import Figures, Own
from engine.titles.t1870.routes import Routes1870


class PlaceDestination(Move):
    where: str  # "map" or "charter"


class Connected(Event):
    company: str


class DestinationPlaced(Event):
    company: str
    hex: str  # empty where it went to the charter


class FindConnections(Task):
    """After every turn, and as the round's first begins."""

    def found(self, game: Game) -> list[str]:
        routes, connected = game.routes, Own.of(game).connected
        assert isinstance(routes, Routes1870)
        companies = (company for company in game.find(ListedRound).companies(game) if company.id not in connected)
        names = [company.id for company in companies if routes.can_connect(company)]
        return sorted(names, key=lambda name: name != game.state.operating)

    def run(self, game: Game) -> None:
        if names := self.found(game):
            game.push(*map(BeginConnection, names), Resume(game.state.operating))


class BeginConnection(CompanyTask):
    def run(self, game: Game) -> None:
        name, routes = self.company, game.routes
        assert isinstance(routes, Routes1870)
        if not routes.can_connect(game.companies[name]):  # another's destination station has just closed its way
            return
        game.state.turn += 1
        game.state.operating = Own.of(game).connecting = name
        game.emit(TurnBegan(name))
        game.emit(Connected(name))
        game.push(DestinationStation(name), ConnectionRun(name), ConnectionDividend(name))


class Resume(Task):
    operating: str | None

    def run(self, game: Game) -> None:
        game.state.turn += 1
        game.state.operating = self.operating


class DestinationStation(CompanyStep):
    name = "destination"
    takes = (PlaceDestination,)
    interrupts = True

    def hex(self, game: Game) -> str:
        return Figures.of(game).destinations[self.company]

    def duty(self, game: Game, player: int) -> str:
        return f"{self.company} must first say `destination on map` or `destination to charter`."

    def waits(self, game: Game) -> bool:
        return all(station.hex != self.hex(game) for station in game.board.stations_of(self.company))

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return PlaceDestination("map"), PlaceDestination("charter")

    def check(self, game: Game, player: int, move: PlaceDestination) -> None:
        if move not in self.candidates(game, player):
            raise IllegalMove(self.duty(game, player))

    def apply(self, game: Game, player: int, move: PlaceDestination) -> None:
        game.finish(self)
        if move.where == "charter":
            self.leave(game, forced=False)
            return
        Own.of(game).connected[self.company] = "map"
        game.board.add(Station(self.company, self.hex(game), "c0", beside=True))
        game.emit(DestinationPlaced(self.company, self.hex(game)))
        take_slots(game, self.hex(game))

    def leave(self, game: Game, forced: bool) -> None:
        Own.of(game).connected[self.company] = "charter"
        game.companies[self.company].unplaced.append(Figures.of(game).charter_station_cost)
        game.emit(DestinationPlaced(self.company, ""))


def take_slots(game: Game, hex: str) -> None:
    """With `station_wars`, some destination stations move into a slot as soon as one is free and not reserved."""
    for station in [station for station in game.state.stations if station.beside and station.hex == hex]:
        reserved = sum(home.hex == hex for home in game.state.homes)
        takes_space = station.company in Figures.of(game).stations_take_space
        if takes_space and game.stations.free_slots(station.spot) > reserved:
            game.board.remove(station)
            game.board.add(Station(station.company, *station.spot))


class ConnectionRun(RunTrains):
    name = "connection run"
    interrupts = True

    def duty(self, game: Game, player: int) -> str:
        return f"{self.company} must first make its connection run."


class PayDividend1870(PayDividend):
    def move_price(self, game: Game, company: Company, kind: str, dividend: int) -> None:
        if kind != "half":
            super().move_price(game, company, kind, dividend)


class ConnectionDividend(PayDividend):
    interrupts = True

    def kinds(self, game: Game) -> list[str]:
        return [kind for kind in super().kinds(game) if kind != "half"]

    def move_price(self, game: Game, company: Company, kind: str, dividend: int) -> None:
        Own.of(game).connecting = None
        if dividend:
            super().move_price(game, company, kind, dividend)
        game.find(ListedRound).reorder(game)
