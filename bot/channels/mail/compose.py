"""A notice as a mail: complete in plain text, and in HTML with its pictures inline."""

import io
import mimetypes
import secrets
from base64 import encodebytes
from collections.abc import Sequence
from email.headerregistry import Address
from email.message import EmailMessage, MIMEPart
from email.policy import SMTP
from email.utils import formatdate
from functools import partial
from hashlib import sha256
from urllib.parse import quote

from msgspec import Struct, structs
from PIL import Image

from bot.channels.mail.reading.quotes import OPENING
from bot.messages import File, Notice
from renderers.text.document import Aside, Document, Heading, Paragraph
from renderers.text.html import Picture, html
from renderers.text.plain import plain

MAX_BYTES = 1_000_000
BODY = SMTP.clone(cte_type="7bit")
HEADERS = BODY.clone(max_line_length=998)  # a folded Message-ID would no longer thread

HOW_TO_ANSWER = (
    "Reply to this mail with your orders, or with “help”. Its reply address is your key to the game, "
    "so copy nobody in. For no more mail, reply “stop”."
)
NO_ANSWER = "This report is for everyone to read. Replies to it are not played."


class Envelope(Struct, frozen=True):
    """All that a mail needs beyond its notice."""

    name: str
    sender: str
    recipient: str
    message_id: str
    reply_to: str = ""
    unsubscribe: str = ""
    thread: tuple[str, ...] = ()  # earlier Message-IDs, the parent last


def plain_text(notice: Notice) -> str:
    return f"{OPENING} {_title(notice)}\n\n{plain(_document(notice))}\n"


def compose(notice: Notice, files: Sequence[File], envelope: Envelope) -> bytes:
    pictures = [file for file in files if _type(file)[0] == "image"]
    others = [file for file in files if file not in pictures]
    data = _assemble(notice, pictures, others, envelope)
    if len(data) >= MAX_BYTES and pictures:
        size = sum(len(picture.data) for picture in pictures)
        room = size - (len(data) - MAX_BYTES + 1000) * 3 // 4
        data = _assemble(notice, _fitted(pictures, room), others, envelope)
    return data


def _assemble(notice: Notice, pictures: list[File], others: list[File], envelope: Envelope) -> bytes:
    # Mail programs cache pictures by Content-ID, so no two mails share one.
    stem = sha256(envelope.message_id.encode()).hexdigest()[:12]
    ids = [f"{number}.{stem}@turntable" for number in range(len(pictures))]
    shown = [Picture(f"cid:{id}", file.alt or file.name, file.name) for id, file in zip(ids, pictures, strict=True)]
    link = partial(_answer_link, notice, envelope) if notice.position and not notice.to.public else None

    page = MIMEPart(BODY)
    page.set_content(html(_document(notice), _title(notice), shown, link=link), "html", cte="quoted-printable")
    # The library would copy each line of a picture once for every part around it, so they are put in afterwards.
    marks = [secrets.token_bytes(24) for _ in pictures]
    for id, file, mark in zip(ids, pictures, marks, strict=True):
        page.add_related(mark, *_type(file), cid=f"<{id}>", filename=_one_line(file.name), disposition="inline")

    mail = EmailMessage(BODY)
    mail.set_content(plain_text(notice), cte="quoted-printable")
    mail.make_alternative()
    mail.attach(page)  # type: ignore[arg-type]
    for file in others:
        mail.add_attachment(file.data, *_type(file), filename=_one_line(file.name))
    for name, value in _headers(notice, envelope).items():
        if value:
            mail[name] = value
    data = mail.as_bytes(policy=HEADERS)
    for file, mark in zip(pictures, marks, strict=True):
        data = data.replace(_base64(mark), _base64(file.data))
    return data


def _base64(data: bytes) -> bytes:
    return encodebytes(data).replace(b"\n", b"\r\n")


def _headers(notice: Notice, envelope: Envelope) -> dict[str, str | Address]:
    name = _one_line(envelope.name)
    return {
        "From": Address(name, *envelope.sender.split("@")),
        "To": envelope.recipient,
        "Reply-To": envelope.reply_to and Address(name, *envelope.reply_to.split("@")),
        "Subject": _subject(notice),
        "Date": formatdate(usegmt=True),
        "Message-ID": envelope.message_id,
        "In-Reply-To": "".join(envelope.thread[-1:]),
        # Outlook.com and Amazon SES replace the Message-ID. A reply still names this notice in its References.
        "References": " ".join((*envelope.thread, envelope.message_id)),
        "List-Unsubscribe": envelope.unsubscribe and f"<{envelope.unsubscribe}>",
        "Auto-Submitted": "auto-replied" if notice.kind == "reply" else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "X-Loop": envelope.sender,
    }


def _subject(notice: Notice) -> str:
    """Replies are matched to their notice by its id, so the subject is free to say whose turn it is."""
    if notice.game is None:
        return _one_line(notice.subject)[:200]
    return _one_line(f"[{notice.game_name or '18xx'}] {notice.topic or f'Turntable game {notice.game}'}")[:200]


def _answer_link(notice: Notice, envelope: Envelope, order: str) -> str:
    """A mail that a link begins has no In-Reply-To, so its subject names the notice."""
    ref = envelope.message_id.strip("<>").partition("@")[0]
    subject = f"Re: {_subject(notice)} [ref {ref}]"
    address = quote(envelope.reply_to or envelope.sender, safe="@+")
    return f"mailto:{address}?subject={quote(subject, safe='')}&body={quote(order, safe='')}"


def _title(notice: Notice) -> str:
    """The first line, which an inbox shows as the preview."""
    return _one_line(notice.topic or notice.subject)


def _document(notice: Notice) -> Document:
    said = notice.topic.lower()  # a turn's heading would only repeat the first line
    body = [block for block in notice.body if not (isinstance(block, Heading) and said.endswith(block.text.lower()))]
    if body[:1] == [Paragraph(notice.subject)]:
        del body[0]
    where = [Aside(_one_line(notice.subject))] if notice.topic else []
    return [*body, *where, Aside(NO_ANSWER if notice.to.public else HOW_TO_ANSWER)]


def _one_line(text: str) -> str:
    """Text for a header, where a line break would start another and `=?` an encoded word."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split()).replace("=?", "= ?")


def _type(file: File) -> list[str]:
    return (mimetypes.guess_type(file.name)[0] or "application/octet-stream").split("/")


def _fitted(pictures: list[File], room: int) -> list[File]:
    """Shrink the largest picture until all fit. Those that still do not are left out, last first."""
    pictures = list(pictures)
    for _ in range(3 * len(pictures)):
        if sum(len(picture.data) for picture in pictures) <= room:
            break
        largest = max(pictures, key=lambda picture: len(picture.data))
        pictures[pictures.index(largest)] = _smaller(largest)
    while pictures and sum(len(picture.data) for picture in pictures) > room:
        pictures.pop()
    return pictures


def _smaller(picture: File) -> File:
    image = Image.open(io.BytesIO(picture.data)).convert("RGB")
    image.thumbnail((image.width * 3 // 4 + 1, image.height * 3 // 4 + 1), Image.Resampling.LANCZOS)
    image.quantize(64, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(saved := io.BytesIO(), "PNG")
    return structs.replace(picture, name=f"{picture.name.rpartition('.')[0]}.png", data=saved.getvalue())
