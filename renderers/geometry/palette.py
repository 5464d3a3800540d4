"""The colours. Those that mean different things also differ in lightness, for the colour-blind."""

from functools import lru_cache

from engine.components import Charter

INK = "#1b1f24"
MUTED = "#5d6470"
RULE = "#cfc8b6"
WHITE = "#ffffff"
PAPER = "#fbf8ef"
STRIPE = "#efe9d8"
NAVY = "#16293b"
BOARD = "#2c4558"  # around the map
BEYOND = "#47637a"  # a hex that the edge of a close-up would cut
GOLD = "#e9c46a"
CRIMSON = "#a4161a"
WATER = "#1565b0"

TILES = {
    "white": "#e9e8cd",
    "yellow": "#fddf4a",
    "green": "#6fc283",
    "brown": "#b9743c",
    "gray": "#c4c8d0",
    "red": "#e8857a",
    "blue": "#8cc4ec",
}
# The colour of open land, by its terrain.
TINTS = {
    "mountain": "#dcc9a6",
    "himalaya": "#d9cdd3",
    "high_mountain": "#d9cdd3",
    "hill": "#e4d9b4",
    "water": "#cfe3e0",
    "lake": "#cfe3e0",
    "river": "#cfe3e0",
    "multiple_river": "#bcd9e4",
    "wide_river": "#bcd9e4",
    "very_wide_river": "#bcd9e4",
    "swamp": "#cddbb8",
}
GLYPHS = {"yellow": "◆", "green": "▲", "brown": "■", "gray": "★"}

CHANGED = "#7a1fe0"
OPEN = "#0a58ca"  # where a company may build
BARRIER = "#0b4f9e"
FRONTIER = CRIMSON
RUN_OFF = "#9fb2c0"
ROUTES = ("#a40122", "#099ffa", "#00dcb5", "#ff5aaf", "#8400cd", "#ff8a00", "#006b5f", "#7a7a00")
PLAYERS = ("#0072b2", "#d55e00", "#009e73", "#b8509a", "#1b1f24", "#c99000", "#3fa7dc", "#7a4b22")

ROCK, REED, SNOWY, HILL, ANCHOR = "#7a5433", "#2f6f4f", "#4d4a5e", "#97794a", "#0b3c6e"
FAINT = "#6b6a58"  # coordinates on open land

# The zones of a market.
NAMED_TINTS = {"cream": "#fdf0c0", "yellow": "#fddf4a", "orange": "#f5a54a", "brown": "#b9743c", "end": "#ee8f6a"}
NAMED_TINTS |= {"closed": "#a9adb5", "ledge": "#c4e0f7", "blue": "#c4e0f7"}
OTHER_TINTS = ("#a9adb5", "#c4e0f7", "#fbe7a1", "#9d9be0", "#e8b4a0")

# A picture has a fixed set of colours. One that is in no list of these, nor a title's own, becomes the nearest that is.
SIGNAL = (CRIMSON, WATER, CHANGED, OPEN)
FIGURES = (BARRIER, RUN_OFF, ROCK, REED, SNOWY, HILL, ANCHOR, FAINT)
ZONES = (*NAMED_TINTS.values(), *OTHER_TINTS)


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def rim(ground: str) -> tuple[int, int, int]:
    """The line round a hex of this colour."""
    red, green, blue = (part * 7 // 10 for part in rgb(ground))
    return red, green, blue


def livery(charter: Charter) -> tuple[str, str]:
    """Its colour, never so pale as to pass for an empty space, and that of its letters."""
    return _livery(charter.colour)


@lru_cache(maxsize=512)
def _livery(printed: str) -> tuple[str, str]:
    parts = list(rgb(printed))
    if min(parts) > 190:
        parts = [part * 3 // 4 for part in parts]
    colour = "#" + bytes(parts).hex()
    return colour, legible_on(colour)


def legible_on(colour: str) -> str:
    shares = zip((0.2126, 0.7152, 0.0722), rgb(colour), strict=True)
    return INK if sum(share * (part / 255) ** 2.2 for share, part in shares) > 0.27 else WHITE
