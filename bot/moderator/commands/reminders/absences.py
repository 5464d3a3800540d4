"""Being away, from now or from a day to come."""

import re
from datetime import date, timedelta

import msgspec

from bot.messages import Address
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.hosting.deputies import dismiss
from bot.moderator.commands.reminders.habits import changing, keep, my_tables
from bot.moderator.commands.reminders.times import DAY_IN_WORDS, read_day
from bot.moderator.durations import DAY, HOUR, SPAN, lasting, read_span
from bot.moderator.letter import Refusal
from bot.moderator.registry import command, timer
from bot.moderator.table.schedule import HABITS, MIDNIGHT, MORNING
from bot.store.records import Timer

_AWAY = r"(?:i'm |am |i am |be |i'll be )?(?:away|on (?:holiday|vacation))"
_UNTIL = r"until|till?|to|(?P<through>through)"
_STRETCH = (
    r"(?:all )?(?:next|this|the) (?:week|weekend)|today|tomorrow|(?:on )?(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)
_SATURDAY = 5


@command(
    rf"{_AWAY}(?: (?:for )?(?P<span>{SPAN})| (?:{_UNTIL}) (?P<day>{DAY_IN_WORDS}))?",
    "Myself",
    "away until 3 Jan",
    "away for 5 days",
    who="anyone",
)
def away(case: Case, span: str = "", day: str = "", through: str = "") -> None:
    """Tell your tables that you are away. Until then you get no reminders, and no deadline runs for you."""
    if not (span or day):
        raise Refusal("Until when? Write it like `away until 3 Jan` or `away for 5 days`.")
    habits = HABITS.get(case.person)
    if span:
        until = case.now + read_span(span, HOUR, 366 * DAY)
    else:
        until = habits.on(read_day(day, habits.local(case.now).date()), MORNING)
        if through or until <= case.now:
            until = habits.next_at(MORNING, until)
    _leave_now(case, until)


def _leave_now(case: Case, until: float) -> None:
    with changing(case) as habits:
        habits.away_until = until
    for table in my_tables(case):
        history.note(table, f"{table.name} is away until {_day(habits.local(until).date())}.")
    case.reply(
        f"No reminders until {habits.shown(until)}, in {lasting(until - case.now)}, or until "
        "you send `back`. To keep a game moving, leave standing orders or name a `deputy`."
    )


@command(
    rf"{_AWAY} (?:(?:for |over )?(?P<stretch>{_STRETCH})"
    rf"|(?:from |between |(?=\d|[a-z]{{3,9}}\.? \d|[a-z]+day|tomorrow))(?!until|till)(?P<first>{DAY_IN_WORDS})"
    rf"(?:(?: (?:to|until|till?|through|and) | ?[–—] ?| - |(?<=\d)-(?=\d\d?(?:th)? )|(?<=[a-z] \d)-|(?<=[a-z] \d\d)-)"
    rf"(?P<last>{DAY_IN_WORDS})| for (?P<span>{SPAN})))",
    "Myself",
    "away from 3 Jan to 10 Jan",
    "away next week",
    who="anyone",
)
def away_later(case: Case, stretch: str = "", first: str = "", last: str = "", span: str = "") -> None:
    """Be away on days to come, the last included. Your tables are told now. I keep one such plan at a time."""
    habits = HABITS.get(case.person)
    today = habits.local(case.now).date()
    if stretch:
        start, end = _read_stretch(stretch.lower(), today)
    elif span:
        start = read_day(first, today)
        end = start + timedelta(seconds=read_span(span, DAY, 366 * DAY) - 1)
    else:
        start, end = _read_range(first, last, today)
    leaves, returns = habits.on(start, MIDNIGHT), habits.on(end + timedelta(1), MORNING)
    days = f"on {_day(start)}" if start == end else f"from {_day(start)} to {_day(end)}"
    if leaves <= case.now:
        case.reply(f"You are away from now to {_day(end)}.")
        _leave_now(case, returns)
        return
    with changing(case) as habits:
        habits.leaving = leaves, returns
    for table in my_tables(case):
        history.note(table, f"{table.name} will be away {days}.")
    case.reply(f"You will be away {days}. Until then all goes on as usual. `cancel away` drops that plan.")


def _read_stretch(words: str, today: date) -> tuple[date, date]:
    monday = today - timedelta(today.weekday())
    if "next" in words:
        monday += timedelta(7)
    if words.endswith("weekend"):
        return monday + timedelta(_SATURDAY), monday + timedelta(6)
    if words.endswith("week"):
        return monday, monday + timedelta(6)
    day = read_day(words, today)
    return day, day


def _read_range(first: str, last: str, today: date) -> tuple[date, date]:
    """`3 to 10 Jan` and `Jan 3 to 10` name their month once."""
    figure = r"(?:the )?\d\d?(?:st|nd|rd|th)?"
    month = re.search(r"(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*", f"{last} {first}")
    if month:
        first, last = (f"{day} {month[0]}" if re.fullmatch(figure, day) else day for day in (first, last))
    start, end = read_day(first, today), read_day(last, today)
    if start <= end:
        return start, end
    if not month and start - today <= timedelta(7):  # days of the week
        return start, read_day(last, start)
    if start - today < timedelta(366 // 2):
        raise Refusal(f"{_day(end)} comes before {_day(start)}. Write it like `away from 3 Jan to 10 Jan`.")
    return today, end  # the first day is just past, and not nearly a year off


def _day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


@timer("leave")
def leave(case: Case, due: Timer) -> None:
    person = case.draft.person(msgspec.json.decode(due.data, type=Address))
    habits = HABITS.get(person)
    if habits.leaving and habits.leaving[0] <= case.now:
        habits.away_until, habits.leaving = max(habits.away_until, habits.leaving[1]), None
        keep(case, person, habits)


@command(r"cancel (?:my )?(?:away|absence|holiday|vacation)|away off", "Myself", "cancel away", who="anyone")
def cancel_away(case: Case) -> None:
    """Drop the days away that you have planned."""
    with changing(case) as habits:
        planned, habits.leaving = habits.leaving, None
    if not planned and habits.away_until > case.now:
        back(case)
        return
    if not planned:
        raise Refusal("You have planned no days away.")
    for table in my_tables(case):
        history.note(table, f"{table.name} will not be away after all.")
    case.reply("That plan is dropped.")


@command(r"(?:i'm |am |i am )?back(?: now| again)?", "Myself", "back", who="anyone")
def back(case: Case) -> None:
    """End your time away, and take your seats back from your deputies."""
    with changing(case) as habits:
        was_away = habits.away_until > case.now
        habits.away_until = min(habits.away_until, case.now)
    for table in my_tables(case):
        if was_away:
            history.note(table, f"{table.name} is back.")
        if seat := table.own_seat:
            dismiss(table, seat)
            table.prompt(seat)
    case.reply("Welcome back.")
    if habits.leaving:
        case.reply(f"You still plan to be away from {habits.shown(habits.leaving[0])}. `cancel away` drops that.")
