"""How each channel is doing: how far it has been read, whether it can send, and which notices really left."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from sqlite_utils import Database, Migrations

from bot.messages import Address
from bot.store.records import key_of

migrations = Migrations("health")

Duty = Literal["reading", "sending"]
GRAIN = 5  # seconds; good news that comes oftener is not worth a write
LONGEST_WORDS = 500


@migrations()
def create_tables(db: Database) -> None:
    db.executescript("""
        CREATE TABLE channel_health (
            channel TEXT NOT NULL, duty TEXT NOT NULL, worked REAL, failing_since REAL, words TEXT NOT NULL DEFAULT '',
            PRIMARY KEY (channel, duty)
        ) WITHOUT ROWID;
        ALTER TABLE notices ADD COLUMN delivered REAL;
        UPDATE notices SET delivered = at WHERE id NOT IN (SELECT notice FROM outbox);
    """)


class Condition(Struct, frozen=True):
    worked: float | None = None  # reading: all that came before this has been dealt with; sending: the last notice
    failing_since: float | None = None  # None while nothing is wrong
    words: str = ""  # what is wrong, with the provider's own words; for the operator, never for a player


class Health:
    """A record that cannot be written is left out, so that a full disk stops no other work."""

    def __init__(self, db: Database, clock: Callable[[], float] = time.time) -> None:
        self._db = db
        self.clock = clock

    def of(self, channel: str, duty: Duty) -> Condition:
        sql = "SELECT worked, failing_since, words FROM channel_health WHERE channel = ? AND duty = ?"
        rows = self._db.execute(sql, [channel, duty]).fetchall()
        return Condition(*rows[0]) if rows else Condition()

    def worked(self, channel: str, duty: Duty, at: float | None = None) -> None:
        """This ends any trouble. For reading, `at` is when the look began whose messages are all committed."""
        at = self.clock() if at is None else at
        with suppress(sqlite3.OperationalError):
            known = self.of(channel, duty)
            if known.failing_since is None and known.worked is not None and abs(at - known.worked) < GRAIN:
                return
            self._db.execute("INSERT OR REPLACE INTO channel_health VALUES (?, ?, ?, NULL, '')", [channel, duty, at])

    def failed(self, channel: str, duty: Duty, words: str) -> None:
        """Trouble with the channel as a whole, not with one recipient."""
        words = " ".join(words.split())[:LONGEST_WORDS]
        with suppress(sqlite3.OperationalError):
            known = self.of(channel, duty)
            if known.failing_since is None or known.words != words:
                row = [channel, duty, known.worked, known.failing_since or self.clock(), words]
                self._db.execute("INSERT OR REPLACE INTO channel_health VALUES (?, ?, ?, ?, ?)", row)

    def delivered(self, notice: int) -> None:
        """The provider has taken this notice. One that was dropped as undeliverable is never marked."""
        with suppress(sqlite3.OperationalError):
            self._db.execute("UPDATE notices SET delivered = ? WHERE id = ?", [self.clock(), notice])

    def when_delivered(self, to: Address, game: int, written: float) -> float | None:
        """When the notice about this game that was written at that moment reached this destination."""
        sql = "SELECT min(delivered) FROM notices WHERE game = ? AND destination = ? AND at = ?"
        delivered: float | None = self._db.execute(sql, [game, key_of(to), written]).fetchall()[0][0]
        return delivered

    def is_waiting(self, to: Address, game: int, written: float) -> bool:
        """Whether that notice is still in the outbox."""
        found = "SELECT id FROM notices WHERE game = ? AND destination = ? AND at = ?"
        sql = f"SELECT 1 FROM outbox WHERE notice IN ({found})"
        return bool(self._db.execute(sql, [game, key_of(to), written]).fetchall())
