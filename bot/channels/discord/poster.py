"""Putting each part of a notice in Discord exactly once."""

import asyncio
import hashlib
import io
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord

from bot.channels.discord.api import BAD_CONTENT, NO_PERMISSION, id_from, is_refusal, unless_refused
from bot.channels.discord.buttons import clip, view
from bot.channels.discord.layout import TEXT, Post
from bot.messages import Notice
from bot.store.discord import DiscordStore, Sent

T = TypeVar("T")

SEND_SECONDS = 90
KEY = 20  # a nonce is a key and then the number of the part, 25 characters at most
INTERACTION_MINUTES = 14  # Discord allows 15
FIRST_ANSWER: Any = "@original"  # Discord takes this in place of a message's id
NO_FILES = "\n-# Pictures and files are missing: I need the Attach Files and Embed Links permissions here."
NOT_TAKEN = "Discord would not take this part of my message. `/status` and `/choices` show where the game stands."


def key_of(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:KEY]


class Poster:
    def __init__(self, api: discord.Client, store: DiscordStore) -> None:
        self._api = api
        self._store = store
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def begin(self, notice: Notice) -> tuple[str, bool]:
        """Store what the notice's buttons mean. Returns its key, and whether it has been tried before."""
        key = key_of(f"{notice.id} {notice.to.id}")
        tried = self._store.notice(key) is not None
        guarded = notice.to.public and notice.ping
        pressers = [who.id for who in notice.ping if who.channel == "discord"] if guarded else None
        orders = [button.order for button in notice.buttons]
        self._store.save_notice(Sent(key, notice.game, notice.position, pressers, orders, id_from(minutes_ago=1)))
        return key, tried

    async def post(
        self, channel: int, key: str, posts: Sequence[Post], retry: bool = False, answering: int | None = None
    ) -> int:
        """Send the parts that have not gone out yet. Returns the id of the first."""
        messages = []
        may_be_there = retry
        async with self._lock(channel):  # games that share a channel must not mix their parts
            for part, post in enumerate(posts):
                message = self._store.post(key, part)
                if message is None and may_be_there:
                    message = await unless_refused(self._find(channel, key, post))
                    may_be_there = message is not None  # parts go in order, so none follows a missing one
                if message is None:
                    send = partial(self._send, channel, f"{key}{part}", None if part else answering)
                    message = await _as_much_as_is_taken(send, post, retry)
                if self._store.post(key, part) != message:
                    self._store.save_post(key, part, message)
                messages.append(message)
        return messages[0]

    async def whisper(self, interaction: int, key: str, posts: Sequence[Post]) -> bool:
        """Answer an interaction so that only its sender sees it. False if it can no longer be answered."""
        hook = self._hook(interaction)
        if hook is None:
            return False
        async with self._lock(interaction):
            for part, post in enumerate(posts):
                if self._store.post(key, part) is None:
                    message = await _answer(hook, post, first=self._store.unanswered(interaction))
                    if message is None:
                        return False
                    self._store.mark_answered(interaction)
                    self._store.save_post(key, part, message.id)
        return True

    async def was_deferred(self, interaction: int) -> bool:
        """Whether its sender is looking at "thinking…", rather than at Discord's word that it failed."""
        hook = self._hook(interaction)
        return bool(hook and await _unless_expired(hook.fetch_message(FIRST_ANSWER)))

    async def rewrite(self, channel: int, message: int, key: str, post: Post, retry: bool = False) -> None:
        summary = self._api.get_partial_messageable(channel).get_partial_message(message)

        async def edit(post: Post) -> None:
            contents: dict[str, Any] = {"embed": None, "view": None} | _contents(post)
            await summary.edit(attachments=contents.pop("files", []), **contents)

        await _as_much_as_is_taken(edit, post, retry)
        self._store.save_post(key, 0, message)

    def recognise(self, message: discord.Message) -> None:
        """Note a post of ours from the gateway, which can bring it, and a reply to it, before `post` hears back."""
        nonce = str(message.nonce or "")
        if nonce[KEY:].isdecimal() and self._store.notice(nonce[:KEY]) and not self._store.notice_in(message.id):
            self._store.save_post(nonce[:KEY], int(nonce[KEY:]), message.id)

    async def _send(self, channel: int, nonce: str, answering: int | None, post: Post) -> int:
        contents = _contents(post)
        if answering:
            contents["reference"] = discord.MessageReference(
                message_id=answering, channel_id=channel, fail_if_not_exists=False
            )
        try:
            async with asyncio.timeout(SEND_SECONDS):
                message = await self._api.get_partial_messageable(channel).send(**contents, nonce=nonce)
        except discord.HTTPException as error:
            if answering and is_refusal(error):  # a reply needs Read Message History
                return await self._send(channel, nonce, None, post)
            raise
        return int(message.id)

    async def _find(self, channel: int, key: str, post: Post) -> int | None:
        """Discord forgets a nonce in minutes, so look for a post that went out unrecorded."""
        sent = self._store.notice(key)
        assert sent and self._api.user
        history = self._api.get_partial_messageable(channel).history(after=discord.Object(sent.began), limit=500)
        async for message in history:
            ours = message.author.id == self._api.user.id and not self._store.notice_in(message.id)
            if (
                ours
                and not message.is_system()
                and message.content in (post.text, _bare(post).text, _stand_in(post).text)
            ):
                return message.id
        return None

    def _lock(self, channel_or_interaction: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_or_interaction, asyncio.Lock())

    def _hook(self, interaction: int) -> discord.Webhook | None:
        token = self._store.token(interaction)
        if token is None or interaction < id_from(INTERACTION_MINUTES):
            return None
        assert self._api.application_id
        hook = discord.Webhook.partial(self._api.application_id, token, client=self._api)
        hook.type = discord.WebhookType.application
        return hook


