"""A reminder that another player asks for."""

from bot.moderator.case import Case
from bot.moderator.commands.reminders.reminding import send_reminder
from bot.moderator.durations import HOUR, lasting
from bot.moderator.letter import Refusal
from bot.moderator.notices import talk
from bot.moderator.registry import command
from bot.moderator.table.waits import WAITS, Wait, habits_of, present_waits
from bot.store.records import Seat

BETWEEN_NUDGES = 12 * HOUR


@command(
    r"(?:nudge|poke)(?: (?!please|thanks)(?P<name>[^,;]{1,80}?))?", "The table", "nudge Bob", "nudge", who="member"
)
def nudge(case: Case, name: str = "") -> None:
    """Remind a player whom the game waits for, or all of them. It works once in 12 hours, and not while they are away
    or in their quiet hours."""
    waits = present_waits(case)
    seats = [case.seat_named(name)] if name else [seat for seat in case.table.seats if _owed_by(seat, waits)]
    others = [seat for seat in seats if not case.is_sender(seat.mover)]
    if not others:
        raise Refusal("There is nobody but yourself to nudge. `status` says whom the game waits for.")
    for seat in others:
        owed = _owed_by(seat, waits)
        if reason := _why_not(case, seat, owed):
            case.reply(f"{seat.name} was not nudged: {reason}.")
            continue
        send_reminder(case, owed[0].reader, owed, f"{case.name} has asked me to nudge you.")
        for wait in owed:
            wait.nudged = case.now
        case.reply(f"I have nudged {seat.name}.")
    WAITS.set(case.table, waits)


def _owed_by(seat: Seat, waits: list[Wait]) -> list[Wait]:
    return [wait for wait in waits if wait.reader == seat.mover and wait.player in (None, seat.player)]


def _why_not(case: Case, seat: Seat, owed: list[Wait]) -> str:
    if seat.mover is None:
        return "nobody holds that seat"
    if not owed:
        return "the game is not waiting for them"
    habits, last = habits_of(case, owed[0]), max(wait.nudged for wait in owed)
    if habits.away_until > case.now:
        return f"they are away for another {lasting(habits.away_until - case.now)}"
    if habits.awake(case.now) > case.now:
        return f"their quiet hours last for another {lasting(habits.awake(case.now) - case.now)}"
    if last and case.now - last < BETWEEN_NUDGES:
        return f"the next nudge can go in {lasting(last + BETWEEN_NUDGES - case.now)}"
    if talk.has_muted(case, seat.mover, case.name):
        return "they take no nudge from you at present"
    return ""
