"""Privates that are picked at their printed prices, with no bidding."""

from collections.abc import Iterable
from typing import ClassVar

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import Judge, Kinds
from engine.moves import BuyPrivate


class PicksPrivate(Judge):
    """The part of a step that offers any unsold private. What comes with it is for the step's own `apply`."""

    __slots__ = ()
    takes: ClassVar[Kinds] = (BuyPrivate,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [BuyPrivate(name, game.edition.privates[name].price) for name in game.privates.unsold()]

    def check(self, game: Game, player: int, move: BuyPrivate) -> None:
        if move.private not in (unsold := game.privates.unsold()):
            raise IllegalMove(f"{move.private} is not for sale; what is left is {', '.join(unsold)}.")
        if move.price != (price := game.edition.privates[move.private].price):
            raise IllegalMove(f"{move.private} costs {game.money(price)}, and there is no bidding.")
        game.afford(game.players[player], price, move.private)
