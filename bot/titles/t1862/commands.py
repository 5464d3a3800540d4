"""The words of 1862's standing orders."""

from bot.moderator.letter import Refusal
from bot.moderator.standing.bidding import pass_on_all
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Order
from bot.moderator.standing.words import LEADING_NAME, MONEY, UP_TO, amount, company_of
from engine.game import Game


@standing_order(
    rf"always (?:(?P<keep>keep|buy|redeem)|sell) (?:the |my |an |all )?option(?:s| shares?)?"
    rf"(?(keep)(?: (?:for )?{UP_TO} (?P<limit>{MONEY}))?)",
    "always keep option",
    "always keep option up to 60",
    "always sell option",
)
def settle_options(game: Game, player: int, keep: str = "", limit: str = "") -> list[Order]:
    """In 1862, give the same answer about every option share."""
    if game.setup.title != "1862":
        raise Refusal(f"{game.setup.title} has no option shares.")
    from bot.titles.t1862.standing import SettleOptions

    return [SettleOptions(bool(keep), amount(limit) if limit else None)]


@standing_order(
    rf"(?P<name>{LEADING_NAME}) ?: ?buy (?P<count>\d{{1,2}}) stations (?:when|once) it floats",
    "SVR: buy 3 stations when it floats",
)
def stations_on_floating(game: Game, player: int, name: str, count: str) -> list[Order]:
    """In 1862, say beforehand how many stations a company without a charter buys."""
    if game.setup.title != "1862":
        raise Refusal(f"In {game.setup.title} no company buys stations when it floats.")
    from bot.titles.t1862.standing import StationsOnFloating

    order = StationsOnFloating(company_of(game, player, name), int(count))
    order.check(game, player)
    return [order]


@standing_order(r"(?:auto[- ]?)?pass (?:in|through) parliament", "pass in Parliament")
def pass_in_parliament(game: Game, player: int) -> list[Order]:
    """In 1862, offer and bid on no charter until the next stock round."""
    if game.setup.title != "1862":
        raise Refusal(f"{game.setup.title} has no Parliament.")
    return pass_on_all(game, player)
