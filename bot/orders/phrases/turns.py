"""Passing, ending a turn, answering an offer, and being polite."""

from bot.orders.words import Speaker, Words
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.offers import Offer
from engine.game.rulings import AlwaysAsk, CorrectCash, EndGame, Rename
from engine.moves import Accept, Decline, Move, Pass, Withdraw

WORDS = Words()

WORDS.signal(
    "pass",
    "pass [turn | this round]",
    "skip [this] [step]",
    "no action|move",
    "do nothing",
    "nothing (for|from) me [this round] | nothing (this round|turn|time | for now)",
    "no sale [,] [and] no purchase|buy",
    "no thanks [,] [i] pass",
    "skip me | stand pat | sit (this [one|round|turn] out | out)",
    "drop out",
)
WORDS.signal(
    "done",
    "[all] done|finished",
    "end [of] turn | turn over|done",
    "(thats | that is) all|it",
    "nothing else|more|further",
    "pass|skip rest",
    "buy nothing [else|more] | no purchase | nothing to buy",
    "no (more|extra|additional|further) share",
)
WORDS.hints(Pass, "pass skip nothing out fold hold check sit yours")
WORDS.question(Offer, yes="accept", no="decline")
WORDS.signal("wait", "wait", "keep [turn | it] open")
WORDS.signal("next turn", "next turn :")
WORDS.signal(
    "courtesy",
    "(hi|hello|hey|dear|morning|evening | good morning|afternoon|evening)"
    " [all|everyone|everybody|folks|guys|there|bot|turntable]",
    "(thanks|thx|ta|cheers|ty | thank you | many thanks | [best|kind] regards | good luck)"
    " [all|everyone|everybody|folks]",
    "ok|okay|please|sorry|alright|gl|gg | no issues|problem|worries | over to you | sorry for [the] delay|wait",
)


@WORDS.spelling(Pass)
def spell_pass(game: Game, move: Pass) -> str:
    return "pass"


def _answer(seat: Speaker, kind: type[Accept | Decline | Withdraw], number: int | None) -> list[Move]:
    offer = seat.game.step
    if not isinstance(offer, Offer):
        raise IllegalMove("No offer is open.")
    return [kind(offer.number if number is None else number)]


@WORDS.phrase(
    Accept,
    "[yes|yeah|yep|sure [,] [i]] (accept|accepted) [it | that | [that|your|this] offer] [<number>]",
    anytime=True,
)
def accept(seat: Speaker, number: int | None = None) -> list[Move]:
    return _answer(seat, Accept, number)


@WORDS.phrase(
    Decline,
    "[no [thanks] [,] [i]] (decline|declined|reject|refuse) [it | that | [that|your|this] offer] [<number>]"
    " [(, | : | ; | - | .) <rest>]",
    anytime=True,
)
def decline(seat: Speaker, number: int | None = None, rest: str = "") -> list[Move]:
    seat.words = rest
    return _answer(seat, Decline, number)


@WORDS.phrase(Withdraw, "withdraw [it | [that] offer] [<number>]", "cancel|retract offer [<number>]", anytime=True)
def withdraw(seat: Speaker, number: int | None = None) -> list[Move]:
    return _answer(seat, Withdraw, number)


@WORDS.spelling(Accept)
@WORDS.spelling(Decline)
@WORDS.spelling(Withdraw)
def spell_answer(game: Game, move: Accept | Decline | Withdraw) -> str:
    return f"{type(move).__name__.lower()} {move.offer}"


@WORDS.spelling(AlwaysAsk)
@WORDS.spelling(EndGame)
@WORDS.spelling(CorrectCash)
@WORDS.spelling(Rename)
def spell_ruling(game: Game, move: Move) -> str:
    """These are the moderator's commands, and are read there."""
    match move:
        case AlwaysAsk(on):
            return "always ask me" if on else "stop asking me"
        case CorrectCash(holder, amount):
            return f"correct {game.name(holder)} cash {amount:+} because of a ruling"
        case Rename(player, name):
            return f"rename {game.name(player)} to {name}"
    return "end game"
