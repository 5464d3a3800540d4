"""The Elephant: selling it after a stock round, and calling an extra operating round with it."""

from collections.abc import Iterable, Iterator

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import PlayerStep, Task
from engine.moves import BuyShare, Move, Par, SellShares
from engine.rounds.stock import StockRound, StockTurn
from engine.titles.t1853.parts import Own


class SellElephant(Move):
    buyer: int
    price: int


class CallExtraRound(Move):
    pass


class ElephantSold(Event):
    seller: int
    buyer: int
    price: int


class ElephantKept(Event):
    player: int


class ExtraRoundCalled(Event):
    player: int
    called: bool


class StockTurn1853(StockTurn):
    takes = (SellShares, BuyShare, Par)  # Par only to be told that there is none


class StockRound1853(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn1853(player)

    def close(self, game: Game) -> None:
        super().close(game)
        offer_elephant(game)


def offer_elephant(game: Game) -> None:
    game.state.turn += 1
    game.push(ElephantSale(game.state.priority, game.state.offers))


class ElephantSale(PlayerStep):
    name = "Elephant"
    takes = (SellElephant,)

    offers_before: int  # there is one offer a round

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        return (Amounts(SellElephant(other.id, 0), "price", 1, other.cash) for other in game.players)

    def waits(self, game: Game) -> bool:
        return game.state.offers == self.offers_before and super().waits(game)

    def check(self, game: Game, player: int, move: SellElephant) -> None:
        if move.buyer == player or move.buyer not in game.state.seats:
            raise IllegalMove("The Elephant can be sold only to another player.")
        if move.price < 1:
            raise IllegalMove(f"The Elephant's price must be at least {game.money(1)}.")
        game.afford(game.players[move.buyer], move.price, "the Elephant at that price")

    def consent(self, game: Game, move: SellElephant) -> int | None:
        return move.buyer

    def apply(self, game: Game, player: int, move: SellElephant) -> None:
        game.finish(self)
        game.pay(game.players[move.buyer], game.players[player], move.price)
        game.state.priority = move.buyer
        game.emit(ElephantSold(player, move.buyer, move.price))

    def leave(self, game: Game, forced: bool) -> None:
        game.emit(ElephantKept(self.player))


class EndOfSet(Task):
    def run(self, game: Game) -> None:
        if game.state.ending is None and any(company.floated for company in game.companies.values()):
            game.state.turn += 1
            game.push(ExtraRound(game.state.priority))


class ExtraRound(PlayerStep):
    name = "extra OR"
    takes = (CallExtraRound,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [CallExtraRound()]

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        Own.of(game).extra_round = True
        game.emit(ExtraRoundCalled(player, True))

    def leave(self, game: Game, forced: bool) -> None:
        game.emit(ExtraRoundCalled(self.player, False))
