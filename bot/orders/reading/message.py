"""A whole message: its orders, and the talk around them."""

from itertools import takewhile
from typing import Literal, NamedTuple

from bot.orders.language import Language, language_of
from bot.orders.reading import english, talk
from bot.orders.reading.clauses import orders_among_chat
from bot.orders.reading.forms import run_on, under_headings
from bot.orders.reading.harmless import casts_doubt, doubt_in, is_harmless, without_letterhead
from bot.orders.reading.names import names_in
from bot.orders.reading.orders import Order, orders_in, written
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import SLOTS
from bot.orders.reading.tokens import lines_of, words_of
from bot.orders.refusals import Unreadable
from bot.orders.words import Sense
from engine.game import Game
from engine.moves import Move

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
    if (count := len(lines_of(text))) > MAX_LINES:
        raise Unreadable(f"That message has {count:,} lines, and I read at most {MAX_LINES}.")
    language, reading = language_of(game), Reading([], [])
    lines = lines_in(text, game)
    found = [_orders_and_chat(line, language) for line in lines]
    kinds = {sense.phrase.kind for each in found if each for order in each[0] for sense in order.senses}
    ordered = {word for kind in kinds - {Move} for word in language.words_for(kind)}
    for index, (line, each) in enumerate(zip(lines, found, strict=True)):
        if each:
            add_orders(reading.orders, each[0])
            reading.ignored.extend(each[1])
        elif is_harmless(line, language, ordered) or not (kinds or _is_suspect(line, language)):
            reading.ignored.append(line.text)
        else:
            raise _unreadable(game, line, reading.orders, lines[index + 1 :])
        if len(reading.orders) > MAX_ORDERS:
            raise Unreadable(f"One message may hold at most {MAX_ORDERS} orders.")
    if any(order.role == "wait" for order in reading.orders[:-1]):
        raise Unreadable("'wait' keeps a turn open, so it must come last.", "wait")
    _check_not_regretted(reading, language)
    return reading


def _check_not_regretted(reading: Reading, language: Language) -> None:
    """`Too much` explains a pass, but beside a bid or a purchase it may take that back."""
    kinds = (order.senses[0].phrase.kind for order in reading.orders if order.role == "move")
    if not any(language.leads_to(kind, verb) for kind in kinds for verb in ("bid", "buy")):
        return
    for remark in reading.ignored:
        if english.TOO_DEAR.search(" ".join(words_of(remark))):
            raise Unreadable("That may take your order back. Send just the orders that you mean.", remark)


def kind_of(text: str, game: Game | None) -> Literal["talk", "orders", "doubtful"]:
    """What one line is. A doubtful one stops a message that would play a move."""
    if text.lstrip().startswith(">"):
        return "talk"
    if len(text) > MAX_LENGTH:
        return "doubtful"
    line, language = line_of(" ".join(lines_of(text)), game), language_of(game)
    found = _orders_and_chat(line, language)
    if found and found[0]:
        return "orders"
    return "talk" if found or is_harmless(line, language) else "doubtful"


def may_be_move(text: str, game: Game | None) -> bool:
    """Whether one line is orders, looks like them or takes some back. Such a line holds even a command."""
    kind = kind_of(text, game)
    if kind != "doubtful" or len(text) > MAX_LENGTH:
        return kind != "talk"
    return _is_suspect(line_of(" ".join(lines_of(text)), game), language_of(game))


def may_take_back(text: str, game: Game | None) -> bool:
    """Whether a line that is not understood may withdraw what stands beside it."""
    return casts_doubt(line_of(text[:MAX_LENGTH], game))


def name_of(game: Game, kind: str, text: str) -> str | None:
    """The one company, private, lot, hex, train or tile that the whole text names."""
    line = line_of(text[:_LONGEST_QUOTE], game)
    start = line.word(0) == "the"
    named = {name for end, name in line.find(SLOTS[kind], start) if end == len(line.words)}
    if kind in ("hex", "tile", "train"):
        named &= {*game.edition.grid.hexes, *game.edition.tiles} if kind != "train" else set(game.edition.trains)
    return named.pop() if len(named) == 1 else None


def line_of(text: str, game: Game | None) -> Line:
    if game is None:
        return Line(text, names_in(None))
    return Line(text, names_in(game.edition), [player.name for player in game.players])


def lines_in(text: str, game: Game | None, boldly: bool = False) -> list[Line]:
    """Those that the sender wrote, down to any signature. `boldly` takes any line to finish the one above it."""
    written = takewhile(lambda words: words != "--", lines_of(text)[:MAX_LINES])
    lines = [line_of(words, game) for words in written if not words.startswith(">")]
    language = language_of(game)
    return run_on(under_headings(without_letterhead(lines, language), language), language, boldly)


def _orders_and_chat(line: Line, language: Language) -> tuple[list[Order], list[str]] | None:
    orders = orders_in(line, language)
    if orders is None:
        return orders_among_chat(line, language)
    return orders, [] if orders else [line.text]


def _is_suspect(line: Line, language: Language) -> bool:
    return talk.hedges(line) or talk.looks_like_order(line, language) or bool(talk.mended(line, language))


def _unreadable(game: Game, line: Line, before: list[Order], later: list[Line]) -> Unreadable:
    """With the message again as its fix, unless it may have been taken back."""
    language, quote = language_of(game), line.text[:_LONGEST_QUOTE]
    reason, mended = _doubt(line, language)
    after = [other for other in later if kind_of(other.text, game) != "talk"]
    unread = [other for other in after if not _orders_and_chat(other, language)]
    kept = [mended] if mended else talk.without_talk(line, language)
    if kept is None or any(map(casts_doubt, unread)) or (not mended and casts_doubt(line)):
        return Unreadable(reason, quote)
    refusal = Unreadable(reason, quote, written([*(order.text for order in before), *kept, *(o.text for o in after)]))
    refusal.left_out = () if mended else (quote,)
    return refusal


def _doubt(line: Line, language: Language) -> tuple[str, str]:
    """Why a line that is not orders stops the message, and what it may have meant."""
    if line.words[-1] == "?":
        return "I play no question. 'try' before an order shows what it would do, and 'say' asks the table.", ""
    if hedge := talk.hedge_in(line):
        return f"'{hedge[:_LONGEST_QUOTE]}' hedges or takes something back. Send just the orders that you mean.", ""
    if mended := talk.mended(line, language):
        return f"I could not read that. Did you mean '{mended}'?", mended
    if purchase := talk.as_purchase(line, language):
        return f"Say what to do with it. Did you mean '{purchase}'?", purchase
    if doubt := doubt_in(line):
        return f"'{doubt}' may set a condition, take something back or speak of another time.", ""
    if talk.looks_like_order(line, language):
        return f"That looks like an order, but {talk.obstacle(line, language)}.", ""
    return "I cannot read that as an order, nor be sure that it is only talk.", ""


def add_orders(orders: list[Order], more: list[Order]) -> None:
    """The routes of one run may be several orders, which are made one."""
    for order in more:
        phrase, arguments = order.senses[0]
        if phrase.joins:
            earlier = [orders.pop()] if orders and orders[-1].senses[0].phrase is phrase else []
            parts = [*(part for last in earlier for part in last.senses[0].arguments["parts"]), arguments]
            order = Order(
                "; ".join(each.text for each in (*earlier, order)), (Sense(phrase, {"parts": parts}),), order.limit
            )
        orders.append(order)
