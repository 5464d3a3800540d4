"""Working through a folder, so that no mail is missed and none holds up the next."""

import asyncio
import logging
import re
import sqlite3
import time
from collections import Counter
from dataclasses import dataclass
from typing import NoReturn

from msgspec import structs

from bot.channels.channel import Desk
from bot.channels.mail.incoming import Incoming
from bot.channels.mail.progress import Progress
from bot.channels.mail.wire.imap import Mailbox, Unreadable
from bot.store.health import Health
from bot.store.mail import Cursor, MailStore
from config.mail import MailSettings

log = logging.getLogger(__name__)

JUNK = "\\Junk"  # stands for the folder of spam, whatever the provider calls it
STORAGE_FAULT = re.compile("full|locked|disk I/O|readonly|unable to open")
PAUSES = (0.5, 2, 10, 60, 300, 1800)  # seconds between the tries of a mail that fails
LONGEST_WITHHELD = 300  # seconds between the tries of one that the server does not hand over
PASSING = 2  # such tries that are no news
PATIENCE = 0.25  # seconds that the next mail waits for a slow one, such as a long search for routes
MOST_AT_ONCE = 20
# Servers announce mail up to half a second late, so while mail is coming in it is quicker to ask.
LIVELY_FOR, LIVELY_POLL = 2, 0.15
JUST_BEFORE = 600  # seconds before the first start in which a mail is taken to be meant for the bot


@dataclass
class _Setback:
    due: float = 0  # the next try
    failures: int = 0  # ours
    withheld: int = 0  # the server's


class Inbox:
    def __init__(
        self,
        settings: MailSettings,
        store: MailStore,
        incoming: Incoming,
        progress: Progress | None = None,
        folder: str = "",
    ) -> None:
        self._settings, self._store, self._incoming = settings, store, incoming
        self.folder = folder or settings.folder
        self._progress = progress or Progress(Health(store.db), [self.folder])
        self._failed: dict[int, _Setback] = {}  # by UID
        self._cut_off: Counter[int] = Counter()  # how often the connection was lost over each
        self._done: set[int] = set()  # beyond the cursor, which waits at a mail that failed or is slow
        self._working: dict[int, asyncio.Task[bool]] = {}
        self._lively_until = 0.0

    def begin(self) -> Cursor:
        """Where reading goes on. On the first run, that is with the mail from now on."""
        name = f"{self._settings.address}/{self.folder}"
        if not (cursor := self._store.cursor(name)):
            self._store.save_cursor(cursor := Cursor(name, 0, 0, time.time() - JUST_BEFORE))
        return cursor

    async def watch(self, mailbox: Mailbox, desk: Desk) -> NoReturn:
        cursor = self._cursor(mailbox.validity)
        try:
            while True:
                began = self._progress.clock()
                cursor = await self._work_through(mailbox, cursor, desk)
                if not self._failed and not self._working:
                    self._progress.caught_up(self.folder, began)
                await mailbox.wait(self._pause())
        finally:
            unfinished, self._working = self._working.values(), {}
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    def _pause(self) -> float:
        now = time.monotonic()
        due = [max(setback.due - now, 0.01) for uid, setback in self._failed.items() if uid not in self._working]
        if self._working or now < self._lively_until:
            due.append(LIVELY_POLL)
        return min([self._settings.poll_seconds, *due])

    async def _work_through(self, mailbox: Mailbox, cursor: Cursor, desk: Desk) -> Cursor:
        uids = {*await mailbox.uids_after(cursor.uid, cursor.since), *self._working}
        self._failed = {uid: setback for uid, setback in self._failed.items() if uid in uids}
        for uid in sorted(uids, key=lambda uid: (self._cut_off[uid] > PASSING, uid)):  # last, if it ends the look
            due = self._failed.get(uid, _Setback()).due <= time.monotonic()
            if due and uid not in self._done and uid not in self._working:
                if len(self._working) >= MOST_AT_ONCE:
                    break
                await self._begin(mailbox, uid, cursor.since, desk)
            for finished in [each for each, task in self._working.items() if task.done()]:
                await self._finish(mailbox, finished)
            if uid < min([*self._failed, *self._working], default=uid + 1):
                self._store.save_cursor(cursor := structs.replace(cursor, uid=uid))
                self._done = {each for each in self._done if each > uid}
        return cursor

    def _cursor(self, validity: int) -> Cursor:
        cursor = self.begin()
        if cursor.validity != validity:
            if cursor.validity:
                log.info("The mailbox was renumbered; reading it again for anything new")
            self._store.save_cursor(cursor := structs.replace(cursor, validity=validity, uid=0))
            self._failed, self._done = {}, set()
            self._cut_off.clear()
        return cursor

    async def _begin(self, mailbox: Mailbox, uid: int, since: float, desk: Desk) -> None:
        try:
            data = await mailbox.fetch(uid, since)
        except Unreadable as error:
            self._withheld(uid, str(error))
            return
        except OSError:
            # An outage must not change the order of the mail, but one mail must not end every connection.
            self._cut_off[uid] += 1
            if self._cut_off[uid] > PASSING:
                self._withheld(uid, "the connection ends when it is asked for")
            raise
        del self._cut_off[uid]
        if not data:
            self._settle(uid)
            return
        give_up = self._failed.get(uid, _Setback()).failures == len(PAUSES)
        self._working[uid] = asyncio.create_task(self._incoming.take(data, desk, give_up, self.folder == JUNK))
        await asyncio.wait([self._working[uid]], timeout=PATIENCE)

    async def _finish(self, mailbox: Mailbox, uid: int) -> None:
        self._lively_until = time.monotonic() + LIVELY_FOR
        try:
            taken = self._working.pop(uid).result()
        except Exception as error:
            if isinstance(error, sqlite3.OperationalError) and STORAGE_FAULT.search(str(error)):
                raise  # not this mail's fault: all wait, in their order, for as long as it takes
            self._fail(uid, error)
        else:
            self._settle(uid)
            if taken:
                await mailbox.mark_read(uid)

    def _settle(self, uid: int) -> None:
        self._failed.pop(uid, None)
        self._done.add(uid)

    def _withheld(self, uid: int, why: str) -> None:
        """It may be a move, so it is asked for as long as it is there."""
        setback = self._failed.setdefault(uid, _Setback())
        pause = min(PAUSES[min(setback.withheld, len(PAUSES) - 1)], LONGEST_WITHHELD)
        setback.due = time.monotonic() + pause
        setback.withheld += 1
        words = f"The IMAP server does not hand over mail {uid} of {self.folder}: {why}."
        log.warning("%s Trying again in %.1f s.", words, pause)
        if setback.withheld > PASSING:
            self._progress.failed(self.folder, f"{words} Deadlines wait until it does, or that mail is deleted.")

    def _fail(self, uid: int, error: Exception) -> None:
        setback = self._failed.setdefault(uid, _Setback())
        if setback.failures < len(PAUSES):
            log.warning("Mail %d failed and will be tried again", uid, exc_info=error)
            setback.due = time.monotonic() + PAUSES[setback.failures]
            setback.failures += 1
        else:
            log.error("Gave up on mail %d, which stays unread in the mailbox", uid)
            self._settle(uid)
