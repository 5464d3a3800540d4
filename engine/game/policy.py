from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.game.game import Game


class Policy:
    """The rules about one kind of thing, bound to a game. A title subclasses one where a parameter is not enough."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.state = game.state
        self.edition = game.edition
        self.rules = game.edition.rules
