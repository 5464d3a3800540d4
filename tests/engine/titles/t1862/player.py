"""A random player with just enough sense to keep 1862's companies alive. Wholly random ones ruin each other."""

import random

from engine.choices import kind_of
from engine.moves import Bid, BuyShare, BuyTrain, Par, Pass, SellShares
from engine.titles.t1862.depot import kind_of as kind_of_train
from engine.titles.t1862.moves import Acquire, BuyStations, MergeWith, OfferCharter, ParWithStations
from tests.players import MOST_MOVES, choose

MOST_TRAINS = 3
FOLLY = 0.04  # how often a rash move is made all the same


def is_rash(game, player, move):
    cash = game.players[player].cash
    match move:
        case OfferCharter(_, amount) | Bid(_, amount):
            return cash - amount < 300 or amount > 30
        case ParWithStations() | SellShares() | MergeWith() | Acquire():
            return True
        case Par(_, price):
            return 5 * price > cash and price > 54
        case BuyStations(count):
            return count > 3
        case BuyTrain(train):
            return move.warranties or kind_of_train(game, train) not in game.state.own.permits[game.step.company]
        case Pass():
            return game.step.name == "charter shares" and BuyShare in map(kind_of, game.choices(player))
    return False


def hoards(game, move):
    """The best run of a great many trains takes seconds to find."""
    if not isinstance(move, BuyTrain | MergeWith | Acquire):
        return False
    more = 1 if isinstance(move, BuyTrain) else len(game.companies[move.partner].trains)
    return len(game.companies[game.step.company].trains) + more > MOST_TRAINS


def play_out(game, seed):
    chance = random.Random(seed)
    for _ in range(MOST_MOVES):
        if game.over:
            return
        player = game.decisions[0].player
        for _ in range(12):
            move = choose(game, player, chance, greedy=chance.random() < 0.6)
            if not hoards(game, move) and (not is_rash(game, player, move) or chance.random() < FOLLY):
                break
        game.play(player, move)
        yield player, move
    raise AssertionError(f"no end after {MOST_MOVES} moves")
