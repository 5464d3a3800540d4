"""Showing that `serve` is alive, and noticing that its database has been taken from under it."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from sqlite_utils import Database

from bot.store.database import BadDatabase
from bot.store.restore import Bookmark
from bot.store.upkeep import Upkeep

LOOK_EVERY = 0.5  # seconds
PULSE_EVERY = 30
MISREADINGS = 20  # in a row; some may fall in the middle of a long write


class DatabaseLost(BadDatabase):
    """Trying again cannot help, so `serve` stops."""


class Watchdog:
    """Each pulse raises a counter in the file's header. A file that is copied over it has a lower one."""

    def __init__(self, db: Database, database: Path, bookmark: Bookmark, clock: Callable[[], float]) -> None:
        self._db, self._database, self._bookmark, self._clock = db, database, bookmark, clock
        self._inode = database.stat().st_ino
        self._highest = 0
        self._misread = 0
        self._next_pulse = 0.0

    async def run(self) -> None:
        while True:
            self._check_file()
            self._bookmark.move_on()
            if time.monotonic() >= self._next_pulse:
                self._pulse()
            await asyncio.sleep(LOOK_EVERY)

    def _pulse(self) -> None:
        self._next_pulse = time.monotonic() + PULSE_EVERY
        Upkeep(self._db).note("pulse", self._clock())
        counter = self._db.execute("PRAGMA user_version").fetchall()[0][0]
        self._db.execute(f"PRAGMA user_version = {counter + 1}")
        self._db.conn.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        self._check_file()

    def _check_file(self) -> None:
        if not self._database.exists() or self._database.stat().st_ino != self._inode:
            with suppress(sqlite3.Error):  # into the file that was moved away, so that its log cannot spoil the new one
                self._db.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            raise self._lost("moved, deleted or replaced")
        try:
            counter = self._counter_on_disk()
        except sqlite3.DatabaseError:
            self._misread += 1
            if self._misread >= MISREADINGS:
                raise self._lost("overwritten or damaged") from None
            return
        if counter < self._highest:
            raise self._lost("overwritten")
        self._highest, self._misread = counter, 0

    def _counter_on_disk(self) -> int:
        """Through SQLite, because closing the file by any other way would give up this process's locks on it."""
        with closing(sqlite3.connect(f"{self._database.resolve().as_uri()}?immutable=1", uri=True)) as file:
            return int(file.execute("PRAGMA user_version").fetchall()[0][0])

    def _lost(self, how: str) -> DatabaseLost:
        return DatabaseLost(
            f"The database {self._database} was {how} while `serve` was running, so it has stopped. "
            "To go back to a backup, run `turntable restore FILE`."
        )
