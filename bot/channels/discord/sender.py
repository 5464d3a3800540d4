"""Where each notice goes: the game's thread, the pinned status, a direct message or a private answer."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot.channels.channel import Refused, TryLater, Undeliverable
from bot.channels.discord.api import (
    GONE,
    NO_DIRECT_MESSAGES,
    NOT_ALLOWED,
    THREAD_ARCHIVED,
    THREAD_LOCKED,
    TOO_MANY_THREADS,
    explain,
    for_the_outbox,
    id_from,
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

QUIET = 60  # seconds in which one person is not told the same thing again
THREAD_LOST = (*GONE, *NOT_ALLOWED, THREAD_LOCKED, THREAD_ARCHIVED)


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
        self._remarked: dict[tuple[Address, str], float] = {}
        self._revived: set[int] = set()  # threads that a game had to leave, and in which an order has since come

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

    async def remark_once(self, letter: Letter, text: str) -> None:
        """A flood of typed messages gets one remark. An interaction must always be answered."""
        now, remark = time.monotonic(), (letter.message.sender, text)
        self._remarked = {said: at for said, at in self._remarked.items() if at > now - QUIET}
        if letter.message.chat and remark in self._remarked:
            return
        self._remarked[remark] = now
        await self.remark(letter, text)

    def note_origin(self, letter: Letter) -> None:
        """An order in a thread that its game has left brings the game back, if the thread can be used again."""
        origin = Origin.parse(letter.message.reply_via)
        home = self._store.home_in(origin.channel) if origin else None
        if home and home.thread and home.channel != home.thread:
            self._revived.add(home.thread)

    async def _tell_person(self, notice: Notice, delivery: Delivery) -> None:
        origin = delivery.origin
        if origin and origin.interaction and await self.poster.whisper(origin.id, delivery.key, delivery.posts):
            return
        try:
            direct = await self._api.create_dm(discord.Object(notice.to.id))
            self._store.watch(Cursor(direct.id, id_from(minutes_ago=1), direct=True))
            self._store.save_direct(direct.id, int(notice.to.id))
            await self._post(direct.id, delivery)
        except discord.HTTPException as error:
            if error.code not in NO_DIRECT_MESSAGES:
                raise
            if notice.fallback and notice.fallback.channel == "discord":
                with suppress(discord.Forbidden):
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
            if error.code in (*NOT_ALLOWED, THREAD_LOCKED):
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
            with suppress(discord.Forbidden):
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
        return await self._at_game(await self._threads.home(notice.game, notice.game_name, place), delivery)

    async def _at_game(self, home: Home, delivery: Delivery) -> int:
        if home.channel is None:
            return await self._borrow_place(home, delivery)
        if home.thread and (home.channel == home.thread or home.thread in self._revived):
            self._revived.discard(home.thread)
            try:
                return await self._settle(home, home.thread, delivery)
            except discord.HTTPException as error:
                if error.code == TOO_MANY_THREADS:
                    return await self._borrow_place(home, delivery)
                if error.code not in THREAD_LOST:
                    raise
                log.warning("Game %s cannot use its thread: %s", home.game, explain(error))
        return await self._settle(home, home.place, delivery)

    async def _borrow_place(self, home: Home, delivery: Delivery) -> int:
        """The server has as many open threads as Discord allows. The next notice tries for the thread again."""
        if delivery.status:
            raise Refused("That Discord server has too many open threads")
        await self._post(home.place, delivery)
        return home.place

    async def _settle(self, home: Home, channel: int, delivery: Delivery) -> int:
        """The game moves only once the channel has taken a post: if that refuses too, the thread was not at fault."""
        there = home if home.channel == channel else home._replace(channel=channel, status=None)
        if not delivery.status:
            await self._post(channel, delivery)
        elif not (there.status and await self._rewrite(channel, there.status, delivery)):
            status = await self._post(channel, delivery)
            with suppress(discord.Forbidden):
                await unless_refused(self._api.http.pin_message(channel, status))
            there = there._replace(status=status)
        if there != home:
            self._store.save_home(there)
        return channel

    async def _rewrite(self, channel: int, message: int, delivery: Delivery) -> bool:
        """False if the summary is gone or out of reach, so that a new one must be tried."""
        try:
            await self._wake_and_rewrite(channel, message, delivery)
        except discord.HTTPException as error:
            if error.status == 404 or error.code in THREAD_LOST:
                return False
            raise
        return True

    async def _wake_and_rewrite(self, channel: int, message: int, delivery: Delivery) -> None:
        edit = partial(self.poster.rewrite, channel, message, delivery.key, delivery.posts[0], delivery.retry)
        try:
            await edit()
        except discord.HTTPException as error:
            if error.code != THREAD_ARCHIVED:
                raise
            await self._api.http.edit_channel(channel, archived=False)  # a new post wakes a thread; an edit does not
            await edit()

    async def _post(self, channel: int, delivery: Delivery) -> int:
        origin = delivery.origin
        answering = origin.id if origin and not origin.interaction and origin.channel == channel else None
        return await self.poster.post(channel, delivery.key, delivery.posts, delivery.retry, answering)
