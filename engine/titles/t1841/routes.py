"""Routes, which need two stops besides passes and ports."""

from engine.board.reach import Reach
from engine.game.runs import Routes
from engine.moves import Spot
from engine.routes.budget import Work
from engine.routes.graph import Graph, next_stops
from engine.routes.lines import Lister
from engine.state import Company


class Routes1841(Routes):
    def is_slight(self, spot: Spot) -> bool:
        stop = self.board.stop(spot)
        return stop.port or stop.mountain_pass

    def has_route(self, company: Company) -> bool:
        for base in self.stations(company):
            for spot in Reach(self.board, company.id, [base]).each_stop():
                if spot != base and not self.is_slight(spot):
                    return True
        return False

    def can_run(self, company: Company) -> bool:
        if not company.trains:
            return False
        for base in self.stations(company):
            if not all(map(self.is_slight, next_stops(self, company, base))):
                return True
        # Every way out leads over a pass, which a short train may not get beyond.
        graph = Graph(self, company, Work(self.most_steps))
        for train in set(self.runners(company)):
            lister = Lister(graph, train)
            lister.list_up_to()
            if lister.lines:
                return True
        return False
