"""Documents in the BBCode tags that every forum knows."""

import re
from collections.abc import Iterable

from renderers.text.document import (
    Aside,
    Bullets,
    Document,
    Heading,
    Link,
    Moves,
    Orders,
    Paragraph,
    Table,
    Words,
    in_words,
)
from renderers.text.phone import entries, grid


def bbcode(document: Document) -> str:
    return "\n\n".join(filter(None, map(_block, in_words(document))))


def _block(block: Words) -> str:
    match block:
        case Heading(text):
            return _tagged("b", text)
        case Paragraph(text):
            return _escape(text)
        case Bullets(items, numbered):
            return _list(map(_escape, items), "list=1" if numbered else "list")
        case Table():
            if (lines := grid(block)) is not None:
                return _tagged("code", "\n".join(lines))
            return _list((f"{_tagged('b', name)} {_escape(rest)}".strip() for name, rest in entries(block)), "list")
        case Orders(orders):
            return _tagged("code", "\n".join(orders))
        case Moves(suggestions):
            return _block(Orders(tuple(each.order for each in suggestions)))
        case Link(text, url):
            return f"[url={url}]{_escape(text)}[/url]"
        case Aside(text):
            return _tagged("i", text)


def _escape(text: str) -> str:
    """Forums share no escape, so an invisible space breaks whatever could open a tag or mention everybody."""
    return re.sub(r"\[|<(?=[/!a-zA-Z])|@(?=everyone|here)", "\\g<0>\u200b", text)


def _tagged(tag: str, text: str) -> str:
    return f"[{tag}]{_escape(text)}[/{tag}]" if text.strip() else ""


def _list(items: Iterable[str], tag: str) -> str:
    lines = "".join(f"[*]{item}\n" for item in items)
    return f"[{tag}]\n{lines}[/list]" if lines else ""
