"""Placing stations, at home and elsewhere."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import StationPlaced, StationRemoved
from engine.game.policy import Policy
from engine.game.step import CompanyStep
from engine.moves import PlaceStation, Spot
from engine.state import Company, Station

if TYPE_CHECKING:
    from engine.game.game import Game


class Stations(Policy):
    """The rules of where a station may go, and what it costs. It is `game.stations`."""

    def cost(self, company: Company, spot: Spot) -> int:
        return company.unplaced[0]

    def free_slots(self, spot: Spot) -> int:
        return self.game.board.stop(spot).slots - len(self.game.board.occupants(spot))

    def check_city(self, spot: Spot) -> None:
        hex, city = spot
        if hex not in self.edition.grid.hexes or city not in self.game.board.face(hex).cities:
            raise IllegalMove(f"There is no such city on {hex}.")

    def check_space(self, company: Company, spot: Spot) -> None:
        """What holds for every station, however it is placed."""
        name, hex = self.game.name(company.id), spot[0]
        self.check_city(spot)
        if not company.unplaced:
            raise IllegalMove(f"{name} has no station left.")
        if any(station.hex == hex and station.company == company.id for station in self.state.stations):
            raise IllegalMove(f"{name} already has a station on {hex}.")
        if self.free_slots(spot) < 1:
            raise IllegalMove(f"That city on {hex} has no free space.")
        if self.rules.homes_reserved != "no":
            self._check_reservations(company, spot)

    def _check_reservations(self, company: Company, spot: Spot) -> None:
        hex, city = spot
        homes = [home for home in self.state.homes if home.hex == hex and home.company != company.id]
        if not homes:
            return
        here, anywhere = ([home.company for home in homes if home.city == wanted] for wanted in (city, ""))
        free = sum(self.free_slots((hex, other)) for other in self.game.board.face(hex).cities)
        if self.free_slots(spot) <= len(here):
            raise IllegalMove(f"The last space in that city on {hex} is kept for {here[0]}'s home.")
        if anywhere and (self.rules.homes_reserved == "hex" or free <= len(homes)):
            raise IllegalMove(f"{hex} is kept for {anywhere[0]} until it has placed its home station.")

    def check_reach(self, company: Company, spot: Spot) -> None:
        reach = self.game.board.reach(company.id)
        if not (reach.leads_to(spot) or any(map(reach.leads_to, self.edition.annexes.get(spot, ())))):
            raise IllegalMove(f"{self.game.name(company.id)} has no track that leads to that city on {spot[0]}.")

    def check(self, company: Company, spot: Spot) -> None:
        """All that an ordinary station must satisfy."""
        self.check_space(company, spot)
        self.check_reach(company, spot)
        self.game.afford(company, self.cost(company, spot), "the station")

    def place(self, company: Company, spot: Spot, free: bool = False, home: bool = False) -> None:
        self.place_at(company, spot, 0 if free or home else self.cost(company, spot), home)

    def place_at(self, company: Company, spot: Spot, cost: int, home: bool = False) -> None:
        company.unplaced.pop(0)
        self.game.pay(company, self.game.cashier, cost)
        self.game.board.add(Station(company.id, *spot))
        self.game.emit(StationPlaced(company.id, *spot, cost, home))

    def remove(self, station: Station, to_charter: bool = False) -> None:
        self.game.board.remove(station)
        if to_charter:
            company = self.game.companies[station.company]
            company.unplaced.insert(0, self.edition.charters[company.id].station_costs[-1])
        self.game.emit(StationRemoved(station.company, station.hex))

    def waiting_homes(self, company: str) -> list[Station]:
        """Those that are kept for it, and that it has yet to take."""
        return [home for home in self.state.homes if home.company == company]

    def place_homes(self, company: Company) -> None:
        for home in self.waiting_homes(company.id):
            self.place_home(company, home)

    def place_home(self, company: Company, home: Station) -> None:
        self.state.homes.remove(home)
        face = self.game.board.face(home.hex)
        if home.city or not face.exits or len(face.cities) == 1:
            self.place(company, (home.hex, home.city or "c0"), home=True)
        else:
            self.game.push(ChooseCity(company.id, company.id, home.hex))

    def sort_out(self, builder: Company, hex: str, followed: set[str]) -> None:
        """After a tile is laid: `followed` are the old stops whose place on it is known."""
        here = [station for station in self.state.stations if station.hex == hex]
        for index, station in enumerate(here):
            if station in here[:index]:  # two cities have become one
                self.remove(station, to_charter=True)
            elif not followed:
                self.game.board.remove(station)
                self.game.companies[station.company].unplaced.insert(0, 0)
                self.game.push(ChooseCity(builder.id, station.company, hex))


class ChooseCity(CompanyStep):
    """A station belongs on a hex with several cities. Whoever laid the first track there says in which."""

    name = "home station"
    takes = (PlaceStation,)
    interrupts = True

    owner: str
    hex: str

    def duty(self, game: Game, player: int) -> str:
        return f"{self.company} must first choose the city on {self.hex} for {self.owner}'s station."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [PlaceStation(self.hex, city) for city in game.board.face(self.hex).cities]

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        if move.hex != self.hex:
            raise IllegalMove(self.duty(game, player))
        game.stations.check_city((move.hex, move.city))
        if game.stations.free_slots((move.hex, move.city)) < 1:
            raise IllegalMove(f"That city on {self.hex} has no free space.")

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        game.finish(self)
        game.stations.place(game.companies[self.owner], (move.hex, move.city), home=True)
