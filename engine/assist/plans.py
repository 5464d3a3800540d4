"""What a whole turn's building would earn: a lay with a station, two lays, or a station in place of track.

The moves are those that the turn's own steps offer, so this knows no title's rules.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from itertools import combinations, count
from typing import NamedTuple

from engine.board.faces import Face, face_of
from engine.game import Game
from engine.game.step import Step
from engine.moves import LayTile, PlaceStation
from engine.routes.budget import OutOfTime, Work
from engine.routes.earnings import Best

Building = LayTile | PlaceStation
Moves = tuple[Building, ...]

# The work, in the steps of a search, of trying a move on a copy, of setting a search up, and of listing one move.
TO_TRY, TO_SEARCH, TO_LIST = 100, 250, 30


class Plan(NamedTuple):
    moves: Moves
    cost: int
    revenue: int | None = None  # of the best run afterwards, if that was looked for
    gain: int = 0

    @property
    def hexes(self) -> list[str]:
        return list(dict.fromkeys(move.hex for move in self.moves))


class Valued(NamedTuple):
    plans: tuple[Plan, ...]  # the best first. In one of several moves, each adds something.
    complete: bool  # every plan was tried, and every figure is proven


def may_build(game: Game) -> bool:
    """Whether a step for track or stations is still to come in the operating company's turn."""
    company = game.state.operating
    if game.over or company is None:
        return False
    return any(_is_for_building(step) and step.acts_for() == company for step in game.agenda)


def _is_for_building(step: Step) -> bool:
    return any(issubclass(kind, Building) for kind in step.takes)


def next_moves(game: Game) -> Iterator[tuple[Game, Building]]:
    """What may be built next without anyone's consent, each with the position at its step."""
    while may_build(game):
        step = game.step
        for player in step.actors(game):
            for move in step.choices(game, player) if _is_for_building(step) else ():
                if isinstance(move, Building) and step.consent(game, move) in (None, player):
                    yield game, move
            if step.duty(game, player):
                return
        game = game.copy()
        game.agenda.pop().leave(game, forced=False)


def built(game: Game, move: Building) -> Game:
    """A copy with the move made, and nothing of what would follow by itself."""
    after = game.copy()
    after.step.apply(after, after.step.actors(after)[0], move)
    return after


def position_after(game: Game, moves: Sequence[Building]) -> Game:
    for move in moves:
        game = game.copy()
        while not (isinstance(move, game.step.takes) and game.step.allows(game, game.step.actors(game)[0], move)):
            game.agenda.pop().leave(game, forced=False)
        game = built(game, move)
    return game


def _cost(game: Game, after: Game) -> int:
    company = game.state.operating or ""
    return max(0, game.companies[company].cash - after.companies[company].cash)


def priced(game: Game, move: Building) -> Plan:
    """One move that may come next, with no word on its worth."""
    return Plan((move,), _cost(game, built(game, move)))


def best_within(game: Game, company: str, work: Work) -> Best:
    runner = game.companies[company]
    routes, proven = game.routes.search(runner, work)
    routes += game.routes.riders(runner, routes)[:1]
    earnings = game.routes.judge(runner, routes)
    return Best(tuple(routes), earnings.revenue, earnings.subsidy, proven)


def value_plans(game: Game, now: Best, seconds: float, hex: str | None = None) -> Valued:
    """Of the operating company, whose best run is `now`. With a hex, the plans that begin there.

    The limit is the work of so many seconds, so that a position has the same plans whenever it is asked.
    """
    return _Planner(game, now, Work.lasting(seconds), hex).search()


def shortlist(plans: Sequence[Plan], most: int) -> list[Plan]:
    """The best that add to the run and differ: no two build on one hex, unless only one has a station."""
    chosen: list[Plan] = []
    used: set[tuple[str, bool]] = set()
    for plan in plans:
        with_station = any(isinstance(move, PlaceStation) for move in plan.moves)
        laid_on = [move.hex for move in plan.moves if isinstance(move, LayTile)]
        places = {(hex, with_station) for hex in laid_on or plan.hexes}
        if plan.gain > 0 and not places & used:
            chosen.append(plan)
            used |= places
    return chosen[:most]


class _Try(NamedTuple):
    """A plan that waits to be valued or, once it has a revenue, to be carried further."""

    urgency: tuple[int, int]
    serial: int
    position: Game  # before its last move
    moves: Moves
    revenue: int | None


