"""The words of 1853's standing orders."""

from bot.moderator.letter import Refusal
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Order
from engine.game import Game


@standing_order(r"(?:always keep|never sell) (?:the |my )?elephant", "always keep Elephant")
def keep_elephant(game: Game, player: int) -> list[Order]:
    """In 1853, never be asked whether you sell the Elephant."""
    _check_elephant(game)
    from bot.titles.t1853.standing import KeepElephant

    return [KeepElephant()]


@standing_order(
    r"(?:never(?: call)?|always no) (?:an |the )?extra (?:or|(?:operating )?round)s?", "never call extra OR"
)
def no_extra_round(game: Game, player: int) -> list[Order]:
    """In 1853, never be asked whether you call an extra operating round."""
    _check_elephant(game)
    from bot.titles.t1853.standing import NoExtraRound

    return [NoExtraRound()]


def _check_elephant(game: Game) -> None:
    if game.setup.title != "1853":
        raise Refusal(f"{game.setup.title} has no Elephant, and no extra operating rounds.")
