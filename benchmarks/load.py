"""Five turns a second, with pictures, among many games: `python -m benchmarks.load [SECONDS] [GAMES…]`.

The games are copies of five titles in mid-play, half by mail and half in Discord. Each turn is in another game, and is
offered on time whether or not the last was answered. It fails if any is lost. The servers run on the same machine.
Memory and CPU time are read from /proc, so it needs Linux.
"""

import asyncio
import logging
import os
import random
import re
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from bot import orders
from bot.channels.mail.addresses import new_secret, with_tag
from bot.channels.mail.offline import compose_mail
from bot.messages import Address
from bot.store.database import transaction
from bot.store.discord import Cursor, DiscordStore, Home
from bot.store.mail import MailStore, Token
from bot.store.records import Contact, Person, key_of
from bot.store.store import Changes
from tests.club import Club
from tests.end_to_end.scripts import GREEDY, own_game
from tests.end_to_end.stage import Stage
from tests.engine.titles.t1862.player import play_out as careful
from tests.servers.discord_world import THREAD, Post
from tests.servers.mail import BOT, CLIENTS, Received, reply_to

TITLES = ("1830", "18EU", "1862", "18AL", "18GA")
RATE = 5
MOVES = 200  # played in each game so far, or a few more
ACTIVE_THREADS = 1000  # the most that Discord allows a server; the others are archived


class Model:
    """A game in mid-play, and the message that ends its present turn."""

    def __init__(self, folder, title):
        player = careful if title == "1862" else GREEDY  # a greedy one ruins every company early
        script = own_game(title, moves=MOVES + 60, player=player)
        self.club = club = Club(Path(tempfile.mkdtemp(dir=folder)))
        players = club.start(title, *script.setup.players)
        early = len(own_game(title, moves=MOVES, player=player).lines)
        for number, (self.seat, self.text) in enumerate(script.lines):
            after = orders.play(club.game, self.seat, self.text).game
            if number >= early and all(decision.player != self.seat for decision in after.decisions):
                break
            players[self.seat].say(self.text)
        self.table = club.table
        self.notice = Received("", compose_mail(players[self.seat].notices[-1], address=BOT))
        self.rows = {
            name: club.store.db.execute(f"SELECT * FROM {name}").fetchall()
            for name in ("components", "setups", "history")
        }


@dataclass
class Turn:
    game: int
    model: Model
    mail: bytes = b""
    address: str = ""
    person: object = None
    thread: object = None
    offered: float = 0


def store_games(stage, models, games, turns):
    """Returns the turns to offer. To spare the disk, a copy has its whole history but only its last few positions."""
    db, discord, playing = stage.store.db, stage.discord, random.Random(0).sample(range(1, games + 1), turns)
    tokens, homes, place = MailStore(db), DiscordStore(db), Address("discord", str(discord.channel.id), public=True)
    changes, offers, chosen = Changes(time.time()), {}, set(playing)
    with transaction(db):
        for game in range(1, games + 1):
            model, by_mail = models[game % len(models)], game % 2
            turn = offers[game] = Turn(game, model)
            if by_mail:
                addresses = [Address("mail", f"{seat.name.lower()}{game}@example.com") for seat in model.table.seats]
                for address in addresses:
                    tokens.save_token(Token(new_secret(), address.id, game, "reply"))
                turn.address = addresses[model.seat].id
                if game in chosen:
                    model.notice.reply_to = with_tag(BOT, tokens.current_token(turn.address, game, "reply").secret)
                    turn.mail = reply_to(model.notice, model.text, "Ann", turn.address, CLIENTS[game // 2 % 4])
            else:
                people = [discord.person(seat.name) for seat in model.table.seats]
                addresses, turn.person = [Address("discord", str(each.id)) for each in people], people[model.seat]
                archived = game not in chosen and game // 2 > ACTIVE_THREADS - turns // 2
                thread = discord.add_channel("A game", THREAD, parent=discord.channel, person=discord.bot)
                thread.posts.append(status := Post(discord.new_id(), thread, discord.bot, "Status"))
                turn.thread, thread.archived = thread, archived
                homes.save_home(Home(game, discord.channel.id, thread.id, thread.id, status.id))
                homes.watch(Cursor(thread.id, status.id, direct=False))
            seats = [replace(seat, address=address) for seat, address in zip(model.table.seats, addresses, strict=True)]
            table = replace(model.table, id=game, seats=seats, host=addresses[0], last_said=None)
            changes.tables.append(table if by_mail else replace(table, place=place, regulars=addresses))
            changes.people += (Person(key_of(s.address), s.name, [Contact(s.address, confirmed=True)]) for s in seats)
            _copy_history(db.conn, model, game)
    changes.versions = {("games", table.id): 0 for table in changes.tables}
    changes.versions |= {("people", person.id): 0 for person in changes.people}
    stage.store.commit(changes)
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    return [offers[game] for game in playing]


def _copy_history(connection, model, game):
    connection.executemany("INSERT OR IGNORE INTO components VALUES (?, ?)", model.rows["components"])
    connection.executemany("INSERT INTO setups VALUES (?, ?, ?)", [(game, *row[1:]) for row in model.rows["setups"]])
    recent = model.table.position - 8
    entries = [(game, n, record, state if n > recent else None) for _, n, record, state in model.rows["history"]]
    connection.executemany("INSERT INTO history VALUES (?, ?, ?, ?)", entries)


def family(pid):
    children = (
        child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    )
    return [pid, *map(int, children)]


def megabytes(pids):
    """Resident, with shared pages counted for each process."""
    return sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids) * os.sysconf("SC_PAGESIZE") / 1e6


def cpu_seconds(pids):
    ticks = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13] for pid in pids)
    return [sum(map(int, each)) / os.sysconf("SC_CLK_TCK") for each in ticks]


