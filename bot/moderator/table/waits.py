"""What a table is waiting for, from whom, and since when."""

from collections.abc import Iterator

from msgspec import Struct

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.table.schedule import HABITS, Habits
from bot.store.records import Kept, Seat, key_of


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
    reached: float = 0  # when the warning was delivered
    held_since: float = 0  # by an outage
    held_until: float = 0  # the next look at it
    excused: bool = False  # the table has been told of that
    nudged: float = 0  # by another player


WAITS = Kept("waits", list[Wait])


def habits_of(case: Case, wait: Wait) -> Habits:
    return HABITS.get(case.draft.person(wait.reader))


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
        if seat.computer:
            continue
        reader = seat.mover or table.host
        start = max(seat.since, seat.moved, table.rewound)
        yield Wait(f"seat {seat.player} at {start} {key_of(reader)}", reader, case.now, player=seat.player)
    for proposal in table.proposals:
        for reader in proposal.waiting:
            yield Wait(f"proposal {proposal.number} {key_of(reader)}", reader, case.now, proposal=proposal.number)
