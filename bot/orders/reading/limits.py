"""A condition on one order of the present turn: `if I can afford it`, `if it's still 68`, `at 150 or better`."""

import operator
from typing import NamedTuple

from bot.orders.reading.patterns import Line, compile_pattern
from bot.orders.reading.slots import SLOTS
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import BuyShare, Move, SellShares

_IF = "[, | -] [but] [only] (if|provided|assuming | as|so long as)"
_IT_IS = "(its | it is|cost | price is | they are | theyre)"
_ABLE = (
    f"{_IF} ((i|we|it) (can [afford [it|one|that]] | am|are|is able | (have|has) [enough] cash|money)"
    " | [(its | it is | one is | there is one | theres one) [still]]"
    " possible|legal|allowed|available|affordable|there|left)"
)
_PRICED = (
    f"{_IF} {_IT_IS} [still] [at] [<test>] <number> [or <tail>]"
    " | [, | -] [but] [only] (at|for <number> or <tail> | at|for <test> <number> | not <floor> <number>)"
)
_TESTS = {"below": operator.lt, "above": operator.gt, "at most": operator.le, "at least": operator.ge}
_SAID = {
    ("under",): "below",
    ("below",): "below",
    ("less", "than"): "below",
    ("over",): "above",
    ("above",): "above",
    ("more", "than"): "above",
    ("most",): "at most",
    ("no", "more", "than"): "at most",
    ("least",): "at least",
    ("no", "less", "than"): "at least",
}
_TAILS = dict.fromkeys(("less", "lower", "below", "under", "cheaper"), "at most")
_TAILS |= dict.fromkeys(("more", "higher", "above", "over"), "at least") | {"better": "better"}
_FLOORS = {"below": "at least", "under": "at least", "above": "at most", "over": "at most"}


class Limit(NamedTuple):
    """With no figure, the order need only be legal, as any must."""

    figure: int | None = None
    test: str = ""

    def check(self, game: Game, move: Move) -> None:
        if self.figure is None:
            return
        if (price := _price_of(game, move)) is None:
            raise IllegalMove("That order has no price for its condition to be about.")
        test = self.test
        if test == "better":
            test = "at least" if isinstance(move, SellShares) else "at most"
        if not _TESTS.get(test, operator.eq)(price, self.figure):
            wanted = f"{test} {game.money(self.figure)}".strip()
            raise IllegalMove(f"The price is {game.money(price)}, and your condition was that it is {wanted}.")


def _price_of(game: Game, move: Move) -> int | None:
    if isinstance(move, BuyShare):
        return game.shares.price(game.companies[move.company], move.source)
    if isinstance(move, SellShares):
        return game.market.price(game.companies[move.company])
    return getattr(move, "price", None)


def _test(line: Line, at: int) -> list[tuple[int, str]]:
    return [
        (at + len(words), test) for words, test in _SAID.items() if tuple(line.words[at : at + len(words)]) == words
    ]


def _tail(line: Line, at: int) -> list[tuple[int, str]]:
    return [(at + 1, _TAILS[line.word(at)])] if line.word(at) in _TAILS else []


def _floor(line: Line, at: int) -> list[tuple[int, str]]:
    return [(at + 1, _FLOORS[line.word(at)])] if line.word(at) in _FLOORS else []


_PATTERN = compile_pattern(f"{_ABLE} | {_PRICED}", SLOTS | {"test": _test, "tail": _tail, "floor": _floor})


def limit_at(line: Line, at: int) -> tuple[int, Limit] | None:
    """The condition that begins at this word, and where it ends."""
    if at >= len(line.words) or not (matches := _PATTERN.match(line, [(at, ())])):
        return None
    end, filled = max(matches, key=lambda match: match[0])
    said = {slot.name: slot.value for slot in filled}
    return end, Limit(said.get("number"), said.get("test") or said.get("tail") or said.get("floor", ""))
