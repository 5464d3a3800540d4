"""The terminal: lines become messages, and notices become text. Its notices wait in the store to be read."""

import re
import shutil
from collections.abc import Iterable, Sequence
from secrets import token_hex

from bot.messages import Address, File, Message, Notice
from renderers.text.plain import plain

_NAMED = re.compile(r"(?!new )(?P<name>[^\s:]+(?: [^\s:]+){0,2}) ?: ?(?P<text>.*)", re.IGNORECASE)


def message_from(name: str, text: str, game: int | None = None, files: Sequence[File] = ()) -> Message:
    """Without a name, it is from the operator."""
    name = " ".join(name.split())
    sender = Address("terminal", name.casefold())
    return Message(f"terminal:{token_hex(12)}", sender, name, text, game=game, files=tuple(files))


def speaker_of(line: str, names: Iterable[str]) -> tuple[str, str]:
    """`Ann: pass` as its name and its orders. The names that are known may have any letters in them."""
    for name in sorted(names, key=len, reverse=True):
        if found := re.match(rf"{re.escape(name)}\s*:\s*", line, re.IGNORECASE):
            return name, line[found.end() :]
    found = _NAMED.fullmatch(line)
    return (found["name"], found["text"]) if found else ("", line)


def width() -> int:
    return min(shutil.get_terminal_size((100, 24)).columns, 120)


def text_of(notice: Notice) -> str:
    heading = f"{notice.subject}\n\n" if notice.game else ""
    return heading + plain(notice.body, width()).rstrip()
