"""1849: the outgoing president's choice, which mostly falls in another player's turn."""

from bot.moderator.standing.order import Order, Play
from engine.game import Game
from engine.titles.t1849.parts import TakeCertificates
from engine.titles.t1849.shares import ChooseCertificates


class AlwaysTake(Order):
    last: bool

    def text(self, game: Game) -> str:
        return f"always take {'last certificate' if self.last else 'singles'}"

    def meaning(self, game: Game) -> str:
        taken = "the last certificate" if self.last else "two singles"
        return f"Whenever you lose a presidency and may choose, I will take {taken} for you, until you cancel this."

    def answer(self, game: Game, player: int) -> Play | None:
        if not isinstance(game.step, ChooseCertificates):
            return None
        return Play.of(game, player, TakeCertificates(self.last))
