"""One `serve` for each database: two would send every notice twice."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.store.database import BadDatabase, beside, unusable

log = logging.getLogger(__name__)


class AlreadyServed(BadDatabase):
    pass


@contextmanager
def only_server(database: Path, patience: float = 2) -> Iterator[None]:
    """Hold SQLite's own lock on a file beside the database, which the system frees however the process ends."""
    path = beside(database, ".lock")
    path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=patience)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise unusable(database, error) from None
            raise AlreadyServed(f"Another `turntable serve` is already running on {database.resolve()}.") from None
        yield


def is_served(database: Path) -> bool:
    """Whether the lock is held. Asking changes nothing, and works from inside `serve` too."""
    try:
        with closing(sqlite3.connect(f"{beside(database, '.lock').as_uri()}?mode=ro", uri=True, timeout=0)) as lock:
            lock.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


async def wait_for_turn(database: Path, seconds: float, stop: asyncio.Event) -> None:
    """Some hosts start the new process before they stop the old."""
    if not seconds or not is_served(database):
        return
    log.warning("Another `turntable serve` is already running. Waiting up to %.0f s for it to stop.", seconds)
    until = time.monotonic() + seconds
    while is_served(database) and time.monotonic() < until and not stop.is_set():
        await asyncio.sleep(0.2)
