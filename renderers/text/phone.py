"""Two ways to set a table in a markup that has none, so that it can be read on a phone."""

import re

from rich.cells import cell_len

from renderers.text.document import Table

WIDTH = 36  # the fixed-width letters that fit across a phone
FIGURE = re.compile(r"[-+–−]?[$£€]?[\d,.]*%?")


def grid(table: Table, width: int = WIDTH) -> list[str] | None:
    """The table in fixed-width columns, figures to the right; or None if its lines would wrap."""
    rows = _tidy(table)
    if not any(rows[0]):
        rows = rows[1:]
    columns = []
    for number, column in enumerate(zip(*rows, strict=True)):
        widest = max(map(cell_len, column))
        figures = is_figures(table, number)
        gaps = [(cell, " " * (widest - cell_len(cell))) for cell in column]
        columns.append([gap + cell if figures else cell + gap for cell, gap in gaps])
    lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
    return lines if all(cell_len(line) <= width for line in lines) else None


def is_figures(table: Table, column: int) -> bool:
    cells = [row[column].strip() for row in table.rows if column < len(row)]
    return any(cells) and all(FIGURE.fullmatch(cell) for cell in cells)


def without_blank_columns(table: Table) -> Table:
    used = [column for column in range(len(table.header)) if any(row[column] for row in table.rows)]
    header, *rows = (tuple(row[column] for column in used) for row in (table.header, *table.rows))
    return Table(header, tuple(rows))


def entries(table: Table) -> list[tuple[str, str]]:
    """Each row as its first cell, and then its other cells under the names of their columns."""
    header, *rows = _tidy(table)
    return [
        (row[0], " · ".join(f"{name} {cell}".strip() for name, cell in zip(header[1:], row[1:], strict=True) if cell))
        for row in rows
    ]


def _tidy(table: Table) -> list[list[str]]:
    rows = [table.header, *table.rows]
    width = max(map(len, rows))
    return [[" ".join(cell.split()) for cell in row] + [""] * (width - len(row)) for row in rows]
