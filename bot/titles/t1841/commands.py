"""The words of 1841's standing orders."""

from bot.moderator.letter import Refusal
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Order
from engine.game import Game


@standing_order(r"(?:always )?decline all (?:share )?offers", "decline all offers")
def decline_offers(game: Game, player: int) -> list[Order]:
    """In 1841, turn down every share that is offered after a transformation or the secession."""
    if game.setup.title != "1841":
        raise Refusal(f"{game.setup.title} has no rounds of share offers.")
    from bot.titles.t1841.standing import DeclineShareOffers

    return [DeclineShareOffers()]
