"""Prepares the games for `load`, which runs this file as `load_games.py FOLDER GAMES` within the checkout to be used.

So the database is in that checkout's format, and this file may import only what the first release had. It writes
games.db, and in games.json who plays where and what they send next.
"""

import json
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from bot import orders
from bot.channels.discord.api import id_from
from bot.channels.mail.addresses import new_secret, with_tag
from bot.channels.mail.offline import compose_mail
from bot.messages import Address
from bot.store.database import open_database, transaction
from bot.store.discord import Cursor, DiscordStore, Home
from bot.store.mail import MailStore, Token
from bot.store.records import Contact, Person, key_of
from bot.store.store import Changes, Store
from tests.club import Club
from tests.end_to_end.scripts import GREEDY, own_game
from tests.engine.titles.t1862.player import play_out as careful
from tests.servers.mail import BOT

TITLES = ("1830", "18EU", "1862", "18AL", "18GA")
MOVES = 200  # played in each game so far, or a few more


class Model:
    """A game in mid-play, and the message that ends its present turn."""

    def __init__(self, folder, title):
        player = careful if title == "1862" else GREEDY  # a greedy one ruins every company early
        script = own_game(title, moves=MOVES + 60, player=player)
        club = Club(Path(tempfile.mkdtemp(dir=folder)))
        players = club.start(title, *script.setup.players)
        early = len(own_game(title, moves=MOVES, player=player).lines)
        for number, (self.seat, self.text) in enumerate(script.lines):
            after = orders.play(club.game, self.seat, self.text).game
            if number >= early and all(decision.player != self.seat for decision in after.decisions):
                break
            players[self.seat].say(self.text)
        self.table = club.table
        self.notice = compose_mail(players[self.seat].notices[-1], address=BOT).decode("latin-1")
        self.rows = {
            name: club.store.db.execute(f"SELECT * FROM {name}").fetchall()
            for name in ("components", "setups", "history")
        }


class Copier:
    """Stores copies of the models: the odd games by mail, and the even ones in one Discord channel."""

    def __init__(self, db):
        self.db, self.changes = db, Changes(time.time())
        self.ids = count(id_from(minutes_ago=0))
        self.channel = next(self.ids)

    def copy(self, model, game):
        """Returns how its next turn is sent."""
        table = replace(model.table, id=game, last_said=None)
        if game % 2:
            addresses, details = self._by_mail(model, game)
        else:
            addresses, details = self._in_discord(model, game)
            table = replace(table, place=Address("discord", str(self.channel), public=True), regulars=addresses)
        seats = [replace(seat, address=address) for seat, address in zip(table.seats, addresses, strict=True)]
        self.changes.tables.append(replace(table, seats=seats, host=addresses[0]))
        self.changes.people += (Person(key_of(s.address), s.name, [Contact(s.address, confirmed=True)]) for s in seats)
        self._copy_history(model, game)
        return {"game": game, "title": table.title, "sender": addresses[model.seat].id} | details

    def commit(self):
        changes = self.changes
        changes.versions = {("games", table.id): 0 for table in changes.tables}
        changes.versions |= {("people", person.id): 0 for person in changes.people}
        Store(self.db).commit(changes)

    def _by_mail(self, model, game):
        addresses = [Address("mail", f"{seat.name.lower()}{game}@example.com") for seat in model.table.seats]
        tokens = [Token(new_secret(), address.id, game, "reply") for address in addresses]
        for token in tokens:
            MailStore(self.db).save_token(token)
        return addresses, {"reply_to": with_tag(BOT, tokens[model.seat].secret)}

    def _in_discord(self, model, game):
        addresses = [Address("discord", str(next(self.ids))) for _ in model.table.seats]
        thread, status = next(self.ids), next(self.ids)
        DiscordStore(self.db).save_home(Home(game, self.channel, thread, thread, status))
        DiscordStore(self.db).watch(Cursor(thread, status, direct=False))
        return addresses, {"thread": thread, "status": status}

    def _copy_history(self, model, game):
        """To spare the disk, a copy has its whole history but only its last few positions."""
        insert, rows = self.db.conn.executemany, model.rows
        insert("INSERT OR IGNORE INTO components VALUES (?, ?)", rows["components"])
        insert("INSERT INTO setups VALUES (?, ?, ?)", [(game, *row[1:]) for row in rows["setups"]])
        recent = model.table.position - 8
        entries = [(game, n, record, state if n > recent else None) for _, n, record, state in rows["history"]]
        insert("INSERT INTO history VALUES (?, ?, ?, ?)", entries)


def main(folder, games):
    with tempfile.TemporaryDirectory() as scratch:
        models = [Model(scratch, title) for title in TITLES]
    db = open_database(folder / "games.db")
    copier = Copier(db)
    with transaction(db):
        copies = [copier.copy(models[game % len(models)], game) for game in range(1, games + 1)]
    copier.commit()
    db.close()
    turns = {m.table.title: {"text": m.text, "notice": m.notice, "position": m.table.position} for m in models}
    (folder / "games.json").write_text(json.dumps({"channel": copier.channel, "turns": turns, "games": copies}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
