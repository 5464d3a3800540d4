"""Issuing and redeeming, in words."""

from collections.abc import Iterator

from engine.game import Game
from engine.mechanics.issuing import IssueOrRedeem
from engine.moves import Issue, Redeem
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.prompts import company_figures
from renderers.text.prompts.operating import outlook
from renderers.text.wording import count, prompt


def _own_shares(step: IssueOrRedeem, game: Game, player: int) -> Iterator[str]:
    company, choices = game.companies[step.company], list(step.choices(game, player))
    price = game.money(game.market.price(company))
    if issues := [move for move in choices if isinstance(move, Issue)]:
        falls = game.market.after(company.cell or (0, 0), "down", game.market.drops_for(issues[-1].count))
        end = f"issuing {issues[-1].count} leaves the price at {game.money(game.edition.cells[falls].price)}"
        yield f"Issue {_up_to(issues[-1].count)} to the pool at {price} ({end})."
    if redemptions := [move for move in choices if isinstance(move, Redeem)]:
        yield f"Redeem {_up_to(redemptions[-1].count)} from the pool at {price}."


def _up_to(shares: int) -> str:
    return f"{'up to ' if shares > 1 else ''}{count(shares, 'share')}"


@prompt.register
def _(step: IssueOrRedeem, game: Game, player: int) -> Document:
    return [
        company_figures(game, game.companies[step.company], player),
        Paragraph("To end its turn it may do one of these, or pass:"),
        Bullets(tuple(_own_shares(step, game, player))),
    ]


@outlook.register
def _(step: IssueOrRedeem, game: Game, player: int) -> list[str]:
    ways = list(_own_shares(step, game, player))
    return [f"Last of all, at today's price: {' Or: '.join(ways)}"] if ways else []
