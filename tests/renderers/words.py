"""Documents as text, and positions to describe."""

import random

from engine.game import Game
from renderers.text.plain import plain
from tests.players import choose
from tests.typed import talk

AUCTION = """
    Ann: buy SV
    Bob: buy CS
    Cy: buy DH
    Ann: buy MH
    Bob: buy CA
    Cy: buy BO
    Cy: par B&O at 100
"""
FLOATING_NYNH = """
    Ann: par NYNH at 67
    Bob: buy NYNH
    Cy: buy NYNH
    Ann: buy NYNH
    Bob: buy NYNH
"""
PASSES = """
    Cy: pass
    Ann: pass
    Bob: pass
"""


def text(document):
    return plain(document, width=200)


def game_after(*scripts, title="1830", **setup):
    return talk(Game.new(title, ["Ann", "Bob", "Cy"], **setup), "\n".join(scripts))


def play_until(game, wanted, seed=1):
    """Seeded play, up to the first position that is wanted."""
    chance = random.Random(seed)
    while not wanted(game):
        player = game.decisions[0].player
        game.play(player, choose(game, player, chance, greedy=True))
    return game
