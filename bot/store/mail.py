"""What the mail channel remembers. Every write is one statement, and so its own short transaction."""

from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct, convert, structs
from sqlite_utils import Database, Migrations

migrations = Migrations("mail")

Row = TypeVar("Row")


@migrations()
def create_tables(db: Database) -> None:
    db.executescript("""
        CREATE TABLE mail_tokens (
            secret TEXT PRIMARY KEY, address TEXT NOT NULL, game INTEGER, purpose TEXT NOT NULL,
            state TEXT NOT NULL, revoked_by TEXT NOT NULL
        );
        CREATE INDEX mail_tokens_by_seat ON mail_tokens (address, game);
        CREATE TABLE mail_sent (
            message_id TEXT PRIMARY KEY, notice TEXT NOT NULL, address TEXT NOT NULL, game INTEGER,
            game_name TEXT NOT NULL, position INTEGER, secret TEXT NOT NULL, text TEXT NOT NULL, sent_at REAL,
            UNIQUE (notice, address)
        );
        CREATE INDEX mail_sent_by_seat ON mail_sent (address, game);
        CREATE INDEX mail_sent_by_position ON mail_sent (address, game, position);
        CREATE INDEX mail_sent_by_time ON mail_sent (sent_at);
        CREATE INDEX mail_sent_with_text ON mail_sent (sent_at) WHERE text != '';
        CREATE TABLE mail_received (id TEXT PRIMARY KEY, exchange TEXT NOT NULL, words TEXT NOT NULL, at REAL NOT NULL);
        CREATE INDEX mail_received_by_exchange ON mail_received (exchange, at);
        CREATE TABLE mail_cursors (
            folder TEXT PRIMARY KEY, validity INTEGER NOT NULL, uid INTEGER NOT NULL, since REAL NOT NULL
        );
        CREATE TABLE mail_refresh_tokens (configured TEXT PRIMARY KEY, latest TEXT NOT NULL);
    """)


@migrations()
def count_returns(db: Database) -> None:
    db.executescript("""
        ALTER TABLE mail_sent ADD COLUMN returns INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE mail_sent ADD COLUMN blame TEXT NOT NULL DEFAULT '';
        ALTER TABLE mail_sent ADD COLUMN again_at REAL;
        CREATE INDEX mail_sent_to_repeat ON mail_sent (again_at) WHERE again_at IS NOT NULL;
    """)


class Token(Struct, frozen=True):
    """The secret in a reply address."""

    secret: str
    address: str
    game: int | None
    purpose: Literal["reply", "stop"]
    # A doubted token still works, until its successor is first used.
    state: Literal["current", "doubted", "revoked"] = "current"
    revoked_by: str = ""  # the mail that showed it to others, which itself still counts


class SentMail(Struct, frozen=True):
    message_id: str
    notice: str
    address: str
    game: int | None
    game_name: str
    position: int | None
    secret: str
    text: str
    sent_at: float | None = None
    returns: int = 0  # how often it has bounced
    blame: str = ""  # for the last of those
    again_at: float | None = None  # when it is to go back into the outbox


class Cursor(Struct, frozen=True):
    """Every mail in the folder up to `uid` has been dealt with."""

    folder: str
    validity: int
    uid: int
    since: float  # mail that came before the bot first ran, or before a restore, is not read


