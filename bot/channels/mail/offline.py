"""Reading and writing mail with no server and no database, for the command line."""

import re
from base64 import b32encode
from collections.abc import Sequence
from hashlib import sha256

from bot.channels.mail.addresses import new_secret, on_the_wire, with_tag
from bot.channels.mail.compose import Envelope, compose
from bot.channels.mail.reading.mime import Mail, decode, parse
from bot.channels.mail.reading.reader import read
from bot.messages import File, Notice


def read_mail(data: bytes, notice: str | bytes = "", address: str = "") -> dict[str, str]:
    """`{"text": ...}` or `{"ignore": why}`. The notice that it answers may be plain text or a whole mail."""
    mail = parse(data)
    reading = read(mail, address.strip().lower() or _guess_address(mail), _notice_text(notice))
    return {"ignore": reading.ignore} if reading.ignore else {"text": reading.text}


def compose_mail(notice: Notice, files: Sequence[File] = (), address: str = "turntable@example.org") -> bytes:
    """The mail that a notice would be. A player at the terminal is given an example address."""
    recipient = on_the_wire(notice.to.id) or f"{re.sub('[^a-z0-9]', '', notice.to.id.lower()) or 'player'}@example.com"
    domain = address.partition("@")[2]
    digest = sha256(f"{notice.id} {recipient}".encode()).digest()
    envelope = Envelope(
        "Turntable",
        address,
        recipient,
        message_id=f"<{b32encode(digest[:10]).decode().lower()}@{domain}>",
        reply_to="" if notice.to.public else with_tag(address, new_secret()),
        thread=() if notice.game is None else (f"<game{notice.game}@{domain}>",),
    )
    return compose(notice, files, envelope)


def _guess_address(mail: Mail) -> str:
    return next((re.sub(r"\+[^@]*", "", address) for address in mail.addresses("delivered-to", "to")), "")


def _notice_text(notice: str | bytes) -> str:
    if isinstance(notice, str):
        return notice
    mail = parse(notice)
    return mail.plain[0].text if mail.author[1] and mail.plain else decode(notice)
