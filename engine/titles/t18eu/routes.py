"""18EU's runs: the red-to-red bonus and the Pullman."""

from collections.abc import Sequence

from engine.board.spots import is_town
from engine.errors import IllegalMove
from engine.game.runs import Routes
from engine.moves import Route, Spot
from engine.routes.budget import Budget
from engine.routes.earnings import Account, Bonus, Call
from engine.routes.graph import Graph
from engine.routes.paths import stops_of
from engine.routes.rules import Stops
from engine.state import Company
from engine.titles.t18eu.parts import PULLMAN, Figures


class Routes18EU(Routes):
    def has_route(self, company: Company) -> bool:
        """A port alone does not oblige a company to own a train."""
        graph = Graph(self, company, Budget(float("inf")))
        return any(not leg.to.stop.port for station in graph.stations for leg in graph.trace(station))

    def runners(self, company: Company) -> list[str]:
        return [train for train in super().runners(company) if train != PULLMAN]

    def is_bonus_end(self, spot: Spot) -> bool:
        return self.board.grid.hexes[spot[0]].colour == "red"

    def route_bonuses(self, company: Company, stops: Stops) -> list[Bonus]:
        rate = Figures.of(self).offboard_to_offboard_bonus[self.state.phase]
        amount = min(rate.max, rate.per_station * sum(company.id in self.board.occupants(spot) for spot in stops))
        return [Bonus("red to red", amount)] if amount else []

    def riders(self, company: Company, run: Sequence[Route]) -> list[Route]:
        if not any(train.name == PULLMAN for train in company.trains):
            return []
        spots = [spot for route in run for spot in stops_of(route.path) if not is_town(spot)]
        spots.sort(key=lambda spot: -self.stop_value(PULLMAN, spot))
        return [Route(PULLMAN, (spot,)) for spot in spots]

    def extra(self, company: Company, run: Sequence[Stops]) -> tuple[int, int]:
        if not any(train.name == PULLMAN for train in company.trains):
            return 0, 0
        return max((self.stop_value(PULLMAN, s) for stops in run for s in stops if not is_town(s)), default=0), 0

    def itemise(self, company: Company, routes: Sequence[Route]) -> list[Account]:
        self.check_trains(company, routes)
        trains = [route for route in routes if route.train != PULLMAN]
        accounts = super().itemise(company, trains)
        for index, route in enumerate(routes):
            if route.train == PULLMAN:
                if len(accounts) > len(trains):
                    raise IllegalMove("A company may use only one Pullman.")
                visited = (spot for train in trains for spot in stops_of(train.path) if not is_town(spot))
                if len(route.path) != 1 or route.path[0] not in visited:
                    raise IllegalMove("A Pullman earns at one city or off-board area that one of the trains visits.")
                accounts.insert(index, Account(route, (Call(route.path[0], self.stop_value(PULLMAN, route.path[0])),)))
        return accounts
