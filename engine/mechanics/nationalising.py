"""Nationalising: a large holder takes a certificate from another player, unasked, and pays over the market price."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import Kinds
from engine.moves import Move
from engine.rounds.stock import StockTurn
from engine.state import Company


class Nationalise(Move):
    """Takes one certificate of a `company`, of `size` shares, from its `owner`."""

    company: str
    owner: int
    size: int = 1


class Nationalised(Event):
    """A `player` took `percent` of a `company` from its `owner`, and paid them this `price`."""

    player: int
    company: str
    owner: int
    price: int
    percent: int


class Terms(NamedTuple):
    needs_percent: int  # of the company
    pays_percent: int  # of the market value
    rounds_up: bool


class NationalisingTurn(StockTurn):
    """A stock turn whose one purchase may be that. A title subclasses it to give its `terms`."""

    takes: ClassVar[Kinds] = (*StockTurn.takes, Nationalise)

    def terms(self, game: Game) -> Terms:
        raise NotImplementedError

    def price(self, game: Game, company: Company, size: int) -> int:
        terms = self.terms(game)
        ten_thousandths = game.shares.amount(company, size, 100 * game.market.price(company)) * terms.pays_percent
        price, rest = divmod(ten_thousandths, 10_000)
        return price + 1 if rest and terms.rounds_up else price

    def may_nationalise(self, game: Game, company: Company) -> bool:
        held = game.shares.held_percent(game.players[self.player], company)
        return company.floated and held >= self.terms(game).needs_percent

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from super().candidates(game, player)
        for name in game.players[player].shares:
            company = game.companies[name]
            for owner in game.clockwise(player)[1:] if self.may_nationalise(game, company) else ():
                yield from (Nationalise(name, owner, size) for size in sizes_held(game, company, owner))

    def check(self, game: Game, player: int, move: Move) -> None:
        if not isinstance(move, Nationalise):
            super().check(game, player, move)
            return
        company, buyer = game.company(move.company), game.players[player]
        self.check_may_buy(game)
        if not self.may_nationalise(game, company):
            needs, held = self.terms(game).needs_percent, game.shares.held_percent(buyer, company)
            raise IllegalMove(
                f"To nationalise takes {needs}% of a floated company, and you hold {held}% of {company.id}."
            )
        if move.owner not in game.clockwise(player)[1:]:
            raise IllegalMove("A certificate is nationalised from another player.")
        what = f"{game.shares.percent(company, move.size)}% certificate of {company.id}"
        if move.size not in sizes_held(game, company, move.owner):
            raise IllegalMove(f"{game.name(move.owner)} has no {what}.")
        self.check_not_sold(game, company.id)
        game.afford(buyer, self.price(game, company, move.size), f"nationalising a {what}")
        game.shares.check_holding(buyer, company, move.size)
        game.shares.check_room(buyer, company)
        self.check_limits(game)

    def apply(self, game: Game, player: int, move: Move) -> None:
        if not isinstance(move, Nationalise):
            super().apply(game, player, move)
            return
        company = game.companies[move.company]
        price = self.price(game, company, move.size)
        self.note_purchase(game, company.id, move.size)
        game.pay(game.players[player], game.players[move.owner], price)
        game.shares.transfer(company, move.owner, player, move.size, (move.size,) if move.size > 1 else ())
        game.emit(Nationalised(player, company.id, move.owner, price, game.shares.percent(company, move.size)))
        game.shares.settle(company)


def sizes_held(game: Game, company: Company, owner: int) -> list[int]:
    """Those of a player's certificates, but for the president's."""
    sizes = list(dict.fromkeys(game.shares.large(company, owner)))
    return [1, *sizes] if game.shares.register(company).singles(owner) > 0 else sizes
