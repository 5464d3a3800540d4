"""Finding runs: whether a company has one, and its best."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.board.network import Board
from engine.moves import Route
from engine.routes.budget import Budget, Work
from engine.routes.earnings import Best
from engine.routes.graph import Graph
from engine.routes.rules import RouteRules
from engine.routes.rules import Stops as Stops
from engine.routes.search import Search
from engine.routes.worth import find_worth
from engine.state import Company

if TYPE_CHECKING:
    from engine.game.game import Game


class Routes(RouteRules):
    """The rules of routes, bound to a game."""

    most_steps = 3_000_000  # of a search: about ten seconds

    def __init__(self, game: Game, board: Board | None = None) -> None:
        """Given another board, it tells what would be so there."""
        super().__init__(game.edition, game.state, board or game.board)
        self.game = game

    def has_route(self, company: Company) -> bool:
        """Whether track leads from one of its stations to another stop, whatever trains it has."""
        graph = Graph(self, company, Budget(float("inf")))
        return any(any(graph.trace(station)) for station in graph.stations)

    def can_run(self, company: Company) -> bool:
        """Whether one of its trains has a legal route."""
        graph = Graph(self, company, Budget(float("inf")))
        return any(
            self.is_within_reach(train, (station.spot, leg.to.spot))
            for train in self.runners(company)
            for station in graph.stations
            for leg in graph.trace(station, self.gauge(train))
        )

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
