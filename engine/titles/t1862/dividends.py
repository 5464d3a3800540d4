"""Dividends, and the George Hudson manoeuvre: topping up a low revenue so that the price rises."""

from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Dividend
from engine.rounds.running import PayDividend
from engine.state import SHARES, Company
from engine.titles.t1862.depot import wear_warranties
from engine.titles.t1862.events import RevenueToppedUp

HUDSON = "hudson"


def top_up(game: Game, company: Company) -> int:
    """What the revenue lacks of the price, rounded up so that it divides among the shares."""
    return -((company.revenue - game.market.price(company)) // SHARES) * SHARES


def why_no_hudson(game: Game, company: Company) -> str | None:
    price, cost = game.market.price(company), top_up(game, company)
    if not SHARES < company.revenue < price:
        return (
            f"The Hudson manoeuvre is for a revenue above {game.money(SHARES)} and below the price, "
            f"{game.money(price)}; {company.id} earned {game.money(company.revenue)}."
        )
    if company.cash < cost:
        return f"{company.id} has {game.money(company.cash)}; the Hudson manoeuvre costs {game.money(cost)}."
    return None


class PayDividend1862(PayDividend):
    def kinds(self, game: Game) -> list[str]:
        company = game.companies[self.company]
        if company.president is None:
            return ["withhold"]
        return super().kinds(game) + ([] if why_no_hudson(game, company) else [HUDSON])

    def check(self, game: Game, player: int, move: Dividend) -> None:
        if move == Dividend(HUDSON) and (reason := why_no_hudson(game, game.companies[self.company])):
            raise IllegalMove(reason)
        super().check(game, player, move)

    def split(self, game: Game, company: Company, kind: str) -> tuple[int, int]:
        return (0, company.revenue + top_up(game, company)) if kind == HUDSON else super().split(game, company, kind)

    def settle(self, game: Game, company: Company, kind: str) -> None:
        if kind == HUDSON:
            game.pay(company, game.bank, amount := top_up(game, company))
            game.emit(RevenueToppedUp(company.id, amount))
        super().settle(game, company, kind)
        wear_warranties(game, company)
