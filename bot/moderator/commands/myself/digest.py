"""One notice a day, across a person's games."""

import msgspec
from msgspec import Struct

from bot.messages import Address
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.myself.games import owed_by, whom_it_awaits
from bot.moderator.durations import HOUR
from bot.moderator.incoming import digests
from bot.moderator.letter import Letter
from bot.moderator.notices import parts
from bot.moderator.notices.addressing import send
from bot.moderator.notices.links import link_for
from bot.moderator.registry import timer
from bot.moderator.table.schedule import HABITS, Habits
from bot.store.records import Kept, Person, Timer, as_text
from renderers.text.document import Aside, Heading, Orders
from renderers.text.news import news

MOST_IN_FULL = 5  # turn notices, each with its pictures
LONGEST_NEWS = 20  # entries
SHORTEST_GAP = 4 * HOUR


class Digest(Struct):
    to: Address | None = None
    last: float = 0  # it tells what has happened since


DIGEST = Kept("digest", Digest)


def next_due(habits: Habits, now: float) -> float:
    return habits.awake(habits.next_at(habits.digest_at, max(now, habits.away_until - 1)))


def book(case: Case, person: Person) -> None:
    if person.follows == "digest" and (to := DIGEST.get(person).to):
        case.draft.set_timer(Timer("digest", 0, person.id, next_due(HABITS.get(person), case.now), as_text(to)))


@timer("digest")
def send_digest(case: Case, due: Timer) -> None:
    to = msgspec.json.decode(due.data, type=Address)
    person = case.draft.person(to)
    if person.follows != "digest" or person.id != due.key:
        return
    # After an outage it may be night, or nearly time for the next.
    habits, last = HABITS.get(person), DIGEST.get(person).last
    book(case, person)
    if habits.awake(case.now) > case.now or next_due(habits, case.now) - case.now < SHORTEST_GAP:
        return
    tables = case.tables_of(person.addresses, "playing")
    awaited = [table for table in tables if owed_by(table, person)]
    moved = [table for table in tables if table not in awaited and history.latest(table).at > last]
    if not (awaited or moved):
        return
    letter = all_that_is_owed(awaited, person, to)
    for table in moved:
        entries = [entry for entry in history.since(table, 0, LONGEST_NEWS) if entry.at > last]
        letter.add(Heading(table.subject), *news(table.game.view(None), history.events_of(table, entries[::-1])))
        letter.add(whom_it_awaits(table, person), *link_for(table, to))
    letter.add(Aside("`digest off` brings back a notice for each turn."))
    count = {0: "no game waits", 1: "1 game waits"}.get(len(awaited), f"{len(awaited)} games wait")
    mark = digests.mark_for(person, {table.table.id: table.table.position for table in tables})
    send(case, to, "reminder", letter, f"Your daily digest: {count} for you", mark)
    DIGEST.set(person, Digest(to, case.now))


def all_that_is_owed(tables: list[Case], person: Person, to: Address) -> Letter:
    letter = Letter()
    for place, table in enumerate(tables):
        letter.add(Heading(table.subject), whom_it_awaits(table, person))
        letter.join(_what_is_owed(table, person, in_full=place < MOST_IN_FULL))
        letter.add(*link_for(table, to))
    return letter


def _what_is_owed(case: Case, person: Person, in_full: bool) -> Letter:
    table, letter = case.table, Letter()
    for seat in [] if table.paused else table.awaited:
        if (seat.deputy or seat.address) not in person.addresses:
            continue
        if not seat.deputy:
            letter.add(*parts.put_by(seat))
        if in_full:
            viewer = None if seat.deputy else seat.player
            letter.join(parts.turn_letter(case, seat, viewer, buttons=False, numbered=False))
        letter.add(f"Begin your answer with `game {table.id}:`.")
    for proposal in table.proposals:
        if set(proposal.waiting) & set(person.addresses):
            letter.add(proposal.text, Orders((f"game {table.id}: accept proposal {proposal.number}",)))
    return letter
