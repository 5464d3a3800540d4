"""The best 1862 run: cover the most pay with plans that join up, growing outwards from home."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from engine.moves import Route
from engine.routes.budget import OutOfTime
from engine.routes.graph import Graph
from engine.titles.t1862.runs.atlas import FINENESS, Atlas, Way
from engine.titles.t1862.runs.freight import Freight, divisions
from engine.titles.t1862.runs.plans import Plan, settle, trips
from engine.titles.t1862.runs.ways import hops_from, list_ways, room_for

if TYPE_CHECKING:
    from engine.titles.t1862.runs.policy import Runs1862

Fleet = list[tuple[int, list[Plan]]]  # so many like trains, and the plans still open to them
FIRST_ROUNDS, ROUNDS = 20, 4  # of adjusting prices


class Search:
    short_routes = False  # whether an express or a local might do better by stopping short

    def __init__(self, routes: Runs1862, graph: Graph) -> None:
        self.routes, self.graph, self.budget = routes, graph, graph.budget
        self.atlas = Atlas(routes, graph)
        self.trains = Counter(sorted(routes.runners(graph.company)))
        self.revenue = self.hexes = 0  # of the best run so far; revenue is in bits
        self.run: list[Route] = []

    def has_run(self) -> bool:
        home = self.routes.home(self.graph.company)
        for station in self.graph.stations:
            if station.spot == home:
                atlas = self.atlas
                return any(hop[1] <= room_for(atlas, t) for t in self.trains for hop in hops_from(atlas, t, station))
        return bool(self.solve()[0])

    def solve(self) -> tuple[list[Route], bool]:
        """The routes, and whether they are proven best."""
        atlas, routes = self.atlas, self.routes
        proven = True
        ways: dict[str, list[Way]] = {train: [] for train in self.trains}
        for train in self.trains:
            try:
                list_ways(atlas, train, ways[train], self.short_routes or routes.kind(train) == "freight")
            except OutOfTime:
                proven = False
        self.home = self.graph.bit(routes.home(self.graph.company))
        self.stops_pay = (1 << atlas.width) - 1
        goods = {train: ways.pop(train) for train in self.trains if routes.kind(train) == "freight"}
        others = [(self.trains[train], trips(atlas, train, ways[train])) for train in ways]
        freight = Freight(atlas, goods)
        rusting = tuple(t for t in self.trains.elements() if t in goods and not routes.is_permanent(t))
        permanent = tuple(t for t in self.trains.elements() if t in goods and routes.is_permanent(t))
        try:
            for teams in divisions(rusting, permanent):
                fleet = others + [(count, freight.chains(team)) for team, count in Counter(teams).items()]
                self._extend([kind for kind in fleet if kind[1]], [], 0, 0, self.home, 0, self.stops_pay)
        except OutOfTime:
            proven = False
        return self.run, proven

    def _offer(self, chosen: list[Plan], revenue: int, hexes: int) -> None:
        if (revenue, hexes.bit_count()) > (self.revenue, self.hexes):
            for count, run in settle(self.home, chosen, self.hexes if revenue == self.revenue else -1, self.budget):
                self.revenue, self.hexes, self.run = revenue, count, run

    def _extend(
        self, fleet: Fleet, chosen: list[Plan], paid: int, revenue: int, joined: int, hexes: int, prices: int
    ) -> None:
        """Try each plan that touches what is joined to home. One that has been tried is barred from then on."""
        unpaid = ~paid
        if len(fleet) == 1 == fleet[0][0]:
            self._finish(fleet[0][1], chosen, unpaid, revenue, joined, hexes)
            return
        priced = self._price(
            fleet,
            unpaid,
            prices,
            self.revenue - revenue + (0 if hexes or any(p[0].hexes for _, p in fleet) else FINENESS),
            ROUNDS if chosen else FIRST_ROUNDS,
        )
        if priced is None:
            return
        bound, prices, fleet, losses = priced
        bound += revenue
        most_hexes = self._most_hexes(fleet, hexes)
        tries = [
            (loss, -(plan.pay & unpaid).bit_count(), kind, index)
            for kind, (_, plans) in enumerate(fleet)
            for index, (plan, loss) in enumerate(zip(plans, losses[kind], strict=True))
            if plan.touch & joined
        ]
        tries.sort()
        barred: set[Plan] = set()
        for loss, gain, kind, index in tries:
            slack = bound - loss - self.revenue - (FINENESS if most_hexes <= self.hexes else 0)
            if slack < 0:
                return
            plan = fleet[kind][1][index]
            rest: Fleet = []
            for other, (count, plans) in enumerate(fleet):
                if count := count - (other == kind):
                    plans = plans[: bisect_right(losses[other], slack)]
                    if plans := [p for p in plans if p not in barred and not p.ends & plan.ends]:
                        rest.append((count, plans))
            longer = [*chosen, plan]
            if rest:
                covered = paid | (plan.pay & self.stops_pay)
                self._extend(rest, longer, covered, revenue - gain, joined | plan.touch, hexes | plan.hexes, prices)
            self._offer(longer, revenue - gain, hexes | plan.hexes)
            barred.add(plan)
            self.budget.spend(50)

    def _finish(
        self, plans: list[Plan], chosen: list[Plan], unpaid: int, revenue: int, joined: int, hexes: int
    ) -> None:
        need = self.revenue - revenue
        good = [(gain, p) for p in plans if p.touch & joined and (gain := (p.pay & unpaid).bit_count()) >= need]
        good.sort(key=lambda pair: -pair[0])
        for gain, plan in good:
            if revenue + gain < self.revenue:
                break
            self._offer([*chosen, plan], revenue + gain, hexes | plan.hexes)

    def _most_hexes(self, fleet: Fleet, hexes: int) -> int:
        most, anywhere = hexes.bit_count(), hexes
        for count, plans in fleet:
            if plans and plans[0].hexes:
                most += count * max([(plan.hexes & ~hexes).bit_count() for plan in plans])
                for plan in plans:
                    anywhere |= plan.hexes
        return min(most, anywhere.bit_count())

    def _price(self, fleet: Fleet, unpaid: int, prices: int, need: int, rounds: int):
        pays = [[plan.pay for plan in plans] for _, plans in fleet]
        open = 0
        for each in pays:
            open = reduce(or_, each, open)
        bonus = open & ~self.stops_pay
        open &= unpaid & self.stops_pay
        prices &= open
        best = None
        for _ in range(rounds):
            live = prices | bonus
            bound = (open ^ prices).bit_count()
            once = twice = 0
            gains, edges = [], []
            for (count, _), each in zip(fleet, pays, strict=True):
                gain = [(pay & live).bit_count() for pay in each]
                top = [max(gain)] if count == 1 else sorted(gain)[: -count - 1 : -1]
                at, last = -1, -1
                for value in top:
                    at = gain.index(value, at + 1 if value == last else 0)
                    last = value
                    twice |= once & each[at]
                    once |= each[at]
                bound += sum(top)
                gains.append(gain)
                edges.append(top[-1])
            if bound < need:
                return None
            if best is None or bound < best[0]:
                best = bound, prices, gains, edges
            lower = prices & ~(prices >> 1) & twice
            higher = (prices << 1 | self.atlas.lowest) & open & ~prices & ~once
            if not lower | higher:
                break
            prices ^= lower | higher
        bound, prices, gains, edges = best
        slack = bound - need
        kept, losses = [], []
        for (count, plans), gain, edge in zip(fleet, gains, edges, strict=True):
            order = [index for index, value in enumerate(gain) if value >= edge - slack]
            order.sort(key=gain.__getitem__, reverse=True)
            kept.append((count, [plans[index] for index in order]))
            losses.append([max(0, edge - gain[index]) for index in order])
        return bound, prices, kept, losses
