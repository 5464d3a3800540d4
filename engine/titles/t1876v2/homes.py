"""No home is reserved, so a company may have to evict a station. The STR has three homes to choose from."""

from collections.abc import Iterator
from itertools import combinations

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.stations import Stations
from engine.game.step import CompanyStep
from engine.moves import Move, Spot
from engine.state import Company, Station
from engine.titles.t1876v2.parts import Figures


class ChooseHomes(Move):
    hexes: tuple[str, ...]


def make_room(game: Game, spot: Spot) -> None:
    """The station placed last goes, and does not return to its charter."""
    if game.stations.free_slots(spot) < 1:
        game.stations.remove([station for station in game.state.stations if station.spot == spot][-1])


class EvictingStations(Stations):
    def place_home(self, company: Company, home: Station) -> None:
        make_room(self.game, home.spot)
        super().place_home(company, home)


class PlaceChosenHomes(CompanyStep):
    name = "homes"
    takes = (ChooseHomes,)

    def cities(self, game: Game) -> list[str]:
        return list(Figures.of(game).home_choices[self.company])

    def duty(self, game: Game, player: int) -> str:
        cities = ", ".join(f"{game.edition.grid.hexes[hex].name} ({hex})" for hex in self.cities(game))
        return f"{self.company} must first choose its home in one or more of {cities}."

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        cities = self.cities(game)
        return (ChooseHomes(hexes) for many in range(1, len(cities) + 1) for hexes in combinations(cities, many))

    def check(self, game: Game, player: int, move: ChooseHomes) -> None:
        if not move.hexes or len(set(move.hexes) & set(self.cities(game))) < len(move.hexes):
            raise IllegalMove(self.duty(game, player))
        company = game.companies[self.company]
        game.afford(company, sum(company.unplaced[: len(move.hexes)]), f"taking {len(move.hexes)} homes")

    def apply(self, game: Game, player: int, move: ChooseHomes) -> None:
        game.finish(self)
        for hex in sorted(move.hexes, key=self.cities(game).index):
            make_room(game, (hex, "c0"))
            game.stations.place(game.companies[self.company], (hex, "c0"))
