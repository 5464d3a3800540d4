"""A counter-offer: the offer is declined, and the same deal at another price is accepted beforehand."""

from contextlib import suppress
from dataclasses import replace as copy_of
from typing import Any

import msgspec

from bot import orders
from bot.messages import Button
from bot.moderator.case import Case
from bot.moderator.incoming import questions
from bot.moderator.incoming.access import choose_game
from bot.moderator.incoming.moves import is_outdated, play_moves
from bot.moderator.letter import Refusal
from bot.moderator.registry import PLAYING, command
from bot.moderator.standing.book import Book
from bot.moderator.standing.order import Order, Play
from bot.moderator.standing.words import MONEY, amount
from bot.moderator.table import proposals
from bot.store.records import Question, Seat
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.offers import Offer
from engine.moves import Accept, Decline
from renderers.text.document import Moves, Suggestion
from renderers.text.sentences import proposal


class CounterOffer(Order):
    rank = 0
    once = True

    by: int  # who made the offer, and may now make this one
    move: dict[str, Any]  # as in an `Offer`
    order: str  # that makes it
    turn: int

    def text(self, game: Game) -> str:
        return f"counter {self.move['price']}"

    def meaning(self, game: Game) -> str:
        return f"If {game.name(self.by)} sends `{self.order}` in this turn, I will accept it for you."

    def answer(self, game: Game, player: int) -> Play | None:
        step = game.step
        if isinstance(step, Offer) and (step.by, step.to, step.move) == (self.by, player, self.move):
            return Play.of(game, player, Accept(step.number))
        return None

    def is_done(self, game: Game, player: int) -> bool:
        return game.state.turn != self.turn


@command(
    rf"(?:(?:no|decline)[,.]? (?:but )?(?:i )?)?(?:my )?counter(?:[- ]?(?:offer|propose))?(?: is)?:?"
    rf"(?: (?:with |at |of |for )?(?P<price>{MONEY}))?",
    "The table",
    "counter 250",
    who="mover",
)
def counter(case: Case, price: str = "") -> None:
    """Decline an offer and name your own price. If the other player takes it in this turn, the deal is done at once."""
    game, seat = case.game, case.mover
    offer = game.step
    if not isinstance(offer, Offer) or offer.to != seat.player:
        raise Refusal("No offer waits for your answer, so there is nothing to counter.")
    if "price" not in offer.move:
        raise Refusal(f"Offer {offer.number} has no price. You can `accept` or `decline` it.")
    if not price:
        raise Refusal(f"Name your price, as in `counter {offer.move['price'] + 10}`.")
    wanted = _at_price(game, offer, amount(price))
    play_moves(case, f"decline {offer.number}", is_outdated(case))
    wanted.given, wanted.round, wanted.message = case.table.position, game.state.round.label, case.message.id
    book = Book.of(seat, case.table.title)
    book.add(wanted)
    book.keep(seat)
    case.reply(f"{wanted.meaning(game)} `cancel orders` withdraws that.")
    _put_to(case, case.table.seats[offer.by], seat, wanted)


def _at_price(game: Game, offer: Offer, price: int) -> CounterOffer:
    if price == offer.move["price"]:
        raise Refusal(f"That is the price offered. To take it, send `accept {offer.number}`.")
    after = game.copy()
    after.play(offer.to, Decline(offer.number))
    move = msgspec.structs.replace(game.codec.move(offer.move), price=price)
    try:
        after.judge(offer.by, move)
    except IllegalMove as error:
        raise Refusal(f"{game.name(offer.by)} could not offer that, so nothing was played. {error}") from None
    stored = offer.move | {"price": price}
    return CounterOffer(offer.by, stored, orders.spell(after, move), game.state.turn)


def _put_to(case: Case, other: Seat, seat: Seat, wanted: CounterOffer) -> None:
    game = case.game
    terms = proposal(game.codec.move(wanted.move), game, game.step.acts_for(), wanted.by)
    letter = case.announce(f"{seat.name} makes a counter-offer: {terms}.", to=filter(None, [other.mover]))
    if other.mover is None:
        return
    letter.add(f"{other.name} can take it in this turn, with `accept` or with:", Moves((Suggestion(wanted.order),)))
    letter.buttons.append(Button("Take the counter-offer", wanted.order))
    letter.ping.append(other.mover)
    asked = Question({1: wanted.order}, position=case.table.position, typed=True, proposed=True)
    case.draft.person(other.mover).questions[case.table.id] = asked


def _put_to_sender(case: Case) -> CounterOffer | None:
    """The one that the sender could take, unless something else waits for their answer."""
    probe = copy_of(case)
    with suppress(Refusal):
        choose_game(probe, PLAYING)
        if probe.table.stage != "playing" or isinstance(probe.game.step, Offer) or proposals.awaiting_sender(probe):
            return None
        standing = (order for seat in probe.table.seats for order in Book.of(seat, probe.table.title).standing)
        return next((o for o in standing if isinstance(o, CounterOffer) and o.by == probe.mover.player), None)
    return None


@command(
    r"(?:(?P<yes>accept)|decline|reject)(?:ed)?(?: (?:it|that|(?:the |your )?(?:counter[- ]?offer|counter|offer)))?",
    "The table",
    who="mover",
    when=lambda case: _put_to_sender(case) is not None,
)
def answer_counter(case: Case, yes: str = "") -> None:
    """Take a counter-offer, or leave it."""
    wanted = _put_to_sender(case)
    if wanted and yes:
        play_moves(case, wanted.order, is_outdated(case))
    else:
        raise Refusal("Then there is no deal, and it is still your turn.", question=questions.NOTHING)
