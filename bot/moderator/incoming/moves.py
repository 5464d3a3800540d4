"""Playing the moves of a message, if they belong to the position that their sender saw."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot import orders
from bot.messages import Button
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.incoming import asking
from bot.moderator.incoming.access import admit, choose_game, is_member
from bot.moderator.letter import Refusal
from bot.moderator.notices import parts, sketches, talk
from bot.moderator.registry import PLAYING
from bot.store.records import Question, Said
from engine.errors import IllegalMove
from engine.events import OfferClosed
from engine.game import Game
from engine.game.offers import Offer
from engine.moves import Accept, LayTile, Move
from renderers.rules import why
from renderers.text.document import Bullets, Orders

TWICE_WITHIN = 60  # seconds

Decider = Callable[[Game, int, str], str | None]  # gives the moves of a text whose conditions hold


def is_outdated(case: Case) -> bool:
    """Whether the message answers a notice from before an undo, a correction or the end of that turn."""
    seen, table = case.message.seen, case.table
    seated = case.own_seat or any(case.is_sender(seat.deputy) for seat in table.seats)
    return seen is not None and bool(seated) and seen < max(table.rewound, case.mover.since)


def has_reading(case: Case, text: str) -> bool:
    """Whether words that do not look like orders may be meant as some."""
    game, player = case.game, case.mover.player
    return bool(orders.answer_in(game, player, text) or readings_of(case, text))


def play_moves(
    case: Case, text: str, outdated: bool, whole: Callable[[str], str] | None = None, decide: Decider | None = None
) -> None:
    """`whole` writes the message again with other moves, and `decide` looks at its conditions."""
    _check_may_move(case, text)
    seat = case.mover
    if outdated:
        refusal = Refusal(
            "That answers an earlier notice, and the game has moved on since, so nothing was played. "
            "Here is the present position: send your orders again if they still stand."
        )
        refusal.letter.join(parts.present_position(case))
        raise refusal
    _ask_if_repeated(case, text)
    with explained(case, text, whole=whole):
        moves = _in_context(case, text, decide)
        if not case.message.private and _is_sealed(case, moves):  # even a refusal would repeat it
            raise parts.secret_in_public()
        played = orders.play(
            case.game, seat.player, moves, typed=case.message.typed, advice=case.table.advice, wary=True
        )
    _ask_if_offer_changed(case, text, played.moves)
    if played.moves:
        if isinstance(offer := case.game.step, Offer):
            case.sitting.concerned += (case.table.seats[party] for party in (offer.by, offer.to))
        entry = history.record(case, seat.player, played.game, played.moves, played.events, played.text)
        if entry.sealed and not case.message.private:
            raise parts.secret_in_public()
        case.answer.private |= entry.sealed
        seat.moved, seat.unplayed = entry.number, "" if seat.turn else played.rest
        case.table.last_said = Said(case.sender, "" if entry.sealed else _as_said(case, text), case.now)
    case.reply(f"Played: {played.text}" if played.moves else "There was nothing to play.", *played.notes)
    if not played.moves and seat.turn:  # no notice follows, and the sender may think that the turn is over
        case.reply("It is still your turn. `choices` lists your moves.")
    if played.rest and seat.turn:
        case.reply("Not played. Look at what has happened, and send it if it still stands:", Orders((played.rest,)))
    elif played.rest:
        case.reply(f"Not played yet: “{played.rest}”. You will get it back to send when you are next asked.")
    if played.words:
        talk.pass_on(case, seat.name, played.words)
    if played.ignored:
        case.reply(parts.ignored(played.ignored))


def _in_context(case: Case, text: str, decide: Decider | None) -> str:
    """The text, unless it is orders only as an answer to what the step asks, or once its conditions are looked at."""
    game, player = case.game, case.mover.player
    try:
        if orders.read(game, text).orders:
            return text
        unread = orders.Unreadable("I cannot read that as an order.", text.strip())
    except orders.Unreadable as error:
        unread = error
    if moves := orders.answer_in(game, player, text):
        return moves
    if decide and case.mover.turn and (moves := decide(game, player, text)):
        return moves
    raise unread


def readings_of(case: Case, text: str, error: orders.Refusal | None = None) -> list[orders.Proposal]:
    """They are found in what the player may know, so that no question can give a secret away."""
    player = case.mover.player
    view = case.game.view(player if case.mover is case.own_seat else None)
    if found := orders.proposals(view, player, text, error):
        return found
    if order := orders.likely_refusal(view, player, text):
        return orders.proposals(view, player, order)
    # As in `No way, it is worth more than that`.
    opening = re.split(r"[,.!;\n]| [-–—] ", text.strip(), maxsplit=1)[0]
    yes = orders.yes_or_no(opening, view)
    if yes and orders.may_take_back(text, view):
        return []
    if yes is not None and (order := orders.order_for(view, player, yes)):
        rest = text.strip()[len(opening) :].strip(" ,.!;-–—\n")
        return [each._replace(left_out=(rest,) if rest else ()) for each in orders.proposals(view, player, order)]
    return []


def _check_may_move(case: Case, text: str) -> None:
    if case.message.verified:
        choose_game(case, PLAYING)
    if not case.message.verified or (case.table.stage == "forming" and is_member(case)):
        lines = [line for line in text.split("\n") if line]
        line = next((line for line in lines if orders.kind_of(line, None) != "talk"), lines[0])
        raise Refusal(f"I cannot take “{line[:100]}” as an order here, so nothing was done. `help` lists what I can.")
    admit(case, "mover", PLAYING)
    if case.table.paused:
        raise Refusal(f"{case.label} is paused, so nothing was played. Its host can `resume`.")
    if case.mover.computer:
        raise Refusal("A computer is moving for that seat, so nothing was played. Send `take my seat back` first.")
    if case.mover.vacant and case.mover is case.own_seat:
        raise Refusal("You have given up your seat, so nothing was played. Send `rejoin` to take it again.")


def _is_sealed(case: Case, text: str) -> bool:
    said = (order.senses for order in orders.read(case.game, text).orders)
    return any(senses and all(sense.phrase.kind.sealed for sense in senses) for senses in said)


def _as_said(case: Case, text: str) -> str:
    return (case.written or text).strip().casefold()


def _ask_if_repeated(case: Case, text: str) -> None:
    """In a chat, a message that seems not to have arrived is sent again."""
    last, message = case.table.last_said, case.message
    if message.sender.channel != "discord" or not message.typed or last is None or not case.mover.turn:
        return
    if (last.sender, last.text) == (case.sender, _as_said(case, text)) and case.now - last.at < TWICE_WITHIN:
        case.ask_to_confirm("You sent the same a moment ago, and it was played. Do you want to play it again?")


def _ask_if_offer_changed(case: Case, text: str, moves: list[Move]) -> None:
    """A bare `accept` in a chat may have been typed before the offer was swapped for another."""
    accepted = next((move.offer for move in moves if isinstance(move, Accept)), None)
    if accepted is None or str(accepted) in text or case.message.seen or case.message.sender.channel != "discord":
        return
    recent = [entry for entry in history.since(case, case.mover.moved, 5) if case.now - entry.at < TWICE_WITHIN]
    if any(isinstance(e, OfferClosed) and e.outcome == "withdrawn" for e in history.events_of(case, recent)):
        refusal = Refusal(f"The offer has just changed. To accept the new one, send `accept {accepted}`.")
        refusal.letter.join(parts.present_position(case))
        raise refusal


@contextmanager
def explained(case: Case, text: str, prefix: str = "", whole: Callable[[str], str] | None = None) -> Iterator[None]:
    """Turn a refusal of the orders in `text` into a reply. `prefix` is the command that they stood under."""
    whole = whole or (lambda mended: prefix + mended)
    try:
        yield
    except orders.Ambiguous as error:
        raise _numbered(case, error, whole) from None
    except orders.OutOfTurn as error:
        raise _with_fix(Refusal(_quoted(error)), "" if prefix else whole(error.fix)) from None
    except orders.Refusal as error:
        raise _refusal(case, text, error, whole) from None


def _numbered(case: Case, error: orders.Ambiguous, whole: Callable[[str], str]) -> Refusal:
    options = {number: whole(option.message) for number, option in enumerate(error.options, 1)}
    refusal = Refusal(
        _quoted(error),
        Bullets(tuple(option.order for option in error.options), numbered=True),
        "Nothing was played. Answer with the number.",
        question=Question(options, typed=False),
    )
    menu = "Which one?" if len(options) > 5 else ""
    for number, option in enumerate(error.options, 1):
        refusal.letter.buttons.append(Button(f"{number}. {option.order}", str(number), menu))
    if lays := [option.move for option in error.options if isinstance(option.move, LayTile)]:
        refusal.letter.sketches.append(sketches.ways(case, lays, error.game))
    return refusal


def _refusal(case: Case, text: str, error: orders.Refusal, whole: Callable[[str], str]) -> Refusal:
    differs = why(case.game, IllegalMove(str(error), error.rule)) if error.rule else ""
    found = readings_of(case, text, error)
    if isinstance(error, orders.Unreadable):
        refusal = Refusal(_quoted(error, error.cause), "Nothing was played.")
        if not found:
            refusal.letter.add("`choices` lists your moves. Begin table talk with `say`.")
    else:
        refusal = Refusal(_quoted(error), differs)
        if [proposal.text for proposal in found] == [error.fix]:
            _with_fix(refusal, whole(error.fix))
            return asking.offer(case, refusal, whole(error.fix), asking.outcome(case, found[0]))
        if not found:
            return _with_fix(refusal, whole(error.fix) if _is_legal(case, error.fix) else "")
        refusal.letter.add("Nothing was played.")
    return asking.ask(case, refusal, found, whole) if found else refusal


def _is_legal(case: Case, text: str) -> bool:
    """A fix that must be named, or that leaves a choice open, is given to be typed."""
    try:
        return bool(text) and bool(orders.play(case.game, case.mover.player, text, advice=False).moves)
    except orders.Refusal as error:
        return isinstance(error, orders.Ambiguous)


def _with_fix(refusal: Refusal, fix: str) -> Refusal:
    if fix:
        refusal.letter.add("Nothing was played. You could send:", Orders(tuple(fix.split("\n"))))
    else:
        refusal.letter.add("Nothing was played.")
    return refusal


def _quoted(error: orders.Refusal, reason: str = "") -> str:
    reason = reason or str(error)
    return f"“{error.order[:200]}”: {reason}" if error.order and error.order not in reason else reason
