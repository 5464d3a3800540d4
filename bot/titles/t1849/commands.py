"""The words of 1849's standing order."""

from bot.moderator.letter import Refusal
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Order
from engine.game import Game


@standing_order(
    r"always take (?:the )?(?:(?P<last>last cert(?:ificate)?|double|20%)|(?:two |2 )?(?:singles|tens))",
    "always take singles",
    "always take last certificate",
)
def take_for_presidency(game: Game, player: int, last: str = "") -> list[Order]:
    """In 1849, say beforehand what you take for a president's certificate that you lose."""
    if game.setup.title != "1849":
        raise Refusal(f"In {game.setup.title} an outgoing president is not asked that.")
    from bot.titles.t1849.standing import AlwaysTake

    return [AlwaysTake(bool(last))]
