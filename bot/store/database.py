"""Opening the database file, and writing to it in one piece."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from bot.store import discord, health, mail, people, schema, upkeep

_MIGRATIONS = tuple(module.migrations for module in (schema, mail, discord, health, people, upkeep))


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
        raise unusable(path, error) from None
    return db


def read_database(path: Path) -> Database:
    """Open the file without creating or changing it, even on a read-only disk. An older one is converted in memory."""
    try:
        db = Database(connect_to_read(path), execute_plugins=False)
        try:
            if not db.table_names():
                raise BadDatabase(f"{path} is empty: it is not a Turntable database.")
            if _is_behind(db, path):
                db = _converted(db)
            db.execute("PRAGMA query_only = ON")
        except BaseException:
            db.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise unusable(path, error) from None
    return db


def connect_to_read(path: Path) -> sqlite3.Connection:
    if not path.exists():
        raise missing(path)
    uri = path.resolve().as_uri()
    connection = sqlite3.connect(f"{uri}?mode=rw", uri=True, timeout=10)  # which settles for reading, if it must
    try:
        connection.execute("PRAGMA schema_version").fetchall()
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            raise
    else:
        return connection
    # Readers share the write-ahead log through a file that cannot be made here. So nobody else is using it.
    if not beside(path, "-wal").exists():
        return sqlite3.connect(f"{uri}?immutable=1", uri=True)
    connection = sqlite3.connect(f"{uri}?mode=ro&vfs=unix-none", uri=True)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def beside(database: Path, ending: str) -> Path:
    """One of the files that go with a database."""
    database = database.resolve()
    return database.with_name(database.name + ending)


def check_whole(db: Database, path: Path) -> None:
    """Read every page, and raise BadDatabase if one is damaged."""
    try:
        verdict = db.execute("PRAGMA integrity_check(1)").fetchall()[0][0]
    except sqlite3.Error as error:
        raise unusable(path, error) from None
    if verdict != "ok":
        raise _damaged(path, verdict.splitlines()[-1])


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def missing(path: Path) -> BadDatabase:
    return BadDatabase(f"There is no database at {path}. The setting `db`, or TURNTABLE_DB, says where it is.")


def unusable(path: Path, error: BaseException) -> BadDatabase:
    if is_damage(error):
        return _damaged(path, str(error))
    return BadDatabase(f"Cannot use the database {path}: {getattr(error, 'strerror', error)}.")


def _damaged(path: Path, how: str) -> BadDatabase:
    return BadDatabase(f"The database {path} is damaged ({how}). `turntable restore FILE` brings back a sound backup.")


def _is_behind(db: Database, path: Path) -> bool:
    """Whether it needs migrations. One that this release must not touch is refused."""
    tables = db.table_names()
    applied = set()
    if "_sqlite_migrations" in tables:
        applied = set(db.execute("SELECT migration_set, name FROM _sqlite_migrations").fetchall())
    elif tables:
        raise BadDatabase(f"{path} is not a Turntable database. It was left untouched.")
    with closing(Database(memory=True, execute_plugins=False)) as blank:
        known = {(group.name, migration.name) for group in _MIGRATIONS for migration in group.pending(blank)}
    if applied - known:
        raise BadDatabase(f"{path} was written by a newer Turntable. It was left untouched: upgrade to use it.")
    return bool(known - applied)


def _bring_up_to_date(db: Database, path: Path) -> None:
    behind = _is_behind(db, path)
    db.execute("PRAGMA synchronous = FULL")  # a move that was acknowledged survives a power cut
    if db.journal_mode != "wal":
        db.enable_wal()
    if behind:
        _migrate(db)


def _migrate(db: Database) -> None:
    with transaction(db):  # another process may be opening the same new file
        for group in _MIGRATIONS:
            group.apply(db)


def _converted(db: Database) -> Database:
    copy = Database(memory=True, execute_plugins=False)
    with closing(db):
        db.conn.backup(copy.conn)
    _migrate(copy)
    return copy


def blank_database() -> Database:
    """A new one, in memory."""
    return _converted(Database(memory=True, execute_plugins=False))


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
