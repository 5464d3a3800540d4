"""1853: the dealing round, and the Elephant's two routine questions."""

from bot.moderator.standing import rounds
from bot.moderator.standing.order import Order, Play
from engine.game import Game
from engine.game.step import PASS
from engine.moved import keep_old_names
from engine.titles.t1853.shares import CompanyOnSale
from engine.titles.t1853.stock import ElephantSale, ExtraRound


@rounds.company_started.register
def _on_sale(event: CompanyOnSale, game: Game, player: int) -> str:
    return f"{event.company} has come on sale"


class KeepElephant(Order):
    idle = True

    def text(self, game: Game) -> str:
        return "always keep Elephant"

    def meaning(self, game: Game) -> str:
        return "Whenever you could sell the Elephant I will keep it for you, until you cancel this."

    def answer(self, game: Game, player: int) -> Play | None:
        return Play.of(game, player, PASS) if isinstance(game.step, ElephantSale) else None


class NoExtraRound(Order):
    idle = True

    def text(self, game: Game) -> str:
        return "never call extra OR"

    def meaning(self, game: Game) -> str:
        return "Whenever you could call an extra operating round I will decline for you, until you cancel this."

    def answer(self, game: Game, player: int) -> Play | None:
        return Play.of(game, player, PASS) if isinstance(game.step, ExtraRound) else None


keep_old_names(
    __name__,
    keep_elephant="bot.titles.t1853.commands:keep_elephant",
    no_extra_round="bot.titles.t1853.commands:no_extra_round",
)
