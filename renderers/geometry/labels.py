"""The things that are written on a hex."""

from typing import Literal, NamedTuple

from renderers.geometry.palette import INK
from renderers.geometry.shapes import Point

# The terrain and icons that have a sign of their own. Any other is written out.
SIGNS = (
    "mountain",
    "high_mountain",
    "himalaya",
    "mountain_pass",
    "hill",
    "water",
    "lake",
    "river",
    "wide_river",
    "very_wide_river",
    "multiple_river",
    "swamp",
    "port",
    "frontier_post",
    "coal",
)


class Value(NamedTuple):
    """What a stop pays from some phase on."""

    phase: str
    amount: int
    colour: str
    current: bool


class Label(NamedTuple):
    style: Literal["text", "name", "revenue", "values", "badge"]
    text: str
    near: Point  # where it would like to be
    size: float = 0.25  # of its letters, where there is room
    colour: str = INK
    signs: tuple[str, ...] = ()  # drawn before the text
    values: tuple[Value, ...] = ()
    pull: float = 1  # how much it minds being elsewhere


def fold(name: str) -> list[str]:
    """On two lines, as even as they can be."""
    breaks = [index + 1 for index, letter in enumerate(name[:-1]) if letter in " -"]
    at = min(breaks, key=lambda index: abs(2 * index - len(name) - 1), default=0)
    return [name[:at].strip(), name[at:]] if at else [name]


def shorter_names(name: str) -> list[str]:
    """For a tile with no room between its tracks, ever shorter: "Philad.", "Phi."."""
    return [name[:letters].rstrip(" -&.") + "." for letters in (6, 3) if len(name) > letters + 1]
