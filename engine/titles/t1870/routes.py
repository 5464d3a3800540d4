"""What the destination, the cattle and the port add to a run, and the route that a connection run needs."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.game.runs import Routes
from engine.moves import Route, Spot
from engine.routes.between import lines_between, search_between
from engine.routes.budget import Budget, OutOfTime, Work
from engine.routes.earnings import Account, Bonus
from engine.routes.graph import Graph
from engine.routes.lines import line_path
from engine.routes.paths import stops_of
from engine.state import Company
from engine.titles.t1870.parts import Figures, Own


class Routes1870(Routes):
    def marker(self, company: Company, spot: Spot) -> Bonus | None:
        own, figures, found = Own.of(self), Figures.of(self), {}
        if own.cattle and tuple(own.cattle) == (company.id, spot[0]):
            found["cattle"] = figures.cattle.bonus
        if own.port and tuple(own.port) == (company.id, spot[0]):
            found["port"] = figures.port.bonus
        elif own.port and own.port_is_open and own.port[1] == spot[0]:
            found["port"] = figures.open_port_bonus
        return Bonus(" and ".join(found), sum(found.values())) if found else None

    def end_bonus(self, company: Company, spot: Spot) -> Bonus | None:
        if spot[0] == Figures.of(self).destinations[company.id] and Own.of(self).connected.get(company.id) == "map":
            return Bonus("destination", self.edition.value(self.board.stop(spot), self.state.phase))
        return None

    def ends(self, company: Company) -> tuple[Spot, Spot]:
        """Its home and its destination."""
        home = self.edition.charters[company.id].home_hexes[0]
        return (home, "c0"), (Figures.of(self).destinations[company.id], "c0")

    def can_connect(self, company: Company) -> bool:
        home, destination = self.ends(company)
        if not (company.trains and company.turns and self.board.face(destination[0]).exits):
            return False
        graph = Graph(self, company, Work(self.most_steps))
        try:
            return any(any(lines_between(graph, train, home, destination)) for train in set(self.runners(company)))
        except OutOfTime:
            return False

    def itemise(self, company: Company, routes: Sequence[Route]) -> list[Account]:
        accounts = super().itemise(company, routes)
        if Own.of(self).connecting == company.id:
            home, destination = self.ends(company)
            all_stops = (stops_of(route.path) for route in routes)
            if not any({stops[0], stops[-1]} == {home, destination} for stops in all_stops):
                raise IllegalMove(f"In a connection run, one route must go from {home[0]} to {destination[0]}.")
        return accounts

    def search(self, company: Company, budget: Budget) -> tuple[list[Route], bool]:
        if Own.of(self).connecting != company.id:
            return super().search(company, budget)
        routes, proven = search_between(Graph(self, company, budget), *self.ends(company))
        if not routes:  # the time was too short even for that
            graph = Graph(self, company, Work(self.most_steps))
            trains = self.runners(company)
            lines = ((train, line) for train in trains for line in lines_between(graph, train, *self.ends(company)))
            train, line = next(lines)
            routes = [Route(train, line_path(line))]
        return routes, proven
