"""A log: one JSON object a line. The first sets the game up, and each `move` names its round, step and actor."""

from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from bot.exchange.record import MOST_ACTIONS, BadRecord, Seat

T = TypeVar("T")


class Actor(Struct):
    kind: str  # "player", "company" or "minor"
    id: str | int
    seat: int  # from 1: who made the move


class Deed(Struct):
    type: str
    company: str = ""  # a private
    corporation: str = ""
    minor: str = ""
    price: int = 0
    share_price: str = ""  # the price, its row and its column
    percent: int = 0
    certificates: list[int] = []  # of a sale, in per cent, as they reach the pool
    from_seat: int | None = None
    hex: str = ""
    tile: str = ""
    rotation: int = 0
    stop: str = "c0"
    using: str = ""  # a private
    kind: str = ""
    train: str = ""
    choice: str = ""
    items: list[str] = []


class Line(Struct):
    """One move."""

    n: int
    round: str
    step: str
    actor: Actor
    action: Deed
    source: str = ""
    cost: int | None = None
    proceeds: int | None = None
    swap: list[int] = []  # what a new president gives for the certificate, in per cent
    president_pays: int = 0
    total: int = 0  # of a run, whose routes were not saved
    irregular: str = ""  # how it breaks a rule, though Rails let it stand

    @property
    def type(self) -> str:
        return self.action.type


class Heading(Struct):
    title: str
    seats: list[Seat]
    options: list[str] = []


class _Kind(Struct):
    kind: Literal["setup", "move", "round_end", "result"]


def is_log(text: str) -> bool:
    try:
        return msgspec.json.decode(text.lstrip().partition("\n")[0], type=_Kind).kind == "setup"
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return False


def read_log(text: str, until: int | None = None) -> tuple[Heading, list[Line]]:
    """Its heading, and its moves up to and including number `until`."""
    opening, *rest = ((number, row) for number, row in enumerate(text.split("\n"), 1) if row.strip())
    if len(rest) > MOST_ACTIONS:
        raise BadRecord(f"That log has too many lines: the limit is {MOST_ACTIONS:,}.")
    heading = _decode(*opening, Heading)
    lines = [_decode(*row, Line) for row in rest if _decode(*row, _Kind).kind == "move"]
    if until is None:
        return heading, lines
    if all(line.n != until for line in lines):
        raise BadRecord(f"The log has no move {until}; its last is {lines[-1].n if lines else 'none'}.")
    return heading, [line for line in lines if line.n <= until]


def _decode(number: int, row: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(row, type=kind, strict=False)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadRecord(f"Line {number} of that log cannot be read ({str(error)[:200]}).") from None
