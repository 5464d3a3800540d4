"""What every picture has: a banner, parts one under another, a key, and a small file."""

from collections.abc import Sequence

from msgspec import Struct
from PIL import Image

from engine.game import Game
from renderers.geometry.frames import WIDTH as WIDTH
from renderers.geometry.palette import GOLD, INK, MUTED, NAVY, WHITE, livery
from renderers.pictures.canvas import Canvas, Word
from renderers.pictures.inks import inks_with
from renderers.pictures.lettering import PLAIN, shortened, width_of, wrapped

MARGIN = 28
BANNER = 96
FLATS, BLENDS = 32, 88  # unused here, but released
LONGEST_ALT = 1000  # Discord takes 1,024 characters

Entry = tuple[Image.Image | None, str]  # of a key: a sample, and what it means


class Picture(Struct, frozen=True):
    """A PNG, with a `name` for its file and `alt` text for those who cannot see it."""

    name: str
    png: bytes
    alt: str
    words: tuple[Word, ...] = ()  # what is written on it, and where


def publish(
    game: Game, name: str, heading: str, parts: Sequence[Canvas], alt: str, colours: Sequence[str] = ()
) -> Picture:
    """`colours` are any that it has besides the shared ones and the companies'."""
    width = max(part.width for part in parts)
    parts = [_banner(game, heading, width), *parts]
    page, top = Canvas(width, sum(part.height for part in parts)), 0
    for part in parts:
        page.paste(part, (width - part.width) // 2, top)
        top += part.height
    alt = f"{game.edition.box.title}, {moment(game)}. {alt}"
    if len(alt) > LONGEST_ALT:
        alt = alt[: LONGEST_ALT - 1].rpartition(" ")[0] + "…"
    return Picture(f"{name}.png", _png(game, page, colours), alt, tuple(page.words))


def _png(game: Game, page: Canvas, colours: Sequence[str]) -> bytes:
    liveries = (livery(charter)[0] for charter in game.edition.charters.values())
    inks = inks_with(tuple(dict.fromkeys([*colours, *liveries])))
    # The page is drawn straight into the bytes that are compressed. They begin as the first ink, which is the paper.
    rows = bytearray((page.width + 1) * page.height)
    image = Image.frombuffer("P", (page.width + 1, page.height), rows, "raw", "P", 0, 1)
    image.readonly = 0
    page.draw(image, 1, 0, inks)
    image.paste(0, (0, 0, 1, page.height))
    return inks.png(rows, page.width, page.height)


def moment(game: Game) -> str:
    return "game over" if game.over else f"{game.state.round.label}, phase {game.state.phase}"


def _banner(game: Game, heading: str, width: int) -> Canvas:
    height = BANNER * (2 + width // 800) // 3 if width >= WIDTH else BANNER * 3 // 4
    large, medium, small = height // 2, height * 3 // 8, height * 5 // 16
    banner, middle = Canvas(width, height, NAVY), (height - 4) * 0.5j
    banner.fill(0, height - 4, width, 4, GOLD)
    title, when = (
        shortened(game.edition.box.title, large, width // 3),
        shortened(moment(game), small, width // 3, PLAIN),
    )
    left = MARGIN + width_of(title, large) + small
    room = width - left - width_of(when, small, PLAIN) - 2 * MARGIN
    banner.write(title, MARGIN + middle, large, GOLD)
    medium = max(min(medium, medium * room // (width_of(heading, medium) + medium)), small * 3 // 4)
    banner.write(shortened(heading, medium, room), left + middle, medium, WHITE)
    banner.write(when, width - MARGIN + middle, small, WHITE, "right", PLAIN)
    return banner


def key(entries: Sequence[Entry], width: int, size: int = 30, stacked: bool = False) -> Canvas:
    """Entries flow like words unless `stacked`, and one too long for a line has several to itself."""
    pitch, gap = round(size * 1.5), size // 3
    placed: list[tuple[Image.Image | None, str, int, int]] = []
    left, row = MARGIN, 0
    for sample, text in entries:
        indent = sample.width + gap if sample else 0
        lines = wrapped(text, size, width - 2 * MARGIN - indent, PLAIN) or [""]
        length = indent + width_of(lines[0], size, PLAIN)
        if left > MARGIN and (stacked or len(lines) > 1 or left + length > width - MARGIN):
            left, row = MARGIN, row + 1
        placed += ((None if n else sample, line, left + indent, row + n) for n, line in enumerate(lines))
        row += len(lines) - 1
        left = width if len(lines) > 1 else left + length + size
    canvas = Canvas(width, (row + 1) * pitch + MARGIN if entries else 0)
    for sample, line, left, row in placed:
        level = (MARGIN // 2 + row * pitch + pitch // 2) * 1j
        if sample:
            canvas.stamp(sample, left - gap - sample.width / 2 + level)
        canvas.write(line, left + level, size, INK, weight=PLAIN)
    return canvas


def caption(text: str, width: int) -> Canvas:
    canvas = Canvas(width, 76)
    canvas.write(shortened(text.upper(), 28, width - 2 * MARGIN), MARGIN + 48j, 28, MUTED)
    return canvas
