"""1876-35, by Peter Jacobi: Trinidad by the rules of 1835, without its minors."""

from typing import ClassVar

from engine.game.own import OwnFigures
from engine.game.stations import Stations
from engine.mechanics.seats import SharesLessSeats, TitleWithSeatAuction
from engine.moves import Spot
from engine.state import Company


class Figures(OwnFigures):
    station_cost_per_hex: int


class Shares1835(SharesLessSeats):
    def check_pool(self, company: Company, count: int) -> None:
        """The limit is tested before a sale, which may then pass it."""
        super().check_pool(company, 1)


class Stations1835(Stations):
    def cost(self, company: Company, spot: Spot) -> int:
        """So much for each hex of the shortest way from home over land, whatever the track."""
        grid = self.edition.grid
        land = {name for name, hex in grid.hexes.items() if hex.colour not in ("red", "blue")}
        near = {home.partition(":")[0] for home in self.edition.charters[company.id].homes}
        distance = 0
        while spot[0] not in near and distance < len(land):
            near |= {other for hex in near for other in grid.adjacent[hex] if other in land}
            distance += 1
        return distance * Figures.of(self).station_cost_per_hex


class Title1876By1835(TitleWithSeatAuction):
    figures = Figures
    plays: ClassVar = {"station_cost": ("by_distance",), **TitleWithSeatAuction.plays}
    powers = ()
    shares = Shares1835
    stations = Stations1835


TITLE = Title1876By1835()
