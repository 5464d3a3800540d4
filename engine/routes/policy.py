"""What a run may do and what it earns, where trains share no track."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.components import Range
from engine.errors import IllegalMove
from engine.moves import Route, Spot
from engine.policy import Policy
from engine.routes.paths import Trip, follow
from engine.state import Company


class Earnings(NamedTuple):
    by_route: tuple[int, ...]
    subsidy: int = 0  # goes to the company, and is no part of the revenue

    @property
    def revenue(self) -> int:
        return sum(self.by_route)


class Best(NamedTuple):
    routes: tuple[Route, ...]
    revenue: int
    subsidy: int
    proven: bool


class Routes(Policy):
    def has_route(self, company: Company) -> bool:
        """Whether track leads from one of its stations to another stop, whatever trains it has."""
        reach = self.game.board.reach(company.id)
        if len(reach.stops) > len(reach.starts):
            return True
        board = self.game.board
        return any(len(type(reach)(board, company.id, [start]).stops) > 1 for start in reach.starts)

    def can_run(self, company: Company) -> bool:
        return bool(company.trains) and self.has_route(company)

    def best(self, company: Company, seconds: float = 10) -> Best:
        raise NotImplementedError

    def judge(self, company: Company, routes: Sequence[Route]) -> Earnings:
        """What a run earns. Raises IllegalMove if it is not legal."""
        self.check_trains(company, routes)
        trips = [self.check_route(company, route) for route in routes]
        for link, uses in Counter(link for trip in trips for link in trip.links).items():
            if uses > 1:
                where = f"between {link[0]} and {link[1]}" if isinstance(link[1], str) else f"within {link[0]}"
                raise IllegalMove(f"The track {where} is used twice.")
        return Earnings(tuple(self.value(company, r.train, trip.stops) for r, trip in zip(routes, trips, strict=True)))

    def check_trains(self, company: Company, routes: Sequence[Route]) -> None:
        owned = [train.name for train in company.trains]
        for name, count in Counter(route.train for route in routes).items():
            if count > owned.count(name):
                has = ", ".join(owned) or "none"
                raise IllegalMove(
                    f"{self.game.name(company.id)} has no {name}-train for that route; its trains: {has}."
                )

    def gauge(self, train: str) -> str | None:
        """The gauge that it keeps to, where the map has more than one."""
        return None

    def reach_of(self, train: str) -> Range:
        return self.edition.trains[train][1].reach

    def check_route(self, company: Company, route: Route) -> Trip:
        board = self.game.board
        trip = follow(board, route.path, self.gauge(route.train))
        places = [board.stop(spot).area or spot for spot in trip.stops]
        if len(set(places)) < len(places):
            again = next(spot for index, spot in enumerate(trip.stops) if places[index] in places[:index])
            raise IllegalMove(f"A route may not visit a stop twice, as this does at {again[0]}.")
        cities = [hex for hex, stop in trip.stops if stop[0] == "c"]
        if self.rules.two_stops_on_one_tile == "some" and len(set(cities)) < len(cities):
            raise IllegalMove("One route may not visit two cities of the same hex.", "two_stops_on_one_tile")
        for (before, spot), (_, after) in pairwise(pairwise(trip.stops)):
            if not self.may_pass(company, before, spot, after):
                why = "is full of other companies' stations" if board.blocks(spot, company.id) else "is a terminus"
                raise IllegalMove(
                    f"A route must end at {spot[0]}, which {'is off the board' if spot[1][0] == 'o' else why}."
                )
        if not any(company.id in board.occupants(spot) for spot in trip.stops):
            raise IllegalMove(f"Every route must visit one of {self.game.name(company.id)}'s stations.")
        self.check_length(route.train, trip.stops)
        return trip

    def may_pass(self, company: Company, before: Spot, spot: Spot, after: Spot) -> bool:
        terminal = any(piece.terminal for piece, _ in self.game.board.face(spot[0]).leads[spot[1]])
        return not terminal and not self.game.board.blocks(spot, company.id)

    def check_length(self, train: str, stops: Sequence[Spot]) -> None:
        reach = self.reach_of(train)
        kinds = [self.game.board.stop(spot).kind for spot in stops]
        length = sum(reach.weights.get(kind, 1) for kind in kinds if kind in reach.counts)
        length -= min(reach.extra_towns, kinds.count("town"))
        if reach.stops != "unlimited" and length > reach.stops:
            raise IllegalMove(f"That route counts {length:g} stops, and a {train}-train may make {reach.stops:g}.")

    def stop_value(self, train: str, spot: Spot) -> int:
        reach, stop = self.reach_of(train), self.game.board.stop(spot)
        return self.edition.value(stop, self.state.phase) * (reach.multiplier if stop.kind in reach.counts else 1)

    def value(self, company: Company, train: str, stops: Sequence[Spot]) -> int:
        return sum(self.stop_value(train, spot) for spot in stops) + self.bonus(company, stops)

    def bonus(self, company: Company, stops: Sequence[Spot]) -> int:
        """What a route earns on top of its stops."""
        return 0
