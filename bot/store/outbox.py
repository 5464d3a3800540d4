"""Every notice that was ever addressed, and the queue of those that have yet to go out."""

import zlib
from collections.abc import Iterable

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from bot.messages import Address
from bot.store.records import Parcel, key_of

# What may pass a notice that is being held back, as under a daily quota.
_URGENCY = {"turn": 2, "reply": 1}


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
        notice, destination = parcel.notice, key_of(parcel.notice.to)
        packed = zlib.compress(msgspec.msgpack.encode(parcel), 1)
        delivered = at if notice.to.channel == "terminal" else None
        sql = "INSERT INTO notices (destination, game, at, parcel, delivered) VALUES (?, ?, ?, ?, ?)"
        number = self.db.execute(sql, [destination, notice.game, at, packed, delivered]).lastrowid
        if notice.to.channel == "terminal":
            return  # `turntable inbox` reads it where it lies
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

    def destinations_due(self, channel: str, now: float) -> list[str]:
        sql = "SELECT DISTINCT destination FROM outbox WHERE channel = ? AND due <= ? LIMIT 500"
        return [destination for (destination,) in self.db.execute(sql, [channel, now]).fetchall()]

    def next_for(self, destination: str, now: float) -> Waiting | None:
        """The notice to send there now: the oldest, unless that is held back and a later one is more urgent."""
        sql = "SELECT notice, kind, attempts, due, held FROM outbox WHERE destination = ? ORDER BY notice"
        bar, until, behind = -1, 0.0, []
        for number, kind, attempts, due, held in self.db.execute(sql, [destination]).fetchall():
            urgency = _URGENCY.get(kind, 0)
            if urgency <= bar:
                behind += [number] * (due <= now)
            elif due > now:
                bar, until = urgency if held else max(_URGENCY.values()), due
            else:
                packed = self.db.execute("SELECT parcel FROM notices WHERE id = ?", [number]).fetchall()[0][0]
                return Waiting(number, attempts, _unpack(packed))
        if behind:  # they are not worth another look before the one in front
            sql = "UPDATE outbox SET due = ?, held = 1 WHERE notice IN (SELECT value FROM json_each(?))"
            self.db.execute(sql, [until, str(behind)])
        return None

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