async def offer(stage, turns):
    """Returns the most memory seen."""
    began, memory = time.monotonic(), 0
    async with asyncio.TaskGroup() as group:
        for number, turn in enumerate(turns):
            await asyncio.sleep(began + number / RATE - time.monotonic())
            turn.offered = time.monotonic()
            sending = stage.mail.deliver(turn.mail) if turn.mail else turn.person.order(turn.model.text, turn.thread)
            group.create_task(sending)
            memory = max(memory, megabytes(family(stage.process.pid)))
    return memory


def answered(stage, turn):
    """When the answer with the map arrived."""
    answers = (m for m in stage.mail.sent if m.recipient == turn.address) if turn.mail else turn.thread.posts
    return next((answer.made for answer in answers if "map.png" in answer.files), None)


async def measure(folder, models, games, seconds):
    async with Stage.open(folder, check_schema=False) as stage:
        turns = store_games(stage, models, games, seconds * RATE)
        stage.patience, began = 600, time.monotonic()
        await stage.start("benchmarks.watched")
        await stage.until(lambda: "Connected to Discord" in stage.log and "Reading mail" in stage.log, "the start")
        start_up = time.monotonic() - began
        await stage.until(lambda: "Backed up" in stage.log, "the first backup")
        pids, serving = family(stage.process.pid), time.time()
        spent = cpu_seconds(pids)
        memory = await offer(stage, turns)
        await stage.until(lambda: stage.rows("SELECT count(*) FROM messages") == [(len(turns),)], "every turn")
        await stage.all_sent()
        spent = [(after - before) / len(turns) * 1000 for before, after in zip(spent, cpu_seconds(pids), strict=True)]
        lost = [
            t
            for t in turns
            if not answered(stage, t) or stage.store.table(t.game)[0].position <= t.model.table.position
        ]
        holds = [tuple(map(float, hold)) for hold in re.findall(r"^held (\S+) (\S+) (\S+)$", stage.log, re.MULTILINE)]
        print(f"{games:,} games ({stage.database.stat().st_size / 1e6:,.0f} MB): {len(turns)} turns, {len(lost)} lost")
        print(f"  start-up {start_up:.1f} s; memory {memory:.0f} MB in {len(pids)} processes")
        for name, some in {
            "all": turns,
            "mail": [t for t in turns if t.mail],
            "Discord": [t for t in turns if not t.mail],
        }.items():
            waits = [answered(stage, turn) - turn.offered for turn in some if turn not in lost]
            median, high = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
            quick = sum(wait <= 1 for wait in waits) / len(some)
            print(f"  {name}: {quick:.0%} within a second; median {median:.2f} s, 95% within {high:.2f} s")
        for name, during in ("starting", False), ("serving", True):
            _, wall, cpu = map(
                max, zip((0, 0, 0), *(hold for hold in holds if (hold[0] > serving) == during), strict=True)
            )
            print(f"  longest hold of the event loop while {name}: {wall * 1000:.0f} ms ({cpu * 1000:.0f} ms of CPU)")
        each = ", ".join(f"{share:.0f}" for share in spent)
        print(
            f"  a turn costs {sum(spent):.0f} ms of CPU (by process: {each}); load {os.getloadavg()[0]:.1f}", flush=True
        )
        return not lost


def main(seconds=120, *sizes):
    logging.getLogger("mail.log").disabled = True  # the test server's
    with tempfile.TemporaryDirectory() as folder:
        models = [Model(folder, title) for title in TITLES]
        held = [
            asyncio.run(measure(Path(tempfile.mkdtemp(dir=folder)), models, n, seconds))
            for n in sizes or (1000, 10_000)
        ]
        return int(not all(held))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
