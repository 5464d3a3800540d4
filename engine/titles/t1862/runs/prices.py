"""A bound on what some trains can still earn, from a price on each stop.

Let any part of a stop's pay be its price. Count the rest once, as if it were sure to be earned, and let each train take
the plan with the highest prices, as if no other wanted the same stops. No run earns more than that. The bound tightens
as prices are lowered where two trains meet, and raised where none goes. As a stop's pay is a row of bits, all the
prices together are one integer, and a plan's worth is one AND and a bit count.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from engine.titles.t1862.runs.atlas import Atlas
from engine.titles.t1862.runs.plans import Plan

Fleet = list[tuple[int, list[Plan]]]  # so many like trains, and the plans still open to them


class Ranking(NamedTuple):
    """Like trains' plans, the best first."""

    trains: int
    plans: list[Plan]
    gains: list[int]
    losses: list[int]  # how far the bound falls if that plan is taken

    def most(self, trains: int, prices: int, barred: set[Plan]) -> int:
        """What so many of them could gain if some prices were struck out. Only the head of the list need be read."""
        top = [0] * trains
        for plan, before in zip(self.plans, self.gains, strict=False):
            if before <= top[0]:
                break
            if (gain := (plan.pay & prices).bit_count()) > top[0] and plan not in barred:
                top[0] = gain
                top.sort()
        return sum(top)


class Pricing(NamedTuple):
    bound: int
    prices: int  # with every distance bonus
    unpriced: int
    rankings: list[Ranking]


def set_prices(atlas: Atlas, fleet: Fleet, paid: int, prices: int, need: int, steps: Sequence[int]) -> Pricing | None:
    """Leaves out the plans that cannot be part of gaining what is needed. None if it cannot be gained."""
    pays = [[plan.pay for plan in plans] for _, plans in fleet]
    unpaid = reduce(or_, [reduce(or_, each) for each in pays]) & ~paid
    stops = unpaid & atlas.all_pay
    prices = prices & stops | unpaid ^ stops
    best = None
    for step in steps:
        bound = (unpaid ^ prices).bit_count()
        taken, contested = 0, []
        gains = [[(pay & prices).bit_count() for pay in each] for each in pays]
        for (trains, _), each, gain in zip(fleet, pays, gains, strict=False):
            at = last = -1
            for value in sorted(gain)[-trains:] if trains > 1 else [max(gain)]:
                at, last = gain.index(value, at + 1 if value == last else 0), value
                contested.append(taken & each[at] & stops)
                taken |= each[at]
                bound += value
        if bound < need:
            return None
        if best is None or bound < best[0]:
            best = bound, prices, gains
        before, untaken = prices, stops & ~taken
        for _ in range(step):
            prices |= (prices << 1 | atlas.lowest) & untaken
            for again in contested:
                prices &= prices >> 1 | ~again
        if prices == before:
            break
    assert best is not None
    bound, prices, gains = best
    rankings = [_rank(*kind, gain, bound - need) for kind, gain in zip(fleet, gains, strict=False)]
    return Pricing(bound, prices, unpaid ^ prices, rankings)


def _rank(trains: int, plans: list[Plan], gains: list[int], slack: int) -> Ranking:
    order = sorted(range(len(plans)), key=gains.__getitem__, reverse=True)
    par = gains[order[trains - 1]] if trains <= len(plans) else 0
    gains = [gain for index in order if (gain := gains[index]) >= par - slack]
    losses = [par - gain if gain < par else 0 for gain in gains]
    return Ranking(trains, [plans[index] for index in order[: len(gains)]], gains, losses)
