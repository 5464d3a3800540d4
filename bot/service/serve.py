"""Starting everything, keeping it going, and stopping it."""

import asyncio
import logging
import signal
import sqlite3
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack, closing
from functools import partial

from sqlite_utils import Database

from bot.channels.channel import Channel
from bot.service.courier import Courier
from bot.service.dispatch import ServiceDesk
from bot.service.illustrate import Studio
from bot.service.lock import only_server
from bot.service.workers import Workers
from bot.store.backup import back_up_dated, backups
from bot.store.database import BadDatabase, open_database
from bot.store.store import Store
from config.settings import Settings

log = logging.getLogger(__name__)

TICK = 1  # seconds between looks at the timers
GOODBYE = 4  # seconds for notices on their way; Docker allows ten in all
LONGEST_PAUSE = 300


def open_channels(settings: Settings, db: Database, clock: Callable[[], float] = time.time) -> dict[str, Channel]:
    """Those that are configured. Each library is loaded only if it is needed."""
    channels: dict[str, Channel] = {}
    if settings.discord:
        from bot.channels.discord import DiscordChannel

        channels["discord"] = DiscordChannel(settings.discord, db, clock)
    if settings.mail:
        from bot.channels.mail.channel import MailChannel

        channels["mail"] = MailChannel(settings.mail, db, clock)
    return channels


async def serve_until_signal(settings: Settings) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    await serve(settings, stop)


async def serve(
    settings: Settings,
    stop: asyncio.Event,
    clock: Callable[[], float] = time.time,
    channels_for: Callable[[Settings, Database], Mapping[str, Channel]] | None = None,
) -> None:
    with ExitStack() as stack:
        stack.enter_context(only_server(settings.db))
        db = open_database(settings.db)
        stack.callback(db.close)
        judges = stack.enter_context(closing(Workers(settings, settings.workers, "bot.moderator.judge:warm_up")))
        artists = stack.enter_context(
            closing(Workers(settings, settings.workers, "bot.moderator.notices.attachments:warm_up"))
        )
        store = Store(db)
        channels = channels_for(settings, db) if channels_for else open_channels(settings, db, clock)
        desk = ServiceDesk(store, judges, clock, committed=lambda: courier.wake())
        studio = Studio(artists)
        courier: Courier = Courier(store.outbox, channels, studio.illustrate, desk.unreachable, clock, desk.shut_out)
        duties: dict[str, Callable[[], Awaitable[None]]] = {
            **{name: partial(channel.listen, desk) for name, channel in channels.items()},
            "the outbox": courier.run,
            "the timers": partial(_run_timers, store, desk, clock),
            "the backup": partial(_run_backups, settings),
        }
        tasks = [asyncio.create_task(_keep_going(name, duty)) for name, duty in duties.items()]
        log.info("Serving %s from %s", " and ".join(channels), settings.db)
        try:
            await stop.wait()
        finally:
            log.info("Stopping")
            await courier.finish(GOODBYE)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=3)
    log.info("Stopped")


async def _keep_going(name: str, duty: Callable[[], Awaitable[None]]) -> None:
    """Start a duty again whenever it fails, ever more slowly, so that no failure stops another duty."""
    pause = 1
    while True:
        began = time.monotonic()
        try:
            await duty()
            return
        except Exception as error:
            pause = 1 if time.monotonic() - began > LONGEST_PAUSE else min(pause * 2, LONGEST_PAUSE)
            foreseen = isinstance(error, BadDatabase | sqlite3.OperationalError)
            log.error("Trouble with %s, trying again in %d s: %s", name, pause, error, exc_info=not foreseen)
        await asyncio.sleep(pause)


async def _run_timers(store: Store, desk: ServiceDesk, clock: Callable[[], float]) -> None:
    while True:
        for timer in (due := store.timers_due(clock())):
            await desk.fire(timer)
        await asyncio.sleep(0.05 if due else TICK)


async def _run_backups(settings: Settings) -> None:
    folder, interval = settings.backup_folder, settings.backup.every_hours * 3600
    while interval:
        made = backups(settings.db, folder)
        if (wait := (made[-1].stat().st_mtime if made else 0) + interval - time.time()) > 0:
            await asyncio.sleep(min(wait, 3600))
        else:
            path = await asyncio.to_thread(back_up_dated, settings.db, folder, settings.backup.keep, time.time())
            log.info("Backed up to %s", path)
