"""Text before it has a markup. Every string here is plain text: each markup escapes it in its own way."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Heading(Struct, frozen=True, tag=True):
    text: str


class Paragraph(Struct, frozen=True, tag=True):
    text: str


class Bullets(Struct, frozen=True, tag=True):
    items: tuple[str, ...]
    numbered: bool = False


class Table(Struct, frozen=True, tag=True):
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Orders(Struct, frozen=True, tag=True):
    """Lines that a player may copy and send."""

    lines: tuple[str, ...]


class Aside(Struct, frozen=True, tag=True):
    """Small print, such as a credit."""

    text: str


class Link(Struct, frozen=True, tag=True):
    """To an address of our own. No player's text is ever a `url`."""

    text: str
    url: str


class Suggestion(Struct, frozen=True, omit_defaults=True):
    order: str
    note: str = ""  # what it costs or brings, in a few words
    typed: bool = False  # it hurts, so it is never a link or a button


class Moves(Struct, frozen=True, tag=True):
    """Messages of which the reader may send one. A mail makes each a link."""

    suggestions: tuple[Suggestion, ...]


Words = Heading | Paragraph | Bullets | Table | Orders | Aside | Link | Moves


class Figure(Struct, frozen=True, tag=True):
    """The place of one of the notice's pictures. Where that is not shown, its words stand there instead."""

    names: tuple[str, ...]  # of the files that would do, the best first
    words: tuple[Words, ...] = ()
    height: int = 0  # the most pixels that it may take on a phone, if it must leave room for what follows


class Advised(Struct, frozen=True, tag=True):
    """The place of advice that is worked out as the notice leaves. Until then it shows as nothing."""


Block = Words | Figure | Advised
Document = list[Block]


class Shown(NamedTuple):
    picture: int  # its place among the pictures
    height: int = 0


def in_words(document: Document) -> list[Words]:
    """For a markup that shows no picture."""
    return [part for part in illustrated(document, ()) if not isinstance(part, Shown)]


def without_figures(document: Document) -> Document:
    """Their words stand for the pictures. The places for advice are kept."""
    blocks: Document = []
    for block in document:
        blocks += block.words if isinstance(block, Figure) else [block]
    return blocks


def with_advice(document: Document, advice: Document) -> Document:
    """Fill the first place that waits for advice. With no such place, the advice comes last.

    What precedes the advice's moves belongs to the decision, they replace the guessed ones, and the rest follows.
    """
    if Advised() not in document:
        return document + advice
    at = document.index(Advised())
    short, advised, details = _around_moves(advice)
    between, guessed, after = _around_moves(document[at + 1 :])
    return [*document[:at], *short, *between, *(advised or guessed), *details, *after]


def _around_moves(document: Document) -> tuple[Document, Document, Document]:
    for at, block in enumerate(document):
        if isinstance(block, Moves):
            return document[:at], [block] if block.suggestions else [], document[at + 1 :]
    return document, [], []


def illustrated(document: Document, pictures: Sequence[str]) -> list[Words | Shown]:
    """With the pictures of these names in their places. Those that have none come last, before any small print."""
    unplaced = dict(enumerate(pictures))
    parts: list[Words | Shown] = []
    for block in document:
        if isinstance(block, Figure):
            found = [at for wanted in block.names for at, name in unplaced.items() if name == wanted]
            if found:
                parts.append(Shown(found[0], block.height))
                del unplaced[found[0]]
            elif not set(block.names) & set(pictures):
                parts += block.words
        elif not isinstance(block, Advised):
            parts.append(block)
    return with_last(parts, [Shown(picture) for picture in unplaced])


def with_last(parts: Sequence[T], more: Sequence[T]) -> list[T]:
    """With these at the end, but before any small print."""
    end = len(parts)
    while end and isinstance(parts[end - 1], Aside):
        end -= 1
    return [*parts[:end], *more, *parts[end:]]
