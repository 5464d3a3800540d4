"""What a table is waiting for, from whom, and since when."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.commands.reminders.habits import DAY, HABITS, Habits
from bot.store.records import Kept, Seat, key_of

Outcome = Literal["tell", "pause", "move"]


class Wait(Struct):
    """One decision or answer that one person owes."""

    key: str  # changes when the wait starts afresh
    reader: Address
    began: float
    player: int | None = None  # whose turn it is
    proposal: int = 0  # or else which proposal is to be answered
    reminders: int = 0
    reminded: float = 0
    warned: float = 0  # of the deadline
    reprieve: float = 0  # the deadline does not fall before this
    expired: float = 0


class Deadline(Struct):
    limit: int = 0  # seconds for a turn; 0 for no deadline
    then: Outcome = "tell"
    set_at: float = 0

    @property
    def notice(self) -> float:
        """How long before it the warning comes."""
        return min(self.limit / 4, DAY)

    def warning(self, wait: Wait, habits: Habits) -> float | None:
        """When the warning is due, unless it has been given or there is no deadline."""
        due = self._nominal(wait, habits) - self.notice
        return due if self.limit and wait.player is not None and wait.warned < due else None

    def falls(self, wait: Wait, habits: Habits) -> float | None:
        """When time is up. That is never without a warning, and a late warning leaves as long as a punctual one."""
        nominal = self._nominal(wait, habits)
        if not self.limit or wait.warned < nominal - self.notice or wait.expired >= nominal:
            return None
        return habits.awake(max(wait.warned + self.notice, wait.reprieve))

    def _nominal(self, wait: Wait, habits: Habits) -> float:
        return max(wait.began, self.set_at, habits.away_until) + self.limit


WAITS = Kept("waits", list[Wait])
DEADLINE = Kept("deadline", Deadline)
OUTCOMES: dict[Outcome, str] = {
    "tell": "I tell everyone",
    "pause": "I pause the game",
    "move": "I make a safe move (pass, or run best and withhold)",
}


def habits_of(case: Case, wait: Wait) -> Habits:
    return HABITS.get(case.draft.person(wait.reader))


def is_empty(seat: Seat) -> bool:
    return not seat.deputy and (seat.vacant or not seat.address)


def is_left_open(case: Case, seat: Seat) -> bool:
    """Whether its player has begun this turn and not finished it."""
    return seat.moved > max(seat.since, case.table.rewound)


def present_waits(case: Case) -> list[Wait]:
    """Those that were known keep their record."""
    known = {wait.key: wait for wait in WAITS.get(case.table)}
    return [known.get(wait.key, wait) for wait in _waits(case)]


def _waits(case: Case) -> Iterator[Wait]:
    table = case.table
    if table.stage != "playing":
        return
    for seat in [] if table.paused else table.awaited:
        reader = table.host if is_empty(seat) else seat.deputy or seat.address or table.host
        start = max(seat.since, seat.moved, table.rewound)
        yield Wait(f"seat {seat.player} at {start} {key_of(reader)}", reader, case.now, player=seat.player)
    for proposal in table.proposals:
        for reader in proposal.waiting:
            yield Wait(f"proposal {proposal.number} {key_of(reader)}", reader, case.now, proposal=proposal.number)
