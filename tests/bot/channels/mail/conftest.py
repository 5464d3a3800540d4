import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.channels.mail.channel import MailChannel
from bot.messages import Address, Notice
from bot.store.database import open_database
from bot.store.health import Health
from bot.store.outbox import Outbox
from bot.store.records import Parcel
from config.mail import MailSettings
from renderers.text.document import Orders, Paragraph
from tests.servers.mail import MailServers


class Desk:
    """Takes the moderator's place, and keeps what it is handed."""

    def __init__(self):
        self.messages = asyncio.Queue()
        self.paused, self.shut = [], []
        self.faults = {}  # text -> the errors to raise for it, one a try
        self.held = {}  # text -> the event that it waits for

    async def receive(self, message):
        if message.text in self.held:
            await self.held[message.text].wait()
        if self.faults.get(message.text):
            raise self.faults[message.text].pop()
        self.messages.put_nowait(message)

    async def shut_out(self, notice):
        self.shut.append(notice)

    async def unreachable(self, address, reason):
        self.paused.append((address.id, reason))


class Bot:
    def __init__(self, servers, settings):
        self.servers, self.desk = servers, Desk()
        self.db = open_database(servers.dir / "bot.db")
        self.db.execute("PRAGMA synchronous = OFF")
        self.health, self.outbox = Health(self.db), Outbox(self.db)
        self.settings = MailSettings(**servers.settings(**{"poll_seconds": 0.03, **settings}))
        self.channel = MailChannel(self.settings, self.db)
        self.ann, self.bob = servers.player("ann@example.com"), servers.player("bob@example.com")
        self.count = 0
        self.listening = None

    def start(self):
        self.channel = MailChannel(self.settings, self.db)
        self.listening = asyncio.create_task(self.channel.listen(self.desk))

    async def stop(self):
        if self.listening:
            self.listening.cancel()
            await asyncio.wait([self.listening])
        await self.channel.close()

    def notice(self, to="ann@example.com", kind="turn", game=7, public=False, **more):
        self.count += 1
        body = [Paragraph("You have $400, and may buy one share."), Orders(("buy 1 PRR", "sell 2 NYC", "pass"))]
        more = {"game_name": "Friday" if game else "", "position": self.count if game else None, **more}
        return Notice(f"n{self.count}", Address("mail", to, public), kind, "Friday, SR 1: Ann", body, game, **more)

    async def tell(self, to="ann@example.com", files=(), **more):
        await self.channel.send(self.notice(to, **more), files, False)
        return self.servers.sent[-1]

    def post(self, notice):
        self.outbox.add(Parcel(notice), 1)

    async def carry(self):
        """Empty the outbox once, as the courier would."""
        for waiting in self.outbox.added_after(0, "mail", 99):
            self.outbox.remove(waiting.number)
            self.health.delivered(waiting.number)
            await self.channel.send(waiting.parcel.notice, (), True)

    async def until(self, holds):
        async with asyncio.timeout(30):
            while not holds():
                await asyncio.sleep(0.02)

    async def heard(self):
        return await asyncio.wait_for(self.desk.messages.get(), 30)

    async def all_heard(self):
        """Everything handed in from the mail that has come so far."""
        self.count += 1
        await self.servers.player(f"last{self.count}@example.com").write("the end")
        messages = []
        while (message := await self.heard()).text != "the end":
            messages.append(message)
        return messages


@pytest.fixture
async def launch():
    async with AsyncExitStack() as stack:

        async def launch(smtp="starttls", imap="tls", idle=True, listen=True, **settings):
            bot = Bot(await stack.enter_async_context(MailServers(smtp, imap, idle)), settings)
            stack.push_async_callback(bot.stop)
            if imap and listen:
                bot.start()
            return bot

        yield launch


@pytest.fixture
async def bot(launch):
    return await launch()


@pytest.fixture
async def sender(launch):
    """A bot that only sends, and so needs no Dovecot."""
    return await launch(imap=None)
