"""A line that is not all orders, as its clauses: those that are orders, and those that are not."""

from typing import NamedTuple

from bot.orders.language import Language
from bot.orders.reading.clues import clues_in
from bot.orders.reading.harmless import MOST_WORDS, is_harmless
from bot.orders.reading.orders import Order, is_separator, orders_in
from bot.orders.reading.patterns import Line

MOST_CLAUSES = 16


class Clause(NamedTuple):
    line: Line
    orders: list[Order] | None  # None if it does not read as orders
    start: int  # among the words of the whole line
    end: int


def clauses_of(line: Line, language: Language) -> list[Clause]:
    """Neighbours that read as orders together stay together."""
    spans = _spans(line, language)
    if not 1 < len(spans) <= MOST_CLAUSES:
        return [Clause(line, None, 0, len(line.words))]
    found: list[Clause] = []
    while spans:
        start = spans[0][0]
        for count in range(len(spans), 0, -1):
            end = spans[count - 1][1]
            part = line.rewritten(line.typed(start, end))
            if (orders := orders_in(part, language)) is not None:
                break
        found.append(Clause(part, orders, start, end))
        del spans[:count]
    return found


def orders_among_chat(line: Line, language: Language) -> tuple[list[Order], list[str]] | None:
    """The orders and the chat of `pass - good luck` and `pass (saving my cash)`, if the chat is plainly harmless."""
    clauses = clauses_of(line, language)
    orders = [order for clause in clauses for order in clause.orders or ()]
    if not orders or "?" in line.words or any(sense.phrase.hurts for order in orders for sense in order.senses):
        return None
    remarks: list[tuple[int, int]] = []
    for earlier, clause in zip([None, *clauses], clauses, strict=False):
        if clause.orders:
            continue
        if earlier and not earlier.orders:
            remarks[-1] = remarks[-1][0], clause.end
        else:
            remarks.append((clause.start, clause.end))
    for start, end in remarks:
        joined_on = {"and", "then"} & {line.word(start - 1) if start else "", line.word(end)}
        remark = line.rewritten(line.typed(start, end))
        if orders_in(remark, language) is None and (joined_on or not is_harmless(remark, language)):
            return None
    return orders, [line.typed(start, end) for start, end in remarks]


def _spans(line: Line, language: Language) -> list[tuple[int, int]]:
    if len(line.words) > MOST_WORDS:
        return []
    within_names = {at for clue in clues_in(line, language) for at in range(clue.start + 1, clue.end)}
    spans, start = [], 0
    for at in range(len(line.words)):
        if at in within_names:
            continue
        if is_separator(line, at) or _is_dash(line, at):
            spans.append((start, at))
            start = at + 1
        elif at and {"(", ")", "[", "]"} & set(line.text[line.tokens[at - 1].end : line.tokens[at].start]):
            spans.append((start, at))
            start = at
    return [(start, end) for start, end in [*spans, (start, len(line.words))] if start < end]


def _is_dash(line: Line, at: int) -> bool:
    return line.word(at) == "-" and line.typed(at, at + 1) in ("—", "--")
