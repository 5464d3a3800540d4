"""Refinancing: every holder gives up half, and the company is paid its capital afresh."""

from engine.game import Game
from engine.state import SHARES, Company
from engine.titles.t1862.events import Refinanced, RefinancingBegan
from engine.titles.t1862.halving import Halving


def fresh_capital(company: Company) -> int:
    return SHARES * (company.par or 0)


def refinance(game: Game, company: Company) -> None:
    assert isinstance(company.president, int)
    game.emit(RefinancingBegan(company.id))
    players = game.clockwise(company.president)
    Refinancing(company.id, None, game.market.price(company), players, company.president).begin(game)


class Refinancing(Halving):
    def conclude(self, game: Game) -> None:
        company = game.companies[self.company]
        game.pay(game.bank, company, fresh_capital(company))
        game.emit(Refinanced(company.id, fresh_capital(company)))
