"""A company in receivership may spend what its run is yet to earn."""

from engine.game import Game
from engine.mechanics.receivership import in_receivership
from engine.state import Company
from engine.titles.t1825.parts import LENIENT, CreditTaken, DebtSettled, Own


def has_credit(game: Game, company: Company) -> bool:
    return in_receivership(company) and (LENIENT in game.setup.options or game.routes.has_route(company))


def afford(game: Game, company: Company, amount: int, what: str) -> None:
    if company.cash < amount and not has_credit(game, company):
        game.afford(company, amount, what)


def advance(game: Game, company: Company, amount: int) -> None:
    """Lend it what it lacks for a payment."""
    if (lack := amount - company.cash) > 0:
        Own.of(game).debt += lack
        game.pay(game.cashier, company, lack)
        game.emit(CreditTaken(company.id, lack))


def settle(game: Game, company: Company) -> None:
    """Out of the revenue that it has just kept. What even its best run could not cover is written off."""
    own = Own.of(game)
    if own.debt:
        paid = min(own.debt, company.cash)
        game.pay(company, game.cashier, paid)
        game.emit(DebtSettled(company.id, paid, own.debt - paid))
        own.debt = 0
