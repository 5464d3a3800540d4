"""The things that are written on a hex, as sprites."""

from functools import lru_cache

from PIL import Image, ImageFilter

from renderers.geometry.labels import Label as Label
from renderers.geometry.labels import Value as Value
from renderers.geometry.labels import fold as fold
from renderers.geometry.palette import INK, MUTED, TILES, WHITE
from renderers.pictures.canvas import inscribe, plate
from renderers.pictures.lettering import stencil, width_of
from renderers.pictures.map.icons import sign
from renderers.pictures.tokens import legible_on, pill

MASTER = 120  # the radius at which labels are drawn, before they are reduced
CONDENSED = 0.86  # names are set narrow, as on most maps


@lru_cache(maxsize=128)
def sprite_of(label: Label, folded: bool, radius: int, angle: int = 0) -> Image.Image:
    """As it would be on a hex of this radius. Reducing the master is much quicker than setting type again."""
    master = master_of(label, folded)
    if angle:
        master = master.rotate(-angle, Image.Resampling.BICUBIC, expand=True)
    size = (max(1, round(side * radius / MASTER)) for side in master.size)
    return master if radius == MASTER else master.resize((next(size), next(size)), Image.Resampling.BICUBIC)


@lru_cache(maxsize=384)
def master_of(label: Label, folded: bool) -> Image.Image:
    size = round(label.size * MASTER)
    if label.style == "revenue":
        return _revenue(label.text, size, TILES["blue"] if label.signs else WHITE)
    if label.style == "values":
        return _values(label.values, size)
    if label.style == "badge":
        return pill(label.text, round(size * 1.25), label.colour, legible_on(label.colour))
    if label.style == "name":
        return _lines(fold(label.text) if folded else [label.text], size, label.colour, CONDENSED)
    parts = [sign(name, round(size * 1.1)) for name in label.signs]
    parts += [_lines([label.text], size, label.colour, 0.94)] if label.text else []
    return _in_a_row(parts, size // 8)


@lru_cache(maxsize=32)
def haloed(label: Label, folded: bool, radius: int) -> Image.Image:
    """For where it has to cross track."""
    sprite, spread = sprite_of(label, folded, radius), max(2, radius // 28)
    if label.style not in ("text", "name"):
        return sprite
    ink = Image.new("RGBA", (sprite.width + 4 * spread, sprite.height + 4 * spread))
    ink.paste(sprite, (2 * spread, 2 * spread))
    halo = Image.new("RGBA", ink.size, WHITE)
    halo.putalpha(ink.getchannel("A").filter(ImageFilter.GaussianBlur(spread * 0.6)).point(lambda a: min(255, a * 7)))
    return Image.alpha_composite(halo, ink)


def _lines(lines: list[str], size: int, colour: str, squeeze: float) -> Image.Image:
    widths = [stencil(line, size)[0].width * squeeze for line in lines]
    sprite = Image.new("RGBA", (round(max(widths)) + 2, size * (len(lines) + 1)))
    for index, (line, width) in enumerate(zip(lines, widths, strict=True)):
        inscribe(sprite, line, (index - (len(lines) - 1) / 2) * size * 0.98j, size, colour, width)
    return sprite.crop(sprite.getbbox())


def _in_a_row(parts: list[Image.Image], gap: int) -> Image.Image:
    row = Image.new("RGBA", (sum(part.width + gap for part in parts) - gap, max(part.height for part in parts)))
    left = 0
    for part in parts:
        row.paste(part, (left, (row.height - part.height) // 2))
        left += part.width + gap
    return row


def _revenue(text: str, size: int, colour: str) -> Image.Image:
    height = round(size * 1.4)
    width = max(height, round(width_of(text, size) * 0.9 + size * 0.45))
    sprite = plate(width, height, height // 2, colour, INK, max(1, size // 15)).copy()
    inscribe(sprite, text, 0, size, INK, width - size * 0.5)
    return sprite


def _values(values: tuple[Value, ...], size: int) -> Image.Image:
    """A box for each phase, with the one that applies now in a heavy frame."""
    boxes = []
    for value in values:
        width, height = round(max(width_of(str(value.amount), size) * 0.84, size) + size * 0.4), round(size * 1.95)
        frame = (INK, max(2, size // 8)) if value.current else (MUTED, 1)
        box = plate(width, height, size // 5, WHITE if value.current else value.colour, *frame).copy()
        inscribe(box, value.phase, -0.48j * size, round(size * 0.62), INK, width - size * 0.4)
        inscribe(box, str(value.amount), 0.32j * size, size, INK, width - size * 0.42)
        boxes.append(box)
    return _in_a_row(boxes, 0)
