"""How the site records a title's own moves: a module with a `READER` and a `WRITER` where it has any."""

from bot.exchange.reader import Reader
from bot.exchange.record import BadRecord
from bot.exchange.writer import Writer
from engine.box import catalogue
from engine.box.reading import read_components


def dialect(title: str) -> tuple[type[Reader], type[Writer]]:
    if not read_components(catalogue.components_text(title)).source.startswith("18xx.games"):
        raise BadRecord(f"18xx.games does not play {title}, so its games travel as orders instead.")
    module = catalogue.module_in("bot.titles", title, "records")
    return getattr(module, "READER", Reader), getattr(module, "WRITER", Writer)
