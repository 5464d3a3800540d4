"""Taking over a game from 18xx.games."""

from typing import NamedTuple

from bot.exchange.dialects import dialect
from bot.exchange.reader import Reader
from bot.exchange.record import MOST_BYTES, live_actions, read_record
from engine.box import catalogue
from engine.box.edition import Setup
from engine.game import Game
from engine.moves import Move


class Imported(NamedTuple):
    setup: Setup
    moves: list[tuple[int, Move]]
    game: Game


def open_record(data: bytes | str, until: int | None = None, most_bytes: int = MOST_BYTES) -> Reader:
    record = read_record(data, most_bytes)
    reader, _ = dialect(catalogue.find(record.title))
    return reader(record, live_actions(record, until))


def import_game(
    data: bytes | str, until: int | None = None, most_bytes: int = MOST_BYTES, strict: bool = False
) -> Imported:
    """Every action is judged, up to and including the one whose id is `until`.

    If `strict`, so is every pass, and the number of every certificate, train and tile, as the site would judge them.
    """
    reader = open_record(data, until, most_bytes)
    reader.strict = strict
    reader.read()
    reader.game.watcher = reader.game.passing = None
    return Imported(reader.game.setup, reader.moves, reader.game)
