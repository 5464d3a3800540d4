"""Which channels may hold messages that came while the bot was not listening."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from typing import Any, TypeVar

import discord

from bot.channels.discord.api import GONE, NOT_ALLOWED, patiently
from bot.store.discord import Cursor, DiscordStore

T = TypeVar("T")

WRONG_KIND_OF_CHANNEL = 50024  # a forum has no private threads
PAGE = 100  # the most that Discord lists at a time
Latest = dict[int, int | None]  # the last message of each channel, if Discord says


def open_channels(guild: discord.Guild) -> Latest:
    """The gateway tells of these by itself."""
    channels: list[Any] = [*guild.text_channels, *guild.voice_channels, *guild.stage_channels, *guild.threads]
    return {each.id: each.last_message_id for each in channels}


class Gaps:
    def __init__(self, api: discord.Client, store: DiscordStore) -> None:
        self._http = api.http
        self._store = store

    async def behind(self, latest: Latest, since: int | None) -> list[int]:
        """Those with unread messages. One that is new to us is read from `since`; on the first run, from now."""
        new, behind = [], []
        async for channel, last in _in_breaths(latest.items()):
            cursor = self._store.cursor(channel)
            if cursor is None:
                start = last or 0
                cursor = Cursor(channel, start if since is None else min(start, since), direct=False)
                new.append(cursor)
            if last is None or last > cursor.message:
                behind.append(channel)
        self._store.watch(*new)
        return behind

    async def by_urgency(self, channels: list[int]) -> tuple[list[int], list[int]]:
        """Those that a game waits for, and the others."""
        awaited = {channel async for channel in _in_breaths(channels) if self._store.is_awaited(channel)}
        return [each for each in channels if each in awaited], [each for each in channels if each not in awaited]

    def parents(self, guild: discord.Guild) -> list[int]:
        """The channels that can have threads, first those in which games were started."""
        channels = [each.id for each in (*guild.forums, *guild.text_channels)]
        return sorted(channels, key=self._store.is_place, reverse=True)

    async def archived(self, parent: int, since: int) -> Latest | None:
        """Its threads that may have been written in since then. None if Discord will not list them."""
        try:
            threads = await self._public(parent, since) + await self._private(parent)
        except discord.HTTPException as error:
            return {} if error.code in (*GONE, *NOT_ALLOWED) else None
        return {int(each["id"]): discord.utils._get_as_snowflake(each, "last_message_id") for each in threads}

    async def _public(self, parent: int, since: int) -> list[Any]:
        """A message wakes a thread, so one that was archived before `since` has had none. The latest come first."""
        threads: list[Any] = []
        before = None
        while page := await self._page(self._http.get_public_archived_threads, parent, before):
            threads += page["threads"]
            before = threads[-1]["thread_metadata"]["archive_timestamp"]
            if not page["has_more"] or discord.utils.parse_time(before) < discord.utils.snowflake_time(since):
                break
        return threads

    async def _private(self, parent: int) -> list[Any]:
        """Only those that the bot was brought into, which are few."""
        threads: list[Any] = []
        before = None
        try:
            while page := await self._page(self._http.get_joined_private_archived_threads, parent, before):
                threads += page["threads"]
                before = threads[-1]["id"]
                if not page["has_more"]:
                    break
        except discord.HTTPException as error:
            if error.code != WRONG_KIND_OF_CHANNEL:
                raise
        return threads

    async def _page(self, listing: Any, parent: int, before: str | None) -> Mapping[str, Any] | None:
        page: Mapping[str, Any] = await patiently(lambda: listing(parent, before=before, limit=PAGE))
        return page if page["threads"] else None


async def _in_breaths(items: Iterable[T]) -> AsyncIterator[T]:
    """There may be thousands, and the event loop has other work."""
    for number, item in enumerate(items, 1):
        yield item
        if number % 100 == 0:
            await asyncio.sleep(0)