class MailStore:
    def __init__(self, db: Database) -> None:
        self.db = db

    def token(self, secret: str) -> Token | None:
        return self._one(Token, "mail_tokens WHERE secret = ?", secret)

    def current_token(self, address: str, game: int | None, purpose: str) -> Token | None:
        where = "address = ? AND game IS ? AND purpose = ? AND state = 'current'"
        return self._one(Token, f"mail_tokens WHERE {where}", address, game, purpose)

    def addresses_at(self, domains: Sequence[str]) -> list[str]:
        """Those that we have written to."""
        query = "SELECT DISTINCT address FROM mail_tokens WHERE address LIKE ?"
        return [address for domain in domains for (address,) in self.db.execute(query, [f"%@{domain}"]).fetchall()]

    def save_token(self, token: Token) -> None:
        self._save("mail_tokens", token)

    def revoke_doubted(self, address: str, game: int | None) -> None:
        where = "address = ? AND game IS ? AND state = 'doubted'"
        self.db.execute(f"UPDATE mail_tokens SET state = 'revoked' WHERE {where}", [address, game])

    def sent_for(self, notice: str, address: str) -> SentMail | None:
        return self._one(SentMail, "mail_sent WHERE notice = ? AND address = ?", notice, address)

    def sent_among(self, message_ids: Sequence[str]) -> SentMail | None:
        """The first of these that is one of ours."""
        found = (self._one(SentMail, "mail_sent WHERE message_id = ?", id) for id in message_ids)
        return next(filter(None, found), None)

    def first_sent(self, address: str, game: int | None) -> SentMail | None:
        return self._one(SentMail, "mail_sent WHERE address = ? AND game IS ? ORDER BY rowid", address, game)

    def last_sent(self, address: str, game: int | None) -> SentMail | None:
        return self._one(SentMail, "mail_sent WHERE address = ? AND game IS ? ORDER BY rowid DESC", address, game)

    def progress(self, address: str, game: int | None) -> int:
        """A figure that grows whenever this address is shown a later position of the game, or of any if None."""
        latest = "SELECT max(position) AS n FROM mail_sent WHERE address = :address AND game = seat.game"
        seats = "mail_tokens AS seat WHERE address = :address AND game = coalesce(:game, game)"
        query = f"SELECT total(({latest})) FROM {seats}"
        return int(self.db.execute(query, {"address": address, "game": game}).fetchall()[0][0])

    def save_sent(self, mail: SentMail) -> None:
        self._save("mail_sent", mail)

    def mark_sent(self, message_id: str, now: float) -> None:
        self.db.execute("UPDATE mail_sent SET sent_at = ? WHERE message_id = ?", [now, message_id])

    def time_of_nth_latest(self, number: int) -> float | None:
        query = "SELECT sent_at FROM mail_sent WHERE sent_at IS NOT NULL ORDER BY sent_at DESC LIMIT 1 OFFSET ?"
        row = self.db.execute(query, [number - 1]).fetchone()
        return float(row[0]) if row else None

    def forget_texts(self, before: float) -> None:
        """A few at a time, so that no call is slow."""
        old = "SELECT rowid FROM mail_sent WHERE text != '' AND sent_at < ? LIMIT 20"
        self.db.execute(f"UPDATE mail_sent SET text = '' WHERE rowid IN ({old})", [before])

    def was_received(self, id: str) -> bool:
        return bool(self.db.execute("SELECT 1 FROM mail_received WHERE id = ?", [id]).fetchall())

    def save_received(self, id: str, exchange: str, words: str, now: float) -> None:
        self.db.execute("INSERT OR IGNORE INTO mail_received VALUES (?, ?, ?, ?)", [id, exchange, words, now])

    def count_received(self, exchange: str, words: str, since: float) -> tuple[int, int]:
        """How many mails this exchange has had, and how many of them said these words."""
        query = "SELECT count(*), total(words = ?) FROM mail_received WHERE exchange = ? AND at > ?"
        total, same = self.db.execute(query, [words, exchange, since]).fetchone()
        return total, int(same)

    def cursor(self, folder: str) -> Cursor | None:
        return self._one(Cursor, "mail_cursors WHERE folder = ?", folder)

    def save_cursor(self, cursor: Cursor) -> None:
        self._save("mail_cursors", cursor)

    def skip_to_now(self, now: float) -> None:
        """Read no mail that has come so far, in any folder."""
        self.db.execute("UPDATE mail_cursors SET since = ?", [now])

    def refresh_token(self, configured: str) -> str | None:
        rows = self.db.execute("SELECT latest FROM mail_refresh_tokens WHERE configured = ?", [configured]).fetchall()
        return str(rows[0][0]) if rows else None

    def save_refresh_token(self, configured: str, latest: str) -> None:
        self.db.execute("INSERT OR REPLACE INTO mail_refresh_tokens VALUES (?, ?)", [configured, latest])

    def _one(self, kind: type[Row], source: str, *values: Any) -> Row | None:
        rows = list(self.db.query(f"SELECT * FROM {source} LIMIT 1", values))
        return convert(rows[0], kind) if rows else None

    def _save(self, table: str, row: Struct) -> None:
        values = structs.astuple(row)
        self.db.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(values))})", values)
