"""What real providers do and Dovecot and aiosmtpd do not. MailServers has the switches."""

import asyncio
import re
from contextlib import suppress
from email.utils import make_msgid

GMAIL_BLOCK = "554 5.7.1 Message rejected: this account is suspended from sending"
OUTLOOK_BLOCK = "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; Failed to process message"
BAD_SENDER = "550 5.1.8 Access denied, bad outbound sender"
UNAUTHENTICATED = "550 5.7.26 This mail has been blocked because the sender is unauthenticated"
BANNED = "550 5.7.501 Access denied, spam abuse detected"
GMAIL_LIMIT = "You have reached a limit for sending mail. Your message was not sent."
JUNK = "Skraldespand"  # known only by its mark

# Answers of the IMAP server, with TAG for the command's tag.
NO_BODY = "TAG OK Success"
UNAVAILABLE = "TAG NO [UNAVAILABLE] UID FETCH Server error - Please try again later"
NOT_CONNECTED = "TAG BAD User is authenticated but not connected."
TOO_MANY = "TAG NO [ALERT] Too many simultaneous connections. (Failure)"
HANG_UP = "* BYE System error"


def with_new_id(data):
    """As Outlook.com and Amazon SES pass a mail on."""
    new = f"Message-ID: {make_msgid(domain='relay.example')}".encode()
    return re.sub(rb"(?m)^Message-ID: <[^>]*>", new, data, count=1)


def bounce(mail, words):
    """The report that a mail which the provider had taken was not delivered."""
    head = (
        f"From: Mail Delivery Subsystem <mailer-daemon@example.org>\r\nMessage-ID: {make_msgid(domain='example.org')}"
    )
    if words == GMAIL_LIMIT:
        return f"{head}\r\nSubject: Re: Your turn\r\nIn-Reply-To: {mail.id}\r\n\r\n{words}\r\n".encode()
    status = re.search(r"\d\.\d+\.\d+", words)
    report = (
        f"{head}\nSubject: Undeliverable\nContent-Type: multipart/report; report-type=delivery-status; boundary=dsn\n\n"
        "--dsn\n\nYour message was not delivered.\n"
        "--dsn\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {mail.recipient}\nAction: failed\nStatus: {status[0] if status else '5.0.0'}\n"
        f"Diagnostic-Code: smtp;\n {words}\n\n--dsn\nContent-Type: message/rfc822\n\n"
    )
    return re.sub("\r?\n", "\r\n", report).encode() + mail.data + b"\r\n--dsn--\r\n"


class Meddler:
    """Stands before the IMAP server, and answers some commands in its place."""

    def __init__(self, host, port):
        self.answers = {}  # a pattern of the command -> the answer
        self.greeting = None  # said in place of serving a connection
        self.meddled = 0
        self._upstream = host, port
        self._writers = set()

    async def start(self, port, tls):
        self._listener = await asyncio.start_server(self._serve, self._upstream[0], port, ssl=tls)

    def stop(self):
        self._listener.close()
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, commands, client):
        self._writers.add(client)
        with suppress(OSError, asyncio.CancelledError):
            if self.greeting:
                client.write(f"{self.greeting}\r\n".encode())
            else:
                await self._relay(commands, client)
        self._writers.discard(client)
        client.close()

    async def _relay(self, commands, client):
        answers, server = await asyncio.open_connection(*self._upstream)
        ways = [asyncio.create_task(way) for way in (self._up(commands, client, server), _down(answers, client))]
        try:
            await asyncio.wait(ways, return_when="FIRST_COMPLETED")
        finally:
            server.close()
            for way in ways:
                way.cancel()
            await asyncio.gather(*ways, return_exceptions=True)

    async def _up(self, commands, client, server):
        while line := await commands.readline():
            tag, _, command = line.decode().partition(" ")
            answer = next((answer for pattern, answer in self.answers.items() if re.match(pattern, command)), None)
            if answer is None:
                server.write(line)
                continue
            self.meddled += 1
            client.write(f"{answer.replace('TAG', tag)}\r\n".encode())
            if answer.startswith("* BYE"):
                return


async def _down(answers, client):
    while data := await answers.read(1 << 16):
        client.write(data)
        await client.drain()
