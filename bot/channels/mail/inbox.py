"""Working through the mailbox, so that no mail is missed and none holds up the next."""

import asyncio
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
PATIENCE = 0.25  # seconds that the next mail waits for a slow one, such as a long search for routes
MOST_AT_ONCE = 20
# Servers announce mail up to half a second late, so while mail is coming in it is quicker to ask.
LIVELY_FOR, LIVELY_POLL = 2, 0.15


class Inbox:
    def __init__(self, settings: MailSettings, store: MailStore, incoming: Incoming) -> None:
        self._settings, self._store, self._incoming = settings, store, incoming
        self._failed: dict[int, tuple[int, float]] = {}  # for each UID: its tries so far, and when the next is due
        self._done: set[int] = set()  # beyond the cursor, which waits at a mail that failed or is slow
        self._working: dict[int, asyncio.Task[None]] = {}
        self._lively_until = 0.0

    async def watch(self, mailbox: Mailbox, desk: Desk) -> NoReturn:
        cursor = self._cursor(mailbox.validity)
        try:
            while True:
                cursor = await self._work_through(mailbox, cursor, desk)
                now = time.monotonic()
                due = [max(when - now, 0.01) for uid, (_, when) in self._failed.items() if uid not in self._working]
                due += [LIVELY_POLL] if self._working or now < self._lively_until else []
                await mailbox.wait(min([self._settings.poll_seconds, *due]))
        finally:
            unfinished, self._working = self._working.values(), {}
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    async def _work_through(self, mailbox: Mailbox, cursor: Cursor, desk: Desk) -> Cursor:
        uids = {*await mailbox.uids_after(cursor.uid, cursor.since), *self._working}
        self._failed = {uid: failure for uid, failure in self._failed.items() if uid in uids}
        for uid in sorted(uids):
            due = self._failed.get(uid, (0, 0))[1] <= time.monotonic()
            if due and uid not in self._done and uid not in self._working:
                if len(self._working) >= MOST_AT_ONCE:
                    break
                await self._begin(mailbox, uid, desk)
            for finished in [each for each, task in self._working.items() if task.done()]:
                await self._finish(mailbox, finished)
            if uid < min([*self._failed, *self._working], default=uid + 1):
                self._store.save_cursor(cursor := structs.replace(cursor, uid=uid))
                self._done = {each for each in self._done if each > uid}
        return cursor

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

    async def _begin(self, mailbox: Mailbox, uid: int, desk: Desk) -> None:
        try:
            data = await mailbox.fetch(uid)
        except Unreadable as error:
            self._fail(uid, error)
            return
        give_up = self._failed.get(uid, (0, 0))[0] == len(PAUSES)
        self._working[uid] = asyncio.create_task(self._incoming.take(data, desk, give_up) if data else asyncio.sleep(0))
        await asyncio.wait([self._working[uid]], timeout=PATIENCE)

    async def _finish(self, mailbox: Mailbox, uid: int) -> None:
        self._lively_until = time.monotonic() + LIVELY_FOR
        try:
            self._working.pop(uid).result()
        except Exception as error:
            if isinstance(error, sqlite3.OperationalError) and STORAGE_FAULT.search(str(error)):
                raise  # not this mail's fault: all wait, in their order, for as long as it takes
            self._fail(uid, error)
        else:
            self._failed.pop(uid, None)
            self._done.add(uid)
            await mailbox.mark_read(uid)

    def _fail(self, uid: int, error: Exception) -> None:
        tries = self._failed.get(uid, (0, 0))[0]
        if tries < len(PAUSES):
            log.warning("Mail %d failed and will be tried again", uid, exc_info=error)
            self._failed[uid] = (tries + 1, time.monotonic() + PAUSES[tries])
        else:
            log.error("Gave up on mail %d, which stays unread in the mailbox", uid)
            del self._failed[uid]
            self._done.add(uid)
