"""What the players can decide without their host."""

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.durations import DAY
from bot.moderator.letter import Refusal
from bot.moderator.table.proposals import propose
from bot.moderator.table.waits import habits_of, present_waits
from bot.store.records import Seat

VANISHED_AFTER = 7 * DAY


def has_gone(case: Case, seat: Seat) -> bool:
    """Whether its player has left, or has long kept the game waiting without being away."""
    silences = (max(w.began, habits_of(case, w).away_until) for w in present_waits(case) if w.player == seat.player)
    return seat.vacant or not seat.address or any(case.now - since >= VANISHED_AFTER for since in silences)


def voters(case: Case, without: Seat | None = None) -> list[Address]:
    """The players who still hold their seats. The sender must be one."""
    if case.seat.vacant:
        raise Refusal("You have given up your seat. Send `rejoin` to take it again.")
    return [seat.address for seat in case.table.seats if seat.address and not seat.vacant and seat is not without]


def put_to_vote(case: Case, kind: str, text: str, without: Seat | None = None, **data: str) -> None:
    """More than half carry it, counting whoever proposes it."""
    asked = voters(case, without)
    propose(case, kind, text, asked, len(asked) // 2, False, **data)
