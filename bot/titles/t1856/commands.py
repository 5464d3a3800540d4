"""The words of 1856's standing order."""

from bot.moderator.letter import Refusal
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Order
from bot.moderator.standing.words import LEADING_NAME, MONEY, UP_TO, amount, company_of
from engine.game import Game


@standing_order(
    rf"(?P<name>{LEADING_NAME}) ?: ?(?:when|if) (?:its |the )?loans (?:fall|are) (?:due|called(?: in)?)[,:]? "
    rf"(?:merge(?: into (?:the )?CGR)?|(?P<repay>repay)(?: (?:them )?with my (?:own )?(?:cash|money))?"
    rf"(?: {UP_TO} (?P<limit>{MONEY})(?P<otherwise>,? (?:or |else |otherwise |or else )merge)?)?)",
    "GT: when loans fall due, merge",
    "GT: when loans fall due, repay with my cash up to 200, else merge",
)
def when_loans_fall_due(
    game: Game, player: int, name: str, repay: str = "", limit: str = "", otherwise: str = ""
) -> list[Order]:
    """In 1856, say beforehand whether you will repay a company's loans at the first 6-train, or let it merge."""
    if game.setup.title != "1856":
        raise Refusal(f"In {game.setup.title} no loans fall due.")
    from bot.titles.t1856.standing import WhenLoansFallDue

    order = WhenLoansFallDue(
        company_of(game, player, name), bool(repay), amount(limit) if limit else None, bool(otherwise)
    )
    if order.is_done(game, player):
        raise Refusal("The loans have been called in already, so nothing was kept.")
    return [order]
