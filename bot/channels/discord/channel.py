"""The Discord channel, put together from its parts."""

import asyncio
import logging
from collections.abc import Coroutine, Sequence
from typing import Any

import discord
from sqlite_utils import Database

from bot.channels.channel import Desk, Finding, TryLater
from bot.channels.discord.api import OUTAGES, explain, logged_in, pauses
from bot.channels.discord.doctor import examine
from bot.channels.discord.gateway import Gateway
from bot.channels.discord.intake import Intake
from bot.channels.discord.interactions import Interactions
from bot.channels.discord.reader import Reader
from bot.channels.discord.sender import Sender
from bot.messages import File, Notice
from bot.store.discord import DiscordStore
from config.discord import DiscordSettings

log = logging.getLogger(__name__)

LOGIN_SECONDS = 5.0  # how long a notice waits for a login that is under way


class DiscordChannel:
    def __init__(self, settings: DiscordSettings, db: Database) -> None:
        self._settings = settings
        self._store = DiscordStore(db)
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
            except Exception:
                log.exception("The Discord channel failed")
            await asyncio.sleep(pause)

    async def send(self, notice: Notice, files: Sequence[File], retry: bool) -> None:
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
            await Gateway(api, self._store, reader, interactions, self._spawn).run()
        finally:
            self._logged_in.clear()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A Discord event could not be handled", exc_info=task.exception())
