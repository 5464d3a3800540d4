"""What a title adds to the position and to the components. `Own.of(game)` gives it with its type, from any module."""

from collections.abc import Iterable
from typing import Protocol, Self

from msgspec import Struct

from engine.box.edition import Edition
from engine.components import Components
from engine.frozen import Frozen
from engine.state import State


class InPlay(Protocol):
    """A game, or one of its policies."""

    state: State
    edition: Edition


class OwnState(Struct):
    """Stored with the position. Every field has a default, which is its value as the game begins."""

    @classmethod
    def of(cls, game: InPlay) -> Self:
        own: Self = game.state.own
        return own


class OwnFigures(Frozen, forbid_unknown_fields=True):
    """The table [figures] of the components."""

    @classmethod
    def of(cls, game: InPlay) -> Self:
        figures: Self = game.edition.figures
        return figures

    def mistakes(self, box: Components) -> Iterable[str]:
        """For `title check`: what cannot be played on these components, each after its key."""
        return ()
