"""The words of the game in a loose line: its places, companies, tiles, trains, numbers and verbs."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.orders.language import Language
from bot.orders.reading import english, slots
from bot.orders.reading.patterns import Line

Fact = tuple[str, object]  # such as ("hex", "H10"), ("number", 57) or ("word", "lay")
SINGLE: Fact = ("article", "a")
NAMES = frozenset({"company", "private", "hex", "train"})


class Clue(NamedTuple):
    start: int
    end: int
    facts: frozenset[Fact]  # all that the words can stand for

    def values(self, *sorts: str) -> list[object]:
        return [value for sort, value in self.facts if sort in sorts]

    @property
    def is_name(self) -> bool:
        return any(sort in NAMES for sort, _ in self.facts)


def clues_in(line: Line, language: Language) -> list[Clue]:
    """At each point the longest wins, so the numbers in `H10` and `minor 7` are not clues of their own."""
    found, at = [], 0
    while at < len(line.words):
        facts = list(_facts_at(line, at, language))
        end = max((end for end, _ in facts), default=at + 1)
        if facts:
            found.append(Clue(at, end, frozenset(fact for last, fact in facts if last == end)))
        at = end
    return found


def _facts_at(line: Line, at: int, language: Language) -> Iterator[tuple[int, Fact]]:
    word = line.word(at)
    if not word.isalnum():
        return
    if word in language.stems:
        yield at + 1, ("word", language.stems[word])
    for sort in ("company", "private", "hex", "train", "player"):
        for end, name in line.find(language.slots[sort], at):
            if sort == "hex" and name not in line.names.hexes and word in ("s", "b"):
                continue  # `s1 PRR b1 NYC`
            if end > at + 1 or word not in english.COMMON or line.typed(at, end).isupper():
                yield end, (sort, name)
    for end, value in line.find(slots.number, at):
        if line.word(end) in ("%", "percent", "pct"):
            yield end + 1, ("percent", value)
        elif word != "one" or line.word(at - 1) not in english.POINTERS | english.PRAISE:
            yield end, ("number", value)
    if word not in ("s", "n", "e", "w") or line.typed(at, at + 1).isupper() or line.joined(at + 1) or line.joined(at):
        yield from ((end, ("side", side)) for end, side in line.find(slots.side, at))
    yield from ((end, ("source", source)) for end, source in line.find(slots.source, at) if word != "company")
