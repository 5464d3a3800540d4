"""The lines of a mail as its reader sees them, from a plain part or an HTML one."""

import re
from html.parser import HTMLParser
from typing import Literal

from msgspec import Struct

from bot.channels.mail.reading.mime import Text, TooBig

MAX_TEXT = 400_000  # characters
MAX_TEXT_LINES = 10_000
MAX_TAGS = 25_000
WRAP = 72  # where mail programs begin to break long lines

Kind = Literal["new", "quote", "attribution", "signature"]

INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]")
QUOTE_MARK = re.compile(r"[>＞|│]|[A-Za-z]{1,12}>(?: |$)")
PICTURE = re.compile(r"\[(?:cid|image):[^\]\[]{0,200}\]|<image\d*\.\w{3,4}>")
LINK = re.compile(r"(?<=\w)<(?:mailto|tel):[^<>\s]{1,200}>")


class Line(Struct, frozen=True):
    text: str
    kind: Kind = "new"
    full: bool = False  # so long that the mail program may have broken it here


def plain_lines(part: Text) -> list[Line]:
    rows = _unsigned(_bounded(part.text)).splitlines()
    if len(rows) > MAX_TEXT_LINES:
        raise TooBig(f"its text has more than {MAX_TEXT_LINES:,} lines")
    if part.flowed:
        return _lines([(row, "new") for row in _unflowed(rows, part.delsp)])
    return _lines([(row, "new") for row in rows], wrapped=True)


def html_lines(html: str) -> list[Line]:
    html = _bounded(re.sub(r";base64,[\w+/=\s]+|&#\d{9,}", "", html))
    if html.count("<") > MAX_TAGS:
        raise TooBig(f"its HTML has more than {MAX_TAGS:,} tags")
    page = _Page()
    # The parser raises at an unknown `<![`. It is never closed, as that retries each open tag in quadratic time.
    page.feed(html.replace("<![", "<!if[") + " <div>")
    page.end_line()
    return _lines(page.rows)


def unwrapped(lines: list[Line]) -> list[str]:
    """Mend lines that a mail program broke, lest half an order be played."""
    rows: list[str] = []
    previous = Line("")
    for line in lines:
        word = line.text.partition(" ")[0]
        if previous.full and word and len(previous.text) + 1 + len(word) > WRAP and word not in ("-", "*", "•"):
            rows[-1] += f" {line.text}"
        else:
            rows.append(line.text)
        previous = line
    return rows


def letters(text: str) -> str:
    """What is left of a text after any wrapping, styling and change of character set."""
    return "".join(filter(str.isalnum, text.casefold()))


