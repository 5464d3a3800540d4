"""The words of 1837's standing order."""

from bot.moderator.letter import Refusal
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Order
from bot.moderator.standing.words import company_of
from engine.game import Game


@standing_order(
    r"always (?:keep|(?P<joins>exchange|fold in)) (?P<name>[a-z]{2}\d|[a-z]{2,4})",
    "always keep EPP",
    "always exchange EPP",
)
def answer_exchange(game: Game, player: int, name: str, joins: str = "") -> list[Order]:
    """In 1837, say beforehand whether a coal company or a minor joins its major or national when it may."""
    if game.setup.title != "1837":
        raise Refusal(f"{game.setup.title} has no coal companies or nationals to ask about.")
    from bot.titles.t1837.standing import AnswerExchange

    company = company_of(game, player, name)
    if not game.companies[company].minor:
        raise Refusal(f"{company} is neither a coal company nor a minor, so nothing was kept.")
    return [AnswerExchange(company, bool(joins))]
