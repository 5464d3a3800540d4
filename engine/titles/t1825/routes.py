"""Routes from city to city, double heading, halts, works, and the special trains.

A route of a 2-train that makes three stops is double-headed, and takes two of them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf

from engine.board.faces import Face
from engine.board.spots import is_city
from engine.errors import IllegalMove
from engine.game.runs import Routes
from engine.moves import Route, Spot
from engine.routes.budget import Budget
from engine.routes.earnings import Account, Call
from engine.routes.graph import Graph, Node
from engine.routes.paths import Trip, stops_of
from engine.routes.rules import Stops
from engine.state import Company

PAIRED = "2"  # two of these may run as one train that makes a stop more
TANKS = ("3T", "4T")
MAY_END_IN_TOWNS = (*TANKS, "U3", "2+2")
HALT, WORKS = "11", "200"  # tiles


def is_halt(face: Face) -> bool:
    return face.tile.id == HALT


class RouteRules1825(Routes):
    # Length

    def weight(self, train: str, spot: Spot) -> int:
        """What a stop counts towards the length of a train."""
        face = self.board.face(spot[0])
        return int(face.stops[spot[1]].kind in self.reach_of(train).counts and not is_halt(face))

    def is_works(self, spot: Spot) -> bool:
        return self.board.face(spot[0]).tile.id == WORKS

    def length(self, train: str, stops: Stops) -> float:
        """The least that it can be, whoever runs it: `objection` knows whose works are on the way."""
        return sum(self.weight(train, spot) for spot in stops if not self.is_works(spot))

    def is_within_reach(self, train: str, stops: Stops) -> bool:
        most = self.reach_of(train).stops
        when_paired = 1 if train == PAIRED else 0
        return most == "unlimited" or self.length(train, stops) <= most + when_paired

    def excess(self, train: str, stops: Stops) -> int:
        """By how many stops it is too long for one such train."""
        most = self.reach_of(train).stops
        return 0 if most == "unlimited" else max(0, sum(self.weight(train, spot) for spot in stops) - int(most))

    def works_passed(self, company: Company, stops: Stops) -> list[Spot]:
        return [spot for spot in stops[1:-1] if self.is_works(spot) and company.id in self.board.occupants(spot)]

    def engines(self, route: Route) -> int:
        """How many trains it takes."""
        return 2 if route.train == PAIRED and self.excess(PAIRED, stops_of(route.path)) else 1

    # What is legal

    def itemise(self, company: Company, routes: Sequence[Route]) -> list[Account]:
        accounts = super().itemise(company, routes)
        needed = sum(self.engines(route) for route in routes if route.train == PAIRED)
        if needed > (owned := self.runners(company).count(PAIRED)):
            raise IllegalMove(f"With double heading those routes take {needed} 2-trains, and {company.id} has {owned}.")
        return accounts

    def check_route(self, company: Company, route: Route) -> Trip:
        trip = super().check_route(company, route)
        if reason := self.objection(company, route.train, trip.stops):
            raise IllegalMove(reason)
        return trip

    def objection(self, company: Company, train: str, stops: Stops) -> str | None:
        """What 1825 has against a route that keeps to the track, and to the rules of every title."""
        if train not in MAY_END_IN_TOWNS:
            for end in (stops[0], stops[-1]):
                if not is_city(end):
                    return f"A {train}-train's route must end in cities, and {end[0]} is a town."
        if len({hex for hex, _ in stops}) < len(stops):
            for hex, calls in Counter(hex for hex, _ in stops).items():
                if calls > 1 and not self._may_call_twice(train, hex):
                    return f"One route may not make two stops on {hex}."
        if not (excess := self.excess(train, stops)):
            return None
        if train == PAIRED and excess == 1:
            return self._objection_to_pair(company, stops)
        if excess > len(self.works_passed(company, stops)):
            return f"That route is too long for a {train}-train."
        return None

    def _may_call_twice(self, train: str, hex: str) -> bool:
        return train in TANKS and (self.rules.two_stops_on_one_tile == "yes" or not self.board.face(hex).cities)

    def _objection_to_pair(self, company: Company, stops: Stops) -> str | None:
        if self.runners(company).count(PAIRED) < 2:
            return f"That route counts 3 stops. It takes two 2-trains, double-headed, and {company.id} has only one."
        first, middle, last = (spot for spot in stops if self.weight(PAIRED, spot))
        own = set(self.stations(company))
        if is_city(middle) and (middle in own or own >= {first, last}):
            return f"A 2-train can run each half of that route by itself, and {middle[0]} then pays twice."
        return None

    def can_run(self, company: Company) -> bool:
        """If there is any route, there is one that goes from a station to the next city at the furthest."""
        graph = Graph(self, company, Budget(inf))

        def ways(node: Node, used: int, stops: list[Spot]) -> Iterator[list[Spot]]:
            for leg in graph.legs(node):
                if not (leg.track | leg.to.bits) & used:
                    yield [*stops, leg.to.spot]
                    if leg.to.stop.kind == "town":
                        yield from ways(leg.to, used | leg.track | leg.to.bits, [*stops, leg.to.spot])

        trains = set(self.runners(company))
        routes = (stops for start in graph.stations for stops in ways(start, start.bits, [start.spot]))
        return any(not self.objection(company, train, stops) for stops in routes for train in trains)

    # What it earns

    def stop_value(self, train: str, spot: Spot) -> int:
        if is_halt(self.board.face(spot[0])) and train not in TANKS:
            return 0
        return super().stop_value(train, spot)

    def values(self, company: Company, train: str, stops: Stops) -> dict[Spot, int]:
        """Of the stops that pay."""
        values = {spot: self.stop_value(train, spot) for spot in stops}
        if most := self.reach_of(train).pays:
            ranked = sorted(values, key=values.__getitem__, reverse=True)
            station = next(spot for spot in ranked if company.id in self.board.occupants(spot))
            ranked.remove(station)
            return {spot: values[spot] for spot in (station, *ranked[: most - 1])}
        for spot in self.works_passed(company, stops)[: self.excess(train, stops)]:
            del values[spot]
        return values

    def account(self, company: Company, route: Route, stops: Stops) -> Account:
        values = self.values(company, route.train, stops)
        return Account(route, tuple(Call(spot, values.get(spot, 0)) for spot in stops))
