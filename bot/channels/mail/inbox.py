"""Working through the mailbox, so that no mail is missed and none holds up the next."""

import logging
import re
import sqlite3
import time
from typing import NoReturn

from msgspec import structs

from bot.channels.channel import Desk
from bot.channels.mail.incoming import Incoming
from bot.channels.mail.outgoing import DAY
from bot.channels.mail.wire.imap import Mailbox, Unreadable
from bot.store.mail import Cursor, MailStore
from config.mail import MailSettings

log = logging.getLogger(__name__)

STORAGE_FAULT = re.compile("full|locked|disk I/O|readonly|unable to open")
PAUSES = (0.5, 2, 10, 60, 300, 1800)  # seconds between the tries of a mail that fails


class Inbox:
    def __init__(self, settings: MailSettings, store: MailStore, incoming: Incoming) -> None:
        self._settings, self._store, self._incoming = settings, store, incoming
        self._failed: dict[int, tuple[int, float]] = {}  # for each UID: its tries so far, and when the next is due
        self._done: set[int] = set()  # beyond the cursor, which waits at a mail that failed

    async def watch(self, mailbox: Mailbox, desk: Desk) -> NoReturn:
        cursor = self._cursor(mailbox.validity)
        while True:
            uids = await mailbox.uids_after(cursor.uid, cursor.since)
            self._failed = {uid: failure for uid, failure in self._failed.items() if uid in uids}
            for uid in uids:
                if uid not in self._done and self._failed.get(uid, (0, 0))[1] <= time.monotonic():
                    await self._take(mailbox, uid, desk)
                if uid < min(self._failed, default=uid + 1):
                    self._store.save_cursor(cursor := structs.replace(cursor, uid=uid))
                    self._done.discard(uid)
            due = [max(when - time.monotonic(), 0.01) for _, when in self._failed.values()]
            await mailbox.wait(min([self._settings.poll_seconds, *due]))

    def _cursor(self, validity: int) -> Cursor:
        folder = f"{self._settings.address}/{self._settings.folder}"
        cursor = self._store.cursor(folder)
        if not cursor or cursor.validity != validity:
            if cursor:
                log.info("The mailbox was renumbered; reading it again for anything new")
            cursor = Cursor(folder, validity, 0, cursor.since if cursor else time.time() - 2 * DAY)
            self._store.save_cursor(cursor)
            self._failed, self._done = {}, set()
        return cursor

    async def _take(self, mailbox: Mailbox, uid: int, desk: Desk) -> None:
        tries = self._failed.get(uid, (0, 0))[0]
        try:
            data = await mailbox.fetch(uid)
        except Unreadable as error:
            self._fail(uid, tries, error)
            return
        try:
            if data:
                await self._incoming.take(data, desk, give_up=tries == len(PAUSES))
        except Exception as error:
            if isinstance(error, sqlite3.OperationalError) and STORAGE_FAULT.search(str(error)):
                raise  # not this mail's fault: all wait, in their order, for as long as it takes
            self._fail(uid, tries, error)
        else:
            self._failed.pop(uid, None)
            self._done.add(uid)
            await mailbox.mark_read(uid)

    def _fail(self, uid: int, tries: int, error: Exception) -> None:
        if tries < len(PAUSES):
            log.warning("Mail %d failed and will be tried again", uid, exc_info=error)
            self._failed[uid] = (tries + 1, time.monotonic() + PAUSES[tries])
        else:
            log.error("Gave up on mail %d, which stays unread in the mailbox", uid)
            del self._failed[uid]
            self._done.add(uid)
