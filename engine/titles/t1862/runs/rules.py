"""What an 1862 run may do, and what it earns."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations

from engine.board.spots import is_offboard, is_town
from engine.errors import IllegalMove
from engine.moves import Route, Spot
from engine.routes.earnings import Account, Bonus, Call
from engine.routes.paths import Trip, check_unshared
from engine.routes.rules import RouteRules, Stops
from engine.state import Company
from engine.titles.t1862.runs.chains import Milestone, join
from engine.titles.t1862.state import Figures, Own


class RunRules1862(RouteRules):
    shares_track = True
    old_count = False  # of freight distance

    # Trains and stops

    def kind(self, train: str) -> str:
        return self.edition.trains[train][1].kind

    def is_permanent(self, train: str) -> bool:
        return not self.edition.trains[train][0].rusts_on

    def runners(self, company: Company) -> list[str]:
        permits = Own.of(self).permits.get(company.id, ())
        return [train.name for train in company.trains if self.kind(train.name) in permits]

    def home(self, company: Company) -> Spot:
        hex, _, city = self.edition.charters[company.id].homes[0].partition(":")
        return hex, city or "c0"

    def stations(self, company: Company) -> list[Spot]:
        london = Figures.of(self).london_station_hexes
        return [spot for spot in super().stations(company) if spot[0] not in london]

    def may_visit(self, company: Company, spot: Spot) -> bool:
        """London is only for a company with a link."""
        london = Figures.of(self).london_station_hexes
        area = self.board.stop(spot).area
        if not area or all(stop.area != area for hex in london for stop in self.board.face(hex).tile.stops):
            return True
        return any(station.hex in london for station in self.board.stations_of(company.id))

    def shore(self, spot: Spot) -> str:
        """A route may not run between two off-board stops of the same sort."""
        if not is_offboard(spot):
            return ""
        return "ports" if self.board.stop(spot).port else "red areas"

    # Judging

    def check_trains(self, company: Company, routes: Sequence[Route]) -> None:
        super().check_trains(company, routes)
        runners = self.runners(company)
        for route in routes:
            if route.train not in runners:
                raise IllegalMove(f"{company.id} has no {self.kind(route.train)} permit for its {route.train}.")

    def check_route(self, company: Company, route: Route) -> Trip:
        trip = super().check_route(company, route)
        check_unshared([trip])
        ends = first, last = trip.stops[0], trip.stops[-1]
        for spot in ends:
            if is_town(spot):
                raise IllegalMove(f"A route may not end at a town, as this does at {spot[0]}.")
            if is_offboard(spot) and self.kind(route.train) == "local":
                raise IllegalMove(f"A local train may not run off the board, as this does at {spot[0]}.")
            if not self.may_visit(company, spot):
                raise IllegalMove(f"{company.id} needs a London link to run to {spot[0]}.")
        if self.shore(first) and self.shore(first) == self.shore(last):
            raise IllegalMove(f"A route may not run between two {self.shore(first)}.")
        return trip

    def check_network(self, company: Company, run: Sequence[Stops]) -> None:
        home = self.home(company)
        joined, apart = {home}, list(run)
        while touching := [stops for stops in apart if not joined.isdisjoint(stops)]:
            joined.update(*touching)
            apart = [stops for stops in apart if stops not in touching]
        if apart and len(apart) == len(run):
            raise IllegalMove(f"One of {company.id}'s routes must visit its home, {home[0]}.")
        if apart:
            first, last = apart[0][0][0], apart[0][-1][0]
            raise IllegalMove(f"The route from {first} to {last} must share a stop with those that lead home.")

    # Paying

    def itemise(self, company: Company, routes: Sequence[Route]) -> list[Account]:
        self.check_trains(company, routes)
        run = [self.check_route(company, route).stops for route in routes]
        self.check_network(company, run)
        choices = [self._scorable(route.train, stops) for route, stops in zip(routes, run, strict=True)]
        bonuses = {}
        freight = {index: route.path for index, route in enumerate(routes) if self.kind(route.train) == "freight"}
        rusting = {index for index in freight if not self.is_permanent(routes[index].train)}
        for chain in join(freight, rusting):
            for end in chain.ends:
                choices[end.route] = [(*choices[end.route][0], end.spot)]
            if amount := self.distance_bonus(*(self.milestone(end.spot, end.approach) for end in chain.ends)):
                bonuses[min(rusting.intersection(chain.routes) or chain.routes)] = (Bonus("distance", amount),)
        accounts = []
        paid: set[Hashable] = set()
        for index, scored in enumerate(self._richest(choices)):
            values = {}
            for spot in scored:
                if (place := self.place(spot)) not in paid:
                    paid.add(place)
                    values[spot] = self.worth(spot)
            calls = tuple(Call(spot, values.get(spot, 0)) for spot in run[index])
            accounts.append(Account(routes[index], calls, bonuses.get(index, ())))
        return accounts

    def worth(self, spot: Spot) -> int:
        return self.edition.value(self.board.stop(spot), self.state.phase)

    def _scorable(self, train: str, stops: Stops) -> list[Stops]:
        """Each choice of stops that it could score. Freight scores by the chain."""
        reach = self.reach_of(train)
        if reach.hexes:
            return [()]
        counted = [spot for spot in stops if not is_town(spot)]
        towns = [spot for spot in stops if is_town(spot) and reach.towns == "free"]
        return [(*some, *towns) for some in combinations(counted, min(reach.pays or len(counted), len(counted)))]

    def _richest(self, choices: list[list[Stops]]) -> Iterable[Stops]:
        """One choice for each train, so that together they earn most."""
        if all(len(options) == 1 for options in choices):
            return [options[0] for options in choices]
        places = {spot: self.place(spot) for options in choices for option in options for spot in option}
        values = {place: self.worth(spot) for spot, place in places.items()}
        ways: dict[frozenset[Hashable], tuple[Stops, ...]] = {frozenset(): ()}
        for options in choices:
            scoring = [(option, {places[spot] for spot in option}) for option in options]
            ways = {paid | more: (*way, option) for paid, way in ways.items() for option, more in scoring}
        return ways[max(ways, key=lambda paid: sum(map(values.__getitem__, paid)))]

    def milestone(self, spot: Spot, approach: str) -> Milestone:
        """An off-board end is measured from the hex before it, which then lies between the ends."""
        stepped_back = is_offboard(spot) and not self.old_count
        return Milestone(approach if stepped_back else spot[0], stepped_back, self.board.stop(spot).port)

    def distance_bonus(self, first: Milestone, last: Milestone) -> int:
        """For a chain with these outer ends."""
        between = self.board.grid.distance(first.hex, last.hex) - 1 + first.between + last.between
        figures = Figures.of(self)
        rate = figures.freight_bonus_per_hex
        if first.port or last.port:
            rate = figures.freight_bonus_per_hex_with_port
        return rate * max(0, between)

    def subsidy(self, routes: Sequence[Route]) -> int:
        rate = Figures.of(self).local_subsidy_per_hex
        return rate * len({hex for route in routes if self.kind(route.train) == "local" for hex, _ in route.path})
