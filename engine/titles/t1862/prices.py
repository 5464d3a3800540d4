"""What a share is worth, and the bankruptcy of a company."""

from engine.game import Game
from engine.game.market import Market
from engine.state import Company
from engine.titles.t1862.events import CompanyBankrupt


def effective_price(game: Game, company: Company) -> int:
    """A company without a train is worth half."""
    return game.market.price(company) // (1 if company.trains else 2)


def par_for(game: Game, price: int) -> int:
    return max((par for par in game.edition.pars if par <= price), default=min(game.edition.pars))


def go_bankrupt(game: Game, company: Company) -> None:
    price = effective_price(game, company)
    paid = {player.id: price * player.shares[company.id] for player in game.players if company.id in player.shares}
    game.emit(CompanyBankrupt(company.id, price, paid))
    for player, amount in paid.items():
        game.pay(game.bank, game.players[player], amount)
    game.shares.close(company)


def fail_if_worthless(game: Game, company: Company) -> None:
    if "bankrupt" in game.market.zones(company):
        go_bankrupt(game, company)


class Market1862(Market):
    def move(self, company: Company, direction: str, times: int = 1) -> None:
        super().move(company, direction, times)
        fail_if_worthless(self.game, company)
