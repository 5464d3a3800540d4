"""Copies of the live database. Each is a whole database: to restore one, put it in the original's place."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store.database import BadDatabase


def back_up(database: Path, to: Path) -> None:
    """Copy one moment of the database, while others write to it. The copy appears whole or not at all."""
    partial = to.with_name(to.name + ".partial")
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=rw", uri=True)) as source:
                source.execute("VACUUM INTO ?", [str(partial)])
            with closing(sqlite3.connect(partial)) as copy:
                if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(verdict)
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            partial.replace(to)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise BadDatabase(f"Cannot back up {database} to {to}: {getattr(error, 'strerror', error)}.") from None


def backups(database: Path, folder: Path) -> list[Path]:
    """The dated copies in a folder, oldest first."""
    dated = folder.glob("*-????????T??????Z.db")
    return sorted(path for path in dated if path.name.rpartition("-")[0] == database.stem)


def back_up_dated(database: Path, folder: Path, keep: int, now: float) -> Path:
    """Add a dated copy to a folder, and only then drop the oldest."""
    path = folder / f"{database.stem}-{datetime.fromtimestamp(now, UTC):%Y%m%dT%H%M%SZ}.db"
    back_up(database, path)
    for old in backups(database, folder)[:-keep]:
        old.unlink()
    return path
