"""What a run may do and what it earns. As it stands this is 1830, where trains share no track."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.board.hexes import Border
from engine.board.network import Board
from engine.board.spots import is_city
from engine.box.edition import Edition
from engine.components import Range
from engine.errors import IllegalMove, with_article
from engine.moves import Route, Spot
from engine.routes.earnings import Account, Bonus, Call, Earnings, Ferry
from engine.routes.paths import Trip, check_unshared, follow
from engine.state import Company, State

Stops = Sequence[Spot]


class Quota(NamedTuple):
    """A route must visit from `least` to `most` stops of some sort."""

    is_one: Callable[[Spot], bool]
    least: int
    most: float
    reason: str  # for refusing one that does not


class RouteRules:
    shares_track = False  # whether two of a company's trains may use the same track

    def __init__(self, edition: Edition, state: State, board: Board) -> None:
        self.edition, self.rules, self.state, self.board = edition, edition.rules, state, board

    # A whole run

    def judge(self, company: Company, routes: Sequence[Route]) -> Earnings:
        """What a run earns. Raises IllegalMove if it is not legal."""
        accounts = self.itemise(company, routes)
        return Earnings(tuple(account.revenue for account in accounts), self.subsidy(routes))

    def itemise(self, company: Company, routes: Sequence[Route]) -> list[Account]:
        """Each stop's value and each bonus, route by route. Raises IllegalMove if the run is not legal."""
        self.check_trains(company, routes)
        trips = [self.check_route(company, route) for route in routes]
        check_unshared(trips)
        self._check_single_lines(trips)
        return [self.account(company, route, trip.stops) for route, trip in zip(routes, trips, strict=True)]

    def _check_single_lines(self, trips: Sequence[Trip]) -> None:
        calls = [spot for trip in trips for spot in trip.stops]
        for spot in self.edition.single_lines.intersection(calls):
            if self.board.stop(spot).one_train and calls.count(spot) > 1:
                raise IllegalMove(f"The track into {spot[0]} is one line, which only one train a turn may use.")

    # Trains

    def runners(self, company: Company) -> list[str]:
        """Those of its trains that may run a route."""
        return [train.name for train in company.trains]

    def riders(self, company: Company, run: Sequence[Route]) -> list[Route]:
        """What a car that runs no route of its own could add to this run, richest first."""
        return []

    def gauge(self, train: str) -> str | None:
        """The gauge that it keeps to, where the map has more than one."""
        return None

    def reach_of(self, train: str) -> Range:
        return self.edition.trains[train][1].reach

    def check_trains(self, company: Company, routes: Sequence[Route]) -> None:
        owned = [train.name for train in company.trains]
        running = [route.train for route in routes]
        for name in running:
            if running.count(name) > owned.count(name):
                has = ", ".join(owned) or "none"
                raise IllegalMove(
                    f"{self.edition.name(company.id)} has no {name}-train for that route; its trains: {has}."
                )

    # Where a route may go

    def stations(self, company: Company) -> list[Spot]:
        """Every route must visit one of these."""
        return [spot for spot in self.board.bases(company.id) if spot[1]]

    def closed_borders(self, company: Company) -> dict[Border, str]:
        """The sides that its trains may not cross, each with the reason."""
        closed: dict[Border, str] = {}
        for (hex, _), phase in self.board.closed.items():
            for other in self.board.grid.adjacent[hex]:
                closed[frozenset((hex, other))] = f"{self.board.grid.hexes[hex].name} is closed until phase {phase}."
        for side in sorted(self.board.breaks()):
            here, there = side[0], self.board.grid.across[side][0]
            closed[frozenset((here, there))] = f"The gauge changes between {there} and {here}, so no train can cross."
        return closed

    def place(self, spot: Spot) -> Hashable:
        """A route visits a place only once."""
        if is_city(spot) and self.rules.two_stops_on_one_tile == "some":
            return self.board.stop(spot).area or (spot[0],)
        return self.board.stop(spot).area or spot

    def may_pass(self, company: Company, spot: Spot) -> bool:
        return not self.board.blocks(spot, company.id) and spot[1] not in self.board.face(spot[0]).termini

    def is_slight(self, spot: Spot) -> bool:
        """A route needs two stops besides those of which this is true."""
        return False

    def quotas(self, train: str) -> Sequence[Quota]:
        """What this train's stops must include, or leave out."""
        return ()

    def ways_through(self, spot: Spot) -> Collection[Spot]:
        """The dead ends to which a train may go on from a stop that it could not otherwise pass."""
        return ()

    def length(self, train: str, stops: Stops) -> float:
        reach = self.reach_of(train)
        counted: float = 0
        towns = 0
        for spot in stops:
            kind = self.board.stop(spot).kind
            if kind in reach.counts:
                counted += reach.weights.get(kind, 1)
            if kind == "town":
                towns += 1
        return counted - min(reach.extra_towns, towns)

    def distance(self, train: str, path: Sequence[Spot]) -> int:
        """For a train that counts hexes. Each leg, from one stop to the next, is weighed by its dearest gauge."""
        weights = self.reach_of(train).gauge_weights
        if not weights:
            return len(path) - 1
        distance = 0
        for first, last in pairwise(index for index, spot in enumerate(path) if spot[1]):
            pieces = follow(self.board, path[first : last + 1]).pieces
            distance += (last - first) * max(weights.get(piece.gauge, 1) for _, piece in pieces)
        return distance

    def is_within_reach(self, train: str, stops: Stops) -> bool:
        most = self.reach_of(train).stops
        return most == "unlimited" or self.length(train, stops) <= most

    def check_route(self, company: Company, route: Route) -> Trip:
        """All that a route must satisfy by itself."""
        trip = follow(self.board, route.path, self.gauge(route.train))
        stops = trip.stops
        self._check_places(stops)
        for border, reason in self.closed_borders(company).items():
            if border in map(frozenset, trip.links):
                raise IllegalMove(reason)
        for before, spot, after in zip(stops, stops[1:], stops[2:], strict=False):
            if not self.may_pass(company, spot) and {before, after}.isdisjoint(self.ways_through(spot)):
                is_full_city = self.board.blocks(spot, company.id) and is_city(spot)
                why = "is full of other companies' stations" if is_full_city else "is a terminus"
                raise IllegalMove(f"A route must end at {spot[0]}, which {why}.")
        if set(stops).isdisjoint(self.stations(company)):
            raise IllegalMove(f"Every route must visit one of {self.edition.name(company.id)}'s stations.")
        if len(slight := list(filter(self.is_slight, stops))) > len(stops) - 2:
            raise IllegalMove(f"A route needs two stops, and {slight[0][0]} does not count as one of them.")
        if not self.is_within_reach(route.train, stops):
            length, most = self.length(route.train, stops), self.reach_of(route.train).stops
            raise IllegalMove(
                f"That route counts {length:g} stops, and {with_article(route.train)}-train may make {most:g}."
            )
        for quota in self.quotas(route.train):
            if not quota.least <= sum(map(quota.is_one, stops)) <= quota.most:
                raise IllegalMove(quota.reason)
        self._check_distance(route)
        return trip

    def _check_distance(self, route: Route) -> None:
        most = self.reach_of(route.train).hexes
        if most and (distance := self.distance(route.train, route.path)) > most:
            hexes = len(route.path) - 1
            counted = f", which count as {distance} on that gauge" if distance != hexes else ""
            raise IllegalMove(f"That route goes {hexes} hexes{counted}, and a {route.train} may go {most}.")

    def _check_places(self, stops: Stops) -> None:
        seen: dict[Hashable, Spot] = {}
        for spot in stops:
            place = self.place(spot)
            earlier = seen.get(place)
            if earlier is None:
                seen[place] = spot
            elif earlier == spot or self.board.stop(spot).area:
                raise IllegalMove(f"A route may not visit a stop twice, as this does at {spot[0]}.")
            else:
                raise IllegalMove(f"One route may not visit two cities of {spot[0]}.", "two_stops_on_one_tile")

    # What it earns

    def account(self, company: Company, route: Route, stops: Stops) -> Account:
        bonuses = [marker for spot in stops if (marker := self.marker(company, spot))]
        bonuses += [bonus for end in (stops[0], stops[-1]) if (bonus := self.end_bonus(company, end))]
        if self.is_bonus_end(stops[0]) and self.is_bonus_end(stops[-1]):
            bonuses += self.route_bonuses(company, stops)
        if self.is_goal(stops[0]) or self.is_goal(stops[-1]):
            bonuses += self.goal_bonuses(route.train, stops)
        for ferry in self.ferries():
            crossed = {frozenset((here[0], there[0])) for here, there in pairwise(route.path)}
            if all(bank & crossed for bank in ferry.banks):
                bonuses.append(Bonus(ferry.name, -ferry.toll))
        return Account(route, tuple(Call(spot, self.stop_value(route.train, spot)) for spot in stops), tuple(bonuses))

    def stop_value(self, train: str, spot: Spot) -> int:
        reach, stop = self.reach_of(train), self.board.stop(spot)
        if train in stop.train_revenue:
            return stop.train_revenue[train]
        if reach.towns == "ignored" and stop.kind == "town":
            return 0
        return self.edition.value(stop, self.state.phase) * (reach.multiplier if stop.kind in reach.counts else 1)

    def marker(self, company: Company, spot: Spot) -> Bonus | None:
        """What every route of the company earns here, on top of the stop's value."""
        return None

    def end_bonus(self, company: Company, spot: Spot) -> Bonus | None:
        """What a route of the company earns for beginning or ending here."""
        return None

    def ferries(self) -> Sequence[Ferry]:
        return ()

    def is_bonus_end(self, spot: Spot) -> bool:
        """A route between two such stops earns `route_bonuses`."""
        return False

    def route_bonuses(self, company: Company, stops: Stops) -> list[Bonus]:
        return []

    def is_goal(self, spot: Spot) -> bool:
        """A route with either end at such a stop earns `goal_bonuses`, which may hang on its train and its way."""
        return False

    def goal_bonuses(self, train: str, stops: Stops) -> list[Bonus]:
        return []

    def subsidy(self, routes: Sequence[Route]) -> int:
        return 0

    def extra(self, company: Company, run: Sequence[Stops]) -> tuple[int, int]:
        """The revenue and subsidy that are earned once in a run, and not route by route."""
        return 0, 0

    def most_extra(self, company: Company, spots: Stops) -> tuple[int, int]:
        """No run among these stops has a greater `extra`."""
        return self.extra(company, [spots])
