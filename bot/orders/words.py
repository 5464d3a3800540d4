"""How phrases and spellings are declared. The shared ones are in phrases/, and a title's own in titles/."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from bot.orders.reading.patterns import Slot
from bot.orders.reading.slots import Percent
from engine.box import catalogue
from engine.choices import Amounts, Choice, example_of, kind_of
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import Judge, Step
from engine.moves import BuyShare, Move
from engine.routes.budget import SECONDS
from engine.routes.earnings import Best
from engine.state import Company

Meant = Move | Amounts  # an amount may have been left out
Meaning = TypeVar("Meaning", bound=Callable[..., Iterable[Meant]])
Speller = TypeVar("Speller", bound=Callable[[Game, Any], str | None])
Describer = TypeVar("Describer", bound=Callable[..., str])
Role = Literal["move", "skip", "shorthand", "pass", "done", "wait", "next turn", "company", "player", "courtesy"]


@dataclass
class Speaker:
    """Who is giving orders, and in what position."""

    game: Game
    player: int
    company: str = ""  # the one that acts, if any
    advice: bool = True
    notes: list[str] = field(default_factory=list)
    words: str = ""  # to be passed on with an answer to an offer
    best_runs: dict[bytes, Best] = field(default_factory=dict)  # by position
    moves: Sequence[Move] = ()  # those of the message so far

    def best_run(self, seconds: float = SECONDS) -> Best:
        """Searched for once, though a message is played again with each fix that is tried."""
        if (position := self.game.save()) not in self.best_runs:
            self.best_runs[position] = self.game.routes.best(self.game.companies[self.company], seconds)
        return self.best_runs[position]

    def last_named(self, field: str) -> str:
        """What `it` stands for: the hex or the company of the message's last move that has one."""
        return next((getattr(move, field) for move in reversed(self.moves) if hasattr(move, field)), "")

    def objection(self, move: Move) -> IllegalMove | None:
        try:
            self.game.judge(self.player, move)
        except IllegalMove as error:
            return error
        return None

    def allows(self, move: Meant) -> bool:
        return self.objection(example_of(move)) is None

    def choices(self, kind: type[Move]) -> list[Any]:
        """The legal choices of one kind."""
        game, found = self.game, list[Choice]()
        for judge in (game.step, *game.title.powers):
            if issubclass(kind, judge.takes) and (judge is not game.step or self.player in game.step.actors(game)):
                found += (choice for choice in judge.choices(game, self.player) if kind_of(choice) is kind)
        return found

    def prefer(self, *ranks: Iterable[Meant]) -> list[Meant]:
        """The first of these that holds a legal move. If none does, all, so that the first gives the reason."""
        tried: list[Meant] = []
        for moves in map(list, ranks):
            if any(map(self.allows, moves)):
                return moves
            tried += moves
        return tried

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)


@dataclass(frozen=True, eq=False)
class Phrase:
    role: Role
    patterns: tuple[str, ...]
    kind: type[Move] = Move
    meaning: Callable[..., Iterable[Meant]] = lambda seat: ()
    hurts: bool = False  # it must be typed, so it is on no button
    anytime: bool = False  # it may be said out of turn
    joins: bool = False  # several in a row are one order, which is given the slots of each as `parts`
    stands_for: str = ""
    after: type[Move] | None = None  # it is understood only straight after an order of this kind
    move: Move | None = None  # the only one that it can mean


class Sense(NamedTuple):
    """One thing that the words of an order can mean."""

    phrase: Phrase
    arguments: dict[str, Any]

    @property
    def times(self) -> int:
        return int(self.arguments.get("times", 1))

    def is_for(self, judge: Judge) -> bool:
        return issubclass(self.phrase.kind, judge.takes)

    def moves(self, seat: Speaker) -> list[Meant]:
        arguments = {name: value for name, value in self.arguments.items() if name != "times"}
        if "shares" in arguments:
            arguments["shares"] = in_shares(seat.game, arguments.get("company") or seat.company, arguments["shares"])
        moves = list(self.phrase.meaning(seat, **arguments))
        singles = [move for move in moves if not getattr(move, "large", ())]
        if singles != moves and type(self.arguments.get("shares")) is int and _counts_are_singles(seat.game):
            return seat.prefer(singles, moves)
        return moves

    def settled_by(self, game: Game, move: Move) -> Sense:
        """Once its first move is known, `buy 30% PRR` is so many times one certificate of that size."""
        if not isinstance(move, BuyShare) or "wanted" not in self.arguments or "times" in self.arguments:
            return self
        times = in_shares(game, move.company, self.arguments["wanted"]) // move.size
        return Sense(self.phrase, self.arguments | {"wanted": move.size, "times": times})


