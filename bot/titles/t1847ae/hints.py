"""What the computer player must know of 1847AE."""

from bot.player.hints import Hints
from engine.game import Game
from engine.moves import Move, Pass
from engine.titles.t1847ae.draft import DraftTurn


class Hints1847(Hints):
    def considers(self, game: Game, seat: int, move: Move) -> bool:
        """Prices in the draft never fall, and no stock round comes until all is sold."""
        return not (isinstance(move, Pass) and isinstance(game.step, DraftTurn) and game.state.round.number > 1)


HINTS = Hints1847()
