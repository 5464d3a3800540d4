"""The best run, where trains share no track: list each train's routes, richest first, then branch and bound."""

from collections.abc import Sequence
from operator import itemgetter

from engine.moves import Route
from engine.routes.budget import OutOfTime
from engine.routes.graph import Graph, each_bit
from engine.routes.lines import Line, Lister, line_path, line_stops

TIE = 1 << 24  # revenue counts this many times as much as subsidy


class Table:
    """One kind of train's routes. A set of them is an integer, in which richer routes are lower bits."""

    def __init__(self, graph: Graph, train: str, lines: list[Line]) -> None:
        routes, company = graph.routes, graph.company
        self.train = train
        if ends := {node for node in graph.nodes.values() if routes.is_bonus_end(node.spot)}:
            for index, line in enumerate(lines):
                value, bits, start, first, second = line
                if first[0].to in ends and (second[0].to if second else start) in ends:
                    value += sum(bonus.amount for bonus in routes.route_bonuses(company, line_stops(line)))
                    lines[index] = value, bits, start, first, second
        self.lines = sorted(lines, key=itemgetter(0), reverse=True)
        self.all = (1 << len(lines)) - 1
        self._width = len(graph.bits)
        self._digits = ""
        self._users: dict[int, int] = {}

    def using(self, track: int) -> int:
        """The routes that use any of this track."""
        found = 0
        for bit in each_bit(track):
            if (users := self._users.get(bit)) is None:
                users = self._users[bit] = self._column(bit.bit_length())
            found |= users
        return found

    def _column(self, place: int) -> int:
        if place > self._width:
            return 0
        if not self._digits:
            form = f"0{self._width}b"
            self._digits = "".join([format(line[1], form) for line in reversed(self.lines)])
        return int(self._digits[self._width - place :: self._width], 2)


class Search:
    def __init__(self, graph: Graph, trains: Sequence[str]) -> None:
        self.graph, self.trains = graph, trains
        self.score = -1
        self.run: list[tuple[str, Line]] = []

    def solve(self) -> tuple[list[Route], bool]:
        """The routes, and whether they are proven best."""
        listers = [Lister(self.graph, train) for train in dict.fromkeys(self.trains)]
        proven = True
        for lister in listers:
            try:
                lister.list_all()
            except OutOfTime:
                proven = False
        tables = {each.train: Table(self.graph, each.train, each.lines) for each in listers if each.lines}
        self.tables = [tables[train] for train in self.trains if train in tables]
        self.tables.sort(key=lambda table: (-table.lines[0][0], table.train))
        revenue, subsidy = self.graph.routes.most_extra(self.graph.company, list(self.graph.nodes))
        self.extra = revenue * TIE + subsidy
        try:
            self._choose(self.tables, [table.all for table in self.tables], 0, [])
        except OutOfTime:
            proven = False
        return [Route(train, line_path(line)) for train, line in self.run], proven

    def _choose(self, tables: list[Table], free: list[int], score: int, run: list[tuple[str, Line]]) -> None:
        if not tables:
            if self.extra:
                stops = [line_stops(line) for _, line in run]
                revenue, subsidy = self.graph.routes.extra(self.graph.company, stops)
                score += revenue * TIE + subsidy
            if score > self.score:
                self.score, self.run = score, run
            return
        table, *others = tables
        mine, *theirs = free
        twins = others.count(table)  # equal trains take their routes in the order of the table
        tops = [t.lines[(f & -f).bit_length() - 1][0] if f else 0 for t, f in zip(others, theirs, strict=True)]
        rest = score + sum(tops[twins:]) * TIE + self.extra
        while mine:
            low = mine & -mine
            line = table.lines[low.bit_length() - 1]
            if rest + line[0] * (1 + twins) * TIE <= self.score:
                return
            mine ^= low
            track = line[1] & self.graph.track
            left = [f & ~t.using(track) for t, f in zip(others, [mine] * twins + theirs[twins:], strict=True)]
            self._choose(others, left, score + line[0] * TIE, [*run, (table.train, line)])
            self.graph.budget.spend(20)
        if rest > self.score:
            self._choose(others[twins:], theirs[twins:], score, run)
