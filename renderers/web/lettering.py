"""The labels of a hex. The reader's typeface is unknown, so each text is told how wide to be."""

from functools import lru_cache

from markupsafe import escape

from renderers.geometry.labels import Label, Value, fold
from renderers.geometry.palette import INK, MUTED, TILES, WHITE, legible_on
from renderers.geometry.placing import Placed
from renderers.geometry.shapes import Point
from renderers.geometry.signs import SIGNS
from renderers.web import svg

CONDENSED = 0.88  # names are set narrow, as on most maps
SIGN = 1.4  # the width of one, in sizes of the letters beside it
# The widths of bold letters, in their size.
WIDTHS = dict.fromkeys("ijlI.,' ", 0.28) | dict.fromkeys("frt-/()", 0.38) | dict.fromkeys("mwMW◆▲■★", 0.88)


def width_of(text: str) -> float:
    return sum(WIDTHS.get(letter, 0.7 if letter.isupper() or letter == "&" else 0.59) for letter in text)


def text(words: str, at: Point, size: float, colour: str, room: float) -> str:
    """Centred, and squeezed if it is wider than the room."""
    place = f'x="{svg.length(at.real)}" y="{svg.length(at.imag + 0.36 * size)}"'
    fitted = ""
    if len(words) > 1:
        fitted = f' textLength="{svg.length(min(room, width_of(words) * size))}" lengthAdjust="spacingAndGlyphs"'
    return f'<text {place} font-size="{svg.length(size)}" fill="{colour}"{fitted}>{escape(words)}</text>'


@lru_cache(maxsize=4096)
def measure(label: Label, folded: bool) -> tuple[float, float]:
    if label.style == "revenue":
        width, height = max(1.4, width_of(label.text) * 0.9 + 0.45), 1.4
    elif label.style == "values":
        width, height = sum(map(_value_width, label.values)), 1.95
    elif label.style == "badge":
        width, height = width_of(label.text) * 0.85 + 0.6, 1.25
    elif label.style == "name":
        lines = _lines(label, folded)
        width, height = max(map(width_of, lines)) * CONDENSED, 0.98 * len(lines)
    else:
        width, height = SIGN * len(label.signs) + width_of(label.text) * 0.94, 1.1 if label.signs else 0.78
    return width * label.size, height * label.size


def _lines(label: Label, folded: bool) -> list[str]:
    return fold(label.text) if folded else [label.text]


def _value_width(value: Value) -> float:
    return max(width_of(str(value.amount)) * 0.84, 1) + 0.4


def placed(where: Placed) -> str:
    transform = f"translate({svg.xy(where.at)})"
    if where.angle:
        transform += f" rotate({where.angle})"
    if where.scale != 1:
        transform += f" scale({where.scale:.2f})"
    halo = ' class="halo"' if where.on_track and where.label.style in ("text", "name") else ""
    return f'<g transform="{transform}"{halo}>{drawn(where.label, where.folded)}</g>'


@lru_cache(maxsize=4096)
def drawn(label: Label, folded: bool = False) -> str:
    """Around the origin."""
    size, (width, height) = label.size, measure(label, folded)
    if label.style == "revenue":
        look = f'class="plate" fill="{TILES["blue"] if label.signs else WHITE}"'
        return svg.box(0, width, height, height / 2, look) + text(label.text, 0, size, INK, width - size * 0.5)
    if label.style == "values":
        return _values(label.values, size, width)
    if label.style == "badge":
        letters = text(label.text, 0, size * 0.88, legible_on(label.colour), width - size * 0.45)
        return svg.box(0, width, height, height / 3, f'fill="{label.colour}"') + letters
    if label.style == "name":
        return _name(_lines(label, folded), size, label.colour)
    return _signs_and_text(label, width)


def _name(lines: list[str], size: float, colour: str) -> str:
    parts = []
    for index, line in enumerate(lines):
        at = (index - (len(lines) - 1) / 2) * size * 0.98j
        parts.append(text(line, at, size, colour, width_of(line) * size * CONDENSED))
    return "".join(parts)


def _signs_and_text(label: Label, width: float) -> str:
    pen, left = svg.Pen(), -width / 2
    for name in label.signs:
        SIGNS[name](pen, left + SIGN * label.size / 2, label.size * 1.1)
        left += SIGN * label.size
    if not label.text:
        return pen.drawn
    return pen.drawn + text(label.text, (left + width / 2) / 2, label.size, label.colour, width / 2 - left)


def _values(values: tuple[Value, ...], size: float, width: float) -> str:
    """A box for each phase, with the one that applies now in a heavy frame."""
    parts, left = [], -width / 2
    for value in values:
        across = _value_width(value) * size
        at, room = left + across / 2, across - size * 0.4
        look = f'fill="{value.colour}" stroke="{MUTED}"'
        if value.current:
            look = f'fill="{WHITE}" stroke="{INK}" stroke-width="3"'
        parts.append(svg.box(at, across - 0.02, size * 1.95, size / 5, look))
        parts.append(text(value.phase, at - 0.48j * size, size * 0.62, INK, room))
        parts.append(text(str(value.amount), at + 0.32j * size, size, INK, room))
        left += across
    return "".join(parts)
