"""Computers in seats. One has a seat of its own, or stands in for a person until they take it back."""

import re
from itertools import count

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.store.records import STOOD_IN_FOR, Kept, Level, Seat, Table
from engine.game.rulings import Rename

HINTS = Kept("hints", bool)  # on a table: whether its players may ask what the computer would do

MOST = 100  # that are counted; no table has room for them
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# For the patterns of commands.
A_COMPUTER = r"(?:an? |the )?(?:(?P<easy>easy) )?computer(?: player)?"
COMPUTERS = (
    rf"(?:(?P<number>\d{{1,9}}|{'|'.join(_NUMBERS)}) ?(?:more )?|an? |another )?"
    r"(?:(?P<easy>easy) )?(?:computer|bot)s?(?: players?| opponents?)?"
)


def level_of(easy: str) -> Level:
    return "easy" if easy else "normal"


def how_many(number: str) -> int:
    return _NUMBERS.index(number.lower()) if number.isalpha() else min(int(number or 1), MOST)


def asked_for(words: str) -> list[Level] | None:
    """The computers in `against 2 easy computers`. None if the words are about something else."""
    if found := re.fullmatch(rf"(?:against |vs\.? |versus |plus )?{COMPUTERS}", words, re.IGNORECASE):
        return [level_of(found["easy"])] * how_many(found["number"] or "")
    return None


def add(table: Table, levels: list[Level], most: int) -> list[Seat]:
    """Seat them at a table that takes `most` players. One seat is always left for a person."""
    seated = max(sum(seat.joined for seat in table.seats), 1 + sum(bool(seat.computer) for seat in table.seats))
    if seated + len(levels) > most:
        room = max(0, most - seated)
        raise Refusal(
            f"{table.title} takes {most} players, which leaves room for {room} computer{'' if room == 1 else 's'}."
        )
    taken = {seat.name.casefold() for seat in table.seats}
    names = (name for name in map("Computer {}".format, count(1)) if name.casefold() not in taken)
    seats = [Seat(name, None, computer=level) for level, name in zip(levels, names, strict=False)]
    table.seats += seats
    return seats


def people_in_play(case: Case) -> list[Seat]:
    """The seats for which a person still makes moves."""
    return [seat for seat in case.table.seats if seat.mover and not case.game.players[seat.player].bankrupt]


def check_may_stand_in(case: Case, seat: Seat) -> None:
    if seat.computer and not seat.address:
        raise Refusal(f"{seat.name} is a computer already.")
    if all(other is seat for other in people_in_play(case)):
        raise Refusal("That would leave only computers at the table, and they do not play on alone. Try `end game`.")


def stand_in(case: Case, seat: Seat, level: Level, why: str) -> None:
    """The name in the game is changed, so that every sheet, picture and sentence shows who is moving."""
    if seat.deputy:
        case.tell(seat.deputy, f"A computer now moves for {seat.name} in {case.label}, in your place.")
    seat.computer, seat.deputy = level, None
    history.rule(case, Rename(seat.player, seat.name + STOOD_IN_FOR), why, seat.player)


def take_back(case: Case, seat: Seat) -> None:
    seat.computer, seat.vacant = None, False
    history.rule(case, Rename(seat.player, seat.name), f"{seat.name} has taken over from the computer.", seat.player)
    case.prompt(seat)
