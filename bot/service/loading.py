"""The slow parts of starting, done in threads so that the event loop is never held."""

import asyncio
import gc
from contextlib import closing
from importlib import import_module
from pathlib import Path

from bot.store.database import check_whole, open_database
from config.settings import Settings


async def check_database(path: Path) -> None:
    def check() -> None:
        with closing(open_database(path)) as db:  # a connection belongs to its thread
            check_whole(db, path)

    await asyncio.to_thread(check)


async def load_channels(settings: Settings) -> None:
    """What they define is frozen, or each full pass of the garbage collector would hold the loop for 80 ms."""
    gc.disable()
    try:
        if settings.discord:
            await asyncio.to_thread(import_module, "bot.channels.discord")
        if settings.mail:
            await asyncio.to_thread(import_module, "bot.channels.mail.channel")
        gc.freeze()
    finally:
        gc.enable()
