"""A database that has gone back in time must not read again what was written for positions that it has lost."""

from contextlib import suppress
from pathlib import Path

from sqlite_utils import Database

from bot.store.backup import dated_name
from bot.store.database import beside, transaction
from bot.store.discord import DiscordStore
from bot.store.mail import MailStore
from bot.store.records import Timer
from bot.store.upkeep import Upkeep

RESTORED = "restored"  # the timer that tells a table


class Bookmark:
    """A small file beside the database that names its latest notice. An older copy lacks that notice."""

    def __init__(self, db: Database, database: Path) -> None:
        self._db = db
        self._path = beside(database, ".served")
        self._written = ""

    def has_gone_back(self) -> bool:
        """Whether this is an older copy, or one that was brought here without its bookmark."""
        if not self._path.exists():
            return Upkeep(self._db).when("started") is not None
        try:
            number, at = map(float, self._path.read_bytes().split())
        except ValueError:
            return False  # there was no notice yet, or the power failed as it was written
        return not self._db.execute("SELECT 1 FROM notices WHERE id = ? AND at = ?", [number, at]).fetchall()

    def place(self) -> None:
        latest = self._db.execute("SELECT id, at FROM notices ORDER BY id DESC LIMIT 1").fetchall()
        text = "".join(f"{number} {at!r}" for number, at in latest) + "\n"
        if text != self._written:
            self._path.touch(mode=0o600)
            with self._path.open("r+") as file:  # in place, which needs no room on the disk
                file.write(text)
                file.truncate()
            self._written = text

    def move_on(self) -> None:
        with suppress(OSError):
            self.place()


def go_on_from_now(db: Database, now: float) -> None:
    """Read nothing that has been written so far, and see that each table will be told."""
    with transaction(db):
        _skip_to(db, now)
        sql = "INSERT OR REPLACE INTO timers SELECT id, ?, '', 0, '' FROM games WHERE stage IN ('forming', 'playing')"
        db.execute(sql, [RESTORED])
        Upkeep(db).note("restored", now)


def untold_tables(db: Database) -> list[Timer]:
    rows = db.execute("SELECT kind, game, key, due, data FROM timers WHERE kind = ?", [RESTORED]).fetchall()
    return [Timer(*row) for row in rows]


def start_serving(db: Database, now: float) -> None:
    """Nobody has heard of a restore until `serve` runs, so what was written in between is skipped too."""
    upkeep = Upkeep(db)
    with transaction(db):
        if upkeep.when("restored") is not None:
            _skip_to(db, now)
            upkeep.forget("restored")
        upkeep.note("started", now)
        upkeep.note("pulse", now)


def _skip_to(db: Database, now: float) -> None:
    MailStore(db).skip_to_now(now)
    DiscordStore(db).skip_to_now(now)


def set_aside(database: Path, now: float) -> Path | None:
    """Rename the present database, with the log that belongs to it. None if there is none."""
    database = database.resolve()
    kept = database.with_name(dated_name(database, now, "replaced"))
    while kept.exists():
        now += 1
        kept = database.with_name(dated_name(database, now, "replaced"))
    for ending in ("", "-wal", "-shm", "-journal"):
        with suppress(FileNotFoundError):
            beside(database, ending).rename(beside(kept, ending))
    return kept if kept.exists() else None
