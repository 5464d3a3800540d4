"""Starting everything, keeping it going, and stopping it."""

import asyncio
import logging
import signal
import sqlite3
import sys
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from sqlite_utils import Database

from bot.channels.channel import Channel
from bot.service.alerts import Alerts
from bot.service.courier import Courier
from bot.service.dispatch import ServiceDesk
from bot.service.illustrate import Studio
from bot.service.loading import check_database, load_channels
from bot.service.lock import only_server, wait_for_turn
from bot.service.timers import TICK as TICK
from bot.service.timers import run_computers, run_timers
from bot.service.watchdog import DatabaseLost, Watchdog
from bot.service.web.process import listen, serve_pages
from bot.service.workers import Workers
from bot.store.backup import back_up_dated, backups, check_not_lost, made_at
from bot.store.database import BadDatabase, is_damage, open_database, unusable
from bot.store.restore import Bookmark, go_on_from_now, start_serving, untold_tables
from bot.store.store import Store
from bot.store.upkeep import Upkeep
from config.settings import Settings

log = logging.getLogger(__name__)

GOODBYE = 4  # seconds for notices on their way; Docker allows ten in all
LONGEST_PAUSE = 300
# Each query makes the event loop wait so long for a thread that is writing a mail. Python's own 5 ms add up.
SWITCH_SECONDS = 0.0005

UPKEEP_EVERY = 3600
SWEEP_AGAIN = 10  # seconds, when a reader was in the way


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


async def serve_until_signal(settings: Settings, wait: float = 0) -> None:
    """`wait` is the seconds that it gives another `serve` to stop."""
    sys.setswitchinterval(SWITCH_SECONDS)
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    await wait_for_turn(settings.db, wait, stop)
    if not stop.is_set():
        await serve(settings, stop)


async def serve(
    settings: Settings,
    stop: asyncio.Event,
    clock: Callable[[], float] = time.time,
    channels_for: Callable[[Settings, Database], Mapping[str, Channel]] | None = None,
) -> None:
    with ExitStack() as stack:
        check_not_lost(settings.db, settings.backup_folder)
        stack.enter_context(only_server(settings.db))
        listener = settings.web and stack.enter_context(listen(settings.web.host, settings.web.port))
        db = stack.enter_context(closing(open_database(settings.db)))
        await asyncio.gather(check_database(settings.db), load_channels(settings))
        bookmark = _take_up(db, settings, clock())
        start_workers = partial(Workers, settings, settings.workers)
        judges = await asyncio.to_thread(start_workers, "bot.moderator.judge:warm_up", thrifty=True)
        stack.callback(judges.close)
        artists = await asyncio.to_thread(start_workers, "bot.moderator.notices.attachments:warm_up")
        stack.callback(artists.close)
        store = Store(db)
        channels = channels_for(settings, db) if channels_for else open_channels(settings, db, clock)

        def committed() -> None:
            bookmark.move_on()
            courier.wake()

        desk = ServiceDesk(store, judges, clock, committed)
        studio = Studio(artists)
        courier: Courier = Courier(store.outbox, channels, studio.illustrate, desk.unreachable, clock, desk.shut_out)
        for timer in untold_tables(db):  # before any message is read
            await desk.fire(timer)
        duties: dict[str, Callable[[], Awaitable[None]]] = {
            **{name: partial(channel.listen, desk) for name, channel in channels.items()},
            "the outbox": courier.run,
            "the timers": partial(run_timers, store, desk, clock),
            "the computers": partial(run_computers, settings, store, clock, committed),
            "the backup": partial(_run_backups, settings),
            "the upkeep": partial(_run_upkeep, Upkeep(db), settings, clock),
            "the alerts": Alerts(db, settings, channels, clock).run,
            "the watchdog": Watchdog(db, settings.db, bookmark, clock).run,
        }
        if listener:
            duties["the pages"] = partial(serve_pages, settings, listener)
        tasks = [asyncio.create_task(_keep_going(name, duty)) for name, duty in duties.items()]
        log.info("Serving %s from %s", " and ".join(channels), settings.db)
        try:
            await _until_stopped(stop, tasks, settings)
            log.info("Stopping")
            await courier.finish(GOODBYE)
        finally:
            for task in tasks:
                task.cancel()
            await courier.finish(0)
            await asyncio.wait(tasks, timeout=3)
    log.info("Stopped")


def _take_up(db: Database, settings: Settings, now: float) -> Bookmark:
    """Go on where `serve` left off, unless this is an older copy of the database."""
    bookmark = Bookmark(db, settings.db)
    if bookmark.has_gone_back():
        log.warning("%s is not as `serve` left it, and is taken for a restored copy. Each table is told.", settings.db)
        go_on_from_now(db, now)
    bookmark.place()
    start_serving(db, now)
    return bookmark


async def _until_stopped(stop: asyncio.Event, duties: list[asyncio.Task[None]], settings: Settings) -> None:
    """Or until a duty gives up, which it does only when the database is lost."""
    stopped = asyncio.ensure_future(stop.wait())
    pending: set[asyncio.Future[Any]] = {stopped, *duties}
    try:
        while not stop.is_set():
            done, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
    except sqlite3.Error as error:
        raise unusable(settings.db, error) from None
    finally:
        stopped.cancel()


async def _keep_going(name: str, duty: Callable[[], Awaitable[None]]) -> None:
    """Start a duty again whenever it fails, ever more slowly, so that no failure stops another duty."""
    pause = 1
    while True:
        began = time.monotonic()
        try:
            await duty()
            return
        except Exception as error:
            if isinstance(error, DatabaseLost) or is_damage(error):
                raise
            pause = 1 if time.monotonic() - began > LONGEST_PAUSE else min(pause * 2, LONGEST_PAUSE)
            foreseen = isinstance(error, BadDatabase | sqlite3.OperationalError | ChildProcessError)
            log.error("Trouble with %s, trying again in %d s: %s", name, pause, error, exc_info=not foreseen)
        await asyncio.sleep(pause)


async def _run_backups(settings: Settings) -> None:
    folder, interval = settings.backup_folder, settings.backup.every_hours * 3600
    while interval:
        now = time.time()
        last = max(made_at(backups(settings.db, folder), now).values(), default=0)
        if (wait := last + interval - now) > 0:
            await asyncio.sleep(min(wait, 3600))
        else:
            path = await asyncio.to_thread(back_up_dated, settings.db, folder, settings.backup.keep, now)
            log.info("Backed up to %s", path)


async def _run_upkeep(upkeep: Upkeep, settings: Settings, clock: Callable[[], float]) -> None:
    """Prune old notices, and finish any sweep after an erasure that could not be done at once."""
    next_pruning = 0.0
    while True:
        if clock() >= next_pruning:
            while upkeep.prune_notices(clock() - settings.keep_notices_days * 24 * 3600):
                await asyncio.sleep(0.05)
            next_pruning = clock() + UPKEEP_EVERY
        upkeep.sweep()
        await asyncio.sleep(SWEEP_AGAIN)
