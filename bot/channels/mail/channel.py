"""The mail channel, as the bot sees it."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NoReturn

from aiosmtplib import SMTPException, SMTPResponseException
from sqlite_utils import Database

from bot.channels.channel import Desk, Finding
from bot.channels.mail.blame import quotable
from bot.channels.mail.inbox import JUNK, Inbox
from bot.channels.mail.incoming import Incoming
from bot.channels.mail.outgoing import Outgoing
from bot.channels.mail.progress import Progress
from bot.channels.mail.wire.imap import Mailbox
from bot.channels.mail.wire.login import Login
from bot.channels.mail.wire.smtp import AFTER_BAD_LOGIN, Post
from bot.channels.mail.wire.tls import LoginRefused, Refused, Server
from bot.messages import File, Notice
from bot.store.health import Health
from bot.store.mail import MailStore
from config.mail import MailSettings

log = logging.getLogger(__name__)

SHORTEST_PAUSE, LONGEST_PAUSE = 0.25, 60.0


class MailChannel:
    def __init__(self, settings: MailSettings, db: Database, clock: Callable[[], float] = time.time) -> None:
        store = MailStore(db)
        self._settings = settings
        self._imap = Server("imap", settings.imap_host, settings.imap_port, settings.imap_security, settings.ca_file)
        self._smtp = Server("smtp", settings.smtp_host, settings.smtp_port, settings.smtp_security, settings.ca_file)
        self._login = Login(settings, store)
        self._post = Post(settings, self._smtp, self._login)
        self._outgoing = Outgoing(settings, store, self._post, clock)
        self._progress = Progress(Health(db, clock), [settings.folder, JUNK])
        incoming = Incoming(settings, store, self._outgoing)
        self._inbox = Inbox(settings, store, incoming, self._progress)
        self._junk = Inbox(settings, store, incoming, self._progress, JUNK)
        self._connected = asyncio.Event()

    async def listen(self, desk: Desk) -> None:
        for inbox in self._inbox, self._junk:
            inbox.begin()
        duties = [
            asyncio.create_task(self._keep_reading(self._inbox, partial(self._read_inbox, desk))),
            asyncio.create_task(self._keep_reading(self._junk, partial(self._read_junk, desk))),
            asyncio.create_task(self._outgoing.sending.follow_up()),
        ]
        try:
            await asyncio.gather(*duties)
        finally:
            for duty in duties:
                duty.cancel()
            self._post.close()
            await asyncio.gather(*duties, return_exceptions=True)

    async def send(self, notice: Notice, files: Sequence[File], retry: bool) -> None:
        await self._outgoing.send(notice, files, retry)

    async def check(self) -> list[Finding]:
        return list(await asyncio.gather(self._check_imap(), self._check_smtp()))

    async def close(self) -> None:
        self._post.close()

    async def _keep_reading(self, inbox: Inbox, read: Callable[[Mailbox], Awaitable[None]]) -> NoReturn:
        """Each folder has a connection of its own, so that trouble with spam holds up no other mail."""
        pause = SHORTEST_PAUSE
        while True:
            if inbox is self._junk:
                await self._connected.wait()  # one is enough to try a login that may be wrong
            try:
                async with Mailbox.open(self._settings, self._imap, self._login, inbox is self._inbox) as mailbox:
                    opened = time.monotonic()
                    try:
                        await read(mailbox)
                    finally:  # the longer it worked, the sooner it is worth trying again
                        pause = max(SHORTEST_PAUSE, pause - (time.monotonic() - opened))
            except (OSError, Refused) as error:
                pause = AFTER_BAD_LOGIN if isinstance(error, LoginRefused) else pause
                log.warning("%s Trying again in %.1f s.", self._imap.explain(error), pause)
                self._progress.failed(inbox.folder, self._imap.explain(error))
            except Exception as error:
                pause = max(pause * 2, 1)
                foreseen = isinstance(error, sqlite3.OperationalError)
                log.error("Reading mail failed, trying again in %.1f s: %s", pause, error, exc_info=not foreseen)
                self._progress.failed(inbox.folder, f"Reading mail failed ({type(error).__name__}): see the log.")
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, LONGEST_PAUSE)

    async def _read_inbox(self, desk: Desk, mailbox: Mailbox) -> None:
        log.info("Reading mail for %s", self._settings.address)
        self._connected.set()
        try:
            await self._inbox.watch(mailbox, desk)
        finally:
            self._connected.clear()

    async def _read_junk(self, desk: Desk, mailbox: Mailbox) -> None:
        """Some servers make the folder only when the first spam comes."""
        while True:
            began = self._progress.clock()
            if folder := await self._junk_folder(mailbox):
                await mailbox.select(folder, "mail.junk_folder")
                await self._junk.watch(mailbox, desk)
            self._progress.caught_up(JUNK, began)
            await asyncio.sleep(self._settings.poll_seconds)

    async def _junk_folder(self, mailbox: Mailbox) -> str | None:
        folder = self._settings.junk_folder
        found = await mailbox.junk_folder() if folder == "auto" else folder
        return None if found == self._settings.folder else found

    async def _check_imap(self) -> Finding:
        try:
            async with Mailbox.open(self._settings, self._imap, self._login) as mailbox:
                how = "announces new mail" if mailbox.can_idle else "will be polled"
                if junk := await self._junk_folder(mailbox):
                    await mailbox.select(junk, "mail.junk_folder")
        except (OSError, Refused) as error:
            return Finding(False, self._imap.explain(error))
        spam = f"Replies that land in {junk} are read too." if junk else "No folder of spam is read."
        return Finding(True, f"The {self._imap} takes the login over TLS, and {how}. {spam}")

    async def _check_smtp(self) -> Finding:
        try:
            smtp = await self._post.connect()
        except (SMTPException, OSError, Refused) as error:
            return Finding(False, self._smtp.explain(error))
        try:
            await smtp.mail(self._settings.address)
            await smtp.quit()
        except SMTPResponseException as error:
            said = quotable(f"{error.code} {error.message}")
            return Finding(False, f"The {self._smtp} will not send from mail.address (“{said}”). Check mail.user.")
        except (SMTPException, OSError) as error:
            return Finding(False, self._smtp.explain(error))
        finally:
            smtp.close()
        return Finding(True, f"The {self._smtp} takes the login over TLS, and sends as {self._settings.address}.")
