"""One connection to the bot's mailbox. Any fault ends it: the caller makes another."""

import asyncio
import imaplib
import logging
import re
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from typing import Any

from aioimaplib import AioImapException, IMAP4ClientProtocol, quoted

from bot.channels.mail.blame import quotable
from bot.channels.mail.reading.mime import MAX_BYTES
from bot.channels.mail.wire.login import Login
from bot.channels.mail.wire.tls import Refused, Server
from config.mail import MailSettings

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_LISTED = re.compile(r'\((?P<flags>[^)]*)\) (?:NIL|"\\?.") (?:"(?P<quoted>.*)"|(?P<bare>\S+))')
_JUNK_NAME = re.compile(r"(?:INBOX.)?(?:junk|junk e-?mail|spam|bulk|bulk mail)", re.IGNORECASE)
# A refusal that no setting of ours would mend.
_BUSY = re.compile(r"\[(?:UNAVAILABLE|LIMIT|INUSE|SERVERBUG)\]|too many|maximum number|not connected|try again", re.I)

# Below this level the library logs passwords and whole mails.
logging.getLogger("aioimaplib.aioimaplib").setLevel(logging.WARNING)


class Unreadable(Exception):
    """The server will not hand over one mail."""


class Dismissed(Refused, ConnectionError):
    """The server said why it ended the connection."""


def _words(lines: list[bytes]) -> str:
    """What the server said at the end of its answer."""
    return quotable(b"".join(lines[-1:]).decode(errors="replace"))


class _Protocol(IMAP4ClientProtocol):  # type: ignore[misc]
    """The library overlooks a closed connection, a server's farewell, and news that comes during another command."""

    def __init__(self) -> None:
        super().__init__(asyncio.get_running_loop())
        self.news = asyncio.Event()
        self.lost: asyncio.Future[None] = self.loop.create_future()
        self.farewell = ""  # why the connection ended, if that is known

    def data_received(self, data: bytes) -> None:
        if b" EXISTS\r\n" in data:
            self.news.set()
        if said := re.search(rb"(?:^|\n)\* BYE ([^\r\n]*)\r\n\Z", data):
            self.farewell = _words([said[1]])
        try:
            super().data_received(data)
        except (AioImapException, RecursionError):
            self._hang_up("its answer made no sense")

    async def welcome(self, command: bytes) -> None:
        """This runs as a task that nobody awaits."""
        try:
            await super().welcome(command)
        except (AioImapException, OSError):
            self._hang_up(_words([command]))

    def _hang_up(self, why: str) -> None:
        self.farewell = self.farewell or why
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.lost.done():
            self.lost.set_result(None)

    def _continuation(self, line: bytes) -> None:
        if self.pending_sync_command and self.pending_sync_command.name == "AUTHENTICATE":
            self.send("")  # XOAUTH2 says no only after an empty answer to its complaint
        else:
            super()._continuation(line)


