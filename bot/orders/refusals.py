"""Why a message was not played, and how it might be put right."""

from typing import NamedTuple

from engine.errors import IllegalMove, TurntableError
from engine.game import Game
from engine.moves import Move
from engine.routes.earnings import Best


class Refusal(TurntableError):
    """`order` is the part at fault, as typed. `fix` is the whole message again with the likeliest fix, if any."""

    def __init__(self, reason: str, order: str = "", fix: str = "", rule: str = "") -> None:
        super().__init__(reason)
        self.order, self.fix, self.rule = order, fix, rule
        self.left_out: tuple[str, ...] = ()  # the sender's words that the fix drops
        self.best_runs: dict[bytes, Best] = {}  # those already searched for, by position


class Unreadable(Refusal):
    @property
    def cause(self) -> str:
        """The reason without its guess, which has not been tried against the position."""
        return str(self).partition(" Did you mean ")[0]


class Illegal(Refusal):
    pass


class OutOfTurn(Illegal):
    pass


class Option(NamedTuple):
    order: str
    message: str  # the whole message, with this order in the place of the unclear one
    move: Move


class Ambiguous(Refusal):
    options: tuple[Option, ...] = ()
    game: Game  # the position in which the options are legal


class Mendable(IllegalMove):
    """An illegal order, with what to say instead of it or before it, or else the move that it was taken for."""

    def __init__(
        self, reason: str, instead: str = "", before: str = "", rule: str = "", move: Move | None = None
    ) -> None:
        super().__init__(reason, rule)
        self.instead, self.before, self.move = instead, before, move
