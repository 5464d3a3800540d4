"""A game's moves as the messages that its players might have typed."""

from collections.abc import Iterable

from bot.orders.language import spell
from bot.orders.scribe import Scribe
from bot.orders.turns import is_awaited
from engine.box.edition import Setup
from engine.game import Game
from engine.game.rulings import Ruling
from engine.moves import Move

_MOST_MOVES = 20  # in one message, which keeps it well within the limit on orders


def transcript(setup: Setup, moves: Iterable[tuple[int, Move]]) -> list[tuple[int, str]]:
    """Return who sends what to play these `moves` in the game of this `setup`.

    There is one message a turn, and another wherever the turn had to wait for somebody.
    """
    game, messages = Game.start(setup), []
    scribe: Scribe | None = None
    for player, move in moves:
        if scribe and (player != scribe.player or isinstance(move, Ruling) or _is_complete(scribe)):
            messages.append((scribe.player, scribe.text))
            scribe = None
        if isinstance(move, Ruling):
            messages.append((player, spell(game, move)))
            game.play(player, move)
        else:
            scribe = scribe or Scribe(game, player)
            scribe.play(move)
    return [*messages, (scribe.player, scribe.text)] if scribe else messages


def _is_complete(scribe: Scribe) -> bool:
    waits = scribe.revealed or not is_awaited(scribe.game, scribe.player)
    return scribe.turn_is_over or waits or len(scribe.moves) >= _MOST_MOVES
