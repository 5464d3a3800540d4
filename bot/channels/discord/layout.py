"""A notice cut into messages that are each within Discord's limits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.channels.discord.buttons import Row, rows
from bot.messages import File, Notice
from renderers.text.document import Aside, Document, Heading, Moves, Shown, Words, illustrated
from renderers.text.markdown import BREAK, FENCE, markdown

TEXT = 2000
EMBED = 4096
ROWS = 5
FILES = 10
FILE_BYTES = 10 * 2**20
REQUEST_BYTES = 24 * 2**20


@dataclass
class Post:
    text: str = ""
    files: list[File] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    pings: list[int] = field(default_factory=list)
    more: str = ""  # text in an embed, for a summary that has to stay one message


def lay_out(notice: Notice, files: Sequence[File], key: str) -> list[Post]:
    """The ping leads, so that a phone shows who acts.

    A message shows its text, its pictures and its buttons in that order. So a turn notice is two: the decision with its
    picture and the buttons, and then the rest.
    """
    pings = [int(who.id) for who in notice.ping if who.channel == "discord"] if notice.to.public else []
    too_big = [Aside(f"{file.name} is too large for Discord.") for file in files if len(file.data) > FILE_BYTES]
    files = [file for file in files if len(file.data) <= FILE_BYTES]
    first, rest = _decision_and_rest(illustrated([*_document(notice), *too_big], [file.name for file in files]))
    posts = _posts(first, files, [f"<@{who}>" for who in pings])
    posts[0].pings = pings
    for row in rows(notice.buttons, key):
        if len(posts[-1].rows) == ROWS:
            posts.append(Post())
        posts[-1].rows.append(row)
    return posts + _posts(rest, files) if rest else posts


def _decision_and_rest(parts: list[Words | Shown]) -> tuple[list[Words | Shown], list[Words | Shown]]:
    """Cut after the moves, or after the decision's picture if that had to follow them."""
    ends = [at for at, part in enumerate(parts, 1) if _is_of_decision(part)]
    if not ends or not any(isinstance(part, Shown) for part in parts):
        return parts, []
    return parts[: ends[-1]], parts[ends[-1] :]


def _is_of_decision(part: Words | Shown) -> bool:
    return isinstance(part, Moves) or (isinstance(part, Shown) and part.height > 0)


def _posts(parts: list[Words | Shown], files: Sequence[File], pings: Sequence[str] = ()) -> list[Post]:
    text = " ".join([*pings, markdown([part for part in parts if not isinstance(part, Shown)])])
    posts = [Post(piece) for piece in split(text, TEXT) or [BREAK]]
    for file in (files[part.picture] for part in parts if isinstance(part, Shown)):
        load = [*posts[-1].files, file]
        if len(load) > FILES or sum(len(each.data) for each in load) > REQUEST_BYTES:
            posts.append(Post())
        posts[-1].files.append(file)
    return posts


def summary(notice: Notice, files: Sequence[File], key: str) -> Post:
    """The pinned status: as much as one message can hold."""
    text, *rest = split(markdown(_document(notice)), TEXT) or [BREAK]
    ending = "\n… `/status` shows the rest."
    more, *cut = split("\n".join(rest), EMBED - len(ending)) or [""]
    if cut:
        more += ending
    small = [file for file in files if len(file.data) <= REQUEST_BYTES // FILES]
    return Post(text, small[:FILES], rows(notice.buttons, key)[:ROWS], more=more)


def split(text: str, limit: int) -> list[str]:
    """Cut between lines. A block of code that is cut is closed, and opened again in the next piece."""
    if _length(text) <= limit:
        return [text.strip()] if text.strip() else []
    room = limit - len(f"\n{FENCE}")
    pieces, piece, in_code = [], "", False
    for line in _lines(text, room // 2 - 10):
        closes = in_code and line == FENCE
        if _length(piece + line) > room and not closes:
            if piece.endswith(f"{FENCE}\n") and in_code:
                pieces.append(piece.removesuffix(f"{FENCE}\n"))
            else:
                pieces.append(piece + FENCE * in_code)
            piece = f"{FENCE}\n" * in_code
        piece += line + "\n"
        in_code ^= line == FENCE
    return [each.strip() for each in [*pieces, piece] if each.strip()]


def _lines(text: str, width: int) -> Iterator[str]:
    """Long lines are broken at a space if they have one, and never between a backslash and what it escapes."""
    for line in text.split("\n"):
        while len(line) > width:
            at = line.rfind(" ", width // 2, width)
            head = line[:at] if at > 0 else re.sub(r"(?<!\\)((?:\\\\)*)\\$", r"\1", line[:width])
            yield head
            line = BREAK + line[len(head) :].lstrip()  # what now starts a line must not become a heading
        yield line


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2  # an emoji may count as two


def _document(notice: Notice) -> Document:
    title = Heading(notice.subject)
    return notice.body if notice.body[:1] == [title] else [title, *notice.body]
