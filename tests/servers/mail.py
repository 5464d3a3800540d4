"""A mail provider on loopback: aiosmtpd and Dovecot over TLS, and the players' mail programs.

async with MailServers() as servers:
    settings = servers.settings()               # the bot's [mail] table; servers.toml() is the same as text
    ann = servers.player("ann@example.com", "Ann", client="outlook")
    await ann.write("new 1830")
    mail = await ann.next()                     # .text .html .subject .pictures .files .reply_to .id
    sent = await ann.reply(mail, "start")       # quoting it as that program would
    await servers.deliver(sent)                 # the same mail again
    await servers.restart()                     # or stop_imap, start_imap, stop_smtp, start_smtp, renumber
    servers.blocks = {"DATA": GMAIL_BLOCK}      # or bouncing, replaces_ids, folder, meddler: see mail_faults.py

Where Dovecot is not installed pymap stands in, with STARTTLS only. It keeps mail in memory, so a test that stops it
is skipped.
"""

import asyncio
import grp
import html
import imaplib
import os
import pwd
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import textwrap
import time
from base64 import b64decode
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formataddr, formatdate, make_msgid
from pathlib import Path

import pytest
import tomli_w
import trustme
from aiosmtpd.smtp import SMTP, AuthResult

from tests.servers.mail_faults import JUNK, Meddler, bounce, with_new_id

HOST = "127.0.0.1"
BOT = "bot@example.org"
PASSWORD = "correct-horse"
DOVECOT = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
CLIENTS = ("gmail", "outlook", "iphone", "thunderbird")

