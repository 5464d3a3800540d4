"""A move that takes something from another player waits, as a numbered offer, until they answer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import OfferClosed
from engine.game.step import Step
from engine.moves import Accept, Decline, Move, Withdraw

if TYPE_CHECKING:
    from engine.game.game import Game


class Offer(Step):
    name = "offer"
    takes = (Accept, Decline, Withdraw)
    interrupts = True

    number: int
    by: int
    to: int
    move: dict[str, Any]  # see `Codec.move`

    def actors(self, game: Game) -> list[int]:
        return [self.to]

    def admits(self, game: Game, player: int, move: Move | None = None) -> bool:
        return move is None or isinstance(move, self.takes)

    def duty(self, game: Game, player: int) -> str:
        return f"Offer {self.number} needs an answer: accept or decline."

    def waits(self, game: Game) -> bool:
        return True

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return Accept(self.number), Decline(self.number), Withdraw(self.number)

    def check(self, game: Game, player: int, move: Accept | Decline | Withdraw) -> None:
        if move.offer != self.number:
            raise IllegalMove(f"Offer {move.offer} is not open; offer {self.number} is.")
        if isinstance(move, Withdraw):
            if player != self.by:
                raise IllegalMove(f"Only {game.name(self.by)} can withdraw offer {self.number}.")
        elif player != self.to:
            raise IllegalMove(f"Offer {self.number} is for {game.name(self.to)} to answer.")
        elif isinstance(move, Accept):
            with game.without(self):
                game.judge(self.by, game.codec.move(self.move))

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        outcome = {Accept: "accepted", Decline: "declined", Withdraw: "withdrawn"}[type(move)]
        game.emit(OfferClosed(self.number, player, outcome))
        if isinstance(move, Accept):
            offered = game.codec.move(self.move)
            game.judge(self.by, offered).apply(game, self.by, offered)
