"""Taking, listing and cancelling standing orders. All of it is for their owner's eyes alone."""

import re
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import command, load_features
from bot.moderator.standing import rounds
from bot.moderator.standing.book import Book
from bot.moderator.standing.order import Order
from bot.store.records import Kept
from engine.game import Game
from renderers.text.document import Aside, Bullets, Document, Paragraph
from renderers.text.wording import listed

GROUP = "Standing orders"
MOST_ORDERS = 40
MOST_TURNS = 500  # that one message can set off
SMALL_PRINT = (
    "Only you see this. Any standing order also stops if an undo goes back to a turn that it would play or to before "
    f"the round in which you gave it, or when orders alone have played {MOST_TURNS} turns or reached a second stock "
    "round. `orders` lists yours, and `cancel orders` drops them."
)
SMALL_PRINT_KEY = "small print"
TERMS_TOLD = Kept("terms told", dict[str, tuple[str, ...]])  # on a seat, by kind of order

Reader = TypeVar("Reader", bound=Callable[..., list[Order]])
_readers: list[tuple[str, Callable[..., list[Order]]]] = []


def standing_order(pattern: str, *examples: str) -> Callable[[Reader], Reader]:
    """Register `read(game, player, **named groups)` as a secret command. Its docstring is its help."""

    def register(read: Reader) -> Reader:
        @command(pattern, GROUP, *examples, secret=True)
        @wraps(read)
        def run(case: Case, **groups: str) -> None:
            rounds.learn(case.table.title)
            take(case, read(case.game, case.seat.player, **groups))

        _readers.append((pattern, read))
        return read

    return register


def read_order(game: Game, player: int, text: str) -> list[Order]:
    """What one standing order would be taken as, away from any table. Raises Refusal."""
    load_features()
    rounds.learn(game.setup.title)
    for pattern, read in _readers:
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            return read(game, player, **{name: value for name, value in match.groupdict().items() if value})
    raise Refusal(f"“{text}” is not a standing order.")


def take(case: Case, orders: list[Order]) -> None:
    game, book = case.game, _opened(case)
    if case.seat.vacant:
        raise Refusal("You have given up your seat, so nothing was kept. Send `rejoin` to take it again.")
    book.left_open = -1
    for order in orders:
        order.given, order.round, order.message = case.table.position, game.state.round.label, case.message.id
        replaced = book.add(order)
        case.reply(*_taken(case, order))
        if replaced:
            case.reply(f"It replaces {listed(f'`{earlier.text(game)}`' for earlier in replaced)}.")
    if len(book.standing) > MOST_ORDERS:
        raise Refusal(f"You may have {MOST_ORDERS} standing orders at a time, so nothing was kept.")
    book.keep(case.seat)
    told = TERMS_TOLD.get(case.seat)
    if SMALL_PRINT_KEY not in told or Aside(SMALL_PRINT) in case.answer.blocks:
        TERMS_TOLD.set(case.seat, told | {SMALL_PRINT_KEY: ()})
        others = [block for block in case.answer.blocks if block != Aside(SMALL_PRINT)]
        case.answer.blocks = [*others, Aside(SMALL_PRINT)]


def _taken(case: Case, order: Order) -> Document:
    """What will stop it is listed, unless that is just as it was for the last order of its kind."""
    told, kind, stops = TERMS_TOLD.get(case.seat), type(order).__name__, _stops(case.game, order)
    if stops and told.get(kind) == stops:
        same = "It stops on the same terms as last time, which `orders` lists."
        return [Paragraph(f"Standing order: `{order.text(case.game)}`. {order.meaning(case.game)} {same}")]
    TERMS_TOLD.set(case.seat, told | {kind: stops})
    return _described(case.game, order, "Standing order: ")


def _stops(game: Game, order: Order) -> tuple[str, ...]:
    return (*(alarm.words for alarm in order.alarms(game)), *order.hitches(game))


def _opened(case: Case) -> Book:
    """The sender's book. They first hear of any order that has stopped, which would be stale news later."""
    seat, book = case.seat, Book.of(case.seat, case.table.title)
    told = {order.why for order in book.orders}
    case.reply(*(sentence for sentence in seat.held if sentence in told))
    seat.held = [sentence for sentence in seat.held if sentence not in told]
    return book


def _described(game: Game, order: Order, label: str) -> Document:
    stops = _stops(game, order)
    said = f"{label}`{order.text(game)}`. {order.meaning(game)}"
    return [Paragraph(f"{said} It stops if:"), Bullets(stops)] if stops else [Paragraph(said)]


@command(
    r"(?:(?:list|show)(?: me)? )?(?:my )?(?:standing orders|orders(?!:))|what are my (?:standing )?orders",
    GROUP,
    "orders",
    looks=True,
    private=True,
)
def list_orders(case: Case) -> None:
    """List your standing orders, and what will stop each."""
    standing = _opened(case).standing
    for number, order in enumerate(standing, 1):
        case.reply(*_described(case.game, order, f"Order {number}: "))
    case.reply(Aside(SMALL_PRINT) if standing else "You have no standing orders.")


@command(
    r"(?:cancel|clear|drop|delete|remove) (?:(?:all )?(?:of )?(?:my |the )?(?:standing )?orders"
    r"|(?:standing )?order #?(?P<number>\d{1,3}))"
    r"|(?:cancel|clear|stop|end|no) (?:my |the )?(?P<kind>auto[- ]?pass|next)|(?P<off>auto[- ]?pass) off",
    GROUP,
    "cancel orders",
    "cancel order 2",
    "cancel autopass",
    private=True,
)
def cancel(case: Case, number: str = "", kind: str = "", off: str = "") -> None:
    """Drop all your standing orders, or one by its number in `orders`."""
    game, book = case.game, _opened(case)
    chosen = book.orders
    if number:
        if not 1 <= int(number) <= len(book.standing):
            raise Refusal(f"You have no standing order {number}. `orders` lists them.")
        if len(re.findall(r"(?i)order #?\d", case.message.text)) > 1:
            raise Refusal("Cancel one order by number at a time, since the others are then numbered afresh.")
        chosen = [book.standing[int(number) - 1]]
    elif word := re.sub(r"\W", "", kind or off).lower():
        chosen = [order for order in book.orders if order.text(game).startswith(word)]
    names = [f"`{order.text(game)}`" for order in chosen if not order.ended]
    book.orders = [order for order in book.orders if order not in chosen]
    book.keep(case.seat)
    case.reply(f"Cancelled: {listed(names)}." if names else "You have no such standing orders to cancel.")
