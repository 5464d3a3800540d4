"""Documents in the Markdown that Discord and the forums have in common."""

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

FENCE = "```"
BREAK = "\u200b"  # invisible, but ends a mention or a fence
MARKUP = re.compile(
    r"""[\\*`~|\[\]<>]
      | (?<![A-Za-z0-9])_ | _(?![A-Za-z0-9])  # inside a word it is only a letter
      | &(?=\#?\w+;)                          # an entity, unlike B&O
      | :(?=[a-z_]\w*:)                       # an emoji's name
      | ^[\#+=-]                              # a heading or a list
    """,
    re.VERBOSE,
)
# An order named in a sentence, as in "send `join`". Only one with no markup inside is set as code.
NAMED_ORDER = re.compile(r"(?<![\w`])\\`([a-z][^`\\]+)\\`(?!\w|\\`)")


def markdown(document: Document) -> str:
    return "\n\n".join(filter(None, map(_block, in_words(document))))


def escape(text: str) -> str:
    """One line that shows as it was typed, and mentions nobody."""
    line = MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    line = re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", line)
    line = NAMED_ORDER.sub(r"`\1`", line)
    return re.sub(r"@(?=[^\W\d])", "@" + BREAK, line)


def _block(block: Words) -> str:
    match block:
        case Heading(text):
            return _marked("**", text)
        case Paragraph(text):
            return "\n".join(map(escape, text.strip().splitlines()))
        case Bullets(items, numbered):
            return "\n".join(f"{f'{n}.' if numbered else '-'} {escape(item)}" for n, item in enumerate(items, 1))
        case Table():
            if (lines := grid(block)) is not None:
                return _code(lines)
            return "\n".join(f"- {_marked('**', name)} {escape(rest)}".rstrip() for name, rest in entries(block))
        case Orders(orders):
            return _code(orders)
        case Moves(suggestions):
            return "\n".join(f"- {_span(each.order)} {escape(each.note)}".rstrip() for each in suggestions)
        case Link(text, url):
            return f"[{escape(text)}](<{url}>)"  # the angles keep Discord from fetching a preview
        case Aside(text):
            return _marked("*", text)


def _marked(mark: str, text: str) -> str:
    return f"{mark}{escape(text)}{mark}" if text.strip() else ""


def _code(lines: Iterable[str]) -> str:
    text = _harmless("\n".join(lines))
    return f"{FENCE}\n{text}\n{FENCE}" if text.strip() else ""


def _span(order: str) -> str:
    line = " ".join(order.replace("`", "'").split())
    return f"`{_harmless(line)}`"


def _harmless(code: str) -> str:
    return re.sub(r"`(?=`)|@(?=everyone|here)|<(?=@)", r"\g<0>" + BREAK, code)
