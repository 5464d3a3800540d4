"""Typed messages: each channel in order, with whatever was missed while offline first."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.channels.discord.api import GONE, NO_ACCESS, explain, patiently, pauses
from bot.channels.discord.gaps import PAGE, Gaps, Latest, open_channels
from bot.channels.discord.intake import Intake
from bot.channels.discord.letters import Letter, typed_letter
from bot.channels.discord.sender import Sender
from bot.store.discord import Cursor, DiscordStore

log = logging.getLogger(__name__)

AT_ONCE = 4  # requests for what was missed, which leaves most of the rate limit to notices
# Direct messages must each be asked about. All but the awaited and the liveliest are asked at leisure.
LIVELIEST, LEISURE = 100, 0.5
DIRECT = 0  # stands for the server of direct messages
EDITED = "I read a message only once, so this edit changes nothing. Send a new message, or undo."


@dataclass
class _Server:
    """How far one server has been read since the connection to it was last broken."""

    id: int
    since: int | None  # nothing before this id was missed; None once all is read, and on the first run
    caught_up: bool = False
    current: set[int] = field(default_factory=set)  # channels in which nothing has been missed


class Reader:
    def __init__(self, api: discord.Client, store: DiscordStore, sender: Sender, intake: Intake) -> None:
        assert api.user
        self._api = api
        self._me = api.user.id
        self._store = store
        self._sender = sender
        self._intake = intake
        self._gaps = Gaps(api, store)
        self._roles: set[int] = set()
        self._servers: dict[int, _Server] = {}
        self._newest = 0  # the last message that the gateway has told of
        self._unread: dict[int, discord.Message] = {}  # as the gateway brought them
        self._asking = asyncio.Semaphore(AT_ONCE)
        self._listing = asyncio.Semaphore(AT_ONCE)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_up_to_date(self) -> bool:
        """All that Discord has told of has been handed in."""
        servers = self._servers.values()
        return bool(servers) and all(server.caught_up for server in servers) and not self._unread

    def new_session(self, guilds: Iterable[int] = ()) -> None:
        """Discord replays nothing from before a new session, so any channel may have a gap."""
        servers = [DIRECT, *guilds]
        self._servers = {}
        with suppress(sqlite3.OperationalError):  # a full disk must not hide the gap
            self._store.meet(servers)
        for server in servers:
            self.lose_track(server)

    def lose_track(self, server: int) -> _Server:
        self._servers[server] = _Server(server, self._store.heard(server))
        return self._servers[server]

    def leave(self, server: int) -> None:
        self._servers.pop(server, None)

    def save_progress(self) -> None:
        self._store.save_heard([server.id for server in self._servers.values() if server.caught_up], self._newest)

    async def read(self, message: discord.Message) -> None:
        channel = message.channel.id
        server = self._servers.get(message.guild.id if message.guild else DIRECT) or _Server(DIRECT, None)
        if message.author.id == self._me:
            self._sender.poster.recognise(message)
        self._learn_role(message.guild)
        self._newest = max(self._newest, message.id)
        self._unread.setdefault(message.id, message)
        try:
            async with self._lock(channel):
                if self._store.cursor(channel) is None:
                    start = message.id - 1 if server.since is None else min(message.id - 1, server.since)
                    self._store.watch(Cursor(channel, start, _is_direct(message)))
                if channel not in server.current:
                    await self._fill_gap(channel, before=message.id)
                server.current.add(channel)
                await self._take(message, _is_direct(message))
        finally:
            self._unread.pop(message.id, None)

    async def edited(self, message: discord.Message) -> None:
        """A link's preview also comes as an edit, but without a time."""
        if message.edited_at and (letter := self._letter(message, _is_direct(message))):
            async with self._lock(message.channel.id):
                await self._sender.remark_once(letter, EDITED)

    async def catch_up(self, guilds: list[discord.Guild]) -> None:
        await asyncio.gather(*(self._catch_up(guild) for guild in guilds))

    async def catch_up_direct(self) -> None:
        await self._catch_up(None)

    async def _catch_up(self, guild: discord.Guild | None) -> None:
        server = self.lose_track(guild.id if guild else DIRECT)
        for pause in pauses():
            try:
                if guild:
                    await self._read_server(server, guild)
                else:
                    await self._ask_each(server, self._store.watched(direct=True))
                server.caught_up, server.since = True, None
                self.save_progress()
                return
            except sqlite3.OperationalError as error:
                log.error("Cannot catch up on Discord yet: %s", error)
                await asyncio.sleep(pause)

    async def _read_server(self, server: _Server, guild: discord.Guild) -> None:
        self._learn_role(guild)
        await self._read_changed(server, open_channels(guild))
        if server.since is None:
            return
        listed = await asyncio.gather(*(self._read_archived(server, each) for each in self._gaps.parents(guild)))
        await self._read_changed(server, open_channels(guild))  # a thread may have left the archive meanwhile
        if not all(listed):
            await self._ask_each(server, self._store.watched(direct=False))

    async def _read_archived(self, server: _Server, parent: int) -> bool:
        """False if Discord would not list its threads."""
        async with self._listing:
            latest = await self._gaps.archived(parent, server.since or 0) if self._is_live(server) else {}
        await self._read_changed(server, latest or {})
        return latest is not None

    async def _read_changed(self, server: _Server, latest: Latest) -> None:
        if not self._is_live(server):
            return
        latest = {channel: last for channel, last in latest.items() if channel not in server.current}
        self._newest = max([self._newest, *filter(None, latest.values())])
        behind = await self._gaps.behind(latest, server.since)
        server.current |= latest.keys() - behind
        awaited, others = await self._gaps.by_urgency(behind)
        await self._read_all(server, awaited + others)

    async def _ask_each(self, server: _Server, channels: list[int]) -> None:
        """For channels of which Discord does not say whether they have changed."""
        awaited, others = await self._gaps.by_urgency([each for each in channels if each not in server.current])
        await self._read_all(server, awaited + others[:LIVELIEST])
        await self._read_all(server, others[LIVELIEST:], LEISURE)

    async def _read_all(self, server: _Server, channels: list[int], pause: float = 0) -> None:
        queue = iter(channels)
        await asyncio.gather(*(self._work_through(server, queue, pause) for _ in range(AT_ONCE)))

    async def _work_through(self, server: _Server, channels: Iterator[int], pause: float) -> None:
        for channel in channels:
            await asyncio.sleep(pause)
            if not self._is_live(server):
                return
            async with self._lock(channel):
                if channel not in server.current:
                    await self._fill_gap(channel)
                    server.current.add(channel)

    def _is_live(self, server: _Server) -> bool:
        """False once the connection has been broken again, and another catching up has taken over."""
        return self._servers.get(server.id) is server

    async def _fill_gap(self, channel: int, before: int | None = None) -> None:
        while (cursor := self._store.cursor(channel)) and cursor.message + 1 != before:
            try:
                page = await patiently(partial(self._history, cursor, hurry=before is not None))
            except discord.HTTPException as error:
                log.info("Cannot catch up on channel %s: %s", channel, explain(error))
                if error.code in (*GONE, NO_ACCESS):
                    self._store.unwatch(channel)
                return
            for message in page:
                if before and message.id >= before:
                    return
                await self._take(self._unread.get(message.id, message), cursor.direct)  # history has it as edited
            if len(page) < PAGE:
                return

    async def _history(self, cursor: Cursor, hurry: bool) -> list[discord.Message]:
        """The next messages, oldest first. discord.py's own `history` drops the roles that they mention."""
        async with nullcontext() if hurry else self._asking:
            page = await self._api.http.logs_from(cursor.channel, PAGE, after=cursor.message)
        source = self._api.get_partial_messageable(cursor.channel)
        messages = []
        for data in page:
            message = self._api._connection.create_message(channel=source, data=data)
            roles: list[Any] = [discord.Object(role) for role in data.get("mention_roles", [])]
            message.role_mentions = roles
            messages.append(message)
        return sorted(messages, key=lambda message: message.id)

    async def _take(self, message: discord.Message, direct: bool) -> None:
        if letter := self._letter(message, direct):
            await self._intake.hand_in(letter)
            if direct:
                self._store.save_direct(message.channel.id, message.author.id)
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
