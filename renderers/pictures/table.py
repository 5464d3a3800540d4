"""A table whose columns take the room that they need, and wrap their text when there is not enough."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from renderers.geometry.palette import INK, MUTED, RULE, STRIPE
from renderers.pictures.canvas import Align, Canvas, plate
from renderers.pictures.lettering import BOLD, PLAIN, width_of, wrapped
from renderers.pictures.page import MARGIN
from renderers.pictures.tokens import legible_on

SIZE = 34
LINE = 42
NOTE, NOTE_LINE = 29, 38
PAD = 11


class Cell(NamedTuple):
    text: str = ""
    colour: str = INK
    bold: bool = False
    fill: str = ""
    sprite: Image.Image | None = None  # drawn instead of the text
    size: int = SIZE

    @property
    def weight(self) -> int:
        return BOLD if self.bold or self.fill else PLAIN

    def widths(self) -> tuple[int, int]:
        """At the least, and on one line."""
        if self.sprite:
            return self.sprite.width, self.sprite.width
        return _widths(self.text, self.size, self.weight)


@lru_cache(maxsize=4096)
def _widths(text: str, size: int, weight: int) -> tuple[int, int]:
    return max(width_of(word, size, weight) for word in text.split(" ")), width_of(text, size, weight)


def heading(text: str) -> Cell:
    return Cell(text, MUTED, bold=True, size=26)


class Table(NamedTuple):
    """The first row is the header."""

    rows: Sequence[Sequence[Cell]]
    aligns: Sequence[Align]
    rules: Sequence[int] = ()  # the rows that have a line above them
    notes: Sequence[str] = ()  # for each row after the header, small print under all but its first cell

    def least_width(self) -> int:
        return sum(least for least, _ in self._needs()) + 2 * MARGIN

    def draw(self, width: int) -> Canvas:
        widths = self._share(width - 2 * MARGIN)
        texts = [
            [
                [] if c.sprite else wrapped(c.text, c.size, w - 2 * PAD, c.weight)
                for c, w in zip(row, widths, strict=True)
            ]
            for row in self.rows
        ]
        heights = [max(1, *map(len, row)) * LINE + 16 for row in texts]
        indent = MARGIN + widths[0] + PAD
        notes = [wrapped(note, NOTE, width - indent - MARGIN, PLAIN) for note in ("", *self.notes)]
        canvas, top = Canvas(width, sum(heights) + NOTE_LINE * sum(map(len, notes)) + MARGIN), MARGIN // 2
        for index, (row, lines, height) in enumerate(zip(self.rows, texts, heights, strict=True)):
            note = notes[index] if index < len(notes) else []
            if index % 2:
                canvas.fill(MARGIN, top, width - 2 * MARGIN, height + NOTE_LINE * len(note), STRIPE)
            if index == 1 or index in self.rules:
                canvas.fill(MARGIN, top - 1, width - 2 * MARGIN, 3, MUTED)
            left = MARGIN
            for cell, text, room, align in zip(row, lines, widths, self.aligns, strict=True):
                _draw_cell(canvas, cell, text, complex(left + room / 2, top + height / 2), room, align)
                left += room
            top += height
            for line in note:
                canvas.write(line, complex(indent, top + 12), NOTE, MUTED, weight=PLAIN)
                top += NOTE_LINE
        canvas.fill(MARGIN, top, width - 2 * MARGIN, 2, RULE)
        return canvas

    def _needs(self) -> list[tuple[int, int]]:
        columns = ([cell.widths() for cell in column] for column in zip(*self.rows, strict=True))
        return [(max(a for a, _ in each) + 2 * PAD, max(b for _, b in each) + 2 * PAD) for each in columns]

    def _share(self, room: int) -> list[int]:
        """Columns that want little more get it first. What nobody wants is spread, or left at the end of the line."""
        needs = self._needs()
        widths = [least for least, _ in needs]
        for done, column in enumerate(sorted(range(len(needs)), key=lambda n: needs[n][1] - needs[n][0])):
            widths[column] += min(needs[column][1] - widths[column], (room - sum(widths)) // (len(needs) - done))
        spare = (room - sum(widths)) // len(widths)
        return [width + (min(spare, 48) if self.aligns[-1] == "left" else spare) for width in widths]


def _draw_cell(canvas: Canvas, cell: Cell, lines: list[str], middle: complex, room: int, align: Align) -> None:
    shift = {"left": -1, "centre": 0, "right": 1}[align]
    if cell.sprite:
        canvas.stamp(cell.sprite, middle + shift * (room - cell.sprite.width - 2 * PAD) / 2, cell.text)
    if cell.fill:
        width = min(room - 4, cell.widths()[1] + 36)
        canvas.stamp(plate(width, LINE * len(lines) + 4, 12, cell.fill), middle)
    for index, line in enumerate(lines):
        at = middle + shift * (room / 2 - PAD) + (index - (len(lines) - 1) / 2) * LINE * 1j
        canvas.write(line, at, cell.size, legible_on(cell.fill) if cell.fill else cell.colour, align, cell.weight)
