"""Notices that went out by mail and came back."""

import zlib

import msgspec
from sqlite_utils import Database

from bot.messages import Address, Notice
from bot.store.database import transaction
from bot.store.mail import SentMail
from bot.store.outbox import Outbox
from bot.store.records import Parcel, key_of

AT_ONCE = 20


class Returns:
    def __init__(self, db: Database) -> None:
        self._db = db

    def came_back(self, mail: SentMail, blame: str, again_at: float | None) -> None:
        """Its notice counts as undelivered, and goes back into the outbox at `again_at`."""
        sql = "UPDATE mail_sent SET returns = returns + 1, blame = ?, again_at = ? WHERE message_id = ?"
        with transaction(self._db):
            self._db.execute(sql, [blame, again_at, mail.message_id])
            if found := self.notice_of(mail):
                self._db.execute("UPDATE notices SET delivered = NULL WHERE id = ?", [found[0]])

    def requeue(self, now: float) -> None:
        for row in list(self._db.query("SELECT * FROM mail_sent WHERE again_at <= ? LIMIT ?", [now, AT_ONCE])):
            mail = msgspec.convert(row, SentMail)
            with transaction(self._db):
                sql = "UPDATE mail_sent SET again_at = NULL, sent_at = NULL WHERE message_id = ?"
                self._db.execute(sql, [mail.message_id])
                if found := self.notice_of(mail):
                    outbox = Outbox(self._db)
                    outbox.remove(found[0])  # after a crash it may be there still
                    outbox.enqueue(*found)

    def notice_of(self, mail: SentMail) -> tuple[int, Notice] | None:
        """With its number. A mail may have been given a game that its notice has not."""
        destination = key_of(Address("mail", mail.address, public=not mail.secret))
        sql = "SELECT id, parcel FROM notices WHERE game IS ? AND destination = ? ORDER BY id DESC LIMIT 200"
        for game in dict.fromkeys([mail.game, None]):
            for number, packed in self._db.execute(sql, [game, destination]).fetchall():
                notice = msgspec.msgpack.decode(zlib.decompress(packed), type=Parcel).notice
                if notice.id == mail.notice:
                    return number, notice
        return None
