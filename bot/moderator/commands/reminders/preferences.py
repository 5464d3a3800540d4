"""Each person's say in when they are reminded. It holds for all their games."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import time

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.hosting.deputies import dismiss
from bot.moderator.commands.myself import digest
from bot.moderator.commands.reminders.deadlines import DEADLINE
from bot.moderator.commands.reminders.times import DAY_IN_WORDS, HOUR_OF_DAY, read_day, read_hour, read_zone
from bot.moderator.durations import DAY, HOUR, MINUTE, SPAN, lasting, read_span
from bot.moderator.letter import Refusal
from bot.moderator.registry import command
from bot.moderator.table.schedule import HABITS, MORNING, Habits
from renderers.text.document import Bullets

LONGEST_QUIET = 16  # hours


def _my_tables(case: Case) -> list[Case]:
    return case.tables_of(case.person.addresses, "playing")


@contextmanager
def _changing(case: Case) -> Iterator[Habits]:
    yield (habits := HABITS.get(case.person))
    HABITS.set(case.person, habits)
    _my_tables(case)  # a table that has been opened sets its timers afresh
    digest.book(case, case.person)


def _zone_hint(habits: Habits) -> str:
    return "" if habits.zone else "That is by UTC, until you send your own zone, as in `timezone Europe/Berlin`."


@command(
    r"(?:set )?(?:my )?(?:time ?zone|tz):?(?: is| to)? (?P<zone>[^,;]{1,60}?)",
    "Myself",
    "timezone Europe/Berlin",
    who="anyone",
    private=True,
)
def timezone(case: Case, zone: str) -> None:
    """Set the clock by which your quiet hours, your digest and your days away are reckoned. It is UTC at first."""
    with _changing(case) as habits:
        habits.zone = read_zone(zone)
    case.reply(f"Your time zone is {habits.zone}, where it is now {habits.shown(case.now)}.")


@command(
    rf"quiet(?: hours)?:? (?:(?:from |between )?(?P<start>{HOUR_OF_DAY}) ?(?:[-–—]|to|until|till|and) ?"
    rf"(?P<end>{HOUR_OF_DAY})|off|none)|no quiet hours",
    "Myself",
    "quiet 22:00-08:00",
    "quiet off",
    who="anyone",
    private=True,
)
def quiet(case: Case, start: str = "", end: str = "") -> None:
    """Get no reminder, warning or digest in these hours. Turn notices still come at once."""
    with _changing(case) as habits:
        habits.quiet = _quiet_hours(start, end) if start else None
    case.reply(f"Your quiet hours: {_quiet(habits)}.", _zone_hint(habits) if start else "")


def _quiet_hours(start: str, end: str) -> tuple[time, time]:
    first, last = read_hour(start), read_hour(end)
    if not 0 < ((last.hour - first.hour) * 60 + last.minute - first.minute) % (24 * 60) <= LONGEST_QUIET * 60:
        raise Refusal(
            f"I read that as {first:%H:%M} to {last:%H:%M}. Quiet hours may last up to {LONGEST_QUIET} hours, "
            "as in `quiet 22:00-08:00`."
        )
    return first, last


def _quiet(habits: Habits) -> str:
    return f"{habits.quiet[0]:%H:%M} to {habits.quiet[1]:%H:%M}" if habits.quiet else "none"


@command(
    rf"snooze(?: (?:for )?(?P<span>{SPAN}))?|remind me (?:again )?in (?P<later>{SPAN})",
    "Myself",
    "snooze 6h",
    who="anyone",
    private=True,
)
def snooze(case: Case, span: str = "6h", later: str = "") -> None:
    """Be reminded after this long, and not before. It does not move a deadline."""
    with _changing(case) as habits:
        habits.snoozed_at, habits.snoozed_game = case.now, case.game_id or 0
        habits.snoozed_until = case.now + read_span(later or span, 5 * MINUTE, 14 * DAY)
    case.reply(f"No reminders until {habits.shown(habits.awake(habits.snoozed_until))}.")
    if any(DEADLINE.get(table.table).limit for table in _my_tables(case)):
        case.reply("Deadlines still run, and I will still warn you of one.")


@command(
    rf"remind(?:ers?| me)? (?:every (?P<span>{SPAN})|(?P<daily>daily)|(?P<off>off|never)|on|as usual)"
    r"|(?P<none>(?:no|stop) reminders)",
    "Myself",
    "remind every 12h",
    "remind as usual",
    "reminders off",
    who="anyone",
    private=True,
)
def remind_every(case: Case, span: str = "", daily: str = "", off: str = "", none: str = "") -> None:
    """Choose how often you are reminded. As usual, it is after a day, then after two more, four more, and weekly."""
    with _changing(case) as habits:
        habits.every = read_span(span, HOUR, 30 * DAY) if span else DAY if daily else 0
        habits.reminders = not (off or none)
    case.reply(f"Your reminders: {_how_often(habits)}.")


def _how_often(habits: Habits) -> str:
    if not habits.reminders:
        return "none, except the warning before a deadline"
    return f"every {lasting(habits.every)}" if habits.every else "after a day, and then less and less often"


@command(
    rf"(?:digest(?: daily| on)?|daily digest)(?: at (?P<hour>{HOUR_OF_DAY}))?|(?P<off>digest off|(?:no|stop) digest)",
    "Myself",
    "digest daily",
    "digest daily at 18:00",
    "digest off",
    who="anyone",
    private=True,
)
def daily_digest(case: Case, hour: str = "", off: str = "") -> None:
    """Get one notice a day for all your games, in place of turn notices and reminders."""
    with _changing(case) as habits:
        case.person.follows = "own turn" if off else "digest"
        habits.digest_at = read_hour(hour) if hour else habits.digest_at
        digest.DIGEST.set(case.person, digest.Digest(case.sender, case.now))
    if off:
        case.reply("No more digests. You will hear when it is your turn.")
        return
    case.reply(
        "You will get one digest a day, in place of turn notices and reminders, unless there is nothing to tell. "
        f"The first is due on {habits.shown(digest.next_due(habits, case.now))}.",
        _zone_hint(habits),
    )


@command(
    rf"(?:i'm |am |i am |be )?(?:away|on (?:holiday|vacation))(?: (?:for )?(?P<span>{SPAN})"
    rf"| (?:until|till?|to|(?P<through>through)) (?P<day>{DAY_IN_WORDS}))?",
    "Myself",
    "away until 3 Jan",
    "away for 5 days",
    who="anyone",
)
def away(case: Case, span: str = "", day: str = "", through: str = "") -> None:
    """Tell your tables that you are away. Until then you get no reminders, and no deadline runs for you."""
    if not (span or day):
        raise Refusal("Until when? Write it like `away until 3 Jan` or `away for 5 days`.")
    with _changing(case) as habits:
        if span:
            habits.away_until = case.now + read_span(span, HOUR, 366 * DAY)
        else:
            last = read_day(day, habits.local(case.now).date())
            habits.away_until = habits.on(last, MORNING)
            if through or habits.away_until <= case.now:
                habits.away_until = habits.next_at(MORNING, habits.away_until)
    until = habits.local(habits.away_until)
    for table in _my_tables(case):
        history.note(table, f"{table.name} is away until {until:%a} {until.day} {until:%b %Y}.")
    case.reply(
        f"No reminders until {habits.shown(habits.away_until)}, in {lasting(habits.away_until - case.now)}, or until "
        "you send `back`. To keep a game moving, leave standing orders or name a `deputy`."
    )


@command(r"(?:i'm |am |i am )?back(?: now| again)?", "Myself", "back", who="anyone")
def back(case: Case) -> None:
    """End your time away, and take your seats back from your deputies."""
    with _changing(case) as habits:
        was_away = habits.away_until > case.now
        habits.away_until = min(habits.away_until, case.now)
    for table in _my_tables(case):
        if was_away:
            history.note(table, f"{table.name} is back.")
        if seat := table.own_seat:
            dismiss(table, seat)
            table.prompt(seat)
    case.reply("Welcome back.")


@command(
    r"(?:my )?(?:settings|preferences|reminders|time ?zone|quiet hours)",
    "Myself",
    "settings",
    who="anyone",
    looks=True,
    private=True,
)
def settings(case: Case) -> None:
    """Your time zone, quiet hours, reminders and digest."""
    habits, person = HABITS.get(case.person), case.person
    notices = f"a daily digest at {habits.digest_at:%H:%M}" if person.follows == "digest" else person.follows
    lines = [
        f"Time zone: {habits.zone or 'UTC'}",
        f"Quiet hours: {_quiet(habits)}",
        f"Reminders: {_how_often(habits)}",
        f"Notices: {notices}",
        f"Linked: {len(person.addresses)} addresses" * (len(person.addresses) > 1),
    ]
    for what, until in (("Snoozing", habits.snoozed_until), ("Away", habits.away_until)):
        lines += [f"{what} until {habits.shown(until)}"] if until > case.now else []
    case.reply(Bullets(tuple(filter(None, lines))), "`help myself` says how to change them.")
