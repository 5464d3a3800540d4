"""The best run by brute force: walk every path piece by piece, and put every combination to the judge."""

from itertools import pairwise

from engine.errors import IllegalMove
from engine.moves import Route


class TooBig(Exception):
    pass


class Exhaustive:
    def __init__(self, game, company, effort):
        """`effort` is the most steps to take; judging a run counts as twenty."""
        self.game, self.company, self.effort = game, company, effort

    def step(self, count=1):
        self.effort -= count
        if self.effort < 0:
            raise TooBig

    def walk(self, train, hex, end, path, sides):
        self.step()
        stops = [spot for spot in path if spot[1]]
        reach = self.game.routes.reach_of(train)
        if not self.game.routes.is_within_reach(train, stops) or len(sides) > (reach.hexes or 999):
            return
        at_stop = (hex, end) == path[-1]
        if at_stop and len(stops) > 1:
            yield path
        for piece in self.game.board.face(hex).pieces:
            for near, far in ((piece.a, piece.b), (piece.b, piece.a)):
                if near != end:
                    continue
                if far == "j":
                    yield from self.walk(train, hex, far, path, sides)
                elif isinstance(far, str):
                    if (hex, far) not in path:
                        yield from self.walk(train, hex, far, (*path, (hex, far)), sides)
                elif (other := self.game.board.grid.adjacent[hex][far]) and {hex, other} not in sides:
                    passed = path if at_stop else (*path, (hex, ""))
                    yield from self.walk(train, other, (far + 3) % 6, passed, [*sides, {hex, other}])

    def routes(self, train):
        found = {}
        for hex in self.game.board.grid.hexes:
            for stop in self.game.board.face(hex).stops:
                for path in self.walk(train, hex, stop, ((hex, stop),), []):
                    if path[0] < path[-1] and self.allows(self.game.routes.check_route, Route(train, path)):
                        found[Route(train, path)] = {frozenset((a, b)) for (a, _), (b, _) in pairwise(path) if a != b}
        return found

    def allows(self, judge, what):
        try:
            return judge(self.company, what)
        except IllegalMove:
            return None

    def runs(self, trains, routes, run=(), used=frozenset()):
        self.step()
        if not trains:
            yield run
            return
        yield from self.runs(trains[1:], routes, run, used)
        if trains[0] == "P":
            options = {Route("P", (spot,)): set() for route in run for spot in route.path if spot[1]}
        else:
            options = routes[trains[0]]
        for route, sides in options.items():
            self.step()
            if self.game.routes.shares_track or not sides & used:
                yield from self.runs(trains[1:], routes, (*run, route), used | sides)

    def totals(self):
        """Every (revenue, subsidy) that can be earned."""
        trains = sorted((train.name for train in self.company.trains), key=lambda name: name == "P")
        routes = {train: self.routes(train) for train in dict.fromkeys(trains) if train != "P"}
        found = set()
        for run in self.runs(trains, routes):
            self.step(20)
            if earnings := self.allows(self.game.routes.judge, run):
                found.add((earnings.revenue, earnings.subsidy))
        return found
