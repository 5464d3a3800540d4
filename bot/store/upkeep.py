"""What `serve` notes about itself, and keeping the file small."""

from typing import Literal

from sqlite_utils import Database, Migrations

migrations = Migrations("upkeep")

Fact = Literal[
    "started",  # when `serve` last did
    "pulse",  # when it was last seen working
    "restored",  # when, until `serve` has started on the restored file
    "erased",  # when somebody was, until the file has been swept
]
PRUNED_AT_ONCE = 500


@migrations()
def create_tables(db: Database) -> None:
    db.executescript("""
        CREATE TABLE upkeep (fact TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID;
        -- What the operator has been told is wrong.
        CREATE TABLE alerts (topic TEXT PRIMARY KEY, since REAL NOT NULL) WITHOUT ROWID;
    """)


class Upkeep:
    def __init__(self, db: Database) -> None:
        self._db = db

    def when(self, fact: Fact) -> float | None:
        rows = self._db.execute("SELECT at FROM upkeep WHERE fact = ?", [fact]).fetchall()
        return float(rows[0][0]) if rows else None

    def note(self, fact: Fact, at: float) -> None:
        self._db.execute("INSERT OR REPLACE INTO upkeep VALUES (?, ?)", [fact, at])

    def forget(self, fact: Fact) -> None:
        self._db.execute("DELETE FROM upkeep WHERE fact = ?", [fact])

    def alerts(self) -> dict[str, float]:
        return dict(self._db.execute("SELECT topic, since FROM alerts").fetchall())

    def save_alerts(self, alerts: dict[str, float]) -> None:
        with self._db.atomic():
            self._db.execute("DELETE FROM alerts")
            self._db.conn.executemany("INSERT INTO alerts VALUES (?, ?)", alerts.items())

    def prune_notices(self, before: float) -> int:
        """Delete some of the notices that are done with, and say how many.

        The latest stays, so that no number is used twice. So do the terminal's, which are kept nowhere else.
        """
        old = """
            SELECT id FROM notices
            WHERE coalesce(delivered, at) < ? AND destination NOT LIKE 'terminal:%'
            AND id NOT IN (SELECT notice FROM outbox) AND id < (SELECT max(id) FROM notices)
            LIMIT ?
        """
        return int(self._db.execute(f"DELETE FROM notices WHERE id IN ({old})", [before, PRUNED_AT_ONCE]).rowcount)

    def sweep(self) -> bool:
        """After an erasure, rewrite the file and empty its log: deleted rows linger in both. False if not yet done."""
        if self.when("erased") is None:
            return True
        self._db.conn.execute("VACUUM")
        busy, *_ = self._db.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0]
        if not busy:
            self.forget("erased")
        return not busy
