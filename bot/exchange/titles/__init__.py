"""How the site records a title's own moves: a module with a `READER` and a `WRITER`, or none if it has no such moves."""

import importlib
import importlib.util

from bot.exchange.reader import Reader
from bot.exchange.writer import Writer
from engine import titles


def dialect(title: str) -> tuple[type[Reader], type[Writer]]:
    name = f"{__name__}.{titles.module_name(title)}"
    module = importlib.import_module(name) if importlib.util.find_spec(name) else None
    return getattr(module, "READER", Reader), getattr(module, "WRITER", Writer)
