"""Each player buys one private at its price: the one that is dealt to them, or else the one that they pick."""

import random
from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import PlayerStep, Task
from engine.moves import BuyPrivate
from engine.rounds.auction import SetPar
from engine.titles.t1851.parts import Figures


def unsold(game: Game) -> list[BuyPrivate]:
    names = (private.id for private in game.state.privates.values() if private.owner is None)
    return [BuyPrivate(name, game.edition.privates[name].price) for name in names]


def hand_out(game: Game, player: int, purchase: BuyPrivate) -> None:
    card = game.edition.privates[purchase.private]
    game.privates.buy(player, card.id, card.price)
    if card.share:
        game.shares.give(game.players[player], game.companies[card.share], "ipo", card.id)
    if card.presidency:
        game.push(SetPar(player, card.presidency))


class HandOutPrivates(Task):
    def run(self, game: Game) -> None:
        if Figures.of(game).privates_are_dealt:
            self.deal(game)
            return
        waiting = [player for player in game.state.seats if not game.privates.of(player)]
        if waiting and unsold(game):
            game.state.turn += 1
            game.push(PickPrivate(waiting[0]), self)

    def deal(self, game: Game) -> None:
        purchases = unsold(game)
        random.Random(game.setup.seed).shuffle(purchases)
        for player, purchase in zip(game.state.seats, purchases, strict=False):
            hand_out(game, player, purchase)


class PickPrivate(PlayerStep):
    name = "private"
    takes = (BuyPrivate,)

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must buy one of {', '.join(each.private for each in unsold(game))}."

    def waits(self, game: Game) -> bool:
        return len(unsold(game)) > 1

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return unsold(game)

    def check(self, game: Game, player: int, move: BuyPrivate) -> None:
        prices = {each.private: each.price for each in unsold(game)}
        if move.private not in prices:
            raise IllegalMove(f"{move.private} is not for sale; what is left is {', '.join(prices)}.")
        if move.price != prices[move.private]:
            raise IllegalMove(f"{move.private} costs {game.money(prices[move.private])}, and there is no bidding.")

    def apply(self, game: Game, player: int, move: BuyPrivate) -> None:
        game.finish(self)
        hand_out(game, player, move)

    def leave(self, game: Game, forced: bool) -> None:
        for last in unsold(game):
            hand_out(game, self.player, last)
