"""What must hold in any legal game of any title."""

import random
from functools import cache
from itertools import islice

import pytest

from bot.exchange.importer import import_game
from bot.orders import buttons, choices_text, complete, examples, play
from engine.game import Game
from engine.moves import Exchange, Withdraw
from tests.players import NAMES, choose, play_out
from tests.shared import shared
from tests.titles import every_title
from tests.typed import assert_reads_back, assert_transcript_plays

MOST_MOVES = 450


@cache
def random_game(title):
    """Its moves, and one position at each kind of step in each phase."""
    game, moves, positions = Game.new(title, NAMES[:3], seed=5), [], {}
    for move in islice(play_out(game, seed=5, greedy=True), MOST_MOVES):
        moves.append(move)
        if not game.over and (key := (type(game.step), len(game.phase.tile_colours))) not in positions:
            positions[key] = game.copy()
    return game.setup, moves, list(positions.values())


@pytest.mark.slow
@pytest.mark.parametrize("title", every_title())
def test_a_transcript_plays_to_the_same_position(title):
    setup, moves, _ = random_game(title)
    assert_transcript_plays(setup, moves)


@pytest.mark.parametrize("title", every_title())
def test_every_spelling_reads_back(title):
    for game in random_game(title)[2]:
        assert_reads_back(game)


@pytest.mark.parametrize("title", every_title())
def test_all_that_is_suggested_is_legal(title):
    for game in random_game(title)[2]:
        player = game.decisions[0].player
        assert examples(game, player) and len(choices_text(game, player)) == len(game.choices(player))
        for order in examples(game, player):
            assert play(game, player, order, advice=False).moves, order
        for order in {*(button.order for button in buttons(game, player)[::3]), *complete(game, player, "b")[::3]}:
            assert play(game, player, order, typed=False, advice=False).moves, order


def unruly_game(title, seed, length):
    """Anybody who has a move may make it: an exchange out of turn, or a withdrawal."""
    game, chance, moves = Game.new(title, NAMES[:3], seed), random.Random(seed), []
    while not game.over and len(moves) < length:
        player = chance.randrange(3)
        if player != game.decisions[0].player and (chance.random() < 0.9 or not game.choices(player)):
            player = game.decisions[0].player
        moves.append((player, choose(game, player, chance)))
        game.play(*moves[-1])
    return game.setup, moves


def test_the_transcript_of_an_unruly_game():
    setup, moves = unruly_game("1830", seed=4, length=400)
    assert {Exchange, Withdraw} <= {type(move) for _, move in moves}
    assert_transcript_plays(setup, moves)


@pytest.mark.slow
@pytest.mark.parametrize(
    "record",
    ["1830/29133", "18EU/134483", "18AL/194889", "18GA/187050", "18Chesapeake/gen-101", "1847AE/gen-20", "1825/gen-3"],
)
def test_the_transcript_of_a_real_game(record):
    setup, moves, game = import_game(shared(f"records/{record}.json").read_bytes())
    messages = assert_transcript_plays(setup, moves)
    assert len(messages) < 1.1 * game.state.turn
