"""Staying connected to the gateway, over which Discord pushes events."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any

import discord

from bot.channels.discord.api import OUTAGES, KeepsDropping, explain, may_read_chat, pauses, unless_refused
from bot.channels.discord.commands import definitions
from bot.channels.discord.interactions import Interactions
from bot.channels.discord.reader import Reader
from bot.store.discord import DiscordStore

log = logging.getLogger(__name__)

Spawn = Callable[[Coroutine[Any, Any, None]], None]

INTENT_REFUSED = 4014
SESSION_PAUSE = 5.0  # the least that Discord allows between two
# Discord resets the token after 1000 sessions in a day. Past 500, one every five minutes stays below that.
MANY_SESSIONS = 500
SLOW_PAUSE = 300.0
# discord.py resumes at once, however often. So many drops in so many seconds end the session instead.
MOST_DROPS, DROP_SECONDS = 4, 20.0


class Gateway:
    def __init__(
        self, api: discord.Client, store: DiscordStore, reader: Reader, interactions: Interactions, spawn: Spawn
    ) -> None:
        self.api = api
        self.store = store
        self.reader = reader
        self.interactions = interactions
        self.spawn = spawn
        self.connected = False
        self.trouble = ""  # why it is not connected
        self._commands_known = False
        self._intent_refused = False

    async def run(self) -> None:
        waits = pauses()
        while True:
            client, keeps_dropping = None, False
            try:
                chat = may_read_chat(await self.api.application_info()) and not self._intent_refused
                await self._publish_commands()
                client = _Session(self, chat)
                async with client:
                    await client.login(str(self.api.http.token))
                    # The library still resumes after a short drop, but its own pauses grow to a quarter of an hour.
                    await client.connect(reconnect=False)
            except (discord.DiscordException, *OUTAGES) as error:
                self._intent_refused |= isinstance(error, discord.ConnectionClosed) and error.code == INTENT_REFUSED
                keeps_dropping = isinstance(error, KeepsDropping)
                self.trouble = explain(error)
                log.warning("%s", self.trouble)
            except Exception:
                self.trouble = "The connection to Discord failed"
                log.exception(self.trouble)
            self.connected = False
            if client and client.worked and not keeps_dropping:
                waits = pauses()
            await asyncio.sleep(max(next(waits), SESSION_PAUSE if keeps_dropping else 0))

    async def _publish_commands(self) -> None:
        """Typed orders and buttons work without them, so a failure here only means another try next time."""
        if self._commands_known or not self.api.application_id:
            return
        try:
            request = self.api.http.bulk_upsert_global_commands(self.api.application_id, definitions())
            self._commands_known = await unless_refused(request) is not None
        except (discord.HTTPException, *OUTAGES) as error:
            log.warning("The slash commands were not updated: %s", explain(error))


class _Session(discord.Client):
    """One connection. The work that it starts outlives it."""

    def __init__(self, gateway: Gateway, chat: bool) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, dm_messages=True, message_content=chat)
        # With no cache of messages, an edit cannot change one that is still waiting its turn.
        # Nothing waits for `ready`: each server is read when it comes, however late.
        super().__init__(intents=intents, max_messages=None, guild_ready_timeout=0.1)
        self._drops: list[float] = []
        self._gateway = gateway
        self.worked = False

    async def login(self, token: str) -> None:
        if self._gateway.store.sessions_today() >= MANY_SESSIONS:
            log.error("Discord has been connected to %s times today; waiting five minutes", MANY_SESSIONS)
            await asyncio.sleep(SLOW_PAUSE)
        await super().login(token)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._gateway.store.count_session()
        if not initial:
            await asyncio.sleep(SESSION_PAUSE if self._gateway.store.sessions_today() < MANY_SESSIONS else SLOW_PAUSE)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if self.is_closed():  # discord.py announces `ready` even to a client that was closed while it waited
            return
        if event == "disconnect":
            self._dropped()
        super().dispatch(event, *args, **kwargs)

    def _dropped(self) -> None:
        self._gateway.connected = False
        now = time.monotonic()
        self._drops = [at for at in self._drops if at > now - DROP_SECONDS] + [now]
        if len(self._drops) >= MOST_DROPS:
            raise KeepsDropping

    async def on_connect(self) -> None:
        self._gateway.reader.new_session(guild.id for guild in self.guilds)
        self._gateway.spawn(self._gateway.reader.catch_up_direct())
        await self.on_resumed()

    async def on_resumed(self) -> None:
        self._gateway.connected, self._gateway.trouble = True, ""

    async def on_ready(self) -> None:
        self.worked = True
        log.info("Connected to Discord as %s", self.user)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._gateway.spawn(self._gateway.reader.catch_up([guild]))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._gateway.reader.lose_track(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._gateway.reader.leave(guild.id)

    async def on_message(self, message: discord.Message) -> None:
        self._gateway.spawn(self._gateway.reader.read(message))

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        self._gateway.spawn(self._gateway.reader.edited(event.message))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._gateway.spawn(self._gateway.interactions.handle(interaction))
