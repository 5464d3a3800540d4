"""A document as the HTML part of a mail."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from jinja2 import Template
from msgspec import Struct

from renderers.templates import environment_of
from renderers.text.document import Aside, Document, Table, illustrated
from renderers.text.phone import is_figures

PHONE = 46  # the characters of a table that fit across one
NAMED_ORDER = re.compile(r"(?<![\w`])`([a-z\d][^`]*)`(?![\w`])")  # as in "send `join`"


class Picture(Struct, frozen=True):
    source: str
    alt: str
    name: str = ""  # by which the document gives it a place


def html(
    document: Document,
    title: str,
    pictures: Sequence[Picture] = (),
    *,
    link: Callable[[str], str] | None = None,
) -> str:
    """`link` gives the address that sends an order. Without it, the moves are only there to be copied."""
    parts = illustrated(document, [picture.name for picture in pictures])
    end = len(parts)
    while end and isinstance(parts[end - 1], Aside):
        end -= 1
    return _template().render(title=title, blocks=parts[:end], pictures=pictures, small_print=parts[end:], link=link)


def _fits(table: Table) -> bool:
    """Whether its columns fit a phone once their words are wrapped. If not, each row becomes a card."""
    widths: dict[int, int] = {}
    for row in (table.header, *table.rows):
        for column, cell in enumerate(row):
            widths[column] = max([widths.get(column, 0), len(cell) // 4, *map(len, cell.split())])
    return sum(widths.values()) + 2 * (len(widths) - 1) <= PHONE


@cache
def _template() -> Template:
    environment = environment_of("renderers.text")
    environment.filters["spans"] = lambda text: NAMED_ORDER.split(text)
    environment.globals.update(fits=_fits, is_figures=is_figures)
    return environment.get_template("mail.html")
