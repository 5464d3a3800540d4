"""One `serve` for each database: two would send every notice twice."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.database import BadDatabase


@contextmanager
def only_server(database: Path, patience: float = 2) -> Iterator[None]:
    """Hold SQLite's own lock on a file beside the database, which the system frees however the process ends."""
    database = database.resolve()
    database.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(database.with_name(database.name + ".lock"), timeout=patience)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise BadDatabase(f"Another `turntable serve` is already running on {database}.") from None
        yield
