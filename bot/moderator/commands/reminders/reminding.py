"""Reminders. The next is reckoned from the last that was sent, so an outage ends in one."""

from dataclasses import replace

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.commands.myself import digest
from bot.moderator.commands.reminders.deadlines import DEADLINE, OUTCOMES
from bot.moderator.durations import DAY, HOUR, lasting
from bot.moderator.incoming import digests
from bot.moderator.letter import Letter
from bot.moderator.notices import parts
from bot.moderator.notices.addressing import send
from bot.moderator.registry import on_settled, timer
from bot.moderator.table.proposals import buttons_for
from bot.moderator.table.schedule import Habits
from bot.moderator.table.waits import WAITS, Wait, habits_of, is_left_open, present_waits
from bot.store.records import Seat, Timer
from engine.game.offers import Offer
from renderers.text.document import Aside, Orders

INTERVALS = (DAY, 2 * DAY, 4 * DAY, 7 * DAY)  # the last repeats
NUDGE_AFTER = HOUR
TELL_TABLE_AFTER = 7 * DAY
GIVE_UP_AFTER = 90 * DAY
MISSED_AFTER = HOUR  # only an outage makes a reminder so late
NOT_NOW = Aside("Not now? Send `snooze 6h` or `away for 3 days`. `help myself` has more.")


@on_settled
def set_timers(case: Case) -> None:
    table, waits = case.table, present_waits(case)
    WAITS.set(table, waits)
    deadline = DEADLINE.get(table)
    for kind, moments in (
        ("remind", [_due(case, wait) for wait in waits]),
        ("deadline", [deadline.next_look(wait, habits_of(case, wait)) for wait in waits]),
    ):
        if due := min(filter(None, moments), default=None):
            case.draft.set_timer(Timer(kind, table.id, "", due))
        else:
            case.draft.cancel_timer(table.id, kind)


def _due(case: Case, wait: Wait) -> float | None:
    habits = habits_of(case, wait)
    moments = (_regular(case, wait, habits), DEADLINE.get(case.table).warning(wait, habits))
    due = min(filter(None, moments), default=None)
    return habits.awake(max(due, case.now)) if due else None


def _regular(case: Case, wait: Wait, habits: Habits) -> float | None:
    last = wait.reminded or wait.began
    if habits.snoozed_at >= last and habits.snoozed_until > last and habits.snoozed_game in (0, case.table.id):
        return max(habits.snoozed_until, habits.away_until)
    given_up = last - max(wait.began, habits.away_until) > GIVE_UP_AFTER
    if given_up or not habits.reminders or case.draft.person(wait.reader).follows == "digest":
        return None
    intervals: tuple[int, ...] = (habits.every,) if habits.every else INTERVALS
    if wait.player is not None and is_left_open(case, case.table.seats[wait.player]):
        intervals = (NUDGE_AFTER, *intervals)
    return max(last + intervals[min(wait.reminders, len(intervals) - 1)], habits.snoozed_until, habits.away_until)


@timer("remind")
def remind(case: Case, _: Timer) -> None:
    waits = present_waits(case)
    for reader in dict.fromkeys(wait.reader for wait in waits if (due := _due(case, wait)) and due <= case.now):
        owed = [wait for wait in waits if wait.reader == reader]
        if not _remind_of_all(case, reader, owed):
            send_reminder(case, reader, owed)
    WAITS.set(case.table, waits)


def _remind_of_all(case: Case, reader: Address, owed: list[Wait]) -> bool:
    """After an outage, one notice for all the games of which this person should have been reminded."""
    if not _were_missed(case, owed):
        return False
    person, tables = case.draft.person(reader), [case]
    for table in case.tables_of(person.addresses, "playing"):
        waits = present_waits(table)
        theirs = [wait for wait in waits if wait.reader in person.addresses]
        if table.game_id != case.game_id and _were_missed(table, theirs):
            _count_in_one(table, theirs)
            WAITS.set(table.table, waits)
            tables.append(table)
    if not tables[1:]:
        return False
    _count_in_one(case, owed)
    letter = Letter().add(f"Reminder: {len(tables)} games wait for you.")
    letter.join(digest.all_that_is_owed(tables, person, reader)).add(NOT_NOW)
    mark = digests.mark_for(person, {table.table.id: table.table.position for table in tables})
    send(replace(case, game_id=None), reader, "reminder", letter, f"Reminder: {len(tables)} games wait for you", mark)
    return True


