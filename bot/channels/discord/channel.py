"""The Discord channel, put together from its parts."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

import discord
from sqlite_utils import Database

from bot.channels.channel import Desk, Finding, Refused, TryLater
from bot.channels.discord.api import OUTAGES, explain, logged_in, pauses
from bot.channels.discord.doctor import examine
from bot.channels.discord.gateway import Gateway
from bot.channels.discord.intake import Intake
from bot.channels.discord.interactions import Interactions
from bot.channels.discord.reader import Reader
from bot.channels.discord.sender import Sender
from bot.messages import File, Notice
from bot.store.discord import DiscordStore
from bot.store.health import Health
from config.discord import DiscordSettings

log = logging.getLogger(__name__)

LOGIN_SECONDS = 5.0  # how long a notice waits for a login that is under way
TICK = 0.5  # seconds between looks at whether everything has been read
SAVE_EVERY = 120  # ticks


class DiscordChannel:
    """Reads and posts in Discord, by these `settings`. It keeps its place in `db`, and tells the time by `clock`."""

    def __init__(self, settings: DiscordSettings, db: Database, clock: Callable[[], float] = time.time) -> None:
        self._settings = settings
        self._store = DiscordStore(db)
        self._health = Health(db, clock)
        self._sender: Sender | None = None
        self._logged_in = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()

    async def listen(self, desk: Desk) -> None:
        for pause in pauses():
            try:
                async with logged_in(self._settings) as api:
                    await self._serve(api, desk)
            except (discord.DiscordException, *OUTAGES) as error:
                log.error("%s", explain(error))
                self._health.failed("discord", "reading", explain(error))
            except Exception:
                log.exception("The Discord channel failed")
            await asyncio.sleep(pause)

    async def send(self, notice: Notice, files: Sequence[File], retry: bool) -> None:
        try:
            await self._send(notice, files, retry)
        except TryLater as error:
            of_one_destination = isinstance(error, Refused) or error.seconds is not None
            if not of_one_destination:
                self._health.failed("discord", "sending", str(error))
            raise
        self._health.worked("discord", "sending")

    async def _send(self, notice: Notice, files: Sequence[File], retry: bool) -> None:
        try:
            await asyncio.wait_for(self._logged_in.wait(), LOGIN_SECONDS)
        except TimeoutError:
            raise TryLater("Not logged in to Discord") from None
        assert self._sender
        await self._sender.send(notice, files, retry)

    async def check(self) -> list[Finding]:
        return await examine(self._settings)

    async def _serve(self, api: discord.Client, desk: Desk) -> None:
        self._sender = sender = Sender(api, self._store)
        intake = Intake(api, sender, desk)
        interactions = Interactions(self._store, sender, intake, desk)
        reader = Reader(api, self._store, sender, intake)
        self._logged_in.set()
        try:
            for letter in interactions.interrupted():
                self._spawn(interactions.resume(letter))
            gateway = Gateway(api, self._store, reader, interactions, self._spawn)
            self._spawn(self._keep_track(gateway, reader))
            await gateway.run()
        finally:
            self._logged_in.clear()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _keep_track(self, gateway: Gateway, reader: Reader) -> None:
        """Record how far Discord has been read. No deadline acts on a player whose order may be waiting there."""
        for tick in count(1):
            await asyncio.sleep(TICK)
            with suppress(sqlite3.OperationalError):
                if gateway.trouble:
                    self._health.failed("discord", "reading", gateway.trouble)
                elif gateway.connected and reader.is_up_to_date and not self._store.waiting_letters():
                    self._health.worked("discord", "reading")
                if tick % SAVE_EVERY == 0:
                    reader.save_progress()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A Discord event could not be handled", exc_info=task.exception())
