"""Text before it has a markup. Every string here is plain text: each markup escapes it in its own way."""

from msgspec import Struct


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


Block = Heading | Paragraph | Bullets | Table | Orders | Aside
Document = list[Block]
