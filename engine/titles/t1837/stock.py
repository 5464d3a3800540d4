"""The hexagonal chart, shares that are reserved, and a stock round that sells the auction's leftovers first."""

from collections.abc import Iterator
from typing import ClassVar

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.shares import Shares
from engine.game.step import Kinds
from engine.moves import Move
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company, Holder
from engine.titles.t1837.auction import sell, unsold
from engine.titles.t1837.parts import BuyLeftover, Figures, HalfBought, Own, is_national, owners

MAJORITY = 50  # per cent: a company whose president has so much rises to the left when it is sold out


class Shares1837(Shares):
    def certificates(self, player: Holder) -> int:
        small = (company for company in self.game.companies.values() if company.minor)
        return super().certificates(player) + sum(player.id == owner for each in small for owner in owners(self, each))

    def dividend(self, company: Company, count: int, paid_out: int) -> int:
        return paid_out * count // self.total(company)

    def runs(self, company: Company) -> int | None:
        """A company that a bankrupt has left without a president is looked after by a shareholder."""
        if company.president is not None or not (company.floated or company.trains):
            return super().runs(company)
        players = self.game.clockwise(self.state.priority)
        return next((player for player in players if company.id in self.game.players[player].shares), players[0])

    def pars(self, company: Company) -> list[int]:
        taken = [other.par for other in self.game.companies.values() if not is_national(self, other.id)]
        return [price for price in super().pars(company) if taken.count(price) < Figures.of(self).companies_per_par]

    def unreserved(self, company: Company) -> int:
        return self.within(company, sum(company.certificates))

    def is_yet_to_float(self, company: Company) -> bool:
        return super().is_yet_to_float(company) and not is_national(self, company.id)

    def floats(self, company: Company) -> bool:
        bought = self.percent(company, self.unreserved(company) - company.ipo)
        return not is_national(self, company.id) and bought >= self.game.by_players(self.rules.float_percent)

    def capital(self, company: Company) -> int:
        return self.amount(company, self.unreserved(company), company.par or 0)


def leftovers(game: Game) -> dict[str, int]:
    """What must be sold before any share is traded, with the prices. A second half follows its first."""
    items = unsold(game)
    for name, small in Figures.of(game).small.items():
        if small.second_half and name in game.companies and name not in Own.of(game).partners:
            items.setdefault(name, small.second_half)
    return items


class StockRound1837(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn1837(player)

    def rise(self, game: Game, company: Company) -> None:
        most = max(game.shares.held_percent(player, company) for player in game.players)
        game.market.move(company, "up left" if most >= MAJORITY else "up")


class StockTurn1837(StockTurn):
    takes: ClassVar[Kinds] = (*StockTurn.takes, BuyLeftover)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        if items := leftovers(game):
            return map(BuyLeftover, items)
        return super().candidates(game, player)

    def check(self, game: Game, player: int, move: Move) -> None:
        items = leftovers(game)
        if isinstance(move, BuyLeftover):
            self.check_may_buy(game)
            if move.item not in items:
                raise IllegalMove(f"{move.item} is not for sale. Leftovers: {', '.join(items) or 'none'}.")
            game.afford(game.players[player], items[move.item], move.item)
            if reason := game.shares.why_no_room(game.players[player]):
                raise IllegalMove(reason)
        elif items:
            raise IllegalMove(f"No share is traded until the auction's leftovers are sold: {', '.join(items)}.")
        else:
            super().check(game, player, move)

    def apply(self, game: Game, player: int, move: Move) -> None:
        if not isinstance(move, BuyLeftover):
            super().apply(game, player, move)
            return
        price = leftovers(game)[move.item]
        self.note_purchase(game, move.item, 0)
        if move.item in unsold(game):
            sell(game, player, move.item, price)
        else:
            Own.of(game).partners[move.item] = player
            game.pay(game.players[player], game.bank, price)
            game.emit(HalfBought(player, move.item, price))
