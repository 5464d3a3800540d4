"""A real `turntable serve` between real servers, and people who play through it.

    async with Stage.open(folder) as stage:
        await stage.start()
        party = Party(stage, own_game(), ["mail", "discord", "mail", "discord"])
        await party.gather()
        await party.play()

Nobody moves before the notice of their turn has reached them. The database is read only to know which notice that is,
and to check the outcome.
"""

import asyncio
import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

import tomli_w

from bot import orders
from bot.channels.discord.poster import key_of
from bot.moderator import history
from bot.moderator.moderator import Moderator
from bot.moderator.notices.audience import tell_everyone
from bot.store.database import open_database
from bot.store.store import Store
from config.settings import Settings
from tests.servers.discord import DiscordServer
from tests.servers.mail import CLIENTS, MailServers

ROOT = Path(__file__).parents[2]


class Stage:
    def __init__(self, folder, mail, discord, settings):
        self.folder, self.mail, self.discord = folder, mail, discord
        self.database = folder / "games.db"
        self.process, self._store, self.numbers = None, None, count(1)
        self.patience = 90
        (folder / "settings.toml").write_text(
            tomli_w.dumps({"mail": mail.settings(), "discord": discord.settings} | settings)
        )
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith("TURNTABLE_")}
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed bot is not compiled at each start
        self._environment |= {"TURNTABLE_CONFIG": str(folder / "settings.toml"), "TURNTABLE_DB": str(self.database)}

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, content_intent=False, check_schema=True, imap="tls", **settings):
        """With no `settings`, the bot is told where its servers are and nothing more."""
        async with MailServers(imap=imap) as mail, DiscordServer(content_intent, check_schema) as discord:
            stage = cls(folder, mail, discord, settings)
            stage.rows("SELECT 1")  # which makes the database
            try:
                yield stage
            finally:
                await stage.kill()
                stage.forget_store()

    @property
    def store(self):
        self._store = self._store or Store(open_database(self.database))
        return self._store

    def forget_store(self):
        """Let go of the file, so that it can be replaced."""
        if self._store:
            self._store.db.close()
        self._store = None

    @property
    def log(self):
        return (self.folder / "serve.log").read_text()

    async def start(self, program="bot.cli"):
        with (self.folder / "serve.log").open("a") as log:
            self.process = await self._spawn(program, "serve", stdout=log, stderr=log)

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    async def stop(self):
        """SIGTERM. Returns the exit status, which must come within the ten seconds that Docker allows."""
        self.process.terminate()
        return await asyncio.wait_for(self.process.wait(), 10)

    async def command(self, *arguments, database=None):
        """What the operator's command prints."""
        process = await self._spawn("bot.cli", *map(str, arguments), database=database, stdout=subprocess.PIPE)
        printed, _ = await process.communicate()
        assert process.returncode == 0, printed
        return printed.decode()

    async def _spawn(self, *arguments, database=None, **streams):
        environment = self._environment | {"TURNTABLE_DB": str(database or self.database)}
        return await asyncio.create_subprocess_exec(
            sys.executable, "-m", *arguments, env=environment, cwd=ROOT, stdin=subprocess.DEVNULL, **streams
        )

    async def until(self, condition, what):
        deadline = time.monotonic() + self.patience
        while not (result := condition()):
            if time.monotonic() > deadline:
                said = [each.text[:600] for each in (*self.mail.sent[-2:], *self.discord.posts[-3:])]
                raise AssertionError(f"Waited in vain for {what}.\n{said}\n{self.log[-3000:]}")
            await asyncio.sleep(0.02)
        return result

    def rows(self, sql, *values):
        return self.store.db.execute(sql, values).fetchall()

    def look(self, game):
        return Moderator(self.store, Settings.model_construct(db=self.database)).look(game)

    async def all_sent(self):
        await self.until(lambda: not self.store.outbox.backlog(), "the outbox to empty")

    def arrivals(self, game):
        """For each notice of a game but the pinned summaries, its channel and how often its server has taken it."""
        mails = Counter(mail.own_id for mail in self.mail.sent)
        posts = Counter(post.body.get("nonce") for post in self.discord.posts)
        table = self.look(game).table
        for parcel in self.store.outbox.addressed_to(filter(None, (*table.addresses, table.place)), game):
            notice = parcel.notice
            if notice.to.channel == "mail":
                ids = self.rows("SELECT message_id FROM mail_sent WHERE notice = ?", notice.id)
                yield "mail", sum(mails[id] for (id,) in ids)
            elif notice.kind != "status":
                yield "discord", posts[key_of(f"{notice.id} {notice.to.id}") + "0"]


class MailPlayer:
    def __init__(self, party, name):
        self.party, self.stage, number = party, party.stage, next(party.stage.numbers)
        self.name = name
        self.program = self.stage.mail.player(f"player{number}@example.com", name, CLIENTS[number % len(CLIENTS)])

    @property
    def received(self):
        return self.program.mails

    def notice(self, position):
        """The latest mail that shows this position or a later one. One that had bounced may have come after it."""
        sql = "SELECT 1 FROM mail_sent WHERE message_id = ? AND game = ? AND position >= ?"
        latest = self.received[:-5:-1]
        return next((mail for mail in latest if self.stage.rows(sql, mail.own_id, self.party.game, position)), None)

    async def begin(self, text, confirmation):
        """A stranger's first mail counts only once they have answered the answer."""
        await self.program.write(text)
        await self.send(confirmation, (await self.stage.until(lambda: self.received, "an answer"))[-1])

    async def send(self, text, notice):
        return await self.program.reply(notice, text)

    async def deliver_again(self, sent):
        await self.stage.mail.deliver(sent)


