"""Cutting a line into orders. At each point the longest phrase wins, so `and` or a comma may stand inside one."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from bot.orders.language import Language
from bot.orders.reading import slots
from bot.orders.reading.limits import Limit, limit_at
from bot.orders.reading.patterns import ARTICLES, Filled, Line, compile_pattern, literals
from bot.orders.reading.tokens import SEPARATORS
from bot.orders.words import Phrase, Role, Sense

_OPENINGS = (
    "please|pls|just|now|also|first|finally|lastly|ok|okay|so|will|shall | after that"
    " | (i|we) [will|shall | am|are [going to] | (would like | want | choose | wish) to]"
    " | ill|lets | im [going to] | id like to | going to | gonna | let me|us | well , | right , | usual :"
    " | (my | here are my) order|move [is|are] [:] | order :"
)
_CLOSINGS = (
    "please|pls|plz|thanks|thx|again|too|now | thank you | as well | for me|now | from me"
    " | [for] this (turn | time [round|around]) | as usual|always | for the moment"
)
_BEFORE, _AFTER = compile_pattern(_OPENINGS, {}), compile_pattern(_CLOSINGS, {})
FILLERS = frozenset(literals(f"{_OPENINGS} {_CLOSINGS}")) | SEPARATORS | ARTICLES
_NO_NAMES = frozenset({"not", "maybe", "perhaps", "but", "if", "actually", "oops", "nope", "later", "undo", "cancel"})
_AFTER_BREATH = frozenset({"at", "@", "from", "for", "using"})
# `run + pay` and `run/withhold/buy 2T` are sequences, where `pay/withhold` is a choice.
_DIVIDENDS = ("pay", "half", "withhold", "hold")
_IN_A_ROW = {*product(["run"], _DIVIDENDS), *product(_DIVIDENDS, ["buy", "done"])}
_LONGEST_FILLER = 4
_MOST_LABELS = 5  # on one line
_ADDRESSES: dict[Role, Phrase] = {role: Phrase(role, ()) for role in ("company", "player")}


class Order(NamedTuple):
    text: str  # as typed
    senses: tuple[Sense, ...]  # all that the words can mean
    limit: Limit | None = None

    @property
    def role(self) -> Role:
        return self.senses[0].phrase.role


def orders_in(line: Line, language: Language) -> list[Order] | None:
    """None unless all of the line is orders and courtesies."""
    orders: list[Order] = []
    at, polite = _past_separators(line, 0), False
    while at < len(line.words):
        found = _order_at(line, at, language, orders[-1] if orders else None) or _address_at(line, at, language)
        found = found or _labelled_at(line, at, language)
        if not found and polite:
            found = (end, []) if (end := _past_name(line, at, language)) > at and _ends(line, end) else None
        if not found and at and not line.expanding and (whole := _without_comma(line, at, language)):
            return whole
        if not found and at and not line.expanding:  # `Run - 40` begins with an order by itself
            found, orders = _labelled_at(line, 0, language), []
        if not found:
            return None
        orders += found[1]
        at, polite = _past_separators(line, found[0]), not found[1] or line.word(found[0] - 1) == "thanks"
    return orders


def _without_comma(line: Line, at: int, language: Language) -> list[Order] | None:
    """In `sell 2 PRR, at 142` the comma only lets the writer breathe."""
    if line.word(at - 1) != "," or line.word(at) not in _AFTER_BREATH:
        return None
    joined = line.rewritten(line.text[: line.tokens[at - 1].start] + " " + line.text[line.tokens[at].start :])
    joined.expanding = (",",)
    return orders_in(joined, language)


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
    for phrase, pattern in language.beginning_with(line.word(at), line.names.begins(line.word(at))):
        follows = not phrase.after or (last and any(sense.phrase.kind is phrase.after for sense in last.senses))
        if follows and phrase not in line.expanding:
            for end, filled in pattern.match(line, [(at, ())]):
                if end > at:
                    matches.setdefault(end, []).append((phrase, filled))
    for end in sorted(matches, reverse=True):
        phrase, filled = matches[end][0]
        limit = None
        if phrase.role == "move" and (limited := limit_at(line, end)):
            senses, (end, limit) = _senses(matches[end]), limited
        else:
            senses = _senses(matches[end])
        after = max([(end, ()), *_AFTER.match(line, [(end, ())])])[0]
        after = _past_name(line, after, language) if phrase.role == "courtesy" else after
        runs_on = phrase.role in ("move", "skip", "shorthand") and _begins_order(line, after, language)
        if not (_ends(line, after) or runs_on or phrase.role == "next turn"):
            continue
        if phrase.role == "courtesy":
            return after, []
        if phrase.role != "shorthand":
            return after, [Order(line.typed(at, end), senses, limit)]
        if orders := orders_in(_longhand(line, phrase, filled), language):
            return after, orders
    return None


def _labelled_at(line: Line, at: int, language: Language) -> tuple[int, list[Order]] | None:
    """`Track: Pittsburgh`, `Sell: 2 PRR`, `Dividend - pay`. The label is a verb, or says what kind of order follows."""
    label, count = line.word(at), len(line.words)
    is_labelled = line.word(at + 1) == ":" or (line.word(at + 1) == "-" and is_separator(line, at + 1))
    if not is_labelled or at + 2 >= count or len(line.expanding) >= _MOST_LABELS:
        return None
    if label not in language.labels and label not in language.verbs:
        return None
    kind, verb = language.labels.get(label, (None, label))
    rest = line.text[line.tokens[at + 1].end :].strip()
    for text in (rest, f"{verb} {rest}") if kind else (f"{verb} {rest}",):
        unlabelled = line.rewritten(text)
        unlabelled.expanding = (*line.expanding, label)
        orders = orders_in(unlabelled, language)
        if orders and (kind is None or any(issubclass(sense.phrase.kind, kind) for sense in orders[0].senses)):
            return count, orders
    return None


def _longhand(line: Line, shorthand: Phrase, filled: tuple[Filled, ...]) -> Line:
    text = shorthand.stands_for.format_map({slot.name: line.typed(slot.start, slot.end) for slot in filled})
    longhand = line.rewritten(text)
    longhand.expanding = (*line.expanding, shorthand)
    return longhand


def _senses(matches: list[tuple[Phrase, tuple[Filled, ...]]]) -> tuple[Sense, ...]:
    senses: list[Sense] = []
    # A match that fills one slot twice forgets half of what was said.
    whole = [(phrase, filled) for phrase, filled in matches if len({slot.name for slot in filled}) == len(filled)]
    matches = whole or matches
    for phrase, filled in matches:
        sense = Sense(phrase, {slot.name: slot.value for slot in filled})
        if phrase.role == matches[0][0].role and sense not in senses:
            senses.append(sense)
    return tuple(sense for sense in senses if not any(_says_more(other, sense) for other in senses))


def _says_more(one: Sense, other: Sense) -> bool:
    """In `sell a PRR`, the `a` is how many, and not only an article."""
    extra = one.arguments.keys() - other.arguments.keys()
    return one.phrase is other.phrase and extra == {"shares"} and one.arguments == other.arguments | {"shares": 1}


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


def _past_name(line: Line, at: int, language: Language) -> int:
    """In `Thanks, Annie` the name need not be a player's."""
    if named := line.find(slots.player, at):
        return named[0][0]
    known = line.word(at) in language.first_words or line.word(at) in _NO_NAMES or line.find(slots.lot, at)
    return at + (line.word(at).isalpha() and not known and line.typed(at, at + 1).istitle())


def _begins_order(line: Line, at: int, language: Language) -> bool:
    return line.word(at) in ("+", "-") or (line.word(at) in language.verbs and not line.joined(at))


def is_separator(line: Line, at: int) -> bool:
    if line.word(at) == "." and line.joined(at + 1) and line.word(at - 1).isdecimal() and line.word(at + 1).isdecimal():
        return False
    if line.word(at) in ("/", "+") and (line.word(at - 1), line.word(at + 1)) in _IN_A_ROW:
        return True
    return line.word(at) in SEPARATORS or (
        line.word(at) in ("-", "/") and not line.joined(at) and not line.joined(at + 1)
    )


def _ends(line: Line, at: int) -> bool:
    return at == len(line.words) or is_separator(line, at)


def _past_separators(line: Line, at: int) -> int:
    while is_separator(line, at):
        at += 1
    return at
