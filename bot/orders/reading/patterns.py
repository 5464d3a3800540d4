"""Patterns such as `buy [<count>] <company> {from <source> | at <price:number>}`, and matching them to a line.

A pattern has no loop, so the time that a match takes does not grow with the line.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.orders.reading.names import Names
from bot.orders.reading.tokens import tokenize

ARTICLES = frozenset({"a", "an", "the", "my", "its", "our"})
_PART = re.compile(r"<[\w:]+>|[a-z]+(?:\|[a-z]+)*|\d+|\S")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Line:
    def __init__(self, text: str, names: Names, players: Sequence[str] = ()) -> None:
        self.text, self.names, self.players = text, names, players
        self.expanding: tuple[object, ...] = ()  # the shorthands that it is the longhand of
        self.tokens = tokenize(text)
        self.words = [token.word for token in self.tokens]
        self._found: dict[tuple[Slot, int], list[tuple[int, Any]]] = {}

    def rewritten(self, text: str) -> Line:
        return Line(text, self.names, self.players)

    def word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def typed(self, start: int, end: int) -> str:
        """These words as they were typed, with any bracket that they leave open."""
        first, last = self.tokens[start].start, self.tokens[end - 1].end
        open_bracket = self.text.count("(", first, last) > self.text.count(")", first, last)
        return self.text[first : last + (open_bracket and self.text[last : last + 1] == ")")]

    def joined(self, at: int) -> bool:
        """Whether no space comes before this word."""
        return 0 < at < len(self.tokens) and self.tokens[at - 1].end >= self.tokens[at].start

    def find(self, slot: Slot, at: int) -> list[tuple[int, Any]]:
        if (found := self._found.get((slot, at))) is None:
            found = self._found[slot, at] = list(slot(self, at)) if at < len(self.words) else []
        return found


class Filled(NamedTuple):
    name: str
    value: Any
    start: int
    end: int


Slot = Callable[[Line, int], Iterable[tuple[int, Any]]]  # what can be read from this word on, and where each ends
Match = tuple[int, tuple[Filled, ...]]


class Node:
    first: frozenset[str] = frozenset()  # the words that it can begin with
    open = False  # it can begin with a slot
    optional = False

    def match(self, line: Line, matches: list[Match]) -> list[Match]:
        """Carry each match on over this part of the pattern."""
        raise NotImplementedError

    def _begin_like(self, nodes: list[Node]) -> None:
        self.first = frozenset(word for node in nodes for word in node.first)
        self.open = any(node.open for node in nodes)


class Word(Node):
    def __init__(self, words: Iterable[str]) -> None:
        self.forms = self.first = frozenset(form for word in words for form in forms_of(word))

    def match(self, line: Line, matches: list[Match]) -> list[Match]:
        found = []
        for at, filled in matches:
            if (word := line.word(at)) in self.forms:
                found.append((at + 1, filled))
            elif word in ARTICLES and line.word(at + 1) in self.forms:
                found.append((at + 2, filled))
        return found


class Blank(Node):
    open = True

    def __init__(self, name: str, slot: Slot) -> None:
        self.name, self.slot = name, slot

    def match(self, line: Line, matches: list[Match]) -> list[Match]:
        found = []
        for at, filled in matches:
            for start in (at, at + 1) if line.word(at) in ARTICLES else (at,):
                for end, value in line.find(self.slot, start):
                    found.append((end, (*filled, Filled(self.name, value, start, end))))
        return found


class Row(Node):
    def __init__(self, parts: list[Node]) -> None:
        self.parts = parts
        self.optional = all(part.optional for part in parts)
        needed = next((index for index, part in enumerate(parts) if not part.optional), len(parts))
        self._begin_like(parts[: needed + 1])

    def match(self, line: Line, matches: list[Match]) -> list[Match]:
        for part in self.parts:
            if not (matches := part.match(line, matches)):
                break
        return matches


class OneOf(Node):
    def __init__(self, rows: list[Node], optional: bool) -> None:
        self.rows, self.optional = rows, optional or any(row.optional for row in rows)
        self._begin_like(rows)
        self._openings = self.first | ARTICLES

    def match(self, line: Line, matches: list[Match]) -> list[Match]:
        found = list(matches) if self.optional else []
        if hopeful := [match for match in matches if self.open or line.word(match[0]) in self._openings]:
            for row in self.rows:
                found += row.match(line, hopeful)
        return found


class AnyOrder(OneOf):
    def match(self, line: Line, matches: list[Match]) -> list[Match]:
        return self._match(line, matches, self.rows)

    def _match(self, line: Line, matches: list[Match], rows: list[Node]) -> list[Match]:
        found = list(matches)
        for row in rows:
            if further := row.match(line, matches):
                found += self._match(line, further, [other for other in rows if other is not row])
        return found


def forms_of(word: str) -> list[str]:
    """`buy` is also `buys` and `buying`. The past is left out, since it reports and does not order."""
    if len(word) < 3 or not word.isalpha():
        return [word]
    plural = f"{word}es" if word.endswith(("s", "ch", "sh", "x")) else f"{word}s"
    return [word, plural, f"{word.removesuffix('e')}ing", f"{word}{word[-1]}ing"]


def literals(pattern: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"<[\w:]+>", "", pattern))


def compile_pattern(pattern: str, slots: Mapping[str, Slot]) -> Node:
    parts = _PART.findall(pattern)[::-1]

    def rows(closer: str) -> list[Node]:
        found: list[list[Node]] = [[]]
        while (part := parts.pop() if parts else "") != closer:
            if not part:
                raise ValueError(f"A {closer} is missing in {pattern!r}")
            if part == "|":
                found.append([])
            else:
                found[-1].append(node(part))
        return [row[0] if len(row) == 1 else Row(row) for row in found]

    def node(part: str) -> Node:
        if part in _CLOSERS:
            return (AnyOrder if part == "{" else OneOf)(rows(_CLOSERS[part]), optional=part != "(")
        if part.startswith("<"):
            name, _, slot = part[1:-1].partition(":")
            return Blank(name, slots[slot or name])
        return Word(part.split("|"))

    whole = rows("")
    return whole[0] if len(whole) == 1 else OneOf(whole, optional=False)
