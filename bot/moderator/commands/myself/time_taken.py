"""How long each player has kept the game waiting. A pause does not count."""

from msgspec import Struct

from bot.moderator.case import Case
from bot.moderator.durations import lasting
from bot.moderator.registry import STARTED, command, on_settled
from bot.store.records import Kept, Seat
from renderers.text.document import Table


class Stopwatch(Struct):
    turns: int = 0
    total: float = 0
    longest: float = 0
    turn: int = 0  # the position at which the last turn counted began
    lap: float = 0  # of that turn
    started: float = 0  # 0 while it stands still

    def stop(self, now: float) -> None:
        passed = max(now - self.started, 0) if self.started else 0
        self.total, self.lap, self.started = self.total + passed, self.lap + passed, 0
        self.longest = max(self.longest, self.lap)


WATCH = Kept("time taken", Stopwatch)


@on_settled
def keep_time(case: Case) -> None:
    for seat in case.table.seats:
        watch, running = WATCH.get(seat), bool(seat.turn) and not case.table.paused
        if running == bool(watch.started) and (not running or watch.turn == seat.since):
            continue
        watch.stop(case.now)
        if running and watch.turn != seat.since:
            watch.turns, watch.turn, watch.lap = watch.turns + 1, seat.since, 0
        watch.started = case.now if running else 0
        WATCH.set(seat, watch)


@command(r"times?(?: taken)?|clocks?", "Looking", "time taken", who="onlooker", stages=STARTED, looks=True)
def time_taken(case: Case) -> None:
    """How long the game has waited for each player."""
    rows = tuple(_row(seat, case.now) for seat in case.table.seats)
    case.reply(Table(("Player", "Waits", "In all", "Average", "Longest"), rows))


def _row(seat: Seat, now: float) -> tuple[str, ...]:
    watch = WATCH.get(seat)
    watch.stop(now)
    return seat.name, str(watch.turns), *map(lasting, (watch.total, watch.total / max(watch.turns, 1), watch.longest))
