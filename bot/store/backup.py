"""Copies of the live database. Each is a whole database."""

import os
import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store.database import BadDatabase, connect_to_read

STAMP = "%Y%m%dT%H%M%SZ"
FLUSH_STEPS = 20_000  # of SQLite's, in which it copies a few megabytes
CLOCK_SLIP = 300  # seconds; a copy that is dated further ahead was made by a wrong clock


def back_up(database: Path, to: Path) -> None:
    """Copy one moment of the database, while others write to it. The copy appears whole or not at all."""
    partial = to.with_name(to.name + ".partial")
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            with closing(connect_to_read(database)) as source, partial.open("r+b") as file:
                # If it all went to the disk at the end, a move's commit would wait behind it.
                source.set_progress_handler(lambda: os.fsync(file.fileno()), FLUSH_STEPS)
                source.execute("VACUUM INTO ?", [str(partial)])
            with closing(sqlite3.connect(partial)) as copy:
                copy.execute("PRAGMA user_version = 0")  # so `serve` can tell it from the file that it is using
                if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(verdict)
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            partial.replace(to)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise BadDatabase(f"Cannot back up {database} to {to}: {getattr(error, 'strerror', error)}.") from None


def dated_name(database: Path, now: float, remark: str = "") -> str:
    """The schedule's own copies have no remark."""
    words = (database.stem, f"{datetime.fromtimestamp(now, UTC):{STAMP}}", remark)
    return "-".join(filter(None, words)) + ".db"


def backups(database: Path, folder: Path) -> list[Path]:
    """The copies that the schedule made in a folder, oldest first."""
    return _dated(database, folder, "")


def all_backups(database: Path, folder: Path) -> list[Path]:
    """Those of the schedule and those made by `turntable backup`, oldest first."""
    return _dated(database, folder, "(-manual)?")


def _dated(database: Path, folder: Path, remark: str) -> list[Path]:
    name = re.compile(rf"{re.escape(database.stem)}-\d{{8}}T\d{{6}}Z{remark}\.db")
    return sorted(path for path in folder.glob("*.db") if name.fullmatch(path.name))


def made_at(copies: list[Path], now: float) -> dict[Path, float]:
    """When each was made, leaving out those that are dated in the future."""
    made = {}
    for path in copies:
        with suppress(ValueError, FileNotFoundError):
            stamp = re.findall(r"\d{8}T\d{6}Z", path.name)[-1]
            dated = datetime.strptime(stamp, STAMP).replace(tzinfo=UTC).timestamp()
            if dated <= now + CLOCK_SLIP:
                made[path] = min(dated, path.stat().st_mtime)
    return made


def back_up_dated(database: Path, folder: Path, keep: int, now: float) -> Path:
    """Add a scheduled copy to a folder, and only then drop the oldest of those."""
    path = folder / dated_name(database, now)
    back_up(database, path)
    for old in list(made_at(backups(database, folder), now))[:-keep]:
        old.unlink()
    return path


def check_not_lost(database: Path, folder: Path) -> None:
    """Refuse to take a missing or emptied database for a new one, whose backups would push out the good ones."""
    if _games_in(database) != 0:
        return
    for copy in reversed(all_backups(database, folder)):
        if _games_in(copy):
            state = "holds no game" if database.exists() else "is missing"
            raise BadDatabase(
                f"The database {database} {state}, but its backups have games. Check that its disk is mounted, or "
                f"bring them back with `turntable restore {copy}`. To start afresh, move {folder} away."
            )


def _games_in(database: Path) -> int | None:
    """None if it cannot be read, which whoever opens it will report."""
    if not database.exists():
        return 0
    try:
        with closing(connect_to_read(database)) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
                return 0
            return int(connection.execute("SELECT count(*) FROM games").fetchall()[0][0])
    except sqlite3.Error:
        return None
