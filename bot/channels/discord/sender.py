"""Where each notice goes: the game's thread, the pinned status, a direct message or a private answer."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.channels.channel import TryLater, Undeliverable
from bot.channels.discord.api import (
    THREAD_ARCHIVED,
    THREAD_LOCKED,
    explain,
    for_the_outbox,
    id_from,
    is_refusal,
    unless_refused,
)
from bot.channels.discord.layout import Post, lay_out, summary
from bot.channels.discord.letters import Letter, Origin
from bot.channels.discord.poster import Poster, key_of
from bot.channels.discord.threads import Threads
from bot.messages import Address, File, Notice
from bot.store.discord import Cursor, DiscordStore, Home
from renderers.text.document import Paragraph

log = logging.getLogger(__name__)


@dataclass
class Delivery:
    """A notice ready to post."""

    key: str
    posts: list[Post]
    retry: bool = False
    origin: Origin | None = None  # the message or interaction that it answers
    status: bool = False


class Sender:
    def __init__(self, api: discord.Client, store: DiscordStore) -> None:
        self._api = api
        self._store = store
        self._threads = Threads(api, store)
        self.poster = Poster(api, store)

    async def send(self, notice: Notice, files: Sequence[File], retry: bool) -> None:
        if not notice.to.id.isdecimal():
            raise Undeliverable("That is not a Discord id")
        key, tried = self.poster.begin(notice)
        status = notice.kind == "status" and notice.to.public and notice.game is not None
        posts = [summary(notice, files, key)] if status else lay_out(notice, files, key)
        delivery = Delivery(key, posts, tried or retry, Origin.parse(notice.reply_via), status)
        with for_the_outbox():
            await (self._tell_table if notice.to.public else self._tell_person)(notice, delivery)

    async def remark(self, letter: Letter, text: str) -> None:
        """The channel's own word on a message, said once and where it was sent. Nothing depends on its arriving."""
        message = letter.message
        to = message.sender if message.private or not message.place else message.place
        notice = Notice(f"{message.id} {text}", to, "reply", "", [Paragraph(text)], reply_via=message.reply_via)
        try:
            await self.send(notice, [], retry=False)
        except (TryLater, Undeliverable) as error:
            log.warning("A remark on %s was not sent: %s", message.id, error)

    async def _tell_person(self, notice: Notice, delivery: Delivery) -> None:
        origin = delivery.origin
        if origin and origin.interaction and await self.poster.whisper(origin.id, delivery.key, delivery.posts):
            return
        try:
            direct = await self._api.create_dm(discord.Object(notice.to.id))
            self._store.watch(Cursor(direct.id, id_from(minutes_ago=1), direct=True))
            await self._post(direct.id, delivery)
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            if notice.fallback and notice.fallback.channel == "discord":
                await unless_refused(self._knock(notice, notice.fallback, delivery))
            raise Undeliverable(f"Their direct messages are closed: {explain(error)}") from None

    async def _knock(self, notice: Notice, place: Address, delivery: Delivery) -> None:
        """Nothing of a private notice may show here, not even its subject."""
        who = int(notice.to.id)
        text = f"<@{who}> I could not write to you. Allow direct messages from this server, or use `/do`."
        knock = Delivery(key_of(f"knock {delivery.key}"), [Post(text, pings=[who])], origin=delivery.origin)
        await self._at_table(notice, int(place.id), knock)

    async def _tell_table(self, notice: Notice, delivery: Delivery) -> None:
        try:
            channel = await self._at_table(notice, int(notice.to.id), delivery)
        except discord.HTTPException as error:
            if is_refusal(error):
                text = "Your message arrived, but I cannot post the answer here. Ask an admin to check my permissions."
                await self._acknowledge(delivery, text)
            raise
        origin = delivery.origin
        if origin is None or origin.channel == channel:
            await self._acknowledge(delivery, "Answered at the table.")
        elif origin.interaction:
            await self._acknowledge(delivery, f"Answered in <#{channel}>.")
        else:
            pointer = Delivery(key_of(f"pointer {origin.id}"), [Post(f"Answered in <#{channel}>.")], origin=origin)
            await unless_refused(self._post(origin.channel, pointer))

    async def _acknowledge(self, delivery: Delivery, text: str) -> None:
        """End the "thinking…" of an interaction whose answer is public."""
        if (origin := delivery.origin) and origin.interaction and self._store.unanswered(origin.id):
            await self.poster.whisper(origin.id, key_of(f"acknowledge {origin.id}"), [Post(text)])

    async def _at_table(self, notice: Notice, place: int, delivery: Delivery) -> int:
        """Post in the game's thread, or else where the question was asked. Returns the channel that took it."""
        if notice.game is None:
            asked = delivery.origin and self._store.home_in(delivery.origin.channel)
            if (
                asked
                and asked.place == place
                and asked.thread
                and await unless_refused(self._post(asked.thread, delivery))
            ):
                return asked.thread
            await self._post(place, delivery)
            return place
        home = await self._threads.home(notice.game, notice.game_name, place)
        if home.channel and home.channel != place:
            try:
                await self._at_home(home, home.channel, delivery)
                return home.channel
            except discord.HTTPException as error:
                if error.status not in (403, 404) and error.code not in (THREAD_LOCKED, THREAD_ARCHIVED):
                    raise
                log.warning("Game %s cannot use its thread: %s", home.game, explain(error))
        # The game moves only once the channel has taken a post: if that refuses too, the thread was not the trouble.
        moved = home if home.channel == place else home._replace(channel=place, status=None)
        self._store.save_home(await self._at_home(moved, place, delivery))
        return place

    async def _at_home(self, home: Home, channel: int, delivery: Delivery) -> Home:
        if not delivery.status:
            await self._post(channel, delivery)
            return home
        if home.status and await unless_refused(self._rewrite(channel, home.status, delivery)):
            return home
        status = await self._post(channel, delivery)
        await unless_refused(self._api.http.pin_message(channel, status))
        return self._store.save_home(home._replace(status=status))

    async def _rewrite(self, channel: int, message: int, delivery: Delivery) -> bool:
        try:
            await self.poster.rewrite(channel, message, delivery.key, delivery.posts[0])
        except discord.HTTPException as error:
            if error.code != THREAD_ARCHIVED:
                raise
            await self._api.http.edit_channel(channel, archived=False)  # a new post wakes a thread; an edit does not
            await self.poster.rewrite(channel, message, delivery.key, delivery.posts[0])
        return True

    async def _post(self, channel: int, delivery: Delivery) -> int:
        origin = delivery.origin
        answering = origin.id if origin and not origin.interaction and origin.channel == channel else None
        return await self.poster.post(channel, delivery.key, delivery.posts, delivery.retry, answering)
