"""Which numbers a player's latest notice showed. A number is taken for a way to build only while it is noted here."""

from functools import cache
from pathlib import Path
from zlib import crc32

import engine
from bot import orders
from bot.moderator.case import Case
from bot.store.records import Person, Pictured, Seat, Sketch

REMEMBERED = 50  # games of one person


def may_number(case: Case, seat: Seat) -> bool:
    """Not while its player has other numbers to choose from."""
    if seat.mover is None:
        return False
    question = case.draft.person(seat.mover).questions.get(case.table.id)
    return not (question and question.options and question.position == case.table.position)


def note_numbers(case: Case, sketch: Sketch) -> None:
    """A notice with this sketch is on its way to whoever is awaited."""
    for seat in case.table.awaited:
        if seat.mover:
            _note(case.draft.person(seat.mover), sketch)


def _note(person: Person, sketch: Sketch) -> None:
    if (question := person.questions.get(sketch.game)) and question.options:
        del person.questions[sketch.game]
    person.pictured.pop(sketch.game, None)
    person.pictured[sketch.game] = Pictured(sketch.position, sketch.kind == "advice", program())
    if len(person.pictured) > REMEMBERED:
        del person.pictured[next(iter(person.pictured))]


@cache
def program() -> int:
    """After an upgrade the same position may have other ways, so the numbers of earlier notices must lapse."""
    checksum = 0
    for package in (engine, orders):
        for source in sorted(Path(package.__path__[0]).rglob("*.py")):
            checksum = crc32(source.read_bytes(), checksum)
    return checksum
