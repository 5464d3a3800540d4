"""A title's phases, as a table that fits a phone."""

from engine.differences.printed import PhaseRow, printed
from engine.differences.rulebook import Rulebook
from renderers.text.document import Bullets, Document, Heading, Paragraph, Table
from renderers.text.wording import listed

FIGURES = {
    "train_limit": "train limit",
    "operating_rounds": "operating rounds",
    "tile_colours": "tiles",
    "rusts": "rusts",
}


def phases(book: Rulebook) -> Document:
    rows, listing = book.phases(), printed(book.title)
    events = tuple(
        f"{f'First {row.train}' if row.train else f'Phase {row.name}'}: {'; '.join(row.events)}."
        for row in rows
        if row.events
    )
    notes = ["Each row holds once the first such train is bought. Tiles are those of that colour and the earlier ones."]
    if any(row.minor_train_limit for row in rows):
        notes.append("A second limit is for minors.")
    notes += [listing.phases.note] if listing and listing.phases.note else []
    for train, figure, value in book.phase_departures():
        told = listed(value) if isinstance(value, tuple) else value or "nothing"
        notes.append(f"(Printed, from the first {train}: {FIGURES[figure]} {told}.)")
    return [
        Heading(f"The phases of {book.name}"),
        Table(("Train", "Limit", "ORs", "Tiles", "Rusts"), tuple(map(_cells, rows))),
        *([Bullets(events)] if events else []),
        Paragraph(" ".join(notes)),
    ]


def _cells(row: PhaseRow) -> tuple[str, ...]:
    limit = str(row.train_limit or "?").replace("unlimited", "none")
    if row.minor_train_limit:
        limit += f"/{row.minor_train_limit}"
    return (
        row.train or f"phase {row.name}",
        limit,
        str(row.operating_rounds or "?"),
        (row.tile_colours or ("?",))[-1],
        row.rusts,
    )
