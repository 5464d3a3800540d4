"""Stations that cost so much for each hex of the shortest way from home, whatever the track."""

from typing import ClassVar

from engine.components import Colour
from engine.game.stations import Stations
from engine.moves import Spot
from engine.state import Company


class StationsByDistance(Stations):
    keeps_off: ClassVar[tuple[Colour, ...]] = ()  # the hexes that the way may not cross

    def cost_per_hex(self) -> int:
        raise NotImplementedError

    def cost(self, company: Company, spot: Spot) -> int:
        grid = self.edition.grid
        land = {name for name, hex in grid.hexes.items() if hex.colour not in self.keeps_off}
        near = set(self.edition.charters[company.id].home_hexes)
        distance = 0
        while spot[0] not in near and distance < len(land):
            near |= {other for hex in near for other in grid.adjacent[hex] if other in land}
            distance += 1
        return distance * self.cost_per_hex()
