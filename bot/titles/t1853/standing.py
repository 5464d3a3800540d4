"""1853: the dealing round, and the Elephant's two routine questions."""

from bot.moderator.letter import Refusal
from bot.moderator.standing import rounds
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Order, Play
from engine.game import Game
from engine.game.step import PASS
from engine.titles.t1853 import Title1853
from engine.titles.t1853.dealing import BuyAvailable, DealingTurn, Draw
from engine.titles.t1853.shares import CompanyOnSale
from engine.titles.t1853.stock import ElephantSale, ExtraRound

rounds.AUCTION_MOVES.extend([Draw, BuyAvailable])
rounds.TRADING_STEPS.append(DealingTurn)
rounds.WITHOUT_PASSES.append("Contracts")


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


@standing_order(r"(?:always keep|never sell) (?:the |my )?elephant", "always keep Elephant")
def keep_elephant(game: Game, player: int) -> list[Order]:
    """In 1853, never be asked whether you sell the Elephant."""
    _check_elephant(game)
    return [KeepElephant()]


@standing_order(
    r"(?:never(?: call)?|always no) (?:an |the )?extra (?:or|(?:operating )?round)s?", "never call extra OR"
)
def no_extra_round(game: Game, player: int) -> list[Order]:
    """In 1853, never be asked whether you call an extra operating round."""
    _check_elephant(game)
    return [NoExtraRound()]


def _check_elephant(game: Game) -> None:
    if not isinstance(game.title, Title1853):
        raise Refusal(f"{game.setup.title} has no Elephant, and no extra operating rounds.")
