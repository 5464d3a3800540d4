"""A document as plain text. Paragraphs are left unwrapped, for the reader's own screen to fold."""

from rich.cells import cell_len

from renderers.text.document import Aside, Block, Bullets, Document, Heading, Orders, Paragraph, Table

PHONE = 40  # the characters that fit across one


def plain(document: Document, width: int = PHONE) -> str:
    """A table wider than `width` is written a row to a line, as columns that fold cannot be read."""
    return "\n\n".join(text for block in document if (text := _block(block, width)))


def _block(block: Block, width: int) -> str:
    match block:
        case Heading(text):
            return f"{text}\n{'=' * min(cell_len(text), width)}".strip()
        case Paragraph(text) | Aside(text):
            return text
        case Bullets(items, numbered):
            return "\n".join(f"{n}. {item}" if numbered else f"- {item}" for n, item in enumerate(items, 1))
        case Orders(lines):
            return "\n".join(f"    {line}" for line in lines)
        case Table():
            columns = _columns(block)
            fits = all(cell_len(line) <= width for line in columns)
            return "\n".join(columns if fits else (_sentence(block.header, row) for row in block.rows))


def is_figures(table: Table, column: int) -> bool:
    """Whether a column holds only numbers, money and shares, which line up on the right."""
    cells = [row[column].strip("$£€₹%*+-−–— ") for row in table.rows if column < len(row)]
    return any(cells) and all(cell.replace(",", "").replace(".", "").isdigit() for cell in cells if cell)


def _columns(table: Table) -> list[str]:
    rows = [row for row in (table.header, *table.rows) if any(row)]
    count = max(map(len, rows), default=0)
    widths = [max(cell_len(row[n]) for row in rows if n < len(row)) for n in range(count)]
    right = [is_figures(table, n) for n in range(count)]

    def padded(n: int, cell: str) -> str:
        room = " " * (widths[n] - cell_len(cell))
        return room + cell if right[n] else cell + room

    return ["  ".join(padded(n, cell) for n, cell in enumerate(row)).rstrip() for row in rows]


def _sentence(header: tuple[str, ...], row: tuple[str, ...]) -> str:
    """`Ann: Cash $120; PRR 30%`, without the empty cells."""
    labels = header + ("",) * len(row)
    facts = [f"{label} {cell}".strip() for label, cell in zip(labels[1:], row[1:], strict=False) if cell.strip()]
    return ": ".join(part for part in (*row[:1], "; ".join(facts)) if part)
