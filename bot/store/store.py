"""Reading what is stored, and committing all that one message changes."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from bot.messages import Address
from bot.store.database import transaction
from bot.store.erasure import erase
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.records import Entry, Parcel, Person, Table, Timer, as_text, key_of
from bot.store.upkeep import Upkeep


class MovedOn(Exception):
    """Something that a judgement read has changed since, so it must be made again."""


class Changes(Struct):
    """The outcome of one judgement."""

    at: float
    game: int | None = None
    refused: bool = False
    outcome: str = ""  # a few words for the log, without anything that a player wrote
    message: tuple[str, Address] | None = None  # its id and sender
    counted: bool = True  # towards its sender's limit
    fired: Timer | None = None
    versions: dict[tuple[str, int | str], int] = {}  # of what was read, by table and id; 0 if it was not there
    tables: list[Table] = []
    people: list[Person] = []
    components: dict[str, str] = {}
    setups: list[tuple[int, str, str]] = []
    entries: list[tuple[int, Entry, bytes | None]] = []
    timers: dict[tuple[int, str, str], Timer | None] = {}
    parcels: list[Parcel] = []
    erased: list[Person] = []


_table = msgspec.json.Decoder(Table).decode
_person = msgspec.json.Decoder(Person).decode
_entry = msgspec.json.Decoder(Entry).decode


class Store:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.outbox = Outbox(db)

    def _row(self, sql: str, *values: object) -> Any:
        rows = self.db.execute(sql, values).fetchall()
        return rows[0] if rows else None

    def handled(self, message_id: str) -> bool:
        return self._row("SELECT 1 FROM messages WHERE id = ?", message_id) is not None

    def messages_since(self, sender: Address, since: float) -> int:
        """Those that count towards the sender's limit."""
        sql = "SELECT count(*) FROM messages WHERE sender = ? AND at > ? AND counted"
        return int(self._row(sql, key_of(sender), since)[0])

    def table(self, game: int) -> tuple[Table, int] | None:
        """A game's table, and its version."""
        row = self._row("SELECT record, version FROM games WHERE id = ?", game) if 0 < game < 2**63 else None
        return (_table(row[0]), row[1]) if row else None

    def person(self, address: Address) -> tuple[Person, int] | None:
        sql = "SELECT record, version FROM addresses JOIN people ON id = person WHERE address = ?"
        row = self._row(sql, key_of(address))
        return (_person(row[0]), row[1]) if row else None

    def version_of_person(self, id: str) -> int:
        """0 if there is no such record. That of somebody who was linked to another stays, without an address."""
        return int((self._row("SELECT version FROM people WHERE id = ?", id) or [0])[0])

    def mail_addresses_at(self, domains: Iterable[str]) -> list[str]:
        sql = "SELECT substr(address, 6) FROM addresses WHERE address LIKE ?"
        return [each for domain in domains for (each,) in self.db.execute(sql, [f"mail:%@{domain}"]).fetchall()]

    def last_game(self) -> int:
        return int(self._row("SELECT coalesce(max(id), 0) FROM games")[0])

    def games_of(self, addresses: Iterable[Address], *stages: str) -> list[int]:
        """The games that these people or places have to do with, oldest first."""
        sql = "SELECT game, stage FROM members JOIN games ON id = game WHERE address = ?"
        rows = (row for address in addresses for row in self.db.execute(sql, [key_of(address)]).fetchall())
        return sorted({game for game, stage in rows if stage in stages})

    def open_games(self) -> list[int]:
        """Those that their hosts have declared open, the newest first."""
        sql = "SELECT id FROM games WHERE stage IN ('forming', 'playing') AND json_extract(record, '$.open')"
        return [game for (game,) in self.db.execute(f"{sql} ORDER BY id DESC").fetchall()]

    def components(self, digest: str) -> str:
        return str(self._row("SELECT text FROM components WHERE digest = ?", digest)[0])

    def setup(self, game: int) -> tuple[str, str]:
        """A game's set-up without its components, and their digest."""
        setup, digest = self._row("SELECT setup, components FROM setups WHERE game = ?", game)
        return setup, digest

    def entry(self, game: int, number: int) -> Entry:
        return _entry(self._row("SELECT record FROM history WHERE game = ? AND number = ?", game, number)[0])

    def state(self, game: int, number: int) -> bytes:
        return zlib.decompress(self._row("SELECT state FROM history WHERE game = ? AND number = ?", game, number)[0])

    def timer(self, game: int, kind: str, key: str) -> Timer | None:
        row = self._row("SELECT due, data FROM timers WHERE game = ? AND kind = ? AND key = ?", game, kind, key)
        return Timer(kind, game, key, *row) if row else None

    def count_timers(self, game: int, kind: str) -> int:
        return int(self._row("SELECT count(*) FROM timers WHERE game = ? AND kind = ?", game, kind)[0])

    def timers_due(self, now: float, most: int = 100, only: str = "", but: str = "") -> list[Timer]:
        """They may be `only` of one kind, or of all `but` one."""
        sql = """SELECT kind, game, key, due, data FROM timers
            WHERE due <= ? AND ? IN ('', kind) AND kind != ? ORDER BY due LIMIT ?"""
        return [Timer(*row) for row in self.db.execute(sql, [now, only, but, most]).fetchall()]

    def commit(self, changes: Changes) -> None:
        """Store all of it, or raise MovedOn and store none."""
        with transaction(self.db):
            if not all(self._still_true(changes)):
                raise MovedOn
            self._write(changes)
            for person in changes.erased:
                erase(self.db, person, changes.at)
        if changes.erased:
            with suppress(sqlite3.OperationalError):  # `serve` tries again
                Upkeep(self.db).sweep()

    def _still_true(self, changes: Changes) -> Iterator[bool]:
        if changes.message:
            yield not self.handled(changes.message[0])
        if timer := changes.fired:
            yield self.timer(timer.game, timer.kind, timer.key) == timer
        for (table, name), version in changes.versions.items():
            yield (self._row(f"SELECT version FROM {table} WHERE id = ?", name) or [0])[0] == version

    def _write(self, changes: Changes) -> None:
        run, run_many = self.db.conn.execute, self.db.conn.executemany
        if changes.message:
            id, sender = changes.message
            run("INSERT INTO messages VALUES (?, ?, ?, ?)", (id, key_of(sender), changes.at, changes.counted))
        for person in changes.people:
            version = changes.versions["people", person.id] + 1
            run("INSERT OR REPLACE INTO people VALUES (?, ?, ?)", (person.id, version, as_text(person)))
            People(self.db).note_person(person)
            for address in person.addresses:
                run("INSERT OR REPLACE INTO addresses VALUES (?, ?)", (key_of(address), person.id))
        for table in changes.tables:
            version = changes.versions["games", table.id] + 1
            run("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", (table.id, version, table.stage, as_text(table)))
            People(self.db).note_names(table)
            members = {
                (key_of(address), table.id) for address in (*table.addresses, table.place, table.report_to) if address
            }
            listed = set(run("SELECT address, game FROM members WHERE game = ?", [table.id]))
            run_many("DELETE FROM members WHERE address = ? AND game = ?", listed - members)
            run_many("INSERT INTO members VALUES (?, ?)", members - listed)
        run_many("INSERT OR IGNORE INTO components VALUES (?, ?)", changes.components.items())
        run_many("INSERT INTO setups VALUES (?, ?, ?)", changes.setups)
        for game, entry, state in changes.entries:
            packed = state and zlib.compress(state, 1)
            run("INSERT INTO history VALUES (?, ?, ?, ?)", (game, entry.number, as_text(entry), packed))
        for name, timer in changes.timers.items():
            if timer:
                run("INSERT OR REPLACE INTO timers VALUES (?, ?, ?, ?, ?)", (*name, timer.due, timer.data))
            else:
                run("DELETE FROM timers WHERE game = ? AND kind = ? AND key = ?", name)
        for parcel in changes.parcels:
            self.outbox.add(parcel, changes.at)
