"""The legal moves that account for all the clues in some words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import astuple

from bot.orders.language import language_of, spell
from bot.orders.reading.clues import SINGLE, Clue, Fact, clues_in
from bot.orders.reading.message import line_of
from bot.orders.sensible import must_be_named
from bot.orders.words import Speaker
from engine.choices import Amounts, Choice, Form, kind_of
from engine.moves import Move, Pass, Run, SellShares

_MOST_REPEATS = 6
_EXTREMES = {"max": "high", "maximum": "high", "highest": "high", "min": "low", "minimum": "low", "lowest": "low"}


class Match(NamedTuple):
    orders: tuple[str, ...]  # the move's spelling, as many times as it was asked for
    kind: type[Move]
    unsaid: int  # how many of its names and figures the words leave to be filled in


class _Portrait(NamedTuple):
    """A move as the clues that would point to it."""

    spelling: str
    own: list[frozenset[Fact]]  # the names and figures of its spelling
    more: list[frozenset[Fact]]  # what else is true of it: its price, its sides, its colour


class Matcher:
    """For one player in one position."""

    def __init__(self, seat: Speaker) -> None:
        self.seat, self.game, self.language = seat, seat.game, language_of(seat.game)
        self._portraits: dict[Move, _Portrait] = {}
        self._choices: list[Choice] | None = None

    def matches(self, clues: Sequence[Clue]) -> list[Match]:
        """Of each kind of move, those that leave the least unsaid."""
        found = [match for choice in self._candidates(clues) for match in self._match(choice, clues)]
        was_selling = any(isinstance(move, SellShares) for move in self.seat.moves[-1:])
        if not was_selling and not any(clue.values("word") for clue in clues):  # a bare name is hardly a sale
            found = [match for match in found if match.kind is not SellShares] or found
        least = {match.kind: match.unsaid for match in sorted(found, key=lambda match: -match.unsaid)}
        return list(dict.fromkeys(match for match in found if match.unsaid == least[match.kind]))

    def _candidates(self, clues: Sequence[Clue]) -> list[Choice]:
        """Listing the legal moves is dear, so the words are first tried on the kinds that could be played here."""
        judges = (self.game.step, *self.game.title.powers)
        kinds = {kind for judge in judges for kind in judge.takes} | {Pass}
        words = [clue for clue in clues if len(clue.facts) == 1 and clue.values("word")]
        telling = [clue for clue in words if self.language.adjectives.isdisjoint(clue.values("word"))]
        kinds = {kind for kind in kinds if all(self._is_said_of(clue, kind) for clue in telling)}
        if len(words) == len(clues):
            said = [word for clue in words for word in clue.values("word")]
            kinds = {kind for kind in kinds if any(self.language.leads_to(kind, word) for word in said)}
        if not kinds:
            return []
        if self._choices is None:
            self._choices = self.game.choices(self.seat.player)
        return [choice for choice in self._choices if issubclass(kind_of(choice), tuple(kinds))]

    def _is_said_of(self, clue: Clue, kind: type[Move]) -> bool:
        return any(word in self.language.words_for(kind) for word in clue.values("word"))

    def _match(self, choice: Choice, clues: Sequence[Clue]) -> Iterator[Match]:
        if isinstance(choice, Form):
            if choice.kind is Run and self._is_best_run(clues):
                yield Match(("run",), Run, 0)
            return
        if isinstance(choice, Pass) and (self.game.state.operating or not all(c.values("word") for c in clues)):
            return
        for move in self._filled_in(choice, clues):
            if must_be_named(self.game, move) or not self._is_about(move, clues):
                continue
            match = self._accounted(move, self._portrait(move), clues)
            # Any number would do for an amount, so it is no evidence by itself.
            if match and not (isinstance(choice, Amounts) and match.unsaid > 1):
                yield match

    def _filled_in(self, choice: Move | Amounts, clues: Sequence[Clue]) -> list[Move]:
        """An amount is never made up."""
        if not isinstance(choice, Amounts):
            return [choice]
        legal = range(choice.low, choice.high + 1, choice.step)
        amounts = [value for clue in clues for value in clue.values("number")]
        for word in (str(word) for clue in clues for word in clue.values("word")):
            if word in _EXTREMES:
                amounts.append(legal[-1] if _EXTREMES[word] == "high" else legal[0])
        if len(legal) == 1:
            amounts.append(choice.low)
        return [choice.at(amount) for amount in dict.fromkeys(amounts) if isinstance(amount, int) and amount in legal]

    def _is_about(self, move: Move, clues: Sequence[Clue]) -> bool:
        """A quick test, which saves spelling every lay on the map: if a hex is named, it is the move's."""
        hexes = [hex for clue in clues if len(clue.values("hex")) == len(clue.facts) for hex in clue.values("hex")]
        return not hexes or not hasattr(move, "hex") or any(value in hexes for value in astuple(move))

    def _portrait(self, move: Move) -> _Portrait:
        if move not in self._portraits:
            spelling = spell(self.game, move)
            own, more = [], self._facts(self.language.describe(self.seat, move))
            for facts in self._facts(spelling):
                if any(sort in ("company", "private", "hex", "train", "number", "player") for sort, _ in facts):
                    own.append(facts | _numbers_in(facts))
                else:
                    more.append(facts)
            self._portraits[move] = _Portrait(spelling, own, more)
        return self._portraits[move]

    def _facts(self, text: str) -> list[frozenset[Fact]]:
        return [clue.facts for clue in clues_in(line_of(text, self.game), self.language)]

    def _accounted(self, move: Move, portrait: _Portrait, clues: Sequence[Clue]) -> Match | None:
        """Each name and figure of the move accounts for one clue at most."""
        if isinstance(move, SellShares) and move.count > 1 and any(SINGLE in clue.facts for clue in clues):
            return None
        own, more, times = list(portrait.own), list(portrait.more), 1
        words = self.language.words_for(type(move), move)
        for index, clue in enumerate(clues):
            count = self._count(move, clues, index) if times == 1 else 1
            if count > 1:
                times = count
            elif not (_use(clue, own) or _use(clue, more) or any(word in words for word in clue.values("word"))):
                return None
        return Match((portrait.spelling,) * times, type(move), len(own))

    def _count(self, move: Move, clues: Sequence[Clue], index: int) -> int:
        """The 2 of `2 locals`, for a move that can be made several times over."""
        numbers = [value for value in clues[index].values("number") if isinstance(value, int)]
        counted = clues[index + 1 : index + 2]
        if not numbers or type(move) not in self.language.repeatable or not any(clue.is_name for clue in counted):
            return 1
        if counted[0].values("train") or not hasattr(move, "train"):
            return numbers[0] if numbers[0] <= _MOST_REPEATS else 1
        return 1

    def _is_best_run(self, clues: Sequence[Clue]) -> bool:
        """The words are those of a run, and any revenue, train or place among them is the best run's."""
        others = [clue for clue in clues if not self._is_said_of(clue, Run)]
        if len(others) == len(clues):
            return False
        if not others:
            return True
        best = self.seat.best_run()
        facts: set[Fact] = {("number", best.revenue), ("company", self.seat.company)}
        for route in best.routes:
            facts |= {("train", route.train), *(("hex", hex) for hex, _ in route.path)}
        return all(clue.facts & facts for clue in others)


def _use(clue: Clue, unused: list[frozenset[Fact]]) -> bool:
    for facts in unused:
        if facts & clue.facts:
            unused.remove(facts)
            return True
    return False


def _numbers_in(facts: frozenset[Fact]) -> set[Fact]:
    """Minor 7 is also just 7."""
    return {("number", int(str(name))) for sort, name in facts if sort == "company" and str(name).isdecimal()}
