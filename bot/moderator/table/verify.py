"""Holding a stored history against the rules as they are today."""

import zlib

import msgspec

from bot.moderator import history
from bot.moderator.case import Case
from engine.errors import TurntableError
from engine.game import Game


def first_drift(case: Case) -> str:
    """Where replaying the moves first departs from what is stored; empty if nowhere."""
    number = case.table.position
    try:
        game = Game.start(case.game.setup) if number else None
        for entry in reversed(list(history.line_of_play(case))):
            assert game
            number = entry.number
            for move in history.moves_of(case, entry):
                game.play(entry.player or 0, move)
            replayed, stored = (msgspec.json.decode(g.save()) for g in (game, case.game_at(number)))
            if differing := [key for key in stored if stored[key] != replayed.get(key)]:
                return f"entry {number} now leads to another position ({', '.join(differing)})."
    except TurntableError as error:
        return f"entry {number} would now be refused: {error}"
    except (msgspec.DecodeError, zlib.error) as error:
        return f"entry {number} cannot be read: {error}"
    return ""
