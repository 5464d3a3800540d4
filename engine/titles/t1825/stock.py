"""The deal, and the stock round, in which privates are bought from the bank and sold to it."""

from collections.abc import Iterator
from typing import ClassVar

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import Kinds
from engine.moves import BuyPrivate, Move, SellShares
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company
from engine.titles.t1825.parts import LENIENT, Figures, Own, PrivateSold, SellPrivate
from engine.titles.t1825.shares import bands, release_bands


def deal(game: Game) -> None:
    """Each seat must buy the cheapest private left or, when there is none, a certificate of the first company."""
    undealt = Own.of(game).undealt = list(game.state.privates)
    first = game.companies[bands(game)[0][0]]
    for player in game.players:
        if undealt:
            buy_private(game, player.id, undealt[0])
        elif first.started:
            game.shares.buy(player, first, "ipo")
        else:
            game.shares.start(player, first, game.shares.pars(first)[0])


def buy_private(game: Game, player: int, name: str) -> None:
    game.privates.buy(player, name, game.edition.privates[name].price)
    if name in (undealt := Own.of(game).undealt):
        undealt.remove(name)
        release_bands(game)


def privates_on_sale(game: Game) -> list[str]:
    return Own.of(game).undealt[:1] or game.privates.unsold()


def fetches(game: Game, private: str) -> int:
    return max(0, game.edition.privates[private].price - Figures.of(game).private_sale_fee)


class StockTurn1825(StockTurn):
    takes: ClassVar[Kinds] = (*StockTurn.takes, SellPrivate)

    sold_last: bool = False  # its last move was a sale

    def check_may_sell(self, game: Game, company: Company, count: int) -> None:
        """On the site, a sale makes it forget what was bought."""
        if not (self.sold_last and company.id in self.bought and LENIENT in game.setup.options):
            super().check_may_sell(game, company, count)

    def can_sell_down(self, game: Game) -> bool:
        can_sell_private = any(self.allows(game, self.player, sale) for sale in self.private_sales(game))
        return can_sell_private or super().can_sell_down(game)

    def private_sales(self, game: Game) -> list[SellPrivate]:
        return [SellPrivate(private.id) for private in game.privates.of(self.player)]

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from (choice for choice in super().candidates(game, player) if not isinstance(choice, Amounts))
        yield from (BuyPrivate(name, game.edition.privates[name].price) for name in privates_on_sale(game))
        yield from self.private_sales(game)

    def check(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, SellPrivate):
            self.check_private_sale(game, move.private)
        else:
            super().check(game, player, move)

    def check_private_sale(self, game: Game, private: str) -> None:
        if game.privates.named(private).owner != self.player:
            raise IllegalMove(f"{private} is not yours to sell.")
        self.check_round_has_sales(game)
        if self.bought:
            raise IllegalMove("A private must be sold before the turn's purchase.")

    def check_trade(self, game: Game, move: BuyPrivate) -> None:
        name, buyer = move.private, game.players[self.player]
        if game.privates.named(name).owner is not None:
            raise IllegalMove(
                f"{name} has an owner, and privates are bought only from the bank.", "privates_between_players"
            )
        if name not in (on_sale := privates_on_sale(game)):
            raise IllegalMove(f"The undealt privates are sold first, and in order: {on_sale[0]} is next.")
        self.check_not_sold(game, name)
        if move.price != (price := game.edition.privates[name].price):
            raise IllegalMove(f"{name} costs {game.money(price)}, not {game.money(move.price)}.")
        game.afford(buyer, price, name)
        if reason := game.shares.why_no_room(buyer):
            raise IllegalMove(reason, "certificate_limit")

    def consent(self, game: Game, move: Move) -> None:
        return None

    def apply(self, game: Game, player: int, move: Move) -> None:
        self.sold_last = isinstance(move, SellShares)
        match move:
            case SellPrivate(name):
                self.note_sale(game, name)
                game.state.privates[name].owner = None
                game.emit(PrivateSold(player, name, fetches(game, name)))
                game.pay(game.bank, game.players[player], fetches(game, name))
            case BuyPrivate(name):
                self.note_purchase(game, name, 0)
                buy_private(game, player, name)
            case _:
                super().apply(game, player, move)


class StockRound1825(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn1825(player)