CONFIG = """
base_dir = {dir}/run
state_dir = {dir}/state
log_path = {dir}/log
listen = 127.0.0.1
protocols = imap
ssl = yes
ssl_cert = <{dir}/server.pem
ssl_key = <{dir}/server.pem
auth_mechanisms = plain login xoauth2
auth_failure_delay = 0
first_valid_uid = 1
mail_location = maildir:{dir}/mail/%n
mail_fsync = never
mail_max_userip_connections = 100
{extra}
namespace inbox {{
  inbox = yes
  mailbox {junk} {{
    special_use = \\Junk
  }}
}}
passdb {{
  driver = passwd-file
  args = {dir}/users
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={dir}/mail/%n
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def needs_dovecot():
    if not DOVECOT:
        pytest.skip("Dovecot is not installed")


class MailServers:
    """`smtp` is "starttls", "tls" or "clear"; `imap` is "tls", "starttls", "meddled" or None for no IMAP server."""

    def __init__(self, smtp="starttls", imap="tls", idle=True):
        self.smtp, self.imap, self.idle = smtp, imap, idle
        self.sent = []  # every mail that the bot has sent, in order
        self.logins = []  # every secret that the SMTP server was offered
        self.refusals = {}  # recipient -> the answer to RCPT, such as "550 5.1.1 No such user"
        self.data_answers = []  # answers to the next DATA commands, in place of accepting the mail
        self.blocks = {}  # "MAIL", "RCPT" or "DATA" -> its answer, for every recipient
        self.bouncing = None  # why mail is taken and then sent back
        self.replaces_ids = False
        self.folder = "INBOX"  # where mail for the bot lands, such as JUNK
        self.replies_folder = None  # or else only the replies
        self.smtp_port, self._meddler_port = free_port(), free_port()
        self._imap_ports = {"tls": free_port(), "starttls": free_port()}
        self.meddler = Meddler(HOST, self._imap_ports["starttls"]) if imap == "meddled" else None
        self._inboxes = defaultdict(asyncio.Queue)
        self._process = self._listener = self._appender = None
        self._sessions = []
        self._appending = asyncio.Lock()

    async def __aenter__(self):
        if not self.idle or self.meddler:
            needs_dovecot()
        self.dir = Path(tempfile.mkdtemp(prefix="mail"))  # short and open: Dovecot drops its privileges
        self.dir.chmod(0o755)
        authority = trustme.CA()
        self.ca_file = self.dir / "ca.pem"
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(self.dir / "server.pem")
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(self.dir / "server.pem")
        try:
            if self.meddler:
                await self.meddler.start(self._meddler_port, self.tls)
            await self.start_smtp()
            if self.imap:
                self._configure_dovecot()
                await self.start_imap()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_):
        if self.meddler:
            self.meddler.stop()
        await self.stop_smtp()
        await self._kill_imap()
        shutil.rmtree(self.dir, ignore_errors=True)

    def settings(self, **more):
        ports = self._imap_ports | {"meddled": self._meddler_port}
        return {
            "address": BOT,
            "user": BOT,
            "password": PASSWORD,
            "imap_host": HOST,
            "imap_port": ports[self.imap if self.imap and DOVECOT else "starttls"],
            "smtp_host": HOST,
            "smtp_port": self.smtp_port,
            "ca_file": str(self.ca_file),
            **more,
        }

    def toml(self, **more):
        """With `poll_seconds=0.05`, a long game need not wait half a second for each of Dovecot's pushes."""
        return tomli_w.dumps({"mail": self.settings(**more)})

    def player(self, address, name="", client="gmail"):
        return Player(self, address, name or address.partition("@")[0].title(), client, self._inboxes[address])

    async def deliver(self, data, came=None):
        """Put a mail in the bot's mailbox, waiting for the IMAP server if it is down."""
        async with self._appending, asyncio.timeout(60):
            while True:
                try:
                    return await asyncio.to_thread(self._append, data, came)
                except (OSError, imaplib.IMAP4.abort):
                    self._appender = None
                    await asyncio.sleep(0.05)

    async def restart(self):
        await self.stop_smtp()
        await self.stop_imap()
        await self.start_smtp()
        await self.start_imap()

    @asynccontextmanager
    async def imap_frozen(self):
        """Connections stay open, and nothing answers."""
        os.killpg(self._process.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(self._process.pid, signal.SIGCONT)

    async def renumber(self):
        """Restart Dovecot with a new UIDVALIDITY."""
        await self.stop_imap()
        folder = self.dir / "mail" / "bot"
        for path in folder.glob("dovecot*"):
            if "uidvalidity" not in path.name:
                path.unlink()
        await self.start_imap()

    async def start_smtp(self):
        def session():
            self._sessions = [smtp for smtp in self._sessions if smtp.transport]
            self._sessions.append(
                SMTP(
                    self,
                    hostname="mx.example.org",
                    tls_context=self.tls if self.smtp == "starttls" else None,
                    auth_require_tls=self.smtp == "starttls",
                    authenticator=lambda *login: self._accepts(login[-1].password.decode()),
                )
            )
            return self._sessions[-1]

        implicit = self.tls if self.smtp == "tls" else None
        self._listener = await asyncio.get_running_loop().create_server(session, HOST, self.smtp_port, ssl=implicit)

    async def stop_smtp(self):
        if self._listener:
            self._listener.close()
            self._listener = None
            for session in self._sessions:
                if session.transport:
                    session.transport.abort()
            await asyncio.sleep(0.01)

    async def start_imap(self):
        pem, port = self.dir / "server.pem", str(self._imap_ports["starttls"])
        pymap = [sys.executable, "-c", "from pymap.main import main; main()", "--host", HOST, "--port", port]
        pymap += ["--cert", pem, "--key", pem, "--no-service", "managesieve"]
        pymap += ["dict", "--demo-user", BOT, "--demo-password", PASSWORD]
        command = [DOVECOT, "-F", "-c", self.dir / "conf"] if DOVECOT else pymap
        self._process = subprocess.Popen(command, start_new_session=True)
        async with asyncio.timeout(30):
            while True:
                assert self._process.poll() is None, "the IMAP server did not start"
                with suppress(OSError):
                    reader, writer = await asyncio.open_connection(HOST, self._imap_ports["starttls"])
                    greeting = await reader.readline()
                    writer.close()
                    if greeting:
                        return
                await asyncio.sleep(0.02)

    async def stop_imap(self):
        """Kill Dovecot and every connection to it, as a crash would."""
        needs_dovecot()
        await self._kill_imap()

    async def _kill_imap(self):
        if process := self._process:
            self._process = None
            os.killpg(process.pid, signal.SIGKILL)
            await asyncio.to_thread(process.wait)
            (self.dir / "run" / "master.pid").unlink(missing_ok=True)
            for lock in self.dir.glob("mail/bot/**/*.lock"):
                lock.unlink(missing_ok=True)
            for port in self._imap_ports.values():
                await _until_free(port)

    async def auth_XOAUTH2(self, server, args):
        return self._accepts(b64decode(args[1]).decode().partition("Bearer ")[2].strip("\1"))

    async def handle_MAIL(self, server, session, envelope, address, options):
        if "MAIL" in self.blocks:
            return self.blocks["MAIL"]
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        if "RCPT" in self.blocks:
            return self.blocks["RCPT"]
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.data_answers:
            return self.data_answers.pop(0)
        if "DATA" in self.blocks:
            return self.blocks["DATA"]
        data = with_new_id(envelope.original_content) if self.replaces_ids else envelope.original_content
        for recipient in envelope.rcpt_tos:
            mail = Received(recipient, data)
            if self.bouncing:
                await asyncio.shield(self.deliver(bounce(mail, self.bouncing)))
            else:
                self.sent.append(mail)
                self._inboxes[recipient].put_nowait(mail)
        return "250 OK"

    def _accepts(self, secret):
        self.logins.append(secret)
        return AuthResult(success=secret == PASSWORD, handled=False)

    def _append(self, data, came):
        if not self._appender:
            appender = imaplib.IMAP4(HOST, self._imap_ports["starttls"], timeout=20)
            appender.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if not DOVECOT:
                appender.starttls(ssl.create_default_context(cafile=self.ca_file))
            appender.login(BOT, PASSWORD)
            self._appender = appender
        folder = self.replies_folder if self.replies_folder and b"\nIn-Reply-To:" in data else self.folder
        if folder != "INBOX":
            self._appender.create(folder)
        result, why = self._appender.append(folder, None, came, data)
        assert result == "OK", why

    def _configure_dovecot(self):
        (self.dir / "users").write_text(f"{BOT}:{{PLAIN}}{PASSWORD}\n")
        (self.dir / "mail").mkdir()
        extra = [] if self.idle else ["imap_capability = IMAP4rev1 LITERAL+"]
        if os.getuid() == 0:
            user = pwd.getpwnam("nobody")
            os.chown(self.dir / "mail", user.pw_uid, user.pw_gid)
        else:
            user = pwd.getpwuid(os.getuid())
            extra += [f"default_internal_user = {user.pw_name}", f"default_login_user = {user.pw_name}"]
            extra += [f"default_internal_group = {grp.getgrgid(user.pw_gid).gr_name}"]
        ports = {f"{name}_port": port for name, port in self._imap_ports.items()}
        config = CONFIG.format(
            dir=self.dir, uid=user.pw_uid, gid=user.pw_gid, junk=JUNK, extra="\n".join(extra), **ports
        )
        (self.dir / "conf").write_text(config)


async def _until_free(port):
    async with asyncio.timeout(10):
        while True:
            with socket.socket() as probe, suppress(OSError):
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                return probe.bind((HOST, port))
            await asyncio.sleep(0.01)


class Received:
    """A mail from the bot, as a player's program shows it."""

    def __init__(self, recipient, data):
        self.recipient, self.data, self.made = recipient, data, time.monotonic()
        self.message = message = message_from_bytes(data, policy=policy.default)
        self.id, self.subject = str(message["Message-ID"]), str(message["Subject"])
        self.own_id = str(message["References"] or self.id).split()[-1]  # the bot's, whatever the provider did
        self.reply_to = (message["Reply-To"] or message["From"]).addresses[0].addr_spec
        self.text = message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @property
    def html(self):
        return self.message.get_body(("html",)).get_content()

    @property
    def files(self):
        return {p.get_filename(): p.get_payload(decode=True) for p in self.message.walk() if p.get_filename()}

    @property
    def pictures(self):
        return {name: data for name, data in self.files.items() if name.endswith(".png")}


class Player:
    def __init__(self, servers, address, name, client, inbox):
        self.servers, self.address, self.name, self.client = servers, address, name, client
        self._inbox = inbox

    @property
    def mails(self):
        """All that has come so far, read or not."""
        return [mail for mail in self.servers.sent if mail.recipient == self.address]

    async def next(self, containing="", timeout=30):
        """The next unread mail whose text contains this. Those before it count as read."""
        async with asyncio.timeout(timeout):
            while containing not in (mail := await self._inbox.get()).text:
                pass
        return mail

    async def write(self, text, subject="A game", to=BOT, files=None, **headers):
        """Send a fresh mail, and return its bytes."""
        message = _message(self.name, self.address, to, subject, headers)
        message.set_content(text)
        for name, data in (files or {}).items():
            message.add_attachment(data, "application", "octet-stream", filename=name)
        await self.servers.deliver(data := message.as_bytes())
        return data

    async def reply(self, mail, text, **headers):
        """Send a reply, and return its bytes. Further headers are given as `Cc=...`."""
        await self.servers.deliver(data := self.draft(mail, text, **headers))
        return data

    def draft(self, mail, text, **headers):
        return reply_to(mail, text, self.name, self.address, self.client, **headers)


def reply_to(mail, text, name="Ann", address="ann@example.com", client="gmail", **headers):
    """The bytes of a reply, quoted and signed in the manner of one of CLIENTS."""
    thread = {"In-Reply-To": mail.id, "References": f"{mail.message['References'] or ''} {mail.id}".strip()}
    message = _message(name, address, f"Turntable <{mail.reply_to}>", f"Re: {mail.subject}", thread | headers)
    bot = str(mail.message["From"])
    wrote = f"On Tue, 10 Mar 2026 at 09:14, {bot} wrote:"
    marked = "\n".join(f"> {line}" for line in mail.text.splitlines())
    typed = "".join(f"<div>{html.escape(line) or '<br>'}</div>" for line in text.splitlines())
    page = mail.html.partition("</head>")[2]
    if client == "gmail":
        wrapped = "\n".join(textwrap.fill(line, 76) for line in f"{text}\n\n{wrote}".splitlines())
        message.set_content(f"{wrapped}\n\n{marked}\n")
        quote = f'<div class="gmail_attr">{html.escape(wrote)}<br></div><blockquote class="gmail_quote">{page}'
        message.add_alternative(f'{typed}<br><div class="gmail_quote">{quote}</blockquote></div>', "html")
    elif client == "outlook":
        block = f"From: {bot}\nSent: Tuesday, March 10, 2026 9:14 AM\nTo: {name}\nSubject: {mail.subject}"
        message.set_content(f"{text}\n{'_' * 32}\n{block}\n\n{mail.text}")
        block = html.escape(block).replace("\n", "<br>")
        message.add_alternative(f'{typed}<hr><div id="divRplyFwdMsg">{block}</div>{page}', "html")
    elif client == "iphone":
        quote = f'<blockquote type="cite">{html.escape(wrote)}<br><br>{page}</blockquote>'
        message.set_content(f"{typed}<br><div>Sent from my iPhone</div>{quote}", "html")
    else:
        message.set_content(f"{wrote}\n{marked}\n\n{text}\n\n-- \n{name}\n", params={"format": "flowed"})
    return message.as_bytes()


def _message(name, address, to, subject, headers):
    message = EmailMessage(policy.SMTP)
    usual = {
        "From": formataddr((name, address)),
        "To": to,
        "Subject": subject,
        "Date": formatdate(),
        "Message-ID": make_msgid(domain="example.com"),
    }
    for header, value in (usual | {key.replace("_", "-"): value for key, value in headers.items()}).items():
        if value is not None:
            message[header] = value
    return message
