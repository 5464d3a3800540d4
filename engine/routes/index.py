"""One kind of train's routes, richest first, indexed by the track that they use."""

from bisect import bisect_left
from operator import itemgetter

from engine.routes.graph import Graph, each_bit
from engine.routes.lines import Line, line_stops


class RouteIndex:
    """A set of its routes is an integer, in which the richer are the lower bits."""

    def __init__(self, graph: Graph, train: str, lines: list[Line]) -> None:
        self.graph, self.train = graph, train
        self.lines = sorted(self._with_bonuses(lines), key=itemgetter(0), reverse=True)
        self.top = self.lines[0][0]
        self._digits = ""
        self._users: dict[int, int] = {}

    def _with_bonuses(self, lines: list[Line]) -> list[Line]:
        routes, company = self.graph.routes, self.graph.company
        at_end = {node: bonus for node in self.graph.nodes.values() if (bonus := routes.end_bonus(company, node.spot))}
        for index, (value, bits, start, first, second) in enumerate(lines) if at_end else ():
            for end in (first[0].to, second[0].to if second else start):
                if end in at_end:
                    value += at_end[end].amount
                    lines[index] = value, bits, start, first, second
        if ends := {node for node in self.graph.nodes.values() if routes.is_bonus_end(node.spot)}:
            for index, line in enumerate(lines):
                value, bits, start, first, second = line
                if first[0].to in ends and (second[0].to if second else start) in ends:
                    value += sum(bonus.amount for bonus in routes.route_bonuses(company, line_stops(line)))
                    lines[index] = value, bits, start, first, second
        if goals := {node for node in self.graph.nodes.values() if routes.is_goal(node.spot)}:
            for index, line in enumerate(lines):
                value, bits, start, first, second = line
                if first[0].to in goals or (second[0].to if second else start) in goals:
                    value += sum(bonus.amount for bonus in routes.goal_bonuses(self.train, line_stops(line)))
                    lines[index] = value, bits, start, first, second
        return lines

    def richer_than(self, value: int) -> int:
        """How many routes are."""
        return bisect_left(self.lines, -value, key=lambda line: -line[0])

    def keep_above(self, value: int) -> None:
        del self.lines[self.richer_than(value) :]

    @property
    def all(self) -> int:
        return (1 << len(self.lines)) - 1

    def richest(self, some: int) -> int:
        return self.lines[(some & -some).bit_length() - 1][0] if some else 0

    def using(self, track: int) -> int:
        found = 0
        for bit in each_bit(track):
            if (users := self._users.get(bit)) is None:
                users = self._users[bit] = self._column(bit.bit_length())
            found |= users
        return found

    def _column(self, place: int) -> int:
        """Written out one under another in binary, the routes' bits can be read downwards at the speed of a slice."""
        if not self._digits:
            form = f"0{len(self.graph.bits)}b"
            self._digits = "".join([format(line[1], form) for line in reversed(self.lines)])
        width = len(self._digits) // (len(self.lines) or 1)
        return int(self._digits[width - place :: width], 2) if place <= width else 0


Table = RouteIndex  # its released name
