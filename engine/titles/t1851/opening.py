"""Each player buys one private at its price: the one that is dealt to them, or else the one that they pick."""

import random

from engine.game import Game
from engine.game.step import PlayerStep, Task
from engine.mechanics.drafting import PicksPrivate
from engine.moves import BuyPrivate
from engine.rounds.auction import SetPar
from engine.titles.t1851.parts import Figures


def hand_out(game: Game, player: int, private: str) -> None:
    card = game.edition.privates[private]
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
        if waiting and game.privates.unsold():
            game.state.turn += 1
            game.push(PickPrivate(waiting[0]), self)

    def deal(self, game: Game) -> None:
        privates = game.privates.unsold()
        random.Random(game.setup.seed).shuffle(privates)
        for player, private in zip(game.state.seats, privates, strict=False):
            hand_out(game, player, private)


class PickPrivate(PlayerStep, PicksPrivate):
    name = "private"

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must buy one of {', '.join(game.privates.unsold())}."

    def waits(self, game: Game) -> bool:
        return len(game.privates.unsold()) > 1

    def apply(self, game: Game, player: int, move: BuyPrivate) -> None:
        game.finish(self)
        hand_out(game, player, move.private)

    def leave(self, game: Game, forced: bool) -> None:
        for last in game.privates.unsold():
            hand_out(game, self.player, last)