class DiscordPlayer:
    def __init__(self, party, name):
        self.party, self.stage, self.name = party, party.stage, name
        self.person = self.stage.discord.person(name)

    @property
    def received(self):
        channels = (self.party.channel, self.person.direct)
        return [post for post in self.stage.discord.posts if (post.channel.parent or post.channel) in channels]

    def notice(self, position):
        """The latest post that calls this player to this position or a later one."""
        sql = "SELECT 1 FROM discord_posts JOIN discord_notices USING (key) WHERE message = ? AND position >= ?"
        calls = (post for post in self.received[::-1] if self.person.id in post.pings or post.channel.parent is None)
        return next((post for post in calls if self.stage.rows(sql, post.id, position)), None)

    async def begin(self, text, confirmation):
        await self.send(text, None)

    async def send(self, text, notice):
        """In the channel where the game began if there is the intent for `!`, and otherwise in its thread."""
        if self.stage.discord.content_intent:
            return await self.person.say(f"!{text}", self.party.channel)
        return await self.person.order(text, notice.channel if notice else self.party.channel)

    async def deliver_again(self, sent):
        await self.stage.discord.deliver(sent)


class Party:
    """The people of one game, in seat order. The first is the host."""

    def __init__(self, stage, script, channels, names=None, name=None):
        self.stage, self.script, self.game = stage, script, None
        self.name = name or f"Table {next(stage.numbers)}"
        self.channel = stage.discord.add_channel("games") if stage.discord.sessions else stage.discord.channel
        kinds = {"mail": MailPlayer, "discord": DiscordPlayer}
        self.players = [kinds[by](self, name) for by, name in zip(channels, names or script.setup.players, strict=True)]

    @property
    def table(self):
        return self.stage.store.table(self.game)[0]

    async def gather(self):
        stage, setup, (host, *guests) = self.stage, self.script.setup, self.players
        await host.begin(f'new {setup.title} "{self.name}"{self.script.rules}', "confirm")
        sql = "SELECT id FROM games WHERE record ->> 'name' = ?"
        ((self.game,),) = await stage.until(lambda: stage.rows(sql, self.name), "the table to open")
        for seated, guest in enumerate(guests, 2):
            await guest.begin(f"join game {self.game}", f'join as "{guest.name}"')
            await stage.until(lambda n=seated: sum(seat.joined for seat in self.table.seats) == n, "a seat")
        case = stage.look(self.game)  # players cannot choose the seed, but the script depends on it
        case.table.plan.seed = setup.seed
        stage.store.commit(case.draft.changes())
        seats = ", ".join(f'"{seat.name}"' for seat in self.table.seats)
        await host.send(f"start seats {seats}", (await stage.until(lambda: host.received, "the host's notice"))[-1])
        await stage.until(lambda: self.table.position, "the start")

    def skip(self, lines):
        """Play the first lines straight into the database, and prompt whoever is then awaited."""
        case = self.stage.look(self.game)
        for seat, text in self.script.lines[:lines]:
            played = orders.play(case.game, seat, text)
            entry = history.record(case, seat, played.game, played.moves, played.events, played.text)
            case.table.seats[seat].moved = entry.number
        tell_everyone(case)
        self.stage.store.commit(case.draft.changes())

    async def play(self, lines=slice(None)):
        for seat, text in self.script.lines[lines]:
            await self.move(seat, text)

    async def move(self, seat, text):
        """Returns the notice that was answered, and the message."""
        player, table = self.players[seat], self.table
        since = max(table.seats[seat].since, 1) if table.seats[seat].turn else 0
        notice = await self.stage.until(lambda: player.notice(since), f"{player.name}'s notice of {since}")
        return notice, await self.send(player, text, notice)

    async def send(self, player, text, notice=None):
        """Returns the message, once it has been played."""
        table = self.table
        sent = await player.send(text, notice)
        if isinstance(player, DiscordPlayer) and self._repeats(table, player, text):
            handled = f"discord:{sent.id}"
            await self.stage.until(lambda: self.stage.store.handled(handled), "the repeated order")
            if self.table.position == table.position:
                await player.send("confirm", notice)
        await self.stage.until(lambda: self.table.position > table.position, f"{player.name}'s {text!r}")
        return sent

    def _repeats(self, table, player, text):
        """The same words twice running in a chat are asked about."""
        last = table.last_said
        return last and (last.sender.id, last.text) == (str(player.person.id), text.casefold())

    def played(self):
        """The history, in the form of `Script.played`."""
        entries = list(history.line_of_play(self.stage.look(self.game)))[::-1]
        return [(entry.player, entry.text) for entry in entries if entry.kind == "moves"]
