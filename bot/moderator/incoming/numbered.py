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
from renderers.text.document import Bullets, Orders

# "2: Boston-Albany" is a train's route and "2 trains" a count, so only these words may follow.
_NUMBER = re.compile(
    r"[!/]?(?P<trying>(?:try|preview):? )?(?:i'll |i will |i )?(?:(?:lay|build|play|take|choose|pick|go with) )?"
    r"(?:(?:way|option|number) |no\.? ?|#)?(?P<number>\d{1,2})"
    r"(?:\)$|(?=[.!]*$| ?[,;] ?[^\d ]| (?:and|then) \D| please| thanks)|[.)] (?P<item>.+))",
    re.IGNORECASE,
)
_TILE = re.compile(r"(?:lay|build) #?\d+$", re.IGNORECASE)


def put_way_in_place(case: Case) -> bool:
    """Where the message begins with the number of a way that its sender was shown, go on with that way's orders."""
    lines = case.message.text.split("\n")
    first = next((at for at, line in enumerate(lines) if not is_courtesy(line)), 0)
    if not case.message.verified or not (said := _NUMBER.match(lines[first])):
        return False
    if said["item"] and _is_a_list(said, lines[first + 1 :]):
        return False
    probe, number = copy_of(case), int(said["number"])
    if (shown := _shown(probe)) is None or _means_something_else(probe, number):
        return False
    lapsed = _why_lapsed(probe, shown)
    ways = {} if lapsed else _ways(probe, shown, number)
    if number not in ways and (said["item"] or _TILE.search(said[0])):
        return False  # it is an item of a list, or a tile
    case.game_id = probe.game_id
    if number not in ways:
        raise _refusal(case, number, lapsed, ways)
    if said["item"]:
        readings = (f"{number}, {said['item']}", said["item"])
        raise Refusal(f"Is {number} a way to build? Nothing was played. Send one of these:", Orders(readings))
    lines[first] = (said["trying"] or "") + ways[number] + lines[first][said.end() :]
    case.written = case.message.text
    case.incoming = replace(case.message, text="\n".join(lines))
    return True


def _is_a_list(said: re.Match[str], later: list[str]) -> bool:
    """Whether "1. run" is just an item: another follows it, or it says itself what to build."""
    following = str(int(said["number"]) + 1)
    if any(line.startswith((f"{following}.", f"{following})")) for line in later):
        return True
    return said["item"].lower().startswith(("lay", "upgrade", "build", "tile"))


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
