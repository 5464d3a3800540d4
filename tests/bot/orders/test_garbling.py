"""A turn with one line spoilt, or a stray one added, is played as it was meant or not at all."""

import random
from functools import cache
from itertools import islice

import pytest

from bot.orders import Refusal, play, proposals, read, transcript
from bot.orders.sensible import must_be_named
from engine.game import Game
from tests.players import NAMES, play_out
from tests.titles import every_title

STRAYS = (
    "and {word} too",
    "{word}",
    "only {word}",
    "not {word}",
    "what about {word}",
    "PS {word} as well",
    "{word} would be nice",
    "Thanks, and the {word} please",
    "Sorry, I forgot: {word}",
    "same again for {word}",
)


@cache
def turns(title):
    """Whole turns of a random game, each with the position before it and its orders."""
    game = Game.new(title, NAMES[:3], seed=2)
    moves = list(islice(play_out(game, seed=2, greedy=True), 130))
    game, found = Game.start(game.setup), []
    for player, text in transcript(game.setup, moves):
        found.append((game, player, [order.text for order in read(game, text).orders]))
        game = play(game, player, text, advice=False).game
    return found


def garbled(line, chance):
    """Its verb is lost, misspelt, moved or buried. A figure is never changed, since that would be another order."""
    verb, *rest = line.split()
    at = chance.randrange(len(verb))
    ways = [
        [verb[:at] + chance.choice("qxz") + verb[at + 1 :], *rest],
        [verb[:at] + verb[at] * 3 + verb[at + 1 :], *rest],
        ["hmm", verb, "thingy", *rest],
        [verb, *rest, "blah"],
    ]
    if rest:
        ways += [rest, [*rest, verb], [*rest[::-1], verb]]
    text = " ".join(chance.choice(ways))
    return chance.choice([text, text.capitalize(), text.title()])


def stray(game, chance):
    places = [hex.name for hex in game.edition.box.hexes if hex.name]
    names = [game.name(company) for company in game.companies]
    word = chance.choice([chance.choice(places), chance.choice(names), "token", "train", "dividend", "tile", "share"])
    return chance.choice(STRAYS).format(word=word)


@pytest.mark.slow
@pytest.mark.parametrize("title", every_title())
def test_a_spoilt_turn_is_the_original_or_nothing(title):
    chance = random.Random(title)
    held = 0
    longest = sorted(turns(title), key=lambda turn: -len(turn[2]))[:12]
    for game, player, lines in (*longest, *chance.sample(turns(title), 12)):
        meant = play(game, player, "\n".join(lines), advice=False).moves
        at, spoilt, added = chance.randrange(len(lines)), list(lines), list(lines)
        spoilt[at] = garbled(lines[at], chance)
        added.insert(chance.randint(0, len(lines)), stray(game, chance))
        for text in map("\n".join, (spoilt, added)):
            try:
                assert play(game, player, text, advice=False).moves in (meant, []), text
            except Refusal as refusal:
                held += 1
                for proposal in proposals(game, player, text, refusal):
                    assert play(game, player, proposal.text, advice=False).moves == proposal.played.moves
                    assert not any(must_be_named(game, move) for move in proposal.played.moves)
    assert held > 20
