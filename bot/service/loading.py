"""Loading the channels' libraries without holding up the event loop, then or later."""

import asyncio
import gc
from importlib import import_module

from config.settings import Settings


async def load_channels(settings: Settings) -> None:
    """A full collection over all that they define would stop the loop for 80 ms, so it is put out of its reach."""
    gc.disable()
    try:
        if settings.discord:
            await asyncio.to_thread(import_module, "bot.channels.discord")
        if settings.mail:
            await asyncio.to_thread(import_module, "bot.channels.mail.channel")
        gc.freeze()
    finally:
        gc.enable()
