"""Taking a mail apart, however badly it was put together."""

import codecs
import quopri
import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import getaddresses
from typing import Any

from msgspec import Struct, field

from bot.messages import File
from config.files import USUAL, NotText, as_text

MAX_BYTES = 10_000_000
MAX_LINES = 200_000
MAX_NESTING = 12
MAX_PARTS = 100
MAX_HEADERS = 100_000  # bytes

# Mail programs use the narrow name for text in the wider character set.
WIDER = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
NOT_CHARSETS = {"ascii", "utf-8", "idna", "punycode", "unicode-escape", "raw-unicode-escape"}
NOT_FILES = ("image/", "message/", "application/pgp-", "application/pkcs7-", "application/x-pkcs7-", "text/vcard")


class TooBig(Exception):
    """The mail is past a limit. The text tells its sender which."""


class Text(Struct, frozen=True):
    text: str
    flowed: bool = False
    delsp: bool = False


class Mail(Struct):
    headers: list[tuple[str, str]]  # names in lower case, values unfolded
    types: list[str] = field(default_factory=list)  # of every part
    plain: list[Text] = field(default_factory=list)
    html: list[str] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    too_big: str = ""  # if so, only the headers were read
    damaged: bool = False  # its text is not in the character set that it names

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.headers if key == name]

    def header(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def people(self, *names: str) -> list[tuple[str, str]]:
        """The names and addresses in these headers."""
        found = []
        for value in [value for name in names for value in self.all(name)][:20]:
            with suppress(RecursionError):  # comments within comments
                found += getaddresses([value])
        return [(_words(name), address.lower()) for name, address in found if "@" in address.strip("@")]

    def addresses(self, *names: str) -> list[str]:
        return [address for _, address in self.people(*names)]

    def ids(self, *names: str) -> list[str]:
        """The Message-IDs in these headers."""
        values = (_words(value, limit=None) for name in names for value in self.all(name)[:1])
        return [found for value in values for found in re.findall(r"<[!-;=?-~]{1,250}>", value)]

    @property
    def author(self) -> tuple[str, str]:
        """The one name and address in From. A mail that claims several has none."""
        people = self.people("from")
        return people[-1] if len({address for _, address in people}) == 1 else ("", "")

    @property
    def subject(self) -> str:
        return _words(self.header("subject"))


def parse(data: bytes) -> Mail:
    data = _as_sent(data)
    head = re.split(rb"\n\r?\n", data[:MAX_HEADERS], maxsplit=1)[0]
    headers = _headers(_parse(re.sub(rb"(?im)^content-type:", b"x-content-type:", head)))
    try:
        if len(data) > MAX_BYTES or max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
            raise TooBig(f"it is larger than {MAX_BYTES // 1_000_000} MB or {MAX_LINES:,} lines")
        if len(head) == MAX_HEADERS:
            raise TooBig(f"its headers are larger than {MAX_HEADERS // 1000} KB")
        root = _parse(data)
    except TooBig as limit:
        return Mail(headers, too_big=str(limit))
    mail = Mail(_headers(root), [part.get_content_type() for part in root.walk()])
    try:
        for part in _leaves(root):
            _add(mail, part)
    except NotText:
        return Mail(mail.headers, mail.types, damaged=True)
    return mail


def decode(data: bytes, charset: str | None = None) -> str:
    """Labels lie, so bytes that are good UTF-8 are taken for it. Raises NotText."""
    label = _codec(charset)
    if label and data.isascii():  # as ISO-2022-JP is, for one
        return data.decode(label, "replace").encode(errors="replace").decode()  # UTF-7 can spell half a character
    return as_text(data, "Its text", ("utf_8", label) if label else USUAL)


def _codec(charset: str | None) -> str:
    """Python's name for a label, if it says more than the bytes do."""
    try:
        name = codecs.lookup(charset or "ascii").name
        "".encode(name)  # some codecs are not for text
    except (LookupError, ValueError):
        return ""
    return "" if name in NOT_CHARSETS else WIDER.get(name, name)


def _in_header(data: bytes, charset: str | None = None) -> str:
    """A damaged name or subject is no reason to refuse the orders."""
    try:
        return decode(data, charset)
    except NotText:
        return data.decode(errors="replace")


def _as_sent(data: bytes) -> bytes:
    """Undo what an editor does to a saved mail."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = _in_header(data).encode()
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    return data if b"\n" in data else data.replace(b"\r", b"\n")


class _Raw(Compat32):
    """Headers as they came, cut to a length that the standard library reads quickly."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[: 1000 if name.lower().startswith("content-") else 16_000]

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


def _parse(data: bytes) -> Message:
    parts = 0

    class Part(Message):
        depth = 0

        def attach(self, payload: Any) -> None:
            nonlocal parts
            parts += 1
            payload.depth = self.depth + 1
            if parts > MAX_PARTS or payload.depth > MAX_NESTING:
                raise TooBig(f"it has more than {MAX_PARTS} parts, or parts more than {MAX_NESTING} deep")
            super().attach(payload)

        def get_param(self, param: str, failobj: Any = None, *args: Any, **kwargs: Any) -> Any:
            try:
                value = super().get_param(param, failobj, *args, **kwargs)
            except (TypeError, ValueError):  # RFC 2231 pieces that do not fit together
                return failobj
            if isinstance(value, tuple):
                return _in_header(value[2].encode("latin-1", "replace"), value[0])
            return value

    return message_from_bytes(data, Part, policy=_Raw())


def _headers(message: Message) -> list[tuple[str, str]]:
    return [(name.lower(), " ".join(_eight_bit(value).split())) for name, value in message.items()]


def _eight_bit(value: str) -> str:
    return value if value.isascii() else _in_header(value.encode("utf-8", "surrogateescape"))


def _words(value: str, limit: int | None = 1000) -> str:
    """A header with its `=?utf-8?q?...?=` words decoded, on one line."""

    def decoded(words: re.Match[str]) -> str:
        try:
            pieces = decode_header(words[0])
        except (HeaderParseError, ValueError):
            return words[0]
        return "".join(_in_header(part, label) if isinstance(part, bytes) else part for part, label in pieces)

    word = r"=\?[\w*-]{1,40}\?[bqBQ]\?[!->@-~ ]{0,500}\?="
    text = re.sub(rf"{word}(?: {word})*", decoded, value[:limit])
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _leaves(part: Message) -> Iterator[Message]:
    """The parts that the sender made, and not those of a mail enclosed in this one."""
    if not part.is_multipart():
        yield part
    elif part.get_content_maintype() == "multipart":
        for child in part.get_payload():
            if isinstance(child, Message):
                yield from _leaves(child)


def _add(mail: Mail, part: Message) -> None:
    kind = part.get_content_type()
    name = _words(_eight_bit(part.get_filename() or ""))
    encoding = part.get("content-transfer-encoding", "").strip(' \t\r\n";')
    del part["content-transfer-encoding"]
    padded = encoding.lower() == "quoted-printable"
    part["content-transfer-encoding"] = "8bit" if padded else encoding
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return
    if padded:  # relays may add spaces after a soft line break (RFC 2045)
        data = quopri.decodestring(re.sub(rb"=[ \t]++(?=\r?\n)", b"=", data))
    if name or part.get_content_disposition() == "attachment":
        if name.lower().endswith((".eml", ".msg")):
            mail.types.append("message/rfc822")
        elif not kind.startswith(NOT_FILES) and not name.lower().endswith((".vcf", "winmail.dat")):
            mail.files.append(File(re.split(r"[/\\]", name)[-1] or "attachment", data))
    elif kind == "text/html":
        mail.html.append(decode(data, part.get_content_charset()))
    elif kind == "text/plain" or (kind.startswith("multipart/") and not part.get_boundary()):
        flowed, delsp = (str(part.get_param(name, "")).lower() for name in ("format", "delsp"))
        mail.plain.append(Text(decode(data, part.get_content_charset()), flowed == "flowed", delsp == "yes"))