class _Planner:
    """Single moves are valued first, and then the likeliest sequels, so that the best is found if time runs out."""

    def __init__(self, game: Game, now: Best, budget: Work, hex: str | None) -> None:
        self.game, self.now, self.budget, self.hex = game, now, budget, hex
        self.company = game.state.operating or ""
        self.revenues = {network_after(game, ()): now.revenue}
        self.alone: dict[Building, int] = {}  # what each first move gains
        self.queue: list[_Try] = []
        self.serials = count()
        self.plans: dict[Moves, Plan] = {}
        self.complete = now.proven

    def search(self) -> Valued:
        stops = {place for route in self.now.routes for place, stop in route.path if stop}
        for position, move in next_moves(self.game):
            self.alone[move] = 0
            if self.hex in (None, move.hex) or isinstance(move, PlaceStation):
                self._queue((0, move.hex not in stops), position, (move,))
        with suppress(OutOfTime):
            while self.queue:
                self.budget.spend(TO_TRY)
                task = heappop(self.queue)
                if task.revenue is None:
                    self._value(task)
                else:
                    self._carry_on(task, task.revenue - self.now.revenue)
        wanted = (plan for plan in self.plans.values() if self.hex in (None, plan.moves[0].hex))
        plans = sorted(wanted, key=lambda plan: (-plan.gain, plan.cost, len(plan.moves)))
        return Valued(tuple(filter(self._wastes_nothing, plans)), self.complete and self.budget.left >= 0)

    def _queue(self, urgency: tuple[int, int], position: Game, moves: Moves, revenue: int | None = None) -> None:
        heappush(self.queue, _Try(urgency, next(self.serials), position, moves, revenue))

    def _value(self, task: _Try) -> None:
        network, is_first = network_after(self.game, task.moves), len(task.moves) == 1
        if network in self.revenues and not is_first:
            return  # a likelier plan comes to the same
        after = built(task.position, task.moves[-1])
        if after.step.interrupts:  # such as a city to choose for a station, without which there is no run
            self._queue(task.urgency, task.position, task.moves, self.now.revenue)
            return
        if network not in self.revenues:
            self.revenues[network] = self._best_run(after)
        revenue = self.revenues[network]
        gain = revenue - self.now.revenue
        self.plans[task.moves] = Plan(task.moves, _cost(self.game, after), revenue, gain)
        if is_first:
            self.alone[task.moves[0]] = gain
        if may_build(after):
            self._queue((max(1, task.urgency[0]), -gain), task.position, task.moves, revenue)

    def _best_run(self, game: Game) -> int:
        self.budget.spend(TO_SEARCH)
        best = best_within(game, self.company, self.budget)
        self.complete &= best.proven
        return max(best.revenue, self.now.revenue)

    def _carry_on(self, task: _Try, gain: int) -> None:
        """A sequel is likely if it has only just become possible, or if it would gain something by itself."""
        for position, move in next_moves(built(task.position, task.moves[-1])):
            self.budget.spend(TO_LIST)
            if move not in self.alone:
                urgency = 1, -gain - _richest_stop(position, move)
            elif self.hex and isinstance(move, LayTile):
                continue  # it owes nothing to this hex
            elif self.alone[move]:
                urgency = 1, -gain - self.alone[move]
            else:
                urgency = 2, -gain
            self._queue(urgency, position, (*task.moves, move))

    def _wastes_nothing(self, plan: Plan) -> bool:
        """Whether it earns more than each shorter plan that is made of its moves."""
        shorter = (part for size in range(1, len(plan.moves)) for part in combinations(plan.moves, size))
        return all(plan.gain > self.plans[part].gain for part in shorter if part in self.plans)


def _face(game: Game, lay: LayTile) -> Face:
    return face_of(game.edition.tiles[lay.tile], lay.rotation)


def _richest_stop(game: Game, move: Building) -> int:
    face = _face(game, move) if isinstance(move, LayTile) else game.board.face(move.hex)
    return max((game.edition.value(stop, game.state.phase) for stop in face.stops.values()), default=0)


def network_after(game: Game, moves: Moves) -> frozenset[Hashable]:
    """What the moves change for a train. Plans that differ only in dead ends have the same, and so the same run."""
    laid = {move.hex: _face(game, move) for move in moves if isinstance(move, LayTile)}
    changes: set[Hashable] = {move for move in moves if isinstance(move, PlaceStation)}
    for hex, face in laid.items():
        open_sides = set()
        for edge, other in enumerate(game.edition.grid.adjacent[hex]):
            if other and (edge + 3) % 6 in laid.get(other, game.board.face(other)).exits:
                open_sides.add(edge)
        if (usable := _usable(game, face, open_sides)) != _usable(game, game.board.face(hex), open_sides):
            changes.add((hex, usable))
    return frozenset(changes)


def _usable(game: Game, face: Face, open_sides: set[int]) -> frozenset[Hashable]:
    found: set[Hashable] = set()
    for piece in face.pieces:
        ends = frozenset((piece.a, piece.b))
        if all(end in open_sides for end in ends if isinstance(end, int)):
            found.add((ends, piece.gauge, piece.terminal))
    for name, stop in face.stops.items():
        found.add((name, stop.kind, stop.slots, stop.port, game.edition.value(stop, game.state.phase)))
    return frozenset(found)
