"""Moves from outside the rules. They are in the history like any other, but never among the choices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.errors import IllegalMove
from engine.events import CashCorrected, Renamed
from engine.game.step import Judge
from engine.moves import Move

if TYPE_CHECKING:
    from engine.game.game import Game


class Ruling(Move):
    """Who may make one is the moderator's business."""


class AlwaysAsk(Ruling):
    """The player wants to be waited for even when all they could do is trade or exchange a private."""

    on: bool = True


class EndGame(Ruling):
    pass


class CorrectCash(Ruling):
    holder: int | str
    amount: int  # from the bank, or to it if below zero


class Rename(Ruling):
    player: int
    name: str


class Rulings(Judge):
    def check(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, CorrectCash):
            if move.holder not in game.companies and move.holder not in range(len(game.players)):
                raise IllegalMove(f"{move.holder} is not in this game.")
            game.afford(game.holder(move.holder), -move.amount, "the correction")

    def apply(self, game: Game, player: int, move: Move) -> None:
        match move:
            case AlwaysAsk(on):
                game.players[player].always_ask = on
            case EndGame():
                game.end("manually_ended")
            case CorrectCash(holder, amount):
                game.emit(CashCorrected(holder, amount))
                game.pay(game.bank if isinstance(holder, int) else game.cashier, game.holder(holder), amount)
            case Rename(renamed, name):
                game.emit(Renamed(renamed, game.name(renamed), name))
                game.players[renamed].name = name
