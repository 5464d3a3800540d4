"""Cutting a line into orders. At each point the longest phrase wins, so `and` or a comma may stand inside one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.orders.language import Language
from bot.orders.reading import slots
from bot.orders.reading.patterns import Filled, Line, compile_pattern
from bot.orders.words import Phrase, Role

SEPARATORS = frozenset({",", ";", ".", "and", "then"})
_BEFORE = compile_pattern(
    "please|pls|just|now|also|first|finally|lastly|ok|okay|so|will|shall | after that"
    " | (i|we) [will|shall | am|are [going to] | (would like | want | choose | wish | have | need) to]"
    " | ill|lets | im [going to] | id like to | (my | here are my) order|move [is|are] [:] | order :",
    {},
)
_AFTER = compile_pattern(
    "please|pls|thanks|thx|again|too|now | thank you | as well | for me|now | [for] this turn|time", {}
)
_LONGEST_FILLER = 4
_ADDRESSES: dict[Role, Phrase] = {role: Phrase(role, ()) for role in ("company", "player")}


class Sense(NamedTuple):
    phrase: Phrase
    arguments: dict[str, Any]


class Order(NamedTuple):
    text: str  # as typed
    senses: tuple[Sense, ...]  # all that the words can mean

    @property
    def role(self) -> Role:
        return self.senses[0].phrase.role


def orders_in(line: Line, language: Language) -> list[Order] | None:
    """None unless all of the line is orders and courtesies."""
    orders: list[Order] = []
    at, polite = _past_separators(line, 0), False
    while at < len(line.words):
        found = _order_at(line, at, language, orders[-1] if orders else None) or _address_at(line, at, language)
        if not found and polite:
            found = next(((end, []) for end, _ in line.find(slots.player, at) if _ends(line, end)), None)
        if not found:
            return None
        orders += found[1]
        at, polite = _past_separators(line, found[0]), not found[1] or line.word(found[0] - 1) == "thanks"
    return orders


def written(texts: Iterable[str]) -> str:
    """Orders as one message."""
    return "".join(f"{text} " if text.endswith(":") else f"{text}, " for text in texts if text).rstrip(", ")


def _order_at(line: Line, at: int, language: Language, last: Order | None) -> tuple[int, list[Order]] | None:
    for _ in range(_LONGEST_FILLER):
        if found := _phrase_at(line, at, language, last):
            return found
        if not (fillers := _BEFORE.match(line, [(at, ())])):
            break
        at = max(fillers)[0]
        at += line.word(at) == ","
        if at == len(line.words) and line.word(at - 1) in (":", "please", ","):
            return at, []
    return None


def _phrase_at(line: Line, at: int, language: Language, last: Order | None) -> tuple[int, list[Order]] | None:
    matches: dict[int, list[tuple[Phrase, tuple[Filled, ...]]]] = {}
    for phrase, pattern in language.beginning_with(line.word(at)):
        if not phrase.after or (last and any(sense.phrase.kind is phrase.after for sense in last.senses)):
            for end, filled in pattern.match(line, [(at, ())]):
                if end > at:
                    matches.setdefault(end, []).append((phrase, filled))
    for end in sorted(matches, reverse=True):
        phrase, filled = matches[end][0]
        after = max([(end, ()), *_AFTER.match(line, [(end, ())])])[0]
        runs_on = phrase.role in ("move", "shorthand") and _begins_order(line, after, language)
        if not (_ends(line, after) or runs_on or phrase.role == "next turn"):
            continue
        if phrase.role == "courtesy":
            return after, []
        if phrase.role != "shorthand":
            return after, [Order(line.typed(at, end), _senses(matches[end]))]
        longhand = phrase.stands_for.format_map({slot.name: line.typed(slot.start, slot.end) for slot in filled})
        if orders := orders_in(Line(longhand, line.names, line.players), language):
            return after, orders
    return None


def _senses(matches: list[tuple[Phrase, tuple[Filled, ...]]]) -> tuple[Sense, ...]:
    senses: list[Sense] = []
    for phrase, filled in matches:
        sense = Sense(phrase, {slot.name: slot.value for slot in filled})
        if phrase.role == matches[0][0].role and sense not in senses:
            senses.append(sense)
    return tuple(senses)


def _address_at(line: Line, at: int, language: Language) -> tuple[int, list[Order]] | None:
    """`NYC:`, or the subject of `the B&O buys…` and `Ann passes`."""
    at += line.word(at) in ("the", "for")
    for role, slot in zip(_ADDRESSES, (slots.company, slots.player), strict=True):
        found = line.find(slot, at)
        if not found:
            continue
        end = max(end for end, _ in found)
        senses = tuple(Sense(_ADDRESSES[role], {"who": who}) for last, who in found if last == end)
        address = Order(f"{line.typed(at, end)}:", senses)
        if line.word(end) == ":":
            return end + 1, [address]
        verb = end + (role == "company" and line.word(end) in (",", "-", "to"))
        if verb < len(line.words) and (said := _order_at(line, verb, language, None)) and said[1]:
            return said[0], [address, *said[1]]
    return None


def _begins_order(line: Line, at: int, language: Language) -> bool:
    return line.word(at) in ("+", "-") or (line.word(at) in language.verbs and not line.joined(at))


def _is_separator(line: Line, at: int) -> bool:
    return line.word(at) in SEPARATORS or (
        line.word(at) in ("-", "/") and not line.joined(at) and not line.joined(at + 1)
    )


def _ends(line: Line, at: int) -> bool:
    return at == len(line.words) or _is_separator(line, at)


def _past_separators(line: Line, at: int) -> int:
    while _is_separator(line, at):
        at += 1
    return at
