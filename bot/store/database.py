"""Opening the database file, and writing to it in one piece."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from bot.store import discord, health, mail, schema

_MIGRATIONS = (schema.migrations, mail.migrations, discord.migrations, health.migrations)


class BadDatabase(Exception):
    """One line that says why the file cannot be used."""


def open_database(path: Path) -> Database:
    """Open the file, creating it or bringing it up to this release's format."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds reply addresses, sealed bids and seeds
        db = Database(sqlite3.connect(path, timeout=10), execute_plugins=False)
        try:
            _bring_up_to_date(db, path)
        except BaseException:
            db.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise BadDatabase(f"Cannot use the database {path}: {getattr(error, 'strerror', error)}.") from None
    return db


def _bring_up_to_date(db: Database, path: Path) -> None:
    tables = db.table_names()
    applied = set()
    if "_sqlite_migrations" in tables:
        applied = set(db.execute("SELECT migration_set, name FROM _sqlite_migrations").fetchall())
    elif tables:
        raise BadDatabase(f"{path} is not a Turntable database. It was left untouched.")
    blank = Database(memory=True, execute_plugins=False)
    known = {(group.name, migration.name) for group in _MIGRATIONS for migration in group.pending(blank)}
    blank.close()
    if applied - known:
        raise BadDatabase(f"{path} was written by a newer Turntable. It was left untouched: upgrade to use it.")
    db.execute("PRAGMA synchronous = FULL")  # a move that was acknowledged survives a power cut
    if db.journal_mode != "wal":
        db.enable_wal()
    if known - applied:
        with transaction(db):  # another process may be opening the same new file
            for group in _MIGRATIONS:
                group.apply(db)


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """All or nothing. It takes the write lock at once, so nothing changes between a check and a write."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    except BaseException:
        with suppress(sqlite3.Error):  # a full disk has rolled it back already
            db.rollback()
        raise
