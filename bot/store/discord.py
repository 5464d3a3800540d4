"""What the Discord channel must remember across a restart. Discord's ids are integers that rise with time."""

import json
import sqlite3
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlite_utils import Database, Migrations

migrations = Migrations("discord")

DAY = 24 * 3600
EPOCH = 1_420_070_400_000  # an id begins with the milliseconds since then
# The thread of a game in play, or the direct messages of somebody whose move it is.
_AWAITED = """
    SELECT 1 FROM discord_homes JOIN games ON id = game
    WHERE thread = ?1 AND stage = 'playing' AND NOT json_extract(record, '$.paused')
    UNION ALL
    SELECT 1 FROM discord_directs JOIN members ON address = 'discord:' || person JOIN games ON games.id = game,
        json_each(record, '$.seats') AS seat
    WHERE channel = ?1 AND stage = 'playing' AND json_extract(seat.value, '$.turn') != ''
    AND '' || person IN (json_extract(seat.value, '$.address.id'), json_extract(seat.value, '$.deputy.id'))
"""


@migrations()
def create_tables(db: Database) -> None:
    db.executescript("""
        CREATE TABLE discord_cursors (channel INTEGER PRIMARY KEY, message INTEGER NOT NULL, direct INTEGER NOT NULL);
        CREATE TABLE discord_homes (
            game INTEGER NOT NULL, place INTEGER NOT NULL, thread INTEGER, channel INTEGER, status INTEGER,
            PRIMARY KEY (game, place)
        );
        CREATE INDEX discord_homes_thread ON discord_homes (thread);
        CREATE TABLE discord_notices (
            key TEXT PRIMARY KEY, game INTEGER, position INTEGER, pressers TEXT NOT NULL, orders TEXT NOT NULL,
            began INTEGER NOT NULL
        );
        CREATE TABLE discord_posts (
            key TEXT NOT NULL, part INTEGER NOT NULL, message INTEGER NOT NULL UNIQUE, PRIMARY KEY (key, part)
        );
        CREATE TABLE discord_interactions (
            id INTEGER PRIMARY KEY, token TEXT NOT NULL, letter BLOB, answered INTEGER NOT NULL DEFAULT 0
        );
        CREATE TABLE discord_sessions (began REAL NOT NULL);
    """)


@migrations()
def remember_gaps(db: Database) -> None:
    db.executescript("""
        CREATE TABLE discord_servers (server INTEGER PRIMARY KEY, heard INTEGER NOT NULL);
        CREATE TABLE discord_directs (channel INTEGER PRIMARY KEY, person INTEGER NOT NULL);
        CREATE INDEX discord_homes_place ON discord_homes (place);
    """)


class Cursor(NamedTuple):
    channel: int
    message: int  # everything up to this one has been read
    direct: bool


class Home(NamedTuple):
    """Where a game's table reads its notices."""

    game: int
    place: int  # the channel in which the game was started
    thread: int | None = None
    channel: int | None = None  # the thread, or the place if it has none to use; None until that is settled
    status: int | None = None  # the pinned summary


class Sent(NamedTuple):
    """What a reply to a notice, or a press of one of its buttons, needs to know."""

    key: str
    game: int | None
    position: int | None
    pressers: list[str] | None  # None lets anybody press
    orders: list[str]  # one for each button
    began: int  # an id from before the first try at sending it


class DiscordStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def cursors(self) -> list[Cursor]:
        """The liveliest first."""
        rows = self._db.execute("SELECT channel, message, direct FROM discord_cursors ORDER BY message DESC")
        return [Cursor(channel, message, bool(direct)) for channel, message, direct in rows]

    def watched(self, direct: bool) -> list[int]:
        """The direct messages, or else the other channels, the liveliest first."""
        sql = "SELECT channel FROM discord_cursors WHERE direct = ? ORDER BY message DESC"
        return [channel for (channel,) in self._db.execute(sql, (direct,))]

    def cursor(self, channel: int) -> Cursor | None:
        row = self._row("SELECT message, direct FROM discord_cursors WHERE channel = ?", channel)
        return Cursor(channel, row[0], bool(row[1])) if row else None

    def watch(self, *cursors: Cursor) -> None:
        """Start reading channels, unless they are read already."""
        with self._db.atomic():
            for cursor in cursors:
                self._db.execute("INSERT OR IGNORE INTO discord_cursors VALUES (?, ?, ?)", cursor)

    def advance(self, channel: int, message: int) -> None:
        self._db.execute("UPDATE discord_cursors SET message = max(message, ?) WHERE channel = ?", (message, channel))

    def unwatch(self, channel: int) -> None:
        self._db.execute("DELETE FROM discord_cursors WHERE channel = ?", (channel,))

    def skip_to_now(self, now: float) -> None:
        """Read nothing that has been written so far."""
        latest = int(now * 1000 - EPOCH) << 22
        self._db.execute("UPDATE discord_cursors SET message = max(message, ?)", (latest,))
        self._db.execute("UPDATE discord_servers SET heard = max(heard, ?)", (latest,))
        self._db.execute("DELETE FROM discord_interactions")

    def heard(self, server: int) -> int | None:
        """An id before which nothing was missed in that server. None if it has never been read."""
        row = self._row("SELECT heard FROM discord_servers WHERE server = ?", server)
        return int(row[0]) if row else None

    def save_heard(self, servers: Iterable[int], message: int) -> None:
        sql = (
            "INSERT INTO discord_servers VALUES (?1, ?2) ON CONFLICT (server) DO UPDATE SET heard = ?2 WHERE heard < ?2"
        )
        with self._db.atomic():
            for server in servers:
                self._db.execute(sql, (server, message))

    def meet(self, servers: Iterable[int]) -> None:
        """Take a server that has never been read to be read as far as any channel is."""
        sql = "INSERT INTO discord_servers SELECT ?, message FROM discord_cursors ORDER BY message DESC LIMIT 1"
        with self._db.atomic():
            for server in servers:
                if self.heard(server) is None:
                    self._db.execute(sql, (server,))

    def save_direct(self, channel: int, person: int) -> None:
        self._db.execute("INSERT OR IGNORE INTO discord_directs VALUES (?, ?)", (channel, person))

    def is_awaited(self, channel: int) -> bool:
        """Whether a game may be waiting for an order from there. This only ranks channels, so it never fails."""
        try:
            return self._row(_AWAITED, channel) is not None
        except sqlite3.OperationalError:
            return False

    def is_place(self, channel: int) -> bool:
        return self._row("SELECT 1 FROM discord_homes WHERE place = ? LIMIT 1", channel) is not None

    def home(self, game: int, place: int) -> Home | None:
        row = self._row("SELECT * FROM discord_homes WHERE game = ? AND place = ?", game, place)
        return Home(*row) if row else None

    def home_in(self, thread: int) -> Home | None:
        row = self._row("SELECT * FROM discord_homes WHERE thread = ?", thread)
        return Home(*row) if row else None

    def save_home(self, home: Home) -> Home:
        self._db.execute("INSERT OR REPLACE INTO discord_homes VALUES (?, ?, ?, ?, ?)", home)
        return home

    def notice(self, key: str) -> Sent | None:
        row = self._row("SELECT game, position, pressers, orders, began FROM discord_notices WHERE key = ?", key)
        return Sent(key, row[0], row[1], json.loads(row[2]), json.loads(row[3]), row[4]) if row else None

    def notice_in(self, message: int) -> Sent | None:
        row = self._row("SELECT key FROM discord_posts WHERE message = ?", message)
        return self.notice(row[0]) if row else None

    def save_notice(self, sent: Sent) -> None:
        row = (sent.key, sent.game, sent.position, json.dumps(sent.pressers), json.dumps(sent.orders), sent.began)
        self._db.execute("INSERT OR IGNORE INTO discord_notices VALUES (?, ?, ?, ?, ?, ?)", row)

    def post(self, key: str, part: int) -> int | None:
        """The message that carries one part of a notice, once it has gone out."""
        row = self._row("SELECT message FROM discord_posts WHERE key = ? AND part = ?", key, part)
        return int(row[0]) if row else None

    def is_post(self, message: int) -> bool:
        return self._row("SELECT 1 FROM discord_posts WHERE message = ?", message) is not None

    def save_post(self, key: str, part: int, message: int) -> None:
        self._db.execute("INSERT OR REPLACE INTO discord_posts VALUES (?, ?, ?)", (key, part, message))

    def open_interaction(self, interaction: int, token: str, letter: bytes) -> bool:
        """False if it has come before."""
        sql = "INSERT OR IGNORE INTO discord_interactions (id, token, letter) VALUES (?, ?, ?)"
        return bool(self._db.execute(sql, (interaction, token, letter)).rowcount)

    def waiting_letters(self) -> list[bytes]:
        sql = "SELECT letter FROM discord_interactions WHERE letter IS NOT NULL ORDER BY id"
        return [letter for (letter,) in self._db.execute(sql)]

    def drop_letter(self, interaction: int) -> None:
        self._db.execute("UPDATE discord_interactions SET letter = NULL WHERE id = ?", (interaction,))

    def token(self, interaction: int) -> str | None:
        row = self._row("SELECT token FROM discord_interactions WHERE id = ?", interaction)
        return str(row[0]) if row else None

    def unanswered(self, interaction: int) -> bool:
        return bool(self._row("SELECT 1 FROM discord_interactions WHERE id = ? AND NOT answered", interaction))

    def mark_answered(self, interaction: int) -> None:
        self._db.execute("UPDATE discord_interactions SET answered = 1 WHERE id = ?", (interaction,))

    def forget_interactions(self, before: int) -> None:
        self._db.execute("DELETE FROM discord_interactions WHERE id < ?", (before,))

    def count_session(self) -> None:
        with self._db.atomic():
            self._db.execute("DELETE FROM discord_sessions WHERE began < ?", (time.time() - DAY,))
            self._db.execute("INSERT INTO discord_sessions VALUES (?)", (time.time(),))

    def sessions_today(self) -> int:
        return int(self._row("SELECT count(*) FROM discord_sessions WHERE began > ?", time.time() - DAY)[0])

    def _row(self, sql: str, *values: object) -> Any:
        rows = self._db.execute(sql, values).fetchall()
        return rows[0] if rows else None
