"""Each person's say in when they are reminded. It holds for all their games."""

from datetime import time

from bot.moderator.case import Case
from bot.moderator.commands.myself import digest
from bot.moderator.commands.reminders.deadlines import DEADLINE
from bot.moderator.commands.reminders.habits import changing, my_tables
from bot.moderator.commands.reminders.times import DAY_IN_WORDS, HOUR_OF_DAY, read_day, read_hour, read_zone
from bot.moderator.durations import DAY, HOUR, MINUTE, SPAN, lasting, read_span
from bot.moderator.letter import Refusal
from bot.moderator.registry import command
from bot.moderator.table.schedule import EVENING, HABITS, MORNING, Habits
from engine.moved import keep_old_names
from renderers.text.document import Bullets

LONGEST_QUIET = 16  # hours
LONGEST_SNOOZE = 14 * DAY

keep_old_names(
    __name__,
    away="bot.moderator.commands.reminders.absences:away",
    back="bot.moderator.commands.reminders.absences:back",
)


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
    with changing(case) as habits:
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
    with changing(case) as habits:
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
    _snooze_until(case, case.now + read_span(later or span, 5 * MINUTE, LONGEST_SNOOZE))


@command(
    rf"(?:remind me(?: again)?|snooze (?:until|till?)) (?:(?P<tonight>tonight|this evening)"
    rf"|(?:at )?(?P<today>{HOUR_OF_DAY})(?: today)?"
    r"|(?P<day>tomorrow|next week|(?:on |next )?(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    rf"|on (?=\w* ?\d){DAY_IN_WORDS})(?: morning| (?P<evening>evening|night)| at (?P<hour>{HOUR_OF_DAY}))?)",
    "Myself",
    "remind me tomorrow",
    "remind me on Friday at 18:00",
    who="anyone",
    private=True,
)
def remind_me(case: Case, tonight: str = "", today: str = "", day: str = "", evening: str = "", hour: str = "") -> None:
    """Snooze until then. A day begins at 08:00 by your clock, and an evening at 19:00."""
    habits = HABITS.get(case.person)
    at = EVENING if tonight or evening else MORNING
    if today or hour:
        at = read_hour(today or hour)
    if day:
        until = habits.on(read_day(day, habits.local(case.now).date()), at)
    elif tonight:
        until = max(habits.on(habits.local(case.now).date(), at), case.now + HOUR)
    else:
        until = habits.next_at(at, case.now)
    if not case.now < until <= case.now + LONGEST_SNOOZE:
        raise Refusal(f"I read that as {habits.shown(until)}, and can wait only for a time within the next two weeks.")
    _snooze_until(case, until)
    case.reply(_zone_hint(habits))


def _snooze_until(case: Case, until: float) -> None:
    with changing(case) as habits:
        habits.snoozed_at, habits.snoozed_game = case.now, case.game_id or 0
        habits.snoozed_until = until
    case.reply(f"No reminders until {habits.shown(habits.awake(until))}. Then you get one, if a game waits for you.")
    if any(DEADLINE.get(table.table).limit for table in my_tables(case)):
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
    with changing(case) as habits:
        habits.every = DAY if daily else 0
        if span:
            habits.every = read_span(span, HOUR, 30 * DAY)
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
    with changing(case) as habits:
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
    ]
    if person.addresses[1:]:
        lines.append(f"Linked: {len(person.addresses)} addresses")
    for what, until in (("Snoozing", habits.snoozed_until), ("Away", habits.away_until)):
        if until > case.now:
            lines.append(f"{what} until {habits.shown(until)}")
    if habits.leaving:
        lines.append(f"Away from {habits.shown(habits.leaving[0])} until {habits.shown(habits.leaving[1])}")
    case.reply(Bullets(tuple(lines)), "`help myself` says how to change them.")
