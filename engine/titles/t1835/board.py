"""Stations, and where routes may go."""

from collections.abc import Iterable, Iterator

from engine.board.faces import Face
from engine.board.hexes import Border
from engine.board.reach import Reach
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.runs import Routes
from engine.game.stations import ChooseCity
from engine.game.track import Track
from engine.mechanics.distance import StationsByDistance
from engine.moves import PlaceStation, Spot
from engine.rounds.building import PlaceStations
from engine.routes.earnings import Ferry
from engine.state import Company, Station
from engine.titles.t1835.parts import PRUSSIAN, Figures

UNCONNECTED = "unconnected_building"


def kept_for_minors(game: Game) -> set[str]:
    """The hexes on which the Prussian will need a station, to replace a minor's."""
    stations = [*game.state.stations, *game.state.homes]
    minors = {station.hex for station in stations if game.edition.charters[station.company].minor}
    return minors - {station.hex for station in game.board.stations_of(PRUSSIAN)}


class Track1835(Track):
    def sites(self, company: Company) -> Iterator[str]:
        return iter(self.edition.grid.hexes) if UNCONNECTED in self.game.setup.options else super().sites(company)

    def connects(self, reach: Reach, hex: str, face: Face) -> bool:
        return super().connects(reach, hex, face) or UNCONNECTED in self.game.setup.options


class Stations1835(StationsByDistance):
    def cost_per_hex(self) -> int:
        return Figures.of(self).station_cost_per_hex

    def check_space(self, company: Company, spot: Spot) -> None:
        super().check_space(company, spot)
        if company.id == PRUSSIAN and len(company.unplaced) <= len(kept_for_minors(self.game) - {spot[0]}):
            raise IllegalMove(f"{PRUSSIAN} must keep its other stations to replace those of the minors.")

    def check_reach(self, company: Company, spot: Spot) -> None:
        if UNCONNECTED not in self.game.setup.options:
            super().check_reach(company, spot)
        elif not self.game.board.face(spot[0]).exits:
            raise IllegalMove(f"{spot[0]} needs a tile first.")

    def place_home(self, company: Company, home: Station) -> None:
        """A choice of city waits for the company's first turn."""
        face = self.game.board.face(home.hex)
        if home.city or not face.exits or len(face.cities) == 1 or self.state.operating == company.id:
            super().place_home(company, home)

    def sort_out(self, builder: Company, hex: str, followed: set[str]) -> None:
        """A station's own president picks its city, whoever laid the tile."""
        super().sort_out(builder, hex, followed)
        for step in self.game.agenda:
            if isinstance(step, ChooseCity):
                step.company = step.owner


class PlaceStations1835(PlaceStations):
    """It outlasts the turn's own station, since a private's may follow."""

    placed: bool = False

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        if self.placed or not game.companies[self.company].unplaced:
            return ()
        if UNCONNECTED in game.setup.options:
            return [PlaceStation(hex, city) for hex, face in game.board.faces.items() for city in face.cities]
        return super().candidates(game, player)

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        if self.placed:
            raise IllegalMove(f"{self.company} has placed this turn's station.", "several_stations_per_turn")
        super().check(game, player, move)

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        self.placed = True
        game.stations.place(game.companies[self.company], (move.hex, move.city))

    def leave(self, game: Game, forced: bool) -> None:
        if not self.placed:
            super().leave(game, forced)


class Routes1835(Routes):
    def closed_borders(self, company: Company) -> dict[Border, str]:
        """An off-board area is closed while it is worth nothing."""
        closed, grid = super().closed_borders(company), self.board.grid
        for hex in self.edition.box.hexes:
            if hex.colour == "red" and not any(self.edition.value(stop, self.state.phase) for stop in hex.stops):
                reason = f"{hex.name} is closed in phase {self.state.phase}."
                closed |= {frozenset((hex.id, other)): reason for other in grid.adjacent[hex.id]}
        return closed

    def ferries(self) -> list[Ferry]:
        elbe = Figures.of(self).elbe
        if self.state.tiles.get(elbe.hex, ("", 0))[0] != elbe.tile:
            return []
        sides = [frozenset((elbe.hex, other)) for other in self.board.grid.adjacent[elbe.hex]]
        north = frozenset(sides[edge] for edge in elbe.north)
        return [Ferry("crossing the Elbe", elbe.toll, (north, frozenset(sides) - north))]
