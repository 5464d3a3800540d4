"""How the site records a title's own moves: a module with a `READER` and a `WRITER` where it has any."""

from bot.exchange.reader import Reader
from bot.exchange.record import BadRecord
from bot.exchange.writer import Writer
from engine.box import catalogue


def dialect(title: str) -> tuple[type[Reader], type[Writer]]:
    if not catalogue.listing(title).on_18xx_games:
        raise BadRecord(f"18xx.games does not play {title}, so its games travel as orders instead.")
    module = catalogue.module_in("bot.titles", title, "records")
    return getattr(module, "READER", Reader), getattr(module, "WRITER", Writer)
