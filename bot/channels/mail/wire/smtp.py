"""Handing mail to the provider, and telling a passing fault from a lasting one."""

import asyncio
import time

import aiosmtplib

from bot.channels.channel import Refused as RecipientRefused
from bot.channels.channel import TryLater, Undeliverable
from bot.channels.mail.blame import OUR_FAULT as OUR_FAULT
from bot.channels.mail.blame import OVER_QUOTA as OVER_QUOTA
from bot.channels.mail.blame import blame_for, quotable
from bot.channels.mail.wire.login import Login
from bot.channels.mail.wire.tls import LoginRefused, Refused, Server
from config.mail import MailSettings

CONNECTIONS = 3
KEEP_SECONDS = 20  # a connection unused for longer has probably been closed
AFTER_BAD_LOGIN = 60  # trying sooner gets an account locked
AFTER_LIMIT = 1800


class TooLarge(Undeliverable):
    pass


class Blocked(TryLater):
    """The trouble is with the server or our account, and not with this recipient."""


class Post:
    def __init__(self, settings: MailSettings, server: Server, login: Login) -> None:
        self._settings, self._server, self._login = settings, server, login
        self._room = asyncio.Semaphore(CONNECTIONS)
        self._spare: list[tuple[aiosmtplib.SMTP, asyncio.TimerHandle]] = []
        self._locked_out = (0.0, "")

    async def deliver(self, recipient: str, data: bytes) -> None:
        async with self._room:
            smtp = await self._connection()
            try:
                await smtp.sendmail(self._settings.address, [recipient], data)
            except BaseException as error:
                smtp.close()
                if isinstance(error, aiosmtplib.SMTPException | OSError):
                    raise self._verdict(error) from None
                raise
            self._spare.append((smtp, asyncio.get_running_loop().call_later(KEEP_SECONDS, self._retire)))

    async def connect(self) -> aiosmtplib.SMTP:
        """A new connection, encrypted and logged in."""
        settings, server = self._settings, self._server
        smtp = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            local_hostname=settings.address.partition("@")[2],
            timeout=settings.timeout_seconds,
            tls_context=await server.context(),
            start_tls=False,
        )
        try:
            async with asyncio.timeout(settings.timeout_seconds):
                await smtp.connect(use_tls=await server.implicit())
                await smtp.ehlo()
                if not smtp.use_tls:
                    if not smtp.supports_extension("starttls"):
                        raise Refused("it offers no TLS, and the password is never sent without. Check mail.smtp_port.")
                    await smtp.starttls()
                    await smtp.ehlo()
                await self._log_in(smtp)
        except BaseException:
            smtp.close()
            raise
        return smtp

    def close(self) -> None:
        while self._spare:
            self._retire()

    async def _log_in(self, smtp: aiosmtplib.SMTP) -> None:
        if not smtp.supports_extension("auth"):
            return  # a relay that knows us by where we are
        log_in = smtp.auth_xoauth2 if self._settings.oauth else smtp.login
        secret = await self._login.secret()
        try:
            await log_in(self._settings.user, secret)
        except aiosmtplib.SMTPAuthenticationError as error:
            said = quotable(f"{error.code} {error.message}".replace(secret, "***"))
            if error.code < 500:
                raise Refused(f"it is out of service (“{said}”).") from None
            raise self._login.refused(said) from None

    async def _connection(self) -> aiosmtplib.SMTP:
        while self._spare:
            smtp, timer = self._spare.pop()
            timer.cancel()
            try:
                await smtp.noop()
            except (aiosmtplib.SMTPException, OSError):
                smtp.close()
            else:
                return smtp
        until, why = self._locked_out
        if time.monotonic() < until:
            raise Blocked(why, until - time.monotonic())
        try:
            return await self.connect()
        except (aiosmtplib.SMTPException, OSError, Refused) as error:
            why = self._server.explain(error)
            if isinstance(error, LoginRefused):
                self._locked_out = (time.monotonic() + AFTER_BAD_LOGIN, why)
            raise Blocked(why) from None

    def _retire(self) -> None:
        smtp, timer = self._spare.pop(0)
        timer.cancel()
        smtp.close()

    def _verdict(self, error: BaseException) -> Exception:
        answer = error.recipients[0] if isinstance(error, aiosmtplib.SMTPRecipientsRefused) else error
        if not isinstance(answer, aiosmtplib.SMTPResponseException):
            return Blocked(self._server.explain(error))
        words = f"{answer.code} {answer.message}"
        blame, said = blame_for(words), f"The {self._server} said “{quotable(words)}”."
        of_recipient = isinstance(answer, aiosmtplib.SMTPRecipientRefused)
        of_sender = isinstance(answer, aiosmtplib.SMTPSenderRefused)
        if answer.code < 500:
            return TryLater(said) if of_recipient and answer.code != 421 else Blocked(said)
        if blame == "limit":
            return Blocked(f"{said} That is the provider's sending limit: set mail.daily_quota lower.", AFTER_LIMIT)
        if blame == "size" or (blame == "other" and answer.code == 552 and not of_recipient):
            return TooLarge(said)
        if of_sender:
            return Blocked(f"{said} Check that mail.user may send as mail.address.")
        if blame == "address":
            return Undeliverable(said)
        return RecipientRefused(said) if of_recipient and blame == "other" else Blocked(said)
