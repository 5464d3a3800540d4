"""An 1862 run of a given worth."""

from engine.moves import Route
from engine.titles.t1862.runs.atlas import Atlas
from engine.titles.t1862.runs.plans import settle
from engine.titles.t1862.runs.prices import Fleet
from engine.titles.t1862.runs.search import Draft, Search


class WorthSearch(Search):
    """The search for the best, started as if a run just short of the goal were known, and kept from going past it."""

    short_routes = True

    def __init__(self, atlas: Atlas, revenue: int) -> None:
        super().__init__(atlas)
        self.wanted = revenue
        self.revenue, self.hexes = atlas.bits_for(revenue).bit_count(), -1

    def find(self) -> list[Route]:
        return [] if self.wanted % self.atlas.step else self.solve()[0]

    def offer(self, draft: Draft) -> None:
        if draft.revenue == self.revenue:
            for _, run in settle(self.home, draft.plans, -1, self.budget):
                # The judge may find more: an n/m train has no say in which stop it leaves unpaid.
                if self.atlas.routes.judge(self.atlas.graph.company, run).revenue == self.wanted:
                    self.run = run
                self.budget.spend(200)
            if self.run:
                self.revenue = 1 << 60  # nothing can match that, which ends the search

    def extend(self, draft: Draft, fleet: Fleet, prices: int) -> None:
        if draft.revenue <= self.revenue:
            super().extend(draft, fleet, prices)
