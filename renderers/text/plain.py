"""A document as plain text. Paragraphs are left unwrapped, for the reader's own screen to fold."""

from rich.cells import cell_len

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
from renderers.text.phone import WIDTH, entries, grid


def plain(document: Document, width: int = WIDTH) -> str:
    """A table wider than `width` is written a row to a line, as columns that fold cannot be read."""
    return "\n\n".join(text for block in in_words(document) if (text := _block(block, width)))


def _block(block: Words, width: int) -> str:
    match block:
        case Heading(text):
            return f"{text}\n{'=' * min(cell_len(text), width)}".strip()
        case Paragraph(text) | Aside(text):
            return text
        case Link(text, url):
            return f"{text}: {url}"
        case Bullets(items, numbered):
            return "\n".join(f"{n}. {item}" if numbered else f"- {item}" for n, item in enumerate(items, 1))
        case Orders(lines):
            return "\n".join(f"    {line}" for line in lines)
        case Moves(suggestions):
            # A note has a line of its own, so that the order's line can be copied whole.
            lines = tuple(f"{each.order}\n        ({each.note})" if each.note else each.order for each in suggestions)
            return _block(Orders(lines), width)
        case Table():
            rows = (": ".join(filter(None, entry)) for entry in entries(block))
            return "\n".join(grid(block, width) or rows)
