"""A round is a stack of steps. Each is plain data, so the place within a round is stored with the position."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeAlias

from engine.choices import Amounts, Choice, Form
from engine.errors import IllegalMove
from engine.events import Skipped
from engine.moves import Move, Pass
from engine.state import AgendaItem, Holder

if TYPE_CHECKING:
    from engine.game.game import Game

Kinds = tuple[type[Move], ...]
Taken: TypeAlias = Any  # a move of a kind that the judge takes
StepKind = Literal["", "auction", "trading"]


class Judge:
    """Offers moves and judges them. What it offers is put through its own check, so the two cannot disagree.

    It is handed only the kinds of move that it `takes`, so a subclass annotates `move` with just those.
    """

    __slots__ = ()
    takes: ClassVar[Kinds] = ()  # besides Pass

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        """Every legal move but Pass, among others that may not be legal."""
        return ()

    def check(self, game: Game, player: int, move: Taken) -> None:
        """Raise IllegalMove unless the move is legal. This changes nothing."""

    def consent(self, game: Game, move: Taken) -> int | None:
        """Who must agree to a legal move."""
        return None

    def apply(self, game: Game, player: int, move: Taken) -> None:
        """Make a move that has passed the check. This never refuses."""

    def choices(self, game: Game, player: int) -> Iterator[Choice]:
        for choice in self.candidates(game, player):
            if isinstance(choice, Amounts):
                if choice.low <= choice.high and self.allows(game, player, choice.at(choice.low)):
                    yield choice
            elif isinstance(choice, Form) or self.allows(game, player, choice):
                yield choice

    def allows(self, game: Game, player: int, move: Move) -> bool:
        try:
            self.check(game, player, move)
        except IllegalMove:
            return False
        return True

    def offers(self, game: Game, player: int) -> bool:
        return next(self.choices(game, player), None) is not None


class Power(Judge):
    """Judges moves that belong to no one step, such as a private's."""

    def claims(self, game: Game, move: Move) -> bool:
        """Whether a move of a kind that it takes is for this power to judge, rather than for the step."""
        return True

    def implied(self, game: Game, move: Move) -> str:
        """The private that goes without saying for this move, since it saves money and is not used up."""
        return ""

    def holds_open(self, game: Game, step: Step) -> bool:
        """Whether a step with nothing else to wait for should wait for this."""
        return False


class Step(AgendaItem, Judge, tag=True, omit_defaults=True):
    """Stored under the name of its class, which must therefore never change."""

    name: ClassVar[str] = ""  # what players call it: "track", "stock turn"
    kind: ClassVar[StepKind] = ""  # of a round or a turn: a pass in it declines a lot, or declines to trade shares
    interrupts: ClassVar[bool] = False  # it must be settled before the turn goes on
    takes_early: ClassVar[Kinds] = ()  # those among `takes` that have a later step of their own
    comes_out_of_turn: ClassVar[bool] = False  # a title's own interruption that can be answered beforehand

    def actors(self, game: Game) -> list[int]:
        """Who is awaited."""
        return []

    def admits(self, game: Game, player: int, move: Move | None = None) -> bool:
        """Whether a player who is not awaited may make this move, or any, all the same."""
        return False

    def acts_for(self) -> str | None:
        """The company in whose name the moves are made."""
        return None

    def using(self) -> str:
        """The private in whose name the moves are made."""
        return ""

    def trader(self, game: Game, player: int) -> Holder:
        """Whose shares are bought and sold in it: the player's own, unless a company trades."""
        return game.players[player]

    def duty(self, game: Game, player: int) -> str | None:
        """Why the player may not pass, if they may not."""
        return None

    def in_passing(self, game: Game) -> Move | None:
        """A move that can only help, and so is made for whoever goes past the step without a word."""
        return None

    def declining(self) -> Move | None:
        """Where it asks yes or no, and cannot be passed over on the way to something else: the move that says no."""
        return None

    def keeps_turn_open(self, game: Game) -> bool:
        """Whether it has something to offer that a message must not be taken to decline by stopping short of it."""
        return False

    def waits(self, game: Game) -> bool:
        for player in self.actors(game):
            if self.offers(game, player):
                return True
        return game.held_open(self)

    def leave(self, game: Game, forced: bool) -> None:
        """What passing does, once the step is off the agenda. `forced` if there was nothing to wait for."""


class Task(Step):
    """A step that asks nobody."""

    def waits(self, game: Game) -> bool:
        return False

    def leave(self, game: Game, forced: bool) -> None:
        self.run(game)

    def run(self, game: Game) -> None:
        raise NotImplementedError


class PlayerStep(Step):
    player: int

    def actors(self, game: Game) -> list[int]:
        return [self.player]


class TakesSealedBids(Judge):
    """The part of a step that awaits everybody at once. Until the last bid is in, any may be replaced."""

    __slots__ = ()
    bids: Mapping[int, object]  # by player

    def actors(self, game: Game) -> list[int]:
        return [player for player in game.state.seats if player not in self.bids]

    def admits(self, game: Game, player: int, move: Move | None = None) -> bool:
        return move is None or isinstance(move, self.takes)


class CompanyStep(Step):
    company: str

    def actors(self, game: Game) -> list[int]:
        player = game.shares.runs(game.companies[self.company])
        return [] if player is None else [player]

    def acts_for(self) -> str:
        return self.company

    def leave(self, game: Game, forced: bool) -> None:
        if not forced:
            game.emit(Skipped(self.company, self.name))


class CompanyTask(Task):
    company: str

    def acts_for(self) -> str:
        return self.company


class Decision(NamedTuple):
    """An awaited `player`, the `company` that they act for if any, and the `step` at which they do."""

    player: int
    company: str | None
    step: Step


PASS = Pass()
