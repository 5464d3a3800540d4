"""Five turns a second, with pictures, among many games: `python -m benchmarks.load [SECONDS] [GAMES…] [--against DIR]`.

The games are copies of five titles in mid-play, half by mail and half in one Discord channel, where each request takes
150 ms longer. Each turn is in another game, and is offered on time whether or not the last was answered. A few more
were sent before the start, in threads that have been archived since. It fails if any turn is lost.

With --against, an older checkout prepares the games and gets the same load, and both sets of figures are printed. The
prepared games are kept in --cache. The servers run on the same machine.
"""

import argparse
import asyncio
import json
import logging
import os
import random
import re
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import tomli_w
from platformdirs import user_cache_path

from benchmarks.checkout import HERE, Checkout, cpu_seconds, family, proportional, resident
from tests.servers.discord import DiscordServer
from tests.servers.discord_world import LONG_AGO, THREAD, Channel, Person, Post
from tests.servers.mail import CLIENTS, MailServers, Received, reply_to

RATE = 5
DELAY = 0.15
ACTIVE_THREADS = 1000  # the most that Discord allows a server; the others are archived
MISSED = 3  # turns that were sent while the bot was offline
PATIENCE = 600
UNREAD = f"Of {MISSED} turns sent offline, unread at the end"
# Brings the database up to date and compiles the source, as an installation would have done before.
INSTALL = """
import compileall, pathlib, sys
import bot.channels.discord, bot.channels.mail.channel, bot.cli.hosting, bot.moderator.judge, renderers.pictures
from bot.store.database import open_database
for package in "bot", "config", "engine", "renderers":
    compileall.compile_dir(package, quiet=1)
open_database(pathlib.Path(sys.argv[1])).close()
"""


@dataclass
class Turn:
    game: int
    text: str
    position: int
    sender: str
    mail: bytes = b""
    thread: Channel | None = None
    offered: float = 0


def prepared(checkout, games, cache):
    """The folder with that many games, as this checkout stores them."""
    folder = cache / f"{crc32(bytes(checkout.folder)):x}-{games}"
    stamp = folder / checkout.commit
    if not stamp.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        checkout.run(HERE / "benchmarks/load_games.py", folder, games)
        stamp.touch()
    return folder


