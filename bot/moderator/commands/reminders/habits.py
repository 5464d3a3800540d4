"""Changing a person's habits, and every timer that hangs on them."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.moderator.case import Case
from bot.moderator.commands.myself import digest
from bot.moderator.table.schedule import HABITS, Habits
from bot.store.records import Person, Timer, as_text


def my_tables(case: Case) -> list[Case]:
    return case.tables_of(case.person.addresses, "playing")


@contextmanager
def changing(case: Case) -> Iterator[Habits]:
    """The sender's."""
    yield (habits := HABITS.get(case.person))
    keep(case, case.person, habits)


def keep(case: Case, person: Person, habits: Habits) -> None:
    HABITS.set(person, habits)
    case.tables_of(person.addresses, "playing")  # a table that has been opened sets its timers afresh
    digest.book(case, person)
    if habits.leaving:
        case.draft.set_timer(Timer("leave", 0, person.id, habits.leaving[0], as_text(person.addresses[0])))
