"""A run of a given worth, where trains share no track."""

from collections.abc import Iterator
from math import gcd

from engine.moves import Route
from engine.routes.graph import Graph
from engine.routes.index import RouteIndex
from engine.routes.lines import Line, Lister, line_path


def find_worth(graph: Graph, revenue: int) -> list[Route]:
    """Empty if there is none."""
    return next(runs_worth(graph, revenue), [])


def _tables(graph: Graph) -> list[RouteIndex]:
    trains = graph.routes.runners(graph.company)
    by_train = {}
    for train in dict.fromkeys(trains):
        lister = Lister(graph, train)
        lister.list_up_to()
        if lister.lines:
            by_train[train] = RouteIndex(graph, train, lister.lines)
    return sorted((by_train[train] for train in trains if train in by_train), key=lambda table: -table.top)


def runs_worth(graph: Graph, revenue: int, tables: list[RouteIndex] | None = None) -> Iterator[list[Route]]:
    """A title that lists the routes itself gives a table for each train."""
    routes, company = graph.routes, graph.company
    if tables is None:
        tables = _tables(graph)
    extra = routes.most_extra(company, list(graph.nodes))[0]
    if not extra and revenue % (gcd(*(line[0] for table in tables for line in table.lines)) or 1):
        return

    def runs(tables: list[RouteIndex], used: int, left: int) -> Iterator[list[tuple[str, Line]]]:
        """Those whose routes earn what is `left`, or less by no more than the extra."""
        if not tables:
            if left <= extra:
                yield []
            return
        table, *others = tables
        rest = extra + sum(other.top for other in others)
        for index in range(table.richer_than(left), len(table.lines)):
            graph.budget.spend()
            line = table.lines[index]
            if line[0] + rest < left:
                return
            if not line[1] & used:
                for run in runs(others, used | (line[1] & graph.track), left - line[0]):
                    yield [(table.train, line), *run]
        yield from runs(others, used, left)

    for lines in runs(tables, 0, revenue):
        run = [Route(train, line_path(line)) for train, line in lines]
        for whole in [*([*run, rider] for rider in routes.riders(company, run)), run]:
            graph.budget.spend(100)
            if routes.judge(company, whole).revenue == revenue:
                yield whole
