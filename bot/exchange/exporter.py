"""Handing a game over to 18xx.games."""

from collections.abc import Iterable
from typing import Any

import msgspec

from bot.exchange.dialects import dialect
from bot.exchange.record import BadRecord, Record, Seat, Settings
from engine.box import catalogue
from engine.box.edition import Setup
from engine.game import Game
from engine.moves import Move


def export_game(setup: Setup, moves: Iterable[tuple[int, Move]]) -> dict[str, Any]:
    game = Game.start(setup)
    _, writer_kind = dialect(setup.title)
    if setup.house_rules or setup.components != catalogue.components_text(setup.title):
        raise BadRecord("18xx.games has no way to play this game's house rules or components. Export it as orders.")
    writer = writer_kind(game)
    writer.write_all(list(moves))
    for number, action in enumerate(writer.actions, 1):
        action.id = number
    result = game.state.result
    record = Record(
        title=setup.title,
        players=[Seat(player.name, player.id + 1) for player in game.players],
        actions=writer.actions,
        id="turntable",
        settings=Settings(writer.options(), writer.seed()),
        result={str(player + 1): score for player, score in result.scores.items()} if result else {},
        game_end_reason=result.reason if result else None,
    )
    return dict(msgspec.to_builtins(record))
