"""The best 1862 run."""

from engine.errors import IllegalMove
from engine.moves import Route
from engine.routes.graph import Graph
from engine.routes.lines import Lister, line_path
from engine.routes.policy import Routes


class Search:
    def __init__(self, routes: Routes, graph: Graph) -> None:
        self.routes, self.graph = routes, graph

    def has_run(self) -> bool:
        return bool(self.solve()[0])

    def solve(self) -> tuple[list[Route], bool]:
        for train in self.routes.runners(self.graph.company):
            for line in Lister(self.graph, train).list_all():
                try:
                    self.routes.judge(self.graph.company, run := [Route(train, line_path(line))])
                except IllegalMove:
                    continue
                return run, False
        return [], True
