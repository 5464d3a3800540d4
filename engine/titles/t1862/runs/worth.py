"""An 1862 run of a given worth."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.moves import Route
from engine.routes.graph import Graph
from engine.titles.t1862.runs.plans import Plan, settle
from engine.titles.t1862.runs.search import Fleet, Search

if TYPE_CHECKING:
    from engine.titles.t1862.runs.policy import Runs1862


class WorthSearch(Search):
    """The search for the best, started as if a run just short of the goal were known, and kept from going past it."""

    short_routes = True

    def __init__(self, routes: Runs1862, graph: Graph, revenue: int) -> None:
        super().__init__(routes, graph)
        self.wanted = revenue
        self.revenue, self.hexes = self.atlas.bits_for(revenue).bit_count(), -1

    def solve(self) -> tuple[list[Route], bool]:
        return ([], True) if self.wanted % self.atlas.step else super().solve()

    def _offer(self, chosen: list[Plan], revenue: int, hexes: int) -> None:
        if revenue == self.revenue and not self.run:
            for _, run in settle(self.home, chosen, -1, self.budget):
                # A train that may leave a stop unpaid must leave the one that pays least.
                self.budget.spend(200)
                if self.routes.judge(self.graph.company, run).revenue == self.wanted:
                    self.run = run
            if self.run:
                self.revenue *= 1000  # which ends the search

    def _extend(self, fleet: Fleet, chosen: list[Plan], paid: int, revenue: int, *more: int) -> None:
        if revenue <= self.revenue:
            super()._extend(fleet, chosen, paid, revenue, *more)