def _counts_are_singles(game: Game) -> bool:
    """Whether `sell 2`, unlike `sell 20%`, means two singles without a question, where the seller has them."""
    return bool(getattr(catalogue.module_in("bot.titles", game.setup.title, "orders"), "COUNTS_ARE_SINGLES", False))


def in_shares(game: Game, company: str, amount: int) -> int:
    """What the slot <shares> read, as a count. Where no company is named, a share is taken to be the usual."""
    if not isinstance(amount, Percent):
        return amount
    return game.shares.exactly(game.companies.get(company) or Company("a company"), amount)


class Words:
    def __init__(self) -> None:
        self.phrases: list[Phrase] = []
        self.spellings: dict[type[Move], Callable[[Game, Any], str | None]] = {}
        self.slots: dict[str, Slot] = {}
        self.known: set[str] = set()  # words that only its slots read, which must not be taken for talk
        self.hinted: list[tuple[type[Move] | Move, str]] = []
        self.labels: dict[str, tuple[type[Move], str]] = {}
        self.remedies: list[tuple[type[Move], str]] = []
        self.answers: dict[type[Step], tuple[str, str]] = {}
        self.descriptions: dict[type[Move], Callable[[Speaker, Any], str]] = {}
        self.remarks: dict[type[Move], Callable[[Speaker, Any], str]] = {}
        self.cautions: dict[type[Move], Callable[[Speaker, Any, Sense], str]] = {}

    def phrase(
        self,
        kind: type[Move],
        *patterns: str,
        hurts: bool = False,
        anytime: bool = False,
        joins: bool = False,
        move: Move | None = None,
    ) -> Callable[[Meaning], Meaning]:
        """The function is given a Speaker and the slots, and returns every move that fits them, legal or not."""

        def declare(meaning: Meaning) -> Meaning:
            self.phrases.append(Phrase("move", patterns, kind, meaning, hurts, anytime, joins, move=move))
            return meaning

        return declare

    def means(self, move: Move, spelling: str, *patterns: str, hurts: bool = False) -> None:
        """Words for a move that has no blanks."""
        self.phrase(type(move), spelling, *patterns, hurts=hurts, move=move)(lambda seat: [move])
        others = self.spellings.get(type(move))
        self.spellings[type(move)] = lambda game, other: spelling if other == move else others and others(game, other)

    def skip(self, kind: type[Move], *patterns: str) -> None:
        """Words that pass the step in which such a move is made."""
        self.phrases.append(Phrase("skip", patterns, kind))

    def shorthand(self, pattern: str, stands_for: str, after: type[Move] | None = None) -> None:
        """Words for other orders, in which each {slot} is as it was typed."""
        self.phrases.append(Phrase("shorthand", (pattern,), stands_for=stands_for, after=after))

    def signal(self, role: Role, *patterns: str) -> None:
        self.phrases.append(Phrase(role, patterns))

    def spelling(self, kind: type[Move]) -> Callable[[Speller], Speller]:
        """The canonical form of a move, in the position before it. None leaves it to the shared spelling."""

        def declare(speller: Speller) -> Speller:
            self.spellings[kind] = speller
            return speller

        return declare

    def hints(self, about: type[Move] | Move, words: str) -> None:
        """Words that point to a move, or to a kind of move, surely enough for a question but not to play it."""
        self.hinted.append((about, words))

    def label(self, kind: type[Move], verb: str, labels: str) -> None:
        """In a form such as `Track: Pittsburgh`, each of these labels stands for the verb."""
        self.labels |= dict.fromkeys(labels.split(), (kind, verb))

    def remedy(self, kind: type[Move], order: str) -> None:
        """A power's move that is never made unasked, but is offered where it would let a refused order be played."""
        self.remedies.append((kind, order))

    def question(self, step: type[Step], yes: str = "", no: str = "") -> None:
        """The orders that `yes` and `no` stand for at this step."""
        self.answers[step] = yes, no

    def description(self, kind: type[Move]) -> Callable[[Describer], Describer]:
        """Words and figures that are true of a move and are not in its spelling, such as its price."""
        return partial(_register, self.descriptions, kind)

    def remark(self, kind: type[Move]) -> Callable[[Describer], Describer]:
        """A sentence for the reply, whenever such a move is played."""
        return partial(_register, self.remarks, kind)

    def caution(self, kind: type[Move]) -> Callable[[Describer], Describer]:
        """Why a legal move may not be what was wanted. It is then played only from its canonical form."""
        return partial(_register, self.cautions, kind)

    def slot(self, name: str) -> Callable[[Slot], Slot]:
        return lambda slot: self.slots.setdefault(name, slot)


def _register(table: dict[type[Move], Any], kind: type[Move], function: Describer) -> Describer:
    table[kind] = function
    return function


Seat = Speaker  # its released name