class Run:
    """One `serve` between the test servers."""

    def __init__(self, folder, mail, discord):
        self.folder, self.mail, self.discord = folder, mail, discord
        self.database, self.process = folder / "games.db", None
        self.turns, self.missed = [], []

    @property
    def log(self):
        return (self.folder / "serve.log").read_text()

    def set_the_scene(self, world, turns):
        discord, games = self.discord, world["games"]
        channel = discord.channels[world["channel"]] = Channel(world["channel"], "games")
        threads = {}
        for game in (game for game in games if "thread" in game):
            thread = Channel(game["thread"], "A game", THREAD, channel, discord.bot, archived_at=LONG_AGO)
            thread.posts.append(Post(game["status"], thread, discord.bot, "Status"))
            threads[game["game"]] = discord.channels[thread.id] = thread
        missed = [game for game in games if "thread" in game][:MISSED]
        playing = random.Random(0).sample([game for game in games if game not in missed], turns)
        self.missed = [self._turn(world, game, threads) for game in missed]
        self.turns = [self._turn(world, game, threads) for game in playing]
        lively = [turn.thread for turn in self.turns if turn.thread] + list(threads.values())[MISSED:][::-1]
        for thread in list(dict.fromkeys(lively))[:ACTIVE_THREADS]:
            thread.archived = False

    def _turn(self, world, game, threads):
        model = world["turns"][game["title"]]
        turn = Turn(game["game"], model["text"], model["position"], game["sender"], thread=threads.get(game["game"]))
        if not turn.thread:
            notice = Received("", model["notice"].encode("latin-1"))
            notice.reply_to = game["reply_to"]
            turn.mail = reply_to(notice, turn.text, "Ann", turn.sender, CLIENTS[turn.game // 2 % len(CLIENTS)])
        return turn

    async def send(self, turn):
        turn.offered = time.monotonic()
        if turn.mail:
            await self.mail.deliver(turn.mail)
        else:
            await Person(self.discord, int(turn.sender), "Ann").order(turn.text, turn.thread)

    async def start(self, checkout):
        """Returns how long it took."""
        for turn in self.missed:
            await self.send(turn)
            turn.thread.archived = True
        config = self.folder / "settings.toml"
        config.write_text(tomli_w.dumps({"mail": self.mail.settings(), "discord": self.discord.settings}))
        settings = {"TURNTABLE_CONFIG": str(config), "TURNTABLE_DB": str(self.database)}
        began = time.monotonic()
        with (self.folder / "serve.log").open("w") as log:
            watched = HERE / "benchmarks/watched.py"
            self.process = checkout.start(watched, "serve", settings=settings, stdout=log, stderr=log)
        await self.until(lambda: "Connected to Discord" in self.log and "Reading mail" in self.log)
        return time.monotonic() - began

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline and self.process.poll() is None, self.log[-3000:]
            await asyncio.sleep(0.1)

    async def offer(self, pids):
        """Returns the memory of each process when they had the most together."""
        began, memory = time.monotonic(), []
        async with asyncio.TaskGroup() as group:
            for number, turn in enumerate(self.turns):
                await asyncio.sleep(began + number / RATE - time.monotonic())
                group.create_task(self.send(turn))
                memory = max(memory, resident(pids), key=sum)
        return memory

    def count(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as db:
            return db.execute(sql, values).fetchone()[0]

    def is_idle(self):
        missed = sum(map(self.was_played, self.missed))
        handled = self.count("SELECT count(*) FROM messages") - missed
        return handled >= len(self.turns) and not self.count("SELECT count(*) FROM outbox")

    def was_played(self, turn):
        return self.count("SELECT max(number) FROM history WHERE game = ?", turn.game) > turn.position

    def wait_of(self, turn):
        """Until the answer with its pictures arrived. None if it did not."""
        answers = turn.thread.posts if turn.thread else (m for m in self.mail.sent if m.recipient == turn.sender)
        arrived = next((answer.made for answer in answers if answer.files), None)
        return arrived - turn.offered if arrived and self.was_played(turn) else None

    def answers(self):
        waits = {turn.game: self.wait_of(turn) for turn in self.turns}
        figures = {"Turns lost": sum(wait is None for wait in waits.values())}
        by_mail = [turn for turn in self.turns if turn.mail]
        in_discord = [turn for turn in self.turns if turn.thread]
        for name, turns in ("All", self.turns), ("Mail", by_mail), ("Discord", in_discord):
            some = [waits[turn.game] or PATIENCE for turn in turns]
            figures[f"{name}: answered within a second, %"] = 100 * sum(wait <= 1 for wait in some) / len(some)
            figures[f"{name}: median, ms"] = 1000 * statistics.median(some)
            figures[f"{name}: 95% within, ms"] = 1000 * statistics.quantiles(some, n=20, method="inclusive")[-1]
        return figures

    def catching_up(self):
        waits = [self.wait_of(turn) for turn in self.missed]
        asked = [call for call in self.discord.calls if re.fullmatch(r"GET /channels/\d+/.+", call)]
        return {
            UNREAD: waits.count(None),
            "The last of them answered after, ms": None if None in waits else 1000 * max(waits),
            "Requests for what was missed": len(asked),
        }

    def holds(self, serving):
        """benchmarks.watched reports none that is under 20 ms."""
        holds = [tuple(map(float, hold)) for hold in re.findall(r"^held (\S+) (\S+) (\S+)$", self.log, re.MULTILINE)]
        starting = [hold for hold in holds if hold[0] <= serving]
        figures = {}
        for name, some in ("starting", starting), ("serving", holds[len(starting) :]):
            figures[f"Longest hold of the loop, {name}, ms"] = 1000 * max((wall for _, wall, _ in some), default=0)
            figures[f"Longest hold of the loop, {name}, ms of CPU"] = 1000 * max((cpu for *_, cpu in some), default=0)
        return figures

    async def measure(self, checkout):
        start_up = await self.start(checkout)
        await self.until(lambda: "Backed up" in self.log)
        pids, serving = family(self.process.pid), time.time()
        before = cpu_seconds([*pids, os.getpid()])
        memory = await self.offer(pids)
        shared = proportional(pids)
        await self.until(self.is_idle)
        after = cpu_seconds([*pids, os.getpid()])
        *spent, servers = (1000 * (end - begun) / len(self.turns) for begun, end in zip(before, after, strict=True))
        each = ", ".join(f"{ms:.0f} ms and {megabytes:.0f} MB" for ms, megabytes in zip(spent, memory, strict=True))
        print(f"{checkout.commit}, by process: {each}; load {os.getloadavg()[0]:.1f}", flush=True)
        costs = {
            "CPU for a turn, ms": sum(spent),
            "CPU of the test servers for a turn, ms": servers,
            "Memory, resident in each process, MB": sum(memory),
            "Memory, shared pages counted once, MB": shared,
            "Start-up, ms": 1000 * start_up,
        }
        return self.answers() | costs | self.holds(serving) | self.catching_up()


async def measure(checkout, games, seconds):
    with tempfile.TemporaryDirectory() as folder:
        async with MailServers() as mail, DiscordServer(check_schema=False) as discord:
            discord.delay = DELAY
            run = Run(Path(folder), mail, discord)
            shutil.copyfile(games / "games.db", run.database)
            checkout.run("-c", INSTALL, run.database)
            with run.database.open("rb") as copy:
                os.fsync(copy.fileno())  # or the first commits would wait for the disk to take the copy
            run.set_the_scene(json.loads((games / "games.json").read_text()), seconds * RATE)
            try:
                return await run.measure(checkout)
            finally:
                if run.process:
                    run.process.kill()
                    run.process.wait()


def show(checkouts, results):
    """With two checkouts, the last column is this one's figure as a multiple of the other's."""
    print(" " * 50 + "".join(f"{checkout.commit:>10}" for checkout in checkouts))
    for name in results[0]:
        figures = [result[name] for result in results]
        cells = ["-" if figure is None else f"{figure:,.0f}" for figure in figures]
        if len(figures) == 2 and figures[0] and figures[1] is not None:
            cells.append(f"{figures[1] / figures[0]:.2f}")
        print(f"{name:50}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int, nargs="?", default=120)
    parser.add_argument("games", type=int, nargs="*", default=[1000, 10_000])
    parser.add_argument("--against", type=Path)
    parser.add_argument("--cache", type=Path, default=user_cache_path("turntable") / "load")
    options = parser.parse_args()
    if min(options.games) < options.seconds * RATE + 2 * MISSED:
        parser.error(f"each turn needs a game of its own, and there are {RATE} a second")
    logging.getLogger("mail.log").disabled = True  # the test server's
    cache = options.cache.resolve()
    checkouts = [Checkout(folder, cache) for folder in (options.against, HERE) if folder]
    lost = 0
    for size in options.games:
        games = prepared(checkouts[0], size, cache)
        megabytes = (games / "games.db").stat().st_size / 1e6
        print(f"{size:,} games ({megabytes:,.0f} MB), {options.seconds * RATE} turns", flush=True)
        results = [asyncio.run(measure(checkout, games, options.seconds)) for checkout in checkouts]
        show(checkouts, results)
        lost += results[-1]["Turns lost"] + results[-1][UNREAD]
    return int(lost > 0)


if __name__ == "__main__":
    sys.exit(main())
