"""Playing the moves of a message, if they belong to the position that their sender saw."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot import orders
from bot.messages import Button
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.incoming.access import admit, choose_game, is_member
from bot.moderator.letter import Refusal
from bot.moderator.notices import parts, sketches
from bot.moderator.registry import PLAYING
from bot.store.records import Question, Said
from engine.errors import IllegalMove
from engine.events import OfferClosed
from engine.game.offers import Offer
from engine.moves import Accept, LayTile, Move
from renderers.rules import why
from renderers.text.document import Bullets, Orders

TWICE_WITHIN = 60  # seconds


def is_outdated(case: Case) -> bool:
    """Whether the message answers a notice from before an undo, a correction or the end of that turn."""
    seen, table = case.message.seen, case.table
    seated = case.own_seat or any(case.is_sender(seat.deputy) for seat in table.seats)
    return seen is not None and bool(seated) and seen < max(table.rewound, case.mover.since)


def play_moves(case: Case, text: str, outdated: bool) -> None:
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
    with explained(case, text):
        if not case.message.private and _is_sealed(case, text):  # even a refusal would repeat it
            raise parts.secret_in_public()
        played = orders.play(case.game, seat.player, text, typed=case.message.typed, advice=case.table.advice)
    _ask_if_offer_changed(case, text, played.moves)
    if played.moves:
        if isinstance(offer := case.game.step, Offer):
            case.sitting.concerned += (case.table.seats[party] for party in (offer.by, offer.to))
        entry = history.record(case, seat.player, played.game, played.moves, played.events, played.text)
        if entry.sealed and not case.message.private:
            raise parts.secret_in_public()
        case.answer.private |= entry.sealed
        seat.moved, seat.unplayed = entry.number, "" if seat.turn else played.rest
        case.table.last_said = Said(case.sender, "" if entry.sealed else text.strip().casefold(), case.now)
    case.reply(f"Played: {played.text}" if played.moves else "There was nothing to play.", *played.notes)
    if played.rest and seat.turn:
        case.reply("Not played. Look at what has happened, and send it if it still stands:", Orders((played.rest,)))
    elif played.rest:
        case.reply(f"Not played yet: “{played.rest}”. You will get it back to send when you are next asked.")
    if played.words:
        case.announce(f"{seat.name} says: “{played.words}”")
    if played.ignored:
        case.reply(parts.ignored(played.ignored))


def _check_may_move(case: Case, text: str) -> None:
    if case.message.verified:
        choose_game(case, PLAYING)
    if not case.message.verified or (case.table.stage == "forming" and is_member(case)):
        line = next(line for line in text.split("\n") if line and orders.kind_of(line, None) != "talk")
        raise Refusal(f"I cannot take “{line[:100]}” as an order here, so nothing was done. `help` lists what I can.")
    admit(case, "mover", PLAYING)
    if case.table.paused:
        raise Refusal(f"{case.label} is paused, so nothing was played. Its host can `resume`.")
    if case.mover.vacant and case.mover is case.own_seat:
        raise Refusal("You have given up your seat, so nothing was played. Send `rejoin` to take it again.")


def _is_sealed(case: Case, text: str) -> bool:
    said = (order.senses for order in orders.read(case.game, text).orders)
    return any(senses and all(sense.phrase.kind.sealed for sense in senses) for senses in said)


def _ask_if_repeated(case: Case, text: str) -> None:
    """In a chat, a message that seems not to have arrived is sent again."""
    last, message = case.table.last_said, case.message
    if message.sender.channel != "discord" or not message.typed or last is None or not case.mover.turn:
        return
    if (last.sender, last.text) == (case.sender, text.strip().casefold()) and case.now - last.at < TWICE_WITHIN:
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
def explained(case: Case, text: str, prefix: str = "") -> Iterator[None]:
    """Turn a refusal of the orders in `text` into a reply. `prefix` is the command that they stood under."""

    def whole(mended: str) -> str:
        """The message again, with its commands."""
        if prefix or text.strip() == case.message.text:
            return prefix + mended
        if text.strip() in case.message.text:
            return case.message.text.replace(text.strip(), mended, 1)
        return mended

    try:
        yield
    except orders.Ambiguous as error:
        options = {number: whole(option.message) for number, option in enumerate(error.options, 1)}
        refusal = Refusal(
            _quoted(error),
            Bullets(tuple(option.order for option in error.options), numbered=True),
            "Nothing was played. Answer with the number.",
            question=Question(options, typed=False),
        )
        refusal.letter.buttons += (
            Button(f"{number}. {option.order}", str(number), "Which one?" * (len(options) > 5))
            for number, option in enumerate(error.options, 1)
        )
        if lays := [option.move for option in error.options if isinstance(option.move, LayTile)]:
            refusal.letter.sketches.append(sketches.ways(case, lays, error.game))
        raise refusal from None
    except orders.Refusal as error:
        differs = why(case.game, IllegalMove(str(error), error.rule)) if error.rule else ""
        fix = "" if prefix and isinstance(error, orders.OutOfTurn) else error.fix
        refusal = Refusal(_quoted(error), differs, "Nothing was played." + " You could send:" * bool(fix))
        if fix:
            refusal.letter.add(Orders(tuple(whole(fix).split("\n"))))
        raise refusal from None


def _quoted(error: orders.Refusal) -> str:
    return f"“{error.order[:200]}”: {error}" if error.order and error.order not in str(error) else str(error)
