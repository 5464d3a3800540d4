"""Which numbers a player has been shown. A number is taken for a way to build only while it is noted here."""

from functools import cache
from pathlib import Path
from zlib import crc32

import engine
from bot import orders
from bot.moderator.case import Case
from bot.moderator.notices.counsel import counsel
from bot.store.records import Person, Pictured, Seat, Sketch
from engine.game import Game

REMEMBERED = 50  # games of one person


def may_number(case: Case, seat: Seat) -> bool:
    """Not while its player has other numbers to choose from."""
    return seat.mover is not None and not asked_numbers(case, case.draft.person(seat.mover))


def asked_numbers(case: Case, person: Person) -> set[int]:
    """Those of a question that is still open."""
    question = person.questions.get(case.table.id)
    return set(question.options) if question and question.position == case.table.position else set()


def note_numbers(case: Case, sketch: Sketch) -> None:
    """A notice with this sketch is on its way to whoever is awaited."""
    for seat in case.table.awaited:
        if seat.mover:
            person = case.draft.person(seat.mover)
            if (question := person.questions.get(sketch.game)) and question.options:
                del person.questions[sketch.game]
            shown = pictured(person, sketch.game, sketch.position)
            shown.program, shown.advised = program(), sketch.kind == "advice"


def pictured(person: Person, game: int, position: int) -> Pictured:
    """The record to add to. It replaces that of an earlier position."""
    shown = person.pictured.pop(game, None)
    if shown is None or shown.position != position:
        shown = Pictured(position)
    person.pictured[game] = shown
    if len(person.pictured) > REMEMBERED:
        del person.pictured[next(iter(person.pictured))]
    return shown


def orders_shown(view: Game, shown: Pictured) -> dict[int, str]:
    """By number, in the position that they were shown for."""
    ways = counsel(view, shown.advised).ways if shown.program else []
    return {way.number: way.order for way in ways} | shown.orders


@cache
def program() -> int:
    """After an upgrade the same position may have other ways, so the numbers of earlier notices must lapse."""
    checksum = 0
    for package in (engine, orders):
        for source in sorted(Path(package.__path__[0]).rglob("*.py")):
            checksum = crc32(source.read_bytes(), checksum)
    return checksum
