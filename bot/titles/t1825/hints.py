"""What the computer player cannot see for itself in 1825."""

from bot.player.hints import Advice, Hints
from bot.titles.t1825.examples import is_unwise
from engine.game import Game
from engine.moves import BuyPrivate, Move
from engine.titles.t1825.parts import Own


class Hints1825(Hints):
    haste = 0.9

    def advice(self, game: Game, seat: int) -> Advice | None:
        for move in game.choices(seat) if Own.of(game).undealt else ():
            if isinstance(move, BuyPrivate):
                income = game.money(game.privates.income(move.private))
                return Advice(move, f"It pays {income} a round, and no company is on sale until it has been bought.")
        return None

    def considers(self, game: Game, seat: int, move: Move) -> bool:
        return not is_unwise(move, game, seat)


HINTS = Hints1825()
