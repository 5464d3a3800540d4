"""Typing orders at a game, as a player would."""

import pytest

from bot.orders import Refusal, play, spell, transcript
from engine.choices import Amounts, example_of
from engine.game import Game
from engine.game.rulings import Ruling
from engine.moves import Pass


def seat(game, name):
    return next(player.id for player in game.players if player.name == name)


def send(game, name, text, typed=True):
    """All that the message did. The game itself is not changed."""
    return play(game, seat(game, name), text, typed)


def say(game, name, text):
    """The game after a message, all of which must be played."""
    played = send(game, name, text)
    assert not played.rest, f"not played: {played.rest}"
    return played.game


def talk(game, script):
    """The game after several `Name: orders` lines."""
    for line in filter(None, map(str.strip, script.splitlines())):
        game = say(game, *line.split(": ", 1))
    return game


def refused(game, name, text):
    before = game.save()
    with pytest.raises(Refusal) as caught:
        send(game, name, text)
    assert game.save() == before
    return caught.value


def assert_reads_back(game):
    """Every legal move in this position is played by its own spelling."""
    for player in game.players:
        for choice in game.choices(player.id):
            for move in {example_of(choice), *([choice.at(choice.high)] if isinstance(choice, Amounts) else [])}:
                words = spell(game, move)
                moves = play(game, player.id, words, typed=False, advice=False).moves
                assert moves[-1:] == [move] and Pass() not in moves[:-1], (words, move, moves)


def assert_transcript_plays(setup, moves):
    """The transcript of these moves, typed into a new game, leads to the same position. Returns the transcript."""
    expected, typed = Game.start(setup), Game.start(setup)
    for player, move in moves:
        expected.play(player, move)
    rulings = [move for _, move in moves if isinstance(move, Ruling)]
    messages = transcript(setup, moves)
    for player, text in messages:
        if rulings and text == spell(typed, rulings[0]):
            typed.play(player, rulings.pop(0))
            continue
        try:
            played = play(typed, player, text, advice=False)
        except Refusal as refusal:
            raise AssertionError(f"{typed.state.round.label}, '{text}': {refusal}") from refusal
        assert (played.text, played.rest) == (text, "")
        typed = played.game
    assert typed.save() == expected.save()
    return messages
