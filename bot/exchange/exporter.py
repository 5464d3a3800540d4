"""Handing a game over to 18xx.games."""

from collections.abc import Iterable
from typing import Any

import msgspec

from bot.exchange.dialects import dialect
from bot.exchange.record import BadRecord, Record, Seat, Settings
from bot.exchange.writer import Writer
from engine.box import catalogue
from engine.box.edition import Setup
from engine.game import Game
from engine.moves import Move


def export_game(setup: Setup, moves: Iterable[tuple[int, Move]]) -> dict[str, Any]:
    game = Game.start(setup)
    _, writer_kind = dialect(setup.title)
    if setup.house_rules or not catalogue.is_shipped(setup.title, setup.components):
        raise BadRecord("18xx.games has no way to play this game's house rules or components. Export it as orders.")
    writer = writer_kind(game)
    writer.write_all(list(moves))
    for number, action in enumerate(writer.actions, 1):
        action.id = number
    result = game.state.result
    record = Record(
        title=writer.title_there or setup.title,
        players=[Seat(player.name, player.id + 1) for player in game.players],
        actions=writer.actions,
        id="turntable",
        settings=Settings(writer.options(), writer.seed()),
        result={str(player + 1): score for player, score in result.scores.items()} if result else {},
        game_end_reason=result.reason if result else None,
    )
    proofread(record, writer)
    return dict(msgspec.to_builtins(record))


def proofread(record: Record, writer: Writer) -> None:
    """Read the record back as strictly as the site will, so that no slip in writing it leaves here."""
    reader_kind, _ = dialect(writer.game.setup.title)
    reader = reader_kind(record, record.actions)
    reader.strict = True
    try:
        reader.read()
    except BadRecord as error:
        writer.blame(reader.n)
        writer.refuse(f"it would stop there ({str(error).rstrip('.')})")
    ours, theirs = writer.game.state.result, reader.game.state.result
    if ours and (theirs is None or theirs.scores != ours.scores):
        writer.refuse("the game would end otherwise there")