def _were_missed(case: Case, waits: list[Wait]) -> bool:
    """A ping in a game's thread, a deadline's warning and a word about an empty seat keep to their own game."""
    table, missed = case.table, False
    for wait in waits:
        habits = habits_of(case, wait)
        warning = DEADLINE.get(table).warning(wait, habits)
        is_empty = wait.player is not None and not table.seats[wait.player].mover
        if wait.reader in table.regulars or is_empty or (warning and warning <= case.now):
            return False
        due = _regular(case, wait, habits)
        if due and habits.awake(case.now) == case.now and habits.awake(due) <= case.now - MISSED_AFTER:
            missed = True
    return missed


def _count_in_one(case: Case, waits: list[Wait]) -> None:
    for wait in waits:
        if wait.player is not None:
            _tell_table_once(case, wait, case.table.seats[wait.player])
        wait.reminders, wait.reminded = wait.reminders + 1, case.now


def send_reminder(case: Case, reader: Address, waits: list[Wait], opening: str = "") -> None:
    """One notice for all that this person owes here, where they play."""
    table, letter = case.table, Letter().add(opening)
    place = table.place if reader in table.regulars else None
    for wait in waits:
        if wait.player is None:
            letter.join(_of_proposal(case, wait))
        else:
            letter.join(_of_turn(case, wait, table.seats[wait.player], public=place is not None))
        wait.reminders, wait.reminded = wait.reminders + 1, case.now
    letter.add(NOT_NOW)
    if place:
        letter.ping.append(reader)
    send(case, place or reader, "reminder", letter)


def _of_proposal(case: Case, wait: Wait) -> Letter:
    proposal = next(proposal for proposal in case.table.proposals if proposal.number == wait.proposal)
    letter = Letter(buttons=buttons_for(proposal))
    answers = Orders(tuple(button.order for button in letter.buttons))
    return letter.add(f"Reminder: a proposal waits for your answer. {proposal.text}", answers)


def _of_turn(case: Case, wait: Wait, seat: Seat, public: bool) -> Letter:
    waited = lasting(case.now - wait.began)
    if not seat.mover:
        return Letter().add(
            f"Reminder: {case.label} has waited {waited} for {seat.name}'s seat, which nobody holds. As its host, "
            f"you can `replace {seat.name} with` somebody, `pause` or `end game`.",
            _warning(case, wait),
        )
    if is_left_open(case, seat):
        opening = f"{seat.name}, your turn is still open, and the others are waiting. Here is what is left of it."
    else:
        owed = "answer to an offer" if isinstance(case.game.step, Offer) else "move"
        opening = f"Reminder, {seat.name}: {case.label} has waited {waited} for your {owed}."
        if seat.deputy:
            opening = f"Reminder: {case.label} has waited {waited} for {seat.name}'s {owed}."
    _tell_table_once(case, wait, seat)
    viewer = None if public or seat.deputy else seat.player
    notice = parts.turn_letter(case, seat, viewer, buttons=wait.reader.channel == "discord")
    return Letter().add(opening, _warning(case, wait)).join(notice)


def _warning(case: Case, wait: Wait) -> str:
    deadline, habits = DEADLINE.get(case.table), habits_of(case, wait)
    if (due := deadline.warning(wait, habits)) and due <= case.now:
        wait.warned, wait.reprieve = case.now, 0
    if not (falls := deadline.falls(wait, habits)):
        return ""
    return f"The deadline is in {lasting(max(falls - case.now, 0))}. Then {OUTCOMES[deadline.then]}."


def _tell_table_once(case: Case, wait: Wait, seat: Seat) -> None:
    silent_since = max(wait.began, habits_of(case, wait).away_until)
    if wait.reminders and wait.reminded < silent_since + TELL_TABLE_AFTER <= case.now:
        case.announce(
            f"{case.label} has waited {lasting(case.now - wait.began)} for {seat.name}. If they have gone, any player "
            f"can `propose replace {seat.name} with` somebody, or `propose end`.",
            to=case.table.addresses - {wait.reader},
        )
