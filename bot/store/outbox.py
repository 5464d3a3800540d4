"""Every notice that was ever addressed, and the queue of those that have yet to go out."""

import zlib
from collections.abc import Iterable

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from bot.messages import Address, Notice
from bot.store.records import Parcel, key_of

# What may pass a notice that is being held back, as under a daily quota.
_URGENCY = {"turn": 2, "reply": 1}
# A pinned summary waits for what was written before it, and nothing waits for a summary.
_IN_QUEUE = {
    False: "kind != 'status'",
    True: """kind = 'status' AND NOT EXISTS (
        SELECT 1 FROM outbox AS earlier
        WHERE earlier.destination = outbox.destination AND earlier.game IS outbox.game
        AND earlier.notice < outbox.notice
    )""",
}


class Queue(Struct, frozen=True):
    """Notices that must arrive in order: those of one game for one destination."""

    destination: str
    game: int | None
    summary: bool = False  # the pinned summary has a queue to itself


class Waiting(Struct, frozen=True):
    number: int
    attempts: int
    parcel: Parcel


def _unpack(packed: bytes) -> Parcel:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=Parcel)


class Outbox:
    def __init__(self, db: Database) -> None:
        self.db = db

    def add(self, parcel: Parcel, at: float) -> None:
        notice = parcel.notice
        packed = zlib.compress(msgspec.msgpack.encode(parcel), 1)
        delivered = at if notice.to.channel == "terminal" else None
        sql = "INSERT INTO notices (destination, game, at, parcel, delivered) VALUES (?, ?, ?, ?, ?)"
        number = self.db.execute(sql, [key_of(notice.to), notice.game, at, packed, delivered]).lastrowid
        assert number
        if notice.to.channel != "terminal":  # `turntable inbox` reads it where it lies
            self.enqueue(number, notice)

    def enqueue(self, number: int, notice: Notice) -> None:
        destination = key_of(notice.to)
        if notice.kind == "status":  # only the latest is worth sending
            sql = "DELETE FROM outbox WHERE destination = ? AND game = ? AND kind = 'status'"
            self.db.execute(sql, [destination, notice.game])
        sql = "INSERT INTO outbox (notice, channel, destination, game, kind) VALUES (?, ?, ?, ?, ?)"
        self.db.execute(sql, [number, notice.to.channel, destination, notice.game, notice.kind])

    def addressed_to(self, addresses: Iterable[Address], game: int) -> list[Parcel]:
        keys = [key_of(address) for address in addresses]
        sql = f"SELECT parcel FROM notices WHERE game = ? AND destination IN ({','.join('?' * len(keys))}) ORDER BY id"
        return [_unpack(packed) for (packed,) in self.db.execute(sql, [game, *keys]).fetchall()]

    def last_number(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(id), 0) FROM notices").fetchall()[0][0])

    def added_after(self, number: int, channel: str, most: int) -> list[Waiting]:
        sql = "SELECT notice, attempts FROM outbox WHERE notice > ? AND +channel = ? AND kind != 'status' LIMIT ?"
        return [self._waiting(*row) for row in self.db.execute(sql, [number, channel, most]).fetchall()]

    def queues_due(self, channel: str, now: float, summaries: bool = False) -> list[Queue]:
        sql = f"SELECT DISTINCT destination, game FROM outbox WHERE channel = ? AND due <= ? AND {_IN_QUEUE[summaries]}"
        rows = self.db.execute(f"{sql} LIMIT 500", [channel, now]).fetchall()
        return [Queue(destination, game, summaries) for destination, game in rows]

    def next_in(self, queue: Queue, now: float) -> Waiting | None:
        """The notice to send now: the oldest, unless that is held back and a later one is more urgent."""
        sql = f"""SELECT notice, kind, attempts, due, held FROM outbox
            WHERE destination = ? AND game IS ? AND {_IN_QUEUE[queue.summary]} ORDER BY notice"""
        bar, until, behind = -1, 0.0, []
        for number, kind, attempts, due, held in self.db.execute(sql, [queue.destination, queue.game]).fetchall():
            urgency = _URGENCY.get(kind, 0)
            if urgency > bar and due <= now:
                return self._waiting(number, attempts)
            if urgency > bar:
                bar = urgency if held else max(_URGENCY.values())
                until = due
            elif due <= now:
                behind.append(number)
        if behind:  # they are not worth another look before the one in front
            sql = "UPDATE outbox SET due = ?, held = 1 WHERE notice IN (SELECT value FROM json_each(?))"
            self.db.execute(sql, [until, str(behind)])
        return None

    def destinations_due(self, channel: str, now: float) -> list[str]:
        queues = self.queues_due(channel, now) + self.queues_due(channel, now, summaries=True)
        return list(dict.fromkeys(queue.destination for queue in queues))

    def next_for(self, destination: str, now: float) -> Waiting | None:
        """The oldest notice that may go there now, of whichever game."""
        sql = "SELECT DISTINCT game, kind = 'status' FROM outbox WHERE destination = ?"
        queues = [Queue(destination, game, bool(summary)) for game, summary in self.db.execute(sql, [destination])]
        heads = filter(None, (self.next_in(queue, now) for queue in queues))
        return min(heads, key=lambda waiting: waiting.number, default=None)

    def has_moved_away(self, queue: Queue) -> bool:
        """Whether the game has nothing more to do with that destination."""
        sql = "SELECT 1 FROM members WHERE address = ? AND game = ?"
        return queue.game is not None and not self.db.execute(sql, [queue.destination, queue.game]).fetchall()

    def _waiting(self, number: int, attempts: int) -> Waiting:
        packed = self.db.execute("SELECT parcel FROM notices WHERE id = ?", [number]).fetchall()[0][0]
        return Waiting(number, attempts, _unpack(packed))

    def postpone(self, number: int, due: float, error: str, held: bool = False) -> None:
        sql = "UPDATE outbox SET attempts = attempts + 1, due = ?, held = ?, error = ? WHERE notice = ?"
        self.db.execute(sql, [due, held, error, number])

    def hurry(self) -> None:
        """Make everything due, as after a restart that may have mended the settings."""
        self.db.execute("UPDATE outbox SET due = 0, held = 0 WHERE due > 0")

    def remove(self, number: int) -> None:
        self.db.execute("DELETE FROM outbox WHERE notice = ?", [number])

    def backlog(self) -> list[tuple[str, int, str]]:
        """For each channel, how many notices wait and one of their errors."""
        return self.db.execute("SELECT channel, count(*), max(error) FROM outbox GROUP BY channel").fetchall()