def _bounded(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise TooBig(f"its text is longer than {MAX_TEXT:,} characters")
    return text


def _unsigned(text: str) -> str:
    """The text within an inline PGP signature, where there is one."""
    if not text.lstrip().startswith("-----BEGIN PGP SIGNED MESSAGE-----"):
        return text
    signed = text.strip().replace("\r", "").partition("\n\n")[2].partition("-----BEGIN PGP SIGNATURE")[0]
    return re.sub(r"(?m)^- ", "", signed)


def _lines(rows: list[tuple[str, Kind]], wrapped: bool = False) -> list[Line]:
    lines: list[Line] = []
    for row, kind in rows:
        text = " ".join(LINK.sub("", PICTURE.sub("", INVISIBLE.sub("", row))).split())
        if text.startswith(">") and lines and re.search(r"<[^<> ]+@[^<> ]+$", lines[-1].text[-200:]):
            lines[-1] = Line(lines[-1].text + text, lines[-1].kind)  # an address broken before its bracket
        elif QUOTE_MARK.match(text):
            lines.append(Line(text.lstrip(">＞|│ "), "quote"))
        else:
            lines.append(Line(text, kind, full=wrapped and 50 < len(text) <= 78 and text[-1] not in ".!?"))
    return lines


def _unflowed(rows: list[str], delsp: bool) -> list[str]:
    """RFC 3676: a line that ends in a space goes on in the next, at the same depth of quoting."""
    joined: list[str] = []
    open_depth = None
    for row in rows:
        depth = len(row) - len(row.lstrip(">"))
        text = row[depth:].removeprefix(" ")
        soft = text.endswith(" ") and text != "-- " and bool(text.strip())
        piece = text[:-1] if soft and delsp else text
        if depth == open_depth and text.strip() and text != "-- ":
            joined[-1] += piece
        else:
            joined.append(">" * depth + piece)
        open_depth = depth if soft else None
    return joined


BLOCKS = re.compile(r"div|p|pre|blockquote|li|[oud]l|d[dt]|tr|table|h[1-6r]|section|article|header|footer|address")
EMPTY = re.compile(r"br|hr|img|meta|link|input|col|base|area|wbr|source|head|body|html")
UNSEEN = re.compile(r"style|script|title|xml|template|s|strike|del")
UNSEEN_STYLE = re.compile(r"display: ?none|visibility: ?hidden|line-through")
QUOTE_NAME = re.compile(r"yahoo_quoted|protonmail_quote|zmail_extra|tutanota_quote|replyquote|quoted-?text")
SIGNATURE_NAME = re.compile(r"(?:gmail_|moz-|protonmail_|composer_|mobile-|\b(?:x_)?)signature")


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, Kind]] = []
        self._pieces: list[str] = []
        self._kind: Kind = "new"
        # Each open element: its tag, the kind of its text (None if unseen), and whether it keeps line ends.
        self._open: list[tuple[str, Kind | None, bool]] = [("", "new", False)]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        _, kind, verbatim = self._open[-1]
        if kind and (tag == "br" or BLOCKS.fullmatch(tag)):
            self.end_line(even_if_empty=tag in ("br", "hr"))
        elif tag in ("td", "th"):
            self.handle_data(" ")
        if EMPTY.fullmatch(tag):
            return
        if len(self._open) > 300:
            raise TooBig("its HTML is nested more than 300 deep")
        if tag in ("p", "li") and self._open[-1][0] == tag:
            self._open.pop()
            _, kind, verbatim = self._open[-1]
        said = {name: (value or "").lower() for name, value in attrs}
        names, style = f"{said.get('id', '')} {said.get('class', '')}", said.get("style", "")
        if kind is None or UNSEEN.fullmatch(tag) or UNSEEN_STYLE.search(style) or "hidden" in said:
            kind = None
        elif (tag == "blockquote" and not _is_indent(said)) or QUOTE_NAME.search(names):
            kind = "quote"
        elif kind == "new" and SIGNATURE_NAME.search(names):
            kind = "signature"
        self._open.append((tag, kind, verbatim or tag == "pre" or bool(re.search(r"white-space: ?pre", style))))

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth][0] == tag:
                if self._open[depth][1] and BLOCKS.fullmatch(tag):
                    self.end_line()
                del self._open[depth:]
                return

    def handle_data(self, data: str) -> None:
        _, kind, verbatim = self._open[-1]
        if kind is None:
            return
        for number, piece in enumerate(data.split("\n") if verbatim else [data]):
            if number:
                self.end_line(even_if_empty=True)
            if piece.strip(" \t\r\n"):
                if kind != self._kind:
                    self.end_line()
                self._kind = kind
                self._pieces.append(piece)
            elif self._pieces:
                self._pieces.append(" ")

    def end_line(self, even_if_empty: bool = False) -> None:
        if self._pieces:
            self.rows.append(("".join(self._pieces), self._kind))
        elif even_if_empty:
            self.rows.append(("", self._open[-1][1] or "new"))
        self._pieces = []
        if len(self.rows) > MAX_TEXT_LINES:
            raise TooBig(f"its text has more than {MAX_TEXT_LINES:,} lines")


def _is_indent(attributes: dict[str, str]) -> bool:
    """Gmail's indent button makes a blockquote too, but one without a bar."""
    style = attributes.get("style", "").replace(" ", "")
    return set(attributes) == {"style"} and "border:none" in style and "40px" in style
