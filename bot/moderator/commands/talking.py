"""Words between players: to all, to one, or not at all."""

import re

from bot.messages import Mention
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.notices import talk
from bot.moderator.registry import ANY_STAGE, command
from bot.store.records import Seat
from renderers.text.document import Aside


@command(
    r"(?:say|tell (?:all|everyone|everybody|the table)):? (?P<words>.+)",
    "The table",
    "say Good luck, all",
    who="member",
    stages=ANY_STAGE,
    extent="paragraph",
)
def say(case: Case, words: str) -> None:
    """Pass table talk on to the others. It runs to a blank line, and none of it is read as orders."""
    talk.pass_on(case, case.name, words)


@command(
    r"(?:tell|whisper(?: to)?) (?!(?:me|us|all|everyone|everybody|the table)\b)(?P<text>.+)",
    "The table",
    "tell Bob I will not token Albany",
    stages=ANY_STAGE,
    extent="paragraph",
    secret=True,
)
def tell(case: Case, text: str) -> None:
    """Pass words on to one player alone, unless the game has `no private talk`. It runs to a blank line."""
    if talk.NO_PRIVATE_TALK.get(case.table):
        raise Refusal("This game is played with no private talk, so nothing was sent. `say` tells the whole table.")
    seat, words = _addressed(case, " ".join(text.split()))
    if not words:
        raise Refusal(f"Put your words after the name, as in `tell {seat.name} Good luck`.")
    if seat is case.seat:
        raise Refusal("That is you. `note` keeps words for yourself.")
    if seat.address is None or seat.vacant or seat.computer or not seat.joined:
        raise Refusal(f"No person reads for {seat.name}'s seat, so nothing was sent.")
    if talk.has_muted(case, seat.address, case.name):
        case.reply(f"{seat.name} takes no table talk from you at present, so that was not passed on.")
        return
    how = Aside(f"To answer in private, begin with `tell {case.name}`.")
    case.tell(seat.address, f"{case.name} says to you alone: “{words}”", how)
    case.reply(f"Passed on to {seat.name} alone.")


def _addressed(case: Case, text: str) -> tuple[Seat, str]:
    """A name may have several words. It is never guessed from its start, since the words are private."""
    names = {seat.name: seat for seat in case.table.seats}
    names |= {mention.name: case.seat_named(f"@{mention.name}") for mention in _mentioned_first(case, text)}
    for seat in case.table.seats:
        first = seat.name.split()[0]
        if sum(other.name.split()[0].casefold() == first.casefold() for other in case.table.seats) == 1:
            names.setdefault(first, seat)
    for name in sorted(names, key=len, reverse=True):
        if found := re.fullmatch(rf'@?"?{re.escape(name)}"?(?:[:,]? (?P<words>.*)|[:,.]?)', text, re.IGNORECASE):
            return names[name], found["words"] or ""
    players = ", ".join(seat.name for seat in case.table.seats)
    raise Refusal(f"Who is “{text.split()[0][:80]}”? The players are {players}. Nothing was sent.")


def _mentioned_first(case: Case, text: str) -> list[Mention]:
    return [mention for mention in case.message.mentions if text.startswith(f"@{mention.name}")]


@command(
    r"(?P<undone>un-?)?mute (?P<name>[^,;]{1,80}?)",
    "The table",
    "mute Bob",
    "unmute Bob",
    stages=ANY_STAGE,
    private=True,
)
def mute(case: Case, name: str, undone: str = "") -> None:
    """Get no table talk and no nudge from that player in this game. You still hear of their moves and offers."""
    seat = case.seat_named(name)
    if seat is case.seat:
        raise Refusal("That is you.")
    others = [each for each in talk.MUTED.get(case.seat) if each != seat.name]
    if undone:
        talk.MUTED.set(case.seat, others)
        case.reply(f"You will hear from {seat.name} again.")
        return
    talk.MUTED.set(case.seat, [*others, seat.name])
    case.reply(f"I will pass you no talk or nudge from {seat.name} in this game, until you send `unmute {seat.name}`.")
    if case.table.place:
        case.reply("What is said in the game's Discord thread stays there for all to read.")
