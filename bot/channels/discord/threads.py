"""A thread or forum post for each game."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.http import handle_message_parameters

from bot.channels.discord.api import TOO_MANY_THREADS, is_refusal, unless_refused
from bot.channels.discord.buttons import clip
from bot.store.discord import Cursor, DiscordStore, Home

WEEK: Any = 10080  # minutes until an idle thread is archived: the most that Discord allows
FORUMS = (discord.ChannelType.forum.value, discord.ChannelType.media.value)
THREADS = (10, 11, 12)
PUBLIC_THREAD: Any = discord.ChannelType.public_thread.value
NEEDS_TAG = discord.ChannelFlags(require_tag=True).value
WELCOME = "This post is the game's table. Give orders with `/do`, with the buttons, or by replying to me."


class Threads:
    def __init__(self, api: discord.Client, store: DiscordStore) -> None:
        self._api = api
        self._store = store
        self._making: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def home(self, game: int, name: str, place: int) -> Home:
        """Its `channel` is None while the server has no room for another thread."""
        home = self._store.home(game, place)
        if home and home.channel:
            return home
        async with self._making.setdefault(place, asyncio.Lock()):
            home = self._store.home(game, place)
            if home and home.channel:
                return home
            self._store.save_home(Home(game, place))  # a note that a thread may exist, should we die now
            title = clip(" ".join(name.split()) or f"Game {game}", 100)
            try:
                thread = await self._make(place, title, retry=home is not None)
            except discord.HTTPException as error:
                if error.code == TOO_MANY_THREADS:
                    return Home(game, place)
                if not is_refusal(error):
                    raise
                thread = None
            if thread:
                self._store.watch(Cursor(thread, thread - 1, direct=False))
            return self._store.save_home(Home(game, place, thread, thread or place))

    async def _make(self, place: int, title: str, retry: bool) -> int | None:
        parent = await self._channel(place)
        if parent.get("type") in THREADS:  # threads do not nest, but a forum post can have a neighbour
            parent = await self._channel(int(parent["parent_id"]))
            if parent.get("type") not in FORUMS:
                return None
        if retry and "guild_id" in parent and (found := await unless_refused(self._orphan(parent, title))):
            return found
        if parent.get("type") in FORUMS:
            return await self._forum_post(parent, title)
        made = await self._api.http.start_thread_without_message(
            place, name=title, auto_archive_duration=WEEK, type=PUBLIC_THREAD
        )
        return int(made["id"])

    async def _forum_post(self, forum: dict[str, Any], title: str) -> int:
        post: dict[str, Any] = {"name": title, "auto_archive_duration": WEEK}
        if forum.get("flags", 0) & NEEDS_TAG:
            post["applied_tags"] = [tag["id"] for tag in forum.get("available_tags", []) if not tag["moderated"]][:1]
        with handle_message_parameters(content=WELCOME, channel_payload=post) as parameters:
            made = await self._api.http.start_thread_in_forum(forum["id"], params=parameters)
        return int(made["id"])

    async def _orphan(self, parent: dict[str, Any], title: str) -> int | None:
        """The thread from an earlier try, whose answer never reached us."""
        assert self._api.user
        active = await self._api.http.get_active_threads(parent["guild_id"])
        wanted = (title, str(parent["id"]), str(self._api.user.id))
        ours = [int(t["id"]) for t in active["threads"] if (t["name"], t["parent_id"], t["owner_id"]) == wanted]
        return next((thread for thread in ours if not self._store.home_in(thread)), None)

    async def _channel(self, channel: int) -> dict[str, Any]:
        return dict(await unless_refused(self._api.http.get_channel(channel)) or {"id": channel})
