"""Taking over a game from 18xx.games or from Rails."""

from typing import NamedTuple

from bot.exchange.dialects import dialect, log_dialect
from bot.exchange.rails.log import is_log, read_log
from bot.exchange.rails.reader import LogReader
from bot.exchange.reader import Reader
from bot.exchange.record import MOST_BYTES, live_actions, read_record, text_of
from engine.box import catalogue
from engine.box.edition import Setup
from engine.game import Game
from engine.moves import Move


class Imported(NamedTuple):
    setup: Setup
    moves: list[tuple[int, Move]]
    game: Game


def open_record(data: bytes | str, until: int | None = None, most_bytes: int = MOST_BYTES) -> Reader | LogReader:
    text = text_of(data, most_bytes)
    if is_log(text):
        heading, lines = read_log(text, until)
        return log_dialect(catalogue.find(heading.title))(heading, lines)
    record = read_record(text, most_bytes)
    reader, _ = dialect(catalogue.find(record.title))
    return reader(record, live_actions(record, until))


def import_game(
    data: bytes | str, until: int | None = None, most_bytes: int = MOST_BYTES, strict: bool = False
) -> Imported:
    """Every action is judged, up to and including the one whose id is `until`.

    If `strict`, so is every pass, and the number of every certificate, train and tile, as the site would judge them.
    """
    reader = open_record(data, until, most_bytes)
    if isinstance(reader, Reader):
        reader.strict = strict
    reader.read()
    reader.game.watcher = reader.game.passing = None
    return Imported(reader.game.setup, reader.moves, reader.game)
