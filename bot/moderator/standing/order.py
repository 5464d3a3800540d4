"""What every standing order has: its words, what stops it, and its answer to a decision."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from msgspec import Struct

from bot.orders.scribe import Scribe
from engine.events import Event
from engine.game import Game
from engine.moves import Move

STOCK, AUCTION = "stock turns", "auction turns"


class Stop(Exception):
    """The order has come due, but its owner must look first. This says why."""


class Alarm(NamedTuple):
    """One thing that stops an order. The reply is written from these, so it cannot differ from what happens."""

    words: str
    rings: Callable[[Game, int, Event], str | None]  # what has happened, given the position after it and the owner


class Play(NamedTuple):
    game: Game  # a copy, after the moves
    moves: list[Move]
    events: list[Event]
    text: str
    rest: str = ""  # orders that had to wait for somebody else
    keeps_open: bool = False  # the rest of the turn is for the owner to play

    @classmethod
    def written_by(cls, scribe: Scribe) -> "Play":
        return cls(scribe.game, scribe.moves, scribe.events, scribe.text)

    @classmethod
    def of(cls, game: Game, player: int, move: Move) -> "Play":
        scribe = Scribe(game.copy(), player)
        scribe.play(move)
        return cls.written_by(scribe)


class Order(Struct, tag=True, kw_only=True, omit_defaults=True, eq=False):
    """Stored under the name of its class, which must therefore never change."""

    rank: ClassVar[int] = 3  # of several that apply, the lowest plays
    idle: ClassVar[bool] = False  # its passes decide nothing, so they do not stand in the way of an undo
    once: ClassVar[bool] = False
    names_its_move: ClassVar[bool] = False  # its own words are those of a move that must be typed

    given: int = 0  # the position
    round: str = ""  # in which it was given
    message: str = ""
    ended: int = 0  # the position. It is kept for a while after that, for an undo to set it again.
    why: str = ""  # what its owner is told of its end

    def text(self, game: Game) -> str:
        """The canonical form."""
        raise NotImplementedError

    def meaning(self, game: Game) -> str:
        raise NotImplementedError

    def answer(self, game: Game, player: int) -> Play | None:
        """What it plays for its awaited owner, or None if it does not apply. Raises Stop or IllegalMove."""
        raise NotImplementedError

    def alarms(self, game: Game) -> list[Alarm]:
        return []

    def hitches(self, game: Game) -> list[str]:
        """What else stops it, which is found out only when it comes due."""
        return []

    def notice(self, game: Game, player: int, event: Event, position: int) -> None:
        """Remember whatever of this event its answer will depend on."""

    def forget_after(self, position: int) -> None:
        """What it noticed after this position has been taken back."""

    def lapses_at(self, event: Event) -> bool:
        return False

    def is_done(self, game: Game, player: int) -> bool:
        return False

    @property
    def subject(self) -> str:
        """The turns that it is for."""
        return type(self).__name__

    def replaces(self, earlier: "Order") -> bool:
        return type(earlier) is type(self) and earlier.subject == self.subject

    def stands_in_for(self, other: "Order", game: Game) -> bool:
        """Whether it would take the turn that the other's stopping is meant to leave to their owner."""
        return other.subject == self.subject and other.rank <= self.rank
