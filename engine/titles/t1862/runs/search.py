"""The best 1862 run: branch and bound for the plans that cover most pay and join up with home."""

from bisect import bisect_right
from math import inf
from typing import NamedTuple

from engine.moves import Route
from engine.routes.budget import OutOfTime
from engine.titles.t1862.runs.atlas import FINENESS, Atlas
from engine.titles.t1862.runs.fleets import Fleets
from engine.titles.t1862.runs.plans import Plan, settle
from engine.titles.t1862.runs.prices import Fleet, Pricing, Ranking, set_prices

# By how many bits a price moves in each round: at the start, and then after each choice.
FIRST_STEPS = (16,) * 3 + (8,) * 4 + (4,) * 6 + (2,) * 8 + (1,) * 12  # London is worth 80
STEPS = (2, 1, 1, 1)
ANYWHERE = -1
MANY_TRAINS = 6  # with more, the bound is so loose that only keeping the network joined cuts the search down

Try = tuple[int, int, Plan]  # what it takes off the bound, and which trains' plan it is


class Draft(NamedTuple):
    """The plans chosen so far."""

    plans: list[Plan]
    parts: list[int]  # the stops of each network that they and home could make up
    paid: int = 0
    revenue: int = 0
    hexes: int = 0

    def plus(self, plan: Plan, all_pay: int) -> "Draft":
        apart = [part for part in self.parts if not part & plan.touch]
        joined = plan.touch | (sum(self.parts) - sum(apart))
        revenue = self.revenue + (plan.pay & ~self.paid).bit_count()
        paid = self.paid | (plan.pay & all_pay)
        return Draft([*self.plans, plan], [*apart, joined], paid, revenue, self.hexes | plan.hexes)


