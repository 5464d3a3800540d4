"""A whole message: its orders, and the talk around them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.orders.language import Language, language_of
from bot.orders.reading import talk
from bot.orders.reading.names import names_in
from bot.orders.reading.orders import Order, orders_in, written
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import SLOTS
from bot.orders.reading.tokens import lines_of
from bot.orders.refusals import Unreadable
from bot.orders.words import Sense
from engine.game import Game

MAX_LENGTH = 20_000
MAX_LINES = 300
MAX_ORDERS = 60
_LONGEST_QUOTE = 300


class Reading(NamedTuple):
    orders: list[Order]
    ignored: list[str]


def read(game: Game, text: str) -> Reading:
    """Nothing is judged, so the position does not matter. Raises Unreadable."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"That message has {len(text):,} characters, and I read at most {MAX_LENGTH:,}.")
    lines = lines_of(text)
    if len(lines) > MAX_LINES:
        raise Unreadable(f"That message has {len(lines):,} lines, and I read at most {MAX_LINES}.")
    language, reading = language_of(game), Reading([], [])
    lines = [line for line in lines[: lines.index("--") if "--" in lines else None] if not line.startswith(">")]
    for index, words in enumerate(lines):
        line = _line(words, game)
        if orders := orders_in(line, language):
            _add(reading.orders, orders)
        elif orders is None and (doubt := _doubt(line, language)):
            reason, mended = doubt
            kept = [mended] if mended else talk.without_talk(line, language)
            before, after = [order.text for order in reading.orders], _orders_among(lines[index + 1 :], game)
            fix = "" if kept is None else written([*before, *kept, *after])
            raise Unreadable(reason, words[:_LONGEST_QUOTE], fix)
        else:
            reading.ignored.append(words)
        if len(reading.orders) > MAX_ORDERS:
            raise Unreadable(f"One message may hold at most {MAX_ORDERS} orders.")
    if any(order.role == "wait" for order in reading.orders[:-1]):
        raise Unreadable("'wait' keeps a turn open, so it must come last.", "wait")
    return reading


def kind_of(text: str, game: Game | None) -> Literal["talk", "orders", "doubtful"]:
    """What one line is. A doubtful one stops its message."""
    if text.lstrip().startswith(">"):
        return "talk"
    if len(text) > MAX_LENGTH:
        return "doubtful"
    line, language = _line(" ".join(lines_of(text)), game), language_of(game)
    if orders := orders_in(line, language):
        return "orders"
    return "doubtful" if orders is None and _doubt(line, language) else "talk"


def name_of(game: Game, kind: str, text: str) -> str | None:
    """The one company, private, lot, hex, train or tile that the whole text names."""
    line = _line(text[:_LONGEST_QUOTE], game)
    start = line.word(0) == "the"
    named = {name for end, name in line.find(SLOTS[kind], start) if end == len(line.words)}
    if kind in ("hex", "tile", "train"):
        named &= {*game.edition.grid.hexes, *game.edition.tiles} if kind != "train" else set(game.edition.trains)
    return named.pop() if len(named) == 1 else None


def _line(text: str, game: Game | None) -> Line:
    return Line(text, names_in(game.edition if game else None), [p.name for p in game.players] if game else ())


def _doubt(line: Line, language: Language) -> tuple[str, str] | None:
    """Why a line that is not orders stops the message, and what it may have meant."""
    if talk.hedges(line):
        return "That line hedges or takes something back. Send just the orders that you mean.", ""
    if mended := talk.mended(line, language):
        return f"I could not read that. Did you mean '{mended}'?", mended
    if not talk.looks_like_order(line, language):
        return None
    if line.words[-1] == "?":
        return "I play no question. 'try' before an order shows what it would do, and 'say' asks the table.", ""
    if purchase := talk.as_purchase(line, language):
        return f"Say what to do with it. Did you mean '{purchase}'?", purchase
    advice = "'choices' lists your moves. Begin table talk with 'say'."
    return f"That looks like an order, but {talk.obstacle(line, language)}. {advice}", ""


def _orders_among(lines: Iterable[str], game: Game) -> list[str]:
    """Those that are doubtful are kept too, since they may be orders with a slip in them."""
    return [line for line in lines if kind_of(line, game) != "talk"]


def _add(orders: list[Order], more: list[Order]) -> None:
    for order in more:
        phrase, arguments = order.senses[0]
        if phrase.joins:
            earlier = [orders.pop()] if orders and orders[-1].senses[0].phrase is phrase else []
            parts = [*(part for last in earlier for part in last.senses[0].arguments["parts"]), arguments]
            order = Order("; ".join(each.text for each in (*earlier, order)), (Sense(phrase, {"parts": parts}),))
        orders.append(order)
