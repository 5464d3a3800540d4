"""Typed messages: each channel in order, with whatever was missed while offline first."""

import asyncio
import logging
from collections.abc import Iterator
from itertools import chain
from weakref import WeakValueDictionary

import discord

from bot.channels.discord.api import NO_ACCESS, UNKNOWN_CHANNEL, explain, patiently
from bot.channels.discord.intake import Intake
from bot.channels.discord.letters import Letter, typed_letter
from bot.channels.discord.sender import Sender
from bot.store.discord import Cursor, DiscordStore

log = logging.getLogger(__name__)

AT_ONCE = 4  # channels being caught up, which leaves most of the rate limit to notices
# Archived threads and direct messages must each be asked about. All but the liveliest are asked at leisure.
LIVELIEST, LEISURE = 100, 0.5
EDITED = "I read a message only once, so this edit changes nothing. Send a new message, or undo."


class Reader:
    def __init__(self, api: discord.Client, store: DiscordStore, sender: Sender, intake: Intake) -> None:
        assert api.user
        self._api = api
        self._me = api.user.id
        self._store = store
        self._sender = sender
        self._intake = intake
        self._roles: set[int] = set()
        self._current: set[int] = set()  # channels in which nothing has been missed
        self._heard: list[int] = []  # the last message before the gap, until `catch_up` has used it
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def new_session(self) -> None:
        """Discord replays nothing from before a new session, so any channel may have a gap."""
        self._current = set()
        self._heard = self._heard or [cursor.message for cursor in self._store.cursors()[:1]]

    async def read(self, message: discord.Message) -> None:
        channel, current = message.channel.id, self._current
        if message.author.id == self._me:
            self._sender.poster.recognise(message)
        self._learn_role(message.guild)
        async with self._lock(channel):
            if self._store.cursor(channel) is None:
                self._store.watch(Cursor(channel, min([message.id - 1, *self._heard]), _is_direct(message)))
            if channel not in current:
                await self._fill_gap(channel, before=message.id)
            current.add(channel)
            await self._take(message, _is_direct(message))

    async def edited(self, message: discord.Message) -> None:
        """A link's preview also comes as an edit, but without a time."""
        if message.edited_at and (letter := self._letter(message, _is_direct(message))):
            async with self._lock(message.channel.id):
                await self._sender.remark(letter, EDITED)

    async def catch_up(self, guilds: list[discord.Guild]) -> None:
        latest: dict[int, int | None] = {}
        for guild in guilds:
            self._learn_role(guild)
            latest |= {each.id: each.last_message_id for each in guild.text_channels}
            latest |= {each.id: each.last_message_id for each in guild.threads}
        # A channel that is new to us is read from when we last heard anything; on the first run, from now.
        heard, self._heard = self._heard, []
        new = latest.keys() - {cursor.channel for cursor in self._store.cursors()}
        self._store.watch(*(Cursor(each, min([latest[each] or 0, *heard]), False) for each in new))
        behind = []
        for cursor in self._store.cursors():
            last = latest.get(cursor.channel)
            if last is not None and last <= cursor.message:
                self._current.add(cursor.channel)
            else:
                behind.append(cursor.channel)
        unknown = [channel for channel in behind if latest.get(channel) is None]
        queue = chain(
            ((channel, 0.0) for channel in behind if latest.get(channel) is not None),
            ((channel, LEISURE * (rank >= LIVELIEST)) for rank, channel in enumerate(unknown)),
        )
        await asyncio.gather(*(self._work_through(queue, self._current) for _ in range(AT_ONCE)))

    async def _work_through(self, channels: Iterator[tuple[int, float]], current: set[int]) -> None:
        for channel, pause in channels:
            await asyncio.sleep(pause)
            if current is not self._current:
                return
            async with self._lock(channel):
                if channel not in current:
                    await self._fill_gap(channel)
                    current.add(channel)

    async def _fill_gap(self, channel: int, before: int | None = None) -> None:
        async def read_on() -> None:
            if (cursor := self._store.cursor(channel)) and cursor.message + 1 != before:
                source = self._api.get_partial_messageable(channel)
                async for message in source.history(after=discord.Object(cursor.message), limit=None):
                    if before and message.id >= before:
                        return
                    await self._take(message, cursor.direct)

        try:
            await patiently(read_on)
        except discord.HTTPException as error:
            log.info("Cannot catch up on channel %s: %s", channel, explain(error))
            if error.code in (UNKNOWN_CHANNEL, NO_ACCESS):
                self._store.unwatch(channel)

    async def _take(self, message: discord.Message, direct: bool) -> None:
        if letter := self._letter(message, direct):
            await self._intake.hand_in(letter)
        self._store.advance(message.channel.id, message.id)

    def _letter(self, message: discord.Message, direct: bool) -> Letter | None:
        return typed_letter(self._store, message, self._me, self._roles, direct)

    def _learn_role(self, guild: discord.Guild | None) -> None:
        """Discord offers the bot's role beside the bot itself, and people pick either."""
        if guild and guild.self_role:
            self._roles.add(guild.self_role.id)

    def _lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())


def _is_direct(message: discord.Message) -> bool:
    return isinstance(message.channel, discord.DMChannel)
