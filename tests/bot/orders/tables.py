"""Positions of one short game of 1830, reached by typed orders. Each call gives a copy of its own."""

from functools import cache, wraps

from engine.game import Game
from engine.state import Train
from tests.typed import say, talk

NAMES = ["Ann", "Bob", "Cy", "Di"]


def position(build):
    once = cache(build)
    return wraps(build)(lambda: once().copy())


def awaited(game):
    return game.name(game.decisions[0].player)


def passing(game, until):
    while not until(game):
        game = say(game, awaited(game), "pass")
    return game


@position
def auction():
    """Ann is to act, and nothing is sold."""
    return Game.new("1830", NAMES)


@position
def first_stock_round():
    """Cy is to act, with $530. Bob has the B&O at $100, and Ann a PRR share."""
    return talk(
        auction(),
        """Ann: buy SV
        Bob: buy CS
        Cy: buy DH
        Di: buy MH
        Ann: buy CA
        Bob: buy BO, par B&O at 100""",
    )


@position
def first_turns():
    """OR 1.1, in which Bob's B&O, Cy's NYC and Ann's PRR are to operate, in that order."""
    game = talk(
        first_stock_round(),
        """Cy: par NYC at 71
        Di: buy B&O
        Ann: par PRR at 67
        Bob: buy B&O
        Cy: buy NYC
        Di: buy NYC
        Ann: buy PRR
        Bob: buy B&O
        Cy: buy NYC
        Di: buy PRR
        Ann: buy PRR
        Bob: buy B&O
        Cy: buy NYC""",
    )
    return passing(game, lambda game: game.state.operating)


@position
def new_york_central():
    """Its first turn, with no train."""
    return say(first_turns(), "Bob", "connect J14 to I15, buy two 2-trains")


@position
def second_stock_round():
    """Di is to act. She has 10% each of B&O, NYC and PRR, and the MH."""
    return talk(new_york_central(), "Cy: NYC: 57/E19/NE, no run, buy 2T, done\nAnn: lay 9 at H14 facing E-W, buy 2T")


@position
def baltimore():
    """The B&O's second turn. It has two 2-trains, and track from Baltimore to Washington."""
    return passing(second_stock_round(), lambda game: game.state.operating)


@position
def green():
    """The same turn in phase 3, with the CS in the hands of the B&O."""
    game = baltimore()
    game.state.phase, game.state.depot["2"] = "3", 0
    game.state.privates["CS"].owner = "B&O"
    return game


def with_track(game, **tiles):
    """The game with these (tile, rotation) on these hexes."""
    game.state.tiles |= tiles
    return game.copy()


def at_trains(cash, *, next_train, trains=()):
    """The B&O is at its train step, with this money and these trains."""
    game = say(green(), "Bob", "run, withhold, wait")
    company, names = game.companies["B&O"], [card.name for card in game.edition.box.trains]
    company.cash, company.trains = cash, [Train(name) for name in trains]
    game.state.depot |= dict.fromkeys(names[: names.index(next_train)], 0)
    game.state.phase = names[names.index(next_train) - 1]
    return game
