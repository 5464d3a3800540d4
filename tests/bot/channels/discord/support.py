import asyncio
import itertools
from contextlib import suppress

from bot.channels.discord import DiscordChannel
from bot.messages import Address, Notice
from bot.store.database import open_database
from bot.store.health import Health
from config.discord import DiscordSettings
from renderers.text.document import Paragraph


class Bot:
    """The real channel, with the test at the moderator's desk."""

    def __init__(self, server, folder):
        self.server = server
        self.db = open_database(folder / "games.db")
        self.db.execute("PRAGMA synchronous = OFF")
        self.health = Health(self.db)
        self.messages, self.asked, self.legal = [], [], []
        self.failures = []  # raised by the next deliveries
        self.open = asyncio.Event()
        self.open.set()
        self._numbers = itertools.count()
        self._task = None

    async def receive(self, message):
        await self.open.wait()
        if self.failures:
            raise self.failures.pop(0)
        if message.id not in [each.id for each in self.messages]:
            self.messages.append(message)

    async def suggest(self, sender, place, typed):
        self.asked.append(typed)
        return self.legal

    async def start(self, wait=True):
        sessions = self.server.sessions
        self.channel = DiscordChannel(DiscordSettings(**self.server.settings), self.db)
        self._task = asyncio.create_task(self.channel.listen(self))
        if wait:
            await self.server.until(lambda: self.server.sessions > sessions)

    async def stop(self):
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task

    async def settled(self):
        """Wait until it has seen the server's channels, as it would have long before an outage."""
        await self.server.until(lambda: self.health.of("discord", "reading").worked)

    async def heard(self, count=1):
        await self.server.until(lambda: len(self.messages) >= count)
        return self.messages[count - 1]

    @property
    def texts(self):
        return [message.text for message in self.messages]

    def notice(self, text="Your move.", to=None, kind="turn", **details):
        """For the table of game 12, unless told otherwise."""
        details = {
            "subject": "Friday",
            "body": [Paragraph(text)],
            "game": 12,
            "game_name": "Friday",
            "position": 7,
        } | details
        return Notice(f"n{next(self._numbers)}", to or table(self.server.channel), kind, **details)

    async def send(self, *text, files=(), **details):
        await self.channel.send(self.notice(*text, **details), files, retry=False)
        return self.server.posts[-1]


def table(channel):
    return Address("discord", str(channel.id), public=True)


def address(person):
    return Address("discord", str(person.id))
