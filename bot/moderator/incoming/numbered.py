"""A way to build, answered by its number in a picture: `2`, or `2, run, pay`."""

import re
from contextlib import suppress
from dataclasses import replace as copy_of

from msgspec.structs import replace

from bot import orders
from bot.moderator.case import Case
from bot.moderator.incoming.access import admit
from bot.moderator.incoming.splitting import is_courtesy
from bot.moderator.letter import Refusal
from bot.moderator.notices import numbers, parts
from bot.moderator.registry import PLAYING
from bot.store.records import Pictured
from engine.assist.plans import may_build
from renderers.text.document import Bullets

# "1. lay 57" is an item of a list and "2: Boston-Albany" a train's route, so only these words may follow.
_NUMBER = re.compile(
    r"[!/]?(?:i'll |i will )?(?:(?:lay|build|play|take) )?(?:(?:way|option|number) |no\.? ?|#)?(?P<number>\d{1,2})"
    r"(?=[.!]*$| ?[,;] ?[^\d ]| (?:and|then) \D| please| thanks)",
    re.IGNORECASE,
)
_TILE = re.compile(r"(?:lay|build) #?\d+$", re.IGNORECASE)


def put_way_in_place(case: Case) -> bool:
    """Where the message begins with the number of a way that its sender was shown, go on with that way's orders."""
    lines = case.message.text.split("\n")
    first = next((at for at, line in enumerate(lines) if not is_courtesy(line)), 0)
    if not case.message.verified or not (said := _NUMBER.match(lines[first])):
        return False
    probe, number = copy_of(case), int(said["number"])
    if (shown := _shown(probe)) is None or _means_something_else(probe, number):
        return False
    lapsed = _why_lapsed(probe, shown)
    ways = {} if lapsed else _ways(probe, shown, number)
    if number not in ways and _TILE.search(said[0]):
        return False  # the reader of orders will say why that tile cannot be laid
    case.game_id = probe.game_id
    if number not in ways:
        raise _refusal(case, number, lapsed, ways)
    lines[first] = ways[number] + lines[first][said.end() :]
    case.written = case.message.text
    case.incoming = replace(case.message, text="\n".join(lines))
    return True


def _shown(probe: Case) -> Pictured | None:
    """What the sender was last shown, if it is their turn to build."""
    with suppress(Refusal):
        admit(probe, "mover", PLAYING)
        if probe.mover.turn and may_build(probe.game):
            return probe.person.pictured.get(probe.table.id)
    return None


def _means_something_else(case: Case, number: int) -> bool:
    which_game = case.person.questions.get(0)
    if which_game and number in which_game.options:
        return True
    return number in numbers.asked_numbers(case, case.person) or not orders.may_number_a_way(case.game, number)


def _why_lapsed(case: Case, shown: Pictured) -> str:
    if shown.position != case.table.position or case.message.seen not in (None, shown.position):
        return "The game has moved on"
    if shown.program not in (0, numbers.program()):
        return "I have been updated"
    return ""


def _ways(case: Case, shown: Pictured, number: int) -> dict[int, str]:
    return shown.orders if number in shown.orders else numbers.orders_shown(case.game.view(None), shown)


def _refusal(case: Case, number: int, lapsed: str, ways: dict[int, str]) -> Refusal:
    if lapsed:
        refusal = Refusal(f"{lapsed} since that picture, so its numbers have lapsed and nothing was played.")
        refusal.letter.join(parts.present_position(case))
        return refusal
    refusal = Refusal(f"No way to build has the number {number}, so nothing was played.")
    if ways:
        refusal.letter.add(Bullets(tuple(f"No. {each}: {order}" for each, order in ways.items())))
    return refusal
