"""The mail channel, as the bot sees it."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence

from aiosmtplib import SMTPException, SMTPResponseException
from sqlite_utils import Database

from bot.channels.channel import Desk, Finding
from bot.channels.mail.inbox import Inbox
from bot.channels.mail.incoming import Incoming
from bot.channels.mail.outgoing import Outgoing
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
        self._health = Health(db, clock)
        self._imap = Server("imap", settings.imap_host, settings.imap_port, settings.imap_security, settings.ca_file)
        self._smtp = Server("smtp", settings.smtp_host, settings.smtp_port, settings.smtp_security, settings.ca_file)
        self._login = Login(settings, store)
        self._post = Post(settings, self._smtp, self._login)
        self._outgoing = Outgoing(settings, store, self._post)
        self._inbox = Inbox(settings, store, Incoming(settings, store, self._outgoing))

    async def listen(self, desk: Desk) -> None:
        pause = SHORTEST_PAUSE
        try:
            while True:
                try:
                    async with Mailbox.open(self._settings, self._imap, self._login) as mailbox:
                        log.info("Reading mail for %s", self._settings.address)
                        opened = time.monotonic()
                        try:
                            await self._inbox.watch(mailbox, desk)
                        finally:  # the longer it worked, the sooner it is worth trying again
                            pause = max(SHORTEST_PAUSE, pause / 2 - (time.monotonic() - opened))
                except (OSError, Refused) as error:
                    pause = AFTER_BAD_LOGIN if isinstance(error, LoginRefused) else pause
                    log.warning("%s Trying again in %.1f s.", self._imap.explain(error), pause)
                except Exception:
                    log.exception("Reading mail failed. Trying again in %.1f s.", pause := max(pause * 2, 1))
                await asyncio.sleep(pause)
                pause = min(pause * 1.5, LONGEST_PAUSE)
        finally:
            self._post.close()

    async def send(self, notice: Notice, files: Sequence[File], retry: bool) -> None:
        await self._outgoing.send(notice, files, retry)

    async def check(self) -> list[Finding]:
        return list(await asyncio.gather(self._check_imap(), self._check_smtp()))

    async def close(self) -> None:
        self._post.close()

    async def _check_imap(self) -> Finding:
        try:
            async with Mailbox.open(self._settings, self._imap, self._login) as mailbox:
                how = "announces new mail" if mailbox.can_idle else "will be polled"
        except (OSError, Refused) as error:
            return Finding(False, self._imap.explain(error))
        return Finding(True, f"The {self._imap} takes the login over TLS, and {how}.")

    async def _check_smtp(self) -> Finding:
        try:
            smtp = await self._post.connect()
        except (SMTPException, OSError, Refused) as error:
            return Finding(False, self._smtp.explain(error))
        try:
            await smtp.mail(self._settings.address)
            await smtp.quit()
        except SMTPResponseException as error:
            return Finding(False, f"The {self._smtp} will not send from mail.address ({error.code}). Check mail.user.")
        except (SMTPException, OSError) as error:
            return Finding(False, self._smtp.explain(error))
        finally:
            smtp.close()
        return Finding(True, f"The {self._smtp} takes the login over TLS, and sends as {self._settings.address}.")
