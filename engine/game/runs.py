"""Finding runs: whether a company has one, and its best."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from engine.board.network import Board
from engine.moves import Route, Run
from engine.routes.budget import Budget, Work
from engine.routes.earnings import Best, Earnings
from engine.routes.graph import Graph, next_stops
from engine.routes.lines import Lister
from engine.routes.rules import RouteRules
from engine.routes.rules import Stops as Stops
from engine.routes.search import Search
from engine.routes.worth import find_worth
from engine.state import Company

if TYPE_CHECKING:
    from engine.game.game import Game

FIRST_FEW = 20


class Routes(RouteRules):
    """The rules of routes, bound to a game."""

    most_steps = 3_000_000  # of a search: about ten seconds

    def __init__(self, game: Game, board: Board | None = None) -> None:
        """Given another board, it tells what would be so there."""
        super().__init__(game.edition, game.state, board or game.board)
        self.game = game
        self.checked: tuple[Run, Earnings] | None = None  # so that a run is not judged again as it is made

    def has_route(self, company: Company) -> bool:
        """Whether track leads from one of its stations to another stop, whatever trains it has."""
        return any(next(next_stops(self, company, station), None) for station in self.stations(company))

    def can_run(self, company: Company) -> bool:
        """Whether one of its trains has a legal route."""
        for train in self.runners(company):
            if self.quotas(train):
                if self._meets_quotas(company, train):
                    return True
                continue
            for station in self.stations(company):
                for stop in next_stops(self, company, station, self.gauge(train)):
                    if self.is_within_reach(train, (station, stop)):
                        return True
        return False

    def _meets_quotas(self, company: Company, train: str) -> bool:
        """Mostly one of the first few routes does."""
        lister = Lister(Graph(self, company, Budget(inf)), train)
        if not lister.list_up_to(FIRST_FEW) and not lister.lines:
            lister.list_up_to()
        return bool(lister.lines)

    def best(self, company: Company, seconds: float | None = None) -> Best:
        """The most revenue, then the most subsidy. Past the limit it is the best so far, and not proven.

        Without `seconds` the limit is one of work, so that a history is judged alike on every machine.
        """
        budget = Work(self.most_steps) if seconds is None else Budget(seconds)
        routes, proven = self.search(company, budget)
        routes += self.riders(company, routes)[:1]
        earnings = self.judge(company, routes)
        return Best(tuple(routes), earnings.revenue, earnings.subsidy, proven)

    def search(self, company: Company, budget: Budget) -> tuple[list[Route], bool]:
        return Search(Graph(self, company, budget)).solve()

    def search_worth(self, company: Company, revenue: int, budget: Budget) -> list[Route]:
        """A run that earns just this, if one is found."""
        return find_worth(Graph(self, company, budget), revenue)
