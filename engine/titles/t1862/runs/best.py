"""Finding an 1862 company's best run."""

from math import inf

from engine.board.network import Board
from engine.game import Game
from engine.game.runs import Routes
from engine.moves import Route
from engine.routes.budget import Budget
from engine.state import Company
from engine.titles.t1862.runs.atlas import Atlas
from engine.titles.t1862.runs.rules import RunRules1862
from engine.titles.t1862.runs.search import Search
from engine.titles.t1862.runs.ways import can_leave
from engine.titles.t1862.runs.worth import WorthSearch

OLD_COUNT = "old_freight_count"


class Runs1862(RunRules1862, Routes):
    most_steps = 1_000_000  # each is about three times as dear

    def __init__(self, game: Game, board: Board | None = None, old_count: bool | None = None) -> None:
        """`old_count` overrides the game's option on how freight distance is counted."""
        super().__init__(game, board)
        chosen = any(option.replace("-", "_") == OLD_COUNT for option in game.setup.options)
        self.old_count = chosen if old_count is None else old_count

    def can_run(self, company: Company) -> bool:
        """Every run has a route through home, which would be a run by itself."""
        if not (trains := self.runners(company)):
            return False
        if (home := self.home(company)) not in self.stations(company):
            return bool(self.best(company).routes)
        atlas = Atlas(self, company, Budget(inf))
        return any(can_leave(atlas, train, atlas.graph.node(home)) for train in trains)

    def search(self, company: Company, budget: Budget) -> tuple[list[Route], bool]:
        return Search(Atlas(self, company, budget)).solve()

    def search_worth(self, company: Company, revenue: int, budget: Budget) -> list[Route]:
        return WorthSearch(Atlas(self, company, budget), revenue).find()
