"""How a title's own moves are recorded: by 18xx.games in its `records` module, and by Rails in its `logs`."""

from bot.exchange.rails.reader import LogReader
from bot.exchange.reader import Reader
from bot.exchange.record import BadRecord
from bot.exchange.writer import Writer
from engine.box import catalogue


def dialect(title: str) -> tuple[type[Reader], type[Writer]]:
    if not catalogue.listing(title).on_18xx_games:
        raise BadRecord(f"18xx.games does not play {title}, so its games travel as orders instead.")
    module = catalogue.module_in("bot.titles", title, "records")
    return getattr(module, "READER", Reader), getattr(module, "WRITER", Writer)


def log_dialect(title: str) -> type[LogReader]:
    module = catalogue.module_in("bot.titles", title, "logs")
    if module is None:
        raise BadRecord(f"I cannot read a game of {title} from Rails.")
    reader: type[LogReader] = module.READER
    return reader
