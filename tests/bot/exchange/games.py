"""Random games that keep clear of what 18xx.games cannot play, so that they can be exported whole."""

import json
import random

from bot.exchange.dialects import dialect
from bot.exchange.exporter import export_game
from bot.exchange.importer import import_game
from bot.exchange.record import BadRecord
from engine.game import Game
from engine.moves import BuyPrivate, Decline
from engine.summary import summary
from engine.titles.t18eu.minors import minors_of
from engine.titles.t18eu.parts import CloseMinors
from tests.engine.titles.t1862.player import play_out as play_1862
from tests.players import MOST_MOVES, NAMES, choose


def is_beyond_the_site(game, player, move):
    if isinstance(move, CloseMinors):
        return len(move.minors) < len(minors_of(game, player))
    between_players = isinstance(move, BuyPrivate) and game.step.name == "stock turn"
    return between_players and bool(game.edition.privates[move.private].share)


def play_out(game, seed, greedy):
    chance = random.Random(seed)
    while not game.over:
        player = chance.choice(game.decisions).player
        for _ in range(50):
            move = choose(game, player, chance, greedy)
            if not is_beyond_the_site(game, player, move):
                break
        game.play(player, move)
        yield player, move


def random_game(title, players, seed, length=MOST_MOVES, greedy=True, options=()):
    """The game and its moves. One that is cut short does not stop at an offer."""
    game, moves = Game.new(title, NAMES[:players], seed, options), []
    for played in play_1862(game, seed) if title == "1862" else play_out(game, seed, greedy):
        moves.append(played)
        if len(moves) >= length and (game.over or game.step.name != "offer"):
            break
    return game, moves


def playable_there(setup, moves):
    """The moves before the first that the site cannot play, which the refusal must name."""
    writer = dialect(setup.title)[1](Game.start(setup))
    try:
        writer.write_all(moves)
    except BadRecord as error:
        assert "'s move `" in str(error)
        return moves[: len(writer.moves) - 1]
    return moves


def assert_travels(game, moves):
    """Out and in again, with the importer as strict as the site, which goes by a last step at which only we wait."""
    record = export_game(game.setup, moves)
    site = dialect(game.setup.title)[1](Game.start(game.setup))
    site.write_all(moves)
    if not site.game.over and site.game.step.name == "offer":
        site.play(site.game.step.to, Decline(site.game.step.number))
    while site.is_ahead():
        site.play(site.game.decisions[0].player, site.unasked_move(site.game.step))
    assert summary(import_game(json.dumps(record), strict=True).game) == summary(site.game)
    return record
