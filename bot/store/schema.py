"""The tables. A released migration is never edited: add another below it."""

from sqlite_utils import Database, Migrations

migrations = Migrations("turntable")


@migrations()
def first_release(db: Database) -> None:
    db.executescript("""
        CREATE TABLE people (id TEXT PRIMARY KEY, version INTEGER NOT NULL, record TEXT NOT NULL);
        CREATE TABLE addresses (address TEXT PRIMARY KEY, person TEXT NOT NULL) WITHOUT ROWID;

        CREATE TABLE games (
            id INTEGER PRIMARY KEY, version INTEGER NOT NULL, stage TEXT NOT NULL, record TEXT NOT NULL
        );
        -- Each person and place that a game has to do with.
        CREATE TABLE members (
            address TEXT NOT NULL, game INTEGER NOT NULL, PRIMARY KEY (address, game)
        ) WITHOUT ROWID;
        CREATE INDEX members_by_game ON members (game);
        CREATE TABLE components (digest TEXT PRIMARY KEY, text TEXT NOT NULL);
        CREATE TABLE setups (game INTEGER PRIMARY KEY, setup TEXT NOT NULL, components TEXT NOT NULL);
        CREATE TABLE history (
            game INTEGER NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL, state BLOB,
            PRIMARY KEY (game, number)
        );

        CREATE TABLE messages (
            id TEXT PRIMARY KEY, sender TEXT NOT NULL, at REAL NOT NULL, counted INTEGER NOT NULL
        ) WITHOUT ROWID;
        CREATE INDEX messages_by_sender ON messages (sender, at) WHERE counted;
        CREATE TABLE notices (
            id INTEGER PRIMARY KEY, destination TEXT NOT NULL, game INTEGER, at REAL NOT NULL, parcel BLOB NOT NULL
        );
        CREATE INDEX notices_by_game ON notices (game, destination);
        -- The notices that have yet to go out.
        CREATE TABLE outbox (
            notice INTEGER PRIMARY KEY, channel TEXT NOT NULL, destination TEXT NOT NULL, game INTEGER,
            kind TEXT NOT NULL, attempts INTEGER NOT NULL DEFAULT 0, due REAL NOT NULL DEFAULT 0,
            held INTEGER NOT NULL DEFAULT 0, error TEXT NOT NULL DEFAULT ''
        );
        CREATE INDEX outbox_by_destination ON outbox (destination, notice);
        CREATE INDEX outbox_by_due ON outbox (channel, due);

        CREATE TABLE timers (
            game INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, due REAL NOT NULL, data TEXT NOT NULL,
            PRIMARY KEY (game, kind, key)
        ) WITHOUT ROWID;
        CREATE INDEX timers_by_due ON timers (due);
    """)


@migrations()
def a_queue_for_each_game(db: Database) -> None:
    db.executescript("""
        DROP INDEX outbox_by_destination;
        CREATE INDEX outbox_by_queue ON outbox (destination, game, notice);
    """)