async def _as_much_as_is_taken(send: Callable[[Post], Awaitable[T]], post: Post, retry: bool) -> T:
    """A post that Discord objects to twice goes with less and less, so that it cannot stop its game."""
    try:
        return await send(post)
    except discord.HTTPException as error:
        if _needs_less(post, error):
            return await _as_much_as_is_taken(send, _bare(post), retry)
        if error.code not in BAD_CONTENT or not retry or post == _stand_in(post):
            raise
    words = Post(post.text, pings=post.pings)
    less = words if words.text and words != post else _stand_in(post)
    return await _as_much_as_is_taken(send, less, retry)


async def _answer(hook: discord.Webhook, post: Post, first: bool) -> discord.WebhookMessage | None:
    """The first answer takes the place of "thinking…", which a follow-up is not sure to end."""
    if first:
        contents = _contents(post)
        edit = hook.edit_message(FIRST_ANSWER, attachments=contents.pop("files", []), **contents)
        if message := await _unless_expired(edit):
            return message
    return await _unless_expired(hook.send(**_contents(post), ephemeral=True, wait=True))


async def _unless_expired(request: Awaitable[discord.WebhookMessage]) -> discord.WebhookMessage | None:
    try:
        return await unless_refused(request)
    except discord.HTTPException as error:
        if error.status != 401:  # here that means the interaction's token, not the bot's
            raise
        return None


def _contents(post: Post) -> dict[str, Any]:
    """Made afresh for each request, as a discord.File can be sent only once."""
    users = [discord.Object(who) for who in post.pings]
    contents: dict[str, Any] = {
        "content": post.text,
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users),
    }
    if post.files:
        contents["files"] = [
            discord.File(io.BytesIO(file.data), file.name, description=clip(file.alt, 1024) or None)
            for file in post.files
        ]
    if post.rows:
        contents["view"] = view(post.rows)
    if post.more:
        contents["embed"] = discord.Embed(description=post.more)
    return contents


def _needs_less(post: Post, error: discord.HTTPException) -> bool:
    return bool(post.files or post.more) and (error.code == NO_PERMISSION or error.status == 413)


def _bare(post: Post) -> Post:
    """The words matter more than the pictures."""
    text = post.text + NO_FILES
    return replace(post, text=text.strip() if len(text) < TEXT - 100 else post.text, files=[], more="")


def _stand_in(post: Post) -> Post:
    """Whoever is awaited is still called."""
    return Post(" ".join([*(f"<@{who}>" for who in post.pings), NOT_TAKEN]), pings=post.pings)