class Search:
    short_routes = False  # whether an express or a local might do better by stopping short

    def __init__(self, atlas: Atlas) -> None:
        self.atlas, self.budget = atlas, atlas.graph.budget
        self.home = atlas.graph.bit(atlas.routes.home(atlas.graph.company))
        self.run: list[Route] = []  # the best so far
        self.revenue = 0  # in bits
        self.hexes = 0  # on which it earns a subsidy

    def solve(self) -> tuple[list[Route], bool]:
        """The routes, and whether they are proven best."""
        fleets = Fleets(self.atlas, self.short_routes)
        try:
            for fleet in fleets:
                self.extend(Draft([], [self.home]), fleet, self.atlas.all_pay)
        except OutOfTime:
            return self.run, False
        return self.run, fleets.complete

    def offer(self, draft: Draft) -> None:
        if len(draft.parts) == 1 and (draft.revenue, draft.hexes.bit_count()) > (self.revenue, self.hexes):
            beat = self.hexes if draft.revenue == self.revenue else -1
            for hexes, run in settle(self.home, draft.plans, beat, self.budget):
                self.revenue, self.hexes, self.run = draft.revenue, hexes, run

    def extend(self, draft: Draft, fleet: Fleet, prices: int) -> None:
        """A plan that has been tried is barred from then on, so no set of plans is met twice."""
        if len(fleet) == 1 == fleet[0][0]:
            self._finish(draft, fleet[0][1])
            return
        if not (fleet := self._within_reach(draft, fleet)):
            return
        earns_subsidy = draft.hexes or any(plans[0].hexes for _, plans in fleet)
        most_hexes = inf if earns_subsidy else 0
        need = self._need(draft, most_hexes)
        begins_large_fleet = not draft.plans and sum(trains for trains, _ in fleet) >= 4
        steps = FIRST_STEPS if begins_large_fleet else STEPS
        if (pricing := set_prices(self.atlas, fleet, draft.paid, prices, need, steps)) is None:
            return
        rankings = pricing.rankings
        most_hexes = most_hexes and _most_hexes(draft, rankings)
        tries, part, idle = self._branches(draft, rankings, pricing.bound - need)
        barred: set[Plan] = set()
        for loss, kind, plan in sorted(tries, key=lambda each: (each[0], -(each[2].pay & ~draft.paid).bit_count())):
            need = self._need(draft, most_hexes)
            if (slack := pricing.bound - loss - need) < 0:
                break
            counts = [each.trains for each in rankings]
            counts[kind] -= 1
            left = [(trains, each) for trains, each in zip(counts, rankings, strict=True) if trains]
            if self._hope(draft, plan, pricing, left, barred) >= need:
                if not plan.reaches(part):
                    continue
                if not plan.repeats:
                    barred.add(plan)
                longer = draft.plus(plan, self.atlas.all_pay)
                if rest := _open_to(left, slack, barred, plan.ends):
                    self.extend(longer, rest, pricing.prices)
                self.offer(longer)
            barred.add(plan)
            self.budget.spend(20)
        if idle and (rest := [(each.trains, each.plans) for each in rankings if each is not idle]):
            self.extend(draft, rest, pricing.prices)

    def _within_reach(self, draft: Draft, fleet: Fleet) -> Fleet:
        """Leave out the plans that all the other trains, end to end, could not join to home."""
        near = next(part for part in draft.parts if part & self.home)
        far = [plan.touch for _, plans in fleet for plan in plans]
        for _ in range(sum(trains for trains, _ in fleet) - 1):
            before = near
            for touch in far:
                if touch & before:
                    near |= touch
            for part in draft.parts:
                if part & near:
                    near |= part
            far = [touch for touch in far if not touch & before]
            if all(touch & near for touch in far):
                return fleet
        return [(trains, kept) for trains, plans in fleet if (kept := [plan for plan in plans if plan.touch & near])]

    def _need(self, draft: Draft, most_hexes: float) -> int:
        """What must still be gained. To equal the best revenue is enough, if the subsidy could be higher."""
        return self.revenue - draft.revenue + (FINENESS if most_hexes <= self.hexes else 0)

    def _branches(self, draft: Draft, rankings: list[Ranking], slack: int) -> tuple[list[Try], int, Ranking | None]:
        """Some plan must touch each part; and like trains either take one of their plans, or stand idle.

        Of these ways to go on, the one that promises least work: its plans, the part, and the trains that may idle.
        """
        by_kind = [
            [(loss, kind, plan) for loss, plan in zip(each.losses, each.plans, strict=False)]
            for kind, each in enumerate(rankings)
        ]
        ways: list[tuple[list[Try], int, Ranking | None]] = [
            ([each for tries in by_kind for each in tries if each[2].touch & part], part, None) for part in draft.parts
        ]
        # The first dive keeps to one network too, so that there is soon a run.
        if self.revenue and sum(each.trains for each in rankings) <= MANY_TRAINS:
            ways += [(tries, ANYWHERE, ranking) for tries, ranking in zip(by_kind, rankings, strict=True)]
        work = [(1 + loss) ** 3 for loss in range(slack, -1, -1)]
        return min(ways, key=lambda way: sum([work[each[0]] for each in way[0]]) * (way[2].trains if way[2] else 1))

    def _hope(
        self, draft: Draft, plan: Plan, pricing: Pricing, left: list[tuple[int, Ranking]], barred: set[Plan]
    ) -> int:
        """The most that this plan and the trains left could gain, at today's prices. It saves setting new ones."""
        unpaid = ~(plan.pay & self.atlas.all_pay)
        hope, prices = (
            (plan.pay & ~draft.paid).bit_count() + (pricing.unpriced & unpaid).bit_count(),
            pricing.prices & unpaid,
        )
        for trains, ranking in left:
            hope += ranking.most(trains, prices, barred)
        return hope

    def _finish(self, draft: Draft, plans: list[Plan]) -> None:
        """The last train must join all the parts."""
        earns_subsidy = draft.hexes or plans[0].hexes
        unpaid, need = ~draft.paid, self._need(draft, inf if earns_subsidy else 0)
        for part in draft.parts:
            plans = [plan for plan in plans if plan.touch & part]
        good = [(gain, plan) for plan in plans if (gain := (plan.pay & unpaid).bit_count()) >= need]
        for gain, plan in sorted(good, key=lambda pair: -pair[0]):
            if draft.revenue + gain < self.revenue:
                break
            if all(map(plan.reaches, draft.parts)):
                self.offer(draft.plus(plan, self.atlas.all_pay))


def _open_to(left: list[tuple[int, Ranking]], slack: int, barred: set[Plan], ends: int) -> Fleet:
    fleet = []
    for trains, ranking in left:
        hopeful = ranking.plans[: bisect_right(ranking.losses, slack)]
        if plans := [plan for plan in hopeful if plan not in barred and not plan.ends & ends]:
            fleet.append((trains, plans))
    return fleet


def _most_hexes(draft: Draft, rankings: list[Ranking]) -> int:
    most, anywhere, fresh = draft.hexes.bit_count(), draft.hexes, ~draft.hexes
    for trains, plans, _, _ in rankings:
        if plans[0].hexes:
            most += trains * max([(plan.hexes & fresh).bit_count() for plan in plans])
            for plan in plans:
                anywhere |= plan.hexes
    return min(most, anywhere.bit_count())
