"""1876-35, by Peter Jacobi: Trinidad by the rules of 1835, without its minors."""

from typing import ClassVar

from engine.game.own import OwnFigures
from engine.mechanics.distance import StationsByDistance
from engine.mechanics.seats import SharesLessSeats, TitleWithSeatAuction
from engine.state import Company


class Figures(OwnFigures):
    station_cost_per_hex: int


class Shares1835(SharesLessSeats):
    def check_pool(self, company: Company, count: int) -> None:
        """The limit is tested before a sale, which may then pass it."""
        super().check_pool(company, 1)


class Stations1835(StationsByDistance):
    keeps_off = ("red", "blue")

    def cost_per_hex(self) -> int:
        return Figures.of(self).station_cost_per_hex


class Title1876By1835(TitleWithSeatAuction):
    figures = Figures
    plays: ClassVar = {"station_cost": ("by_distance",), **TitleWithSeatAuction.plays}
    powers = ()
    shares = Shares1835
    stations = Stations1835


TITLE = Title1876By1835()