class Mailbox:
    def __init__(self, settings: MailSettings) -> None:
        self._settings = settings
        self._imap = _Protocol()
        self._clear: asyncio.StreamWriter | None = None
        self.validity = 0

    @classmethod
    @asynccontextmanager
    async def open(
        cls, settings: MailSettings, server: Server, login: Login, select: bool = True
    ) -> AsyncIterator["Mailbox"]:
        """Logged in, and with `select` at the folder that the settings name."""
        mailbox = cls(settings)
        try:
            await mailbox._do(mailbox._connect(server))
            await mailbox._do(mailbox._log_in(login))
            if select:
                await mailbox.select(settings.folder, "mail.folder")
            yield mailbox
        finally:
            mailbox._drop()

    @property
    def can_idle(self) -> bool:
        return "IDLE" in self._imap.capabilities

    async def select(self, folder: str, setting: str) -> None:
        response = await self._do(self._imap.select(quoted(folder)))
        validity = re.search(rb"UIDVALIDITY (\d+)", b" ".join(response.lines))
        if response.result != "OK" or not validity:
            said = _words(response.lines)
            if response.result == "BAD" or _BUSY.search(said):
                raise Refused(f"it said “{said}”.")
            raise Refused(f"it does not open the folder {folder}, and said “{said}”. Check {setting}.")
        self.validity = int(validity[1])

    async def junk_folder(self) -> str | None:
        """The one that the server marks as such, or else one with such a name."""
        lines = await self._ok(self._imap.simple_command("LIST", '""', '"*"'))
        folders = {}
        for line in lines:
            if listed := _LISTED.fullmatch(line.decode("ascii", "replace")):
                name = listed["bare"] or re.sub(r"\\(.)", r"\1", listed["quoted"])
                folders[name] = listed["flags"].lower().split()
        usable = [name for name, flags in folders.items() if not {"\\noselect", "\\nonexistent"} & set(flags)]
        marked = [name for name in usable if "\\junk" in folders[name]]
        named = [name for name in usable if _JUNK_NAME.fullmatch(name)]
        return next(iter(marked + named), None)

    async def uids_after(self, uid: int, since: float) -> list[int]:
        await self._ok(self._imap.simple_command("NOOP"))
        self._imap.news.clear()
        day = time.gmtime(max(since - 24 * 3600, 0))  # the server counts days in its own time zone
        criteria = f"UID {uid + 1}:* SINCE {day.tm_mday}-{MONTHS[day.tm_mon - 1]}-{day.tm_year}"
        lines = await self._ok(self._imap.search(criteria, charset=None, by_uid=True))
        found = {int(word) for line in lines[:-1] for word in line.split() if word.isdigit()}
        return sorted(number for number in found if number > uid)  # `n:*` always includes the newest

    async def fetch(self, uid: int, since: float = 0) -> bytes | None:
        """The mail, cut just past the limit of size, or None if it is empty or came before `since`."""
        parts = f"(UID INTERNALDATE RFC822.SIZE BODY.PEEK[]<0.{MAX_BYTES + 1000}>)"
        response = await self._do(self._imap.fetch(str(uid), parts, by_uid=True), self._settings.timeout_seconds * 4)
        if response.result != "OK":
            raise Unreadable(f"it said “{_words(response.lines)}”")
        about = b" ".join(line for line in response.lines if not isinstance(line, bytearray))
        came = imaplib.Internaldate2tuple(about)
        if (came and time.mktime(came) < int(since)) or re.search(rb"RFC822\.SIZE 0\b", about):
            return None
        if data := next((bytes(line) for line in response.lines if isinstance(line, bytearray)), None):
            return data
        raise Unreadable("it sent no text")

    async def mark_read(self, uid: int) -> None:
        """Only for a person who looks in the mailbox: the bot goes by its own records."""
        await self._do(self._imap.store(str(uid), "+FLAGS.SILENT", r"(\Seen)", by_uid=True))

    async def wait(self, seconds: float) -> None:
        """Return when there may be new mail, and at the latest after `seconds`."""
        if self._imap.news.is_set():
            return
        if not self.can_idle:
            await self._do(self._news(min(seconds, 10)), seconds + 1)
            return
        idle = asyncio.ensure_future(self._imap.idle())
        try:
            await self._do(self._imap.wait_for_idle_response(), unless=idle)
            await self._do(self._news(seconds), seconds + 1)
            if not idle.done():
                self._imap.idle_done()
            await self._do(idle)
        finally:
            idle.cancel()
        while not self._imap.idle_queue.empty():
            self._imap.idle_queue.get_nowait()

    async def _news(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._imap.news.wait()

    async def _connect(self, server: Server) -> None:
        loop, context = asyncio.get_running_loop(), await server.context()
        if await server.implicit():
            await loop.create_connection(lambda: self._imap, server.host, server.port, ssl=context)
        else:
            # The library has no STARTTLS, so it is handed the connection once that is done.
            reader, self._clear = await asyncio.open_connection(server.host, server.port)
            await reader.readline()
            self._clear.write(b"tls STARTTLS\r\n")
            while (line := await reader.readline()).startswith(b"*"):
                pass
            if not line.upper().startswith(b"TLS OK"):
                raise Refused("it offers no TLS, and the password is never sent without. Check mail.imap_port.")
            secure = await loop.start_tls(self._clear.transport, self._imap, context, server_hostname=server.host)
            self._imap.connection_made(secure)
            self._imap.data_received(b"* OK\r\n")
        await self._imap.wait("AUTH|NONAUTH")

    async def _log_in(self, login: Login) -> None:
        user, secret = self._settings.user, await login.secret()
        logging_in = (
            self._imap.xoauth2(user, secret) if self._settings.oauth else self._imap.login(quoted(user), secret)
        )
        response = await logging_in
        if response.result != "OK":
            said = _words([response.lines[-1].replace(secret.encode(), b"***")])
            if _BUSY.search(said):
                raise Refused(f"it said “{said}”.")
            raise login.refused(said)
        await self._imap.capability()

    async def _ok(self, command: Awaitable[Any]) -> list[bytes]:
        response = await self._do(command)
        if response.result != "OK":
            raise Refused(f"it said “{_words(response.lines)}”.")
        return list(response.lines)

    async def _do(
        self, step: Awaitable[Any], seconds: float | None = None, unless: asyncio.Future[Any] | None = None
    ) -> Any:
        """The step's result, unless the connection closes or falls silent first."""
        task = asyncio.ensure_future(step)
        watched = {task, self._imap.lost, unless or task}
        try:
            await asyncio.wait(
                watched, timeout=seconds or self._settings.timeout_seconds, return_when="FIRST_COMPLETED"
            )
            if task.done():
                return task.result()
        except AioImapException as error:
            raise ConnectionError(type(error).__name__) from None
        finally:
            task.cancel()
        if self._imap.lost.done():
            if self._imap.farewell:
                raise Dismissed(f"it closed the connection: “{self._imap.farewell}”.")
            raise ConnectionError("the connection was closed")
        if unless and unless.done():
            return None
        raise TimeoutError

    def _drop(self) -> None:
        for task in list(self._imap.tasks):
            task.cancel()
        for transport in (self._imap.transport, self._clear and self._clear.transport):
            if transport:
                transport.abort()
