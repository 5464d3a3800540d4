"""Which part of the map a picture shows, and how large."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.board.hexes import Grid
from renderers.geometry.shapes import APOTHEM, Point

WIDTH = 1080  # a phone's screen
RADII = (120, 90, 74, 60, 46, 30, 16)  # few, so that sprites are reused; at these a hex is whole pixels wide
LEGIBLE = 60  # an overview grows rather than have smaller hexes
OVERVIEW, LARGEST = 2_700_000, 6_000_000  # pixels
WINDOW = complex(WIDTH, 960)
SHARP, NARROW = 74, 880  # hexes of this radius, in a picture this wide, are sharp on a phone
WIDEST, TALLEST = 1300, 1600  # a close-up has smaller hexes rather than pass these

# The parts of a map, as shares of its width and of its height.
_LOW, _MIDDLE, _HIGH, _ALL = (0, 0.54), (0.23, 0.77), (0.46, 1), (0, 1)
REGIONS = {
    "north": (_ALL, _LOW),
    "south": (_ALL, _HIGH),
    "west": (_LOW, _ALL),
    "east": (_HIGH, _ALL),
    "north-west": (_LOW, _LOW),
    "north-east": (_HIGH, _LOW),
    "south-west": (_LOW, _HIGH),
    "south-east": (_HIGH, _HIGH),
    "centre": (_MIDDLE, _MIDDLE),
}


@lru_cache(maxsize=8192)
def centre_of(grid: Grid, hex: str, radius: int) -> Point:
    """Whole pixels apart, so that one sprite fits every hex."""
    x, y = grid.xy[hex]
    long, short = round(1.5 * radius), round(APOTHEM * radius)
    return complex(x * long, y * short) if grid.layout == "flat" else complex(x * short, y * long)


@lru_cache(maxsize=96)
def _centres(grid: Grid, radius: int) -> list[tuple[str, float, float]]:
    centres = {hex: centre_of(grid, hex, radius) for hex in grid.hexes}
    return [(hex, at.real, at.imag) for hex, at in centres.items()]


@dataclass(frozen=True)
class Frame:
    """A window on the map."""

    grid: Grid
    radius: int
    origin: Point
    width: int
    height: int

    @classmethod
    def around(cls, grid: Grid, hexes: Iterable[str], radius: int, margin: float, least: Point = 0) -> "Frame":
        """The margin is in radii, from the middles of the outermost hexes."""
        centres = [centre_of(grid, hex, radius) for hex in hexes]
        low = complex(min(at.real for at in centres), min(at.imag for at in centres))
        high = complex(max(at.real for at in centres), max(at.imag for at in centres))
        span = high - low + 2 * margin * radius * (1 + 1j)
        width, height = round(max(span.real, least.real)), round(max(span.imag, least.imag))
        origin = (low + high - complex(width, height)) / 2
        return cls(grid, radius, complex(round(origin.real), round(origin.imag)), width, height)

    def centre(self, hex: str) -> Point:
        return centre_of(self.grid, hex, self.radius) - self.origin

    def shows(self, hex: str, margin: float) -> bool:
        """Whether its middle is so many radii inside the frame."""
        at, inset = self.centre(hex), margin * self.radius
        return inset <= at.real <= self.width - inset and inset <= at.imag <= self.height - inset

    def in_sight(self) -> list[str]:
        """The hexes of which anything may show."""
        left, top = self.origin.real - self.radius, self.origin.imag - self.radius
        right, bottom = left + self.width + 2 * self.radius, top + self.height + 2 * self.radius
        centres = _centres(self.grid, self.radius)
        return [hex for hex, x, y in centres if left <= x <= right and top <= y <= bottom]

    def holds(self, hex: str) -> bool:
        """Whether the whole of it is inside."""
        at, long, short = self.centre(hex), self.radius + 2, APOTHEM * self.radius + 2
        across, down = (long, short) if self.grid.layout == "flat" else (short, long)
        return across <= at.real <= self.width - across and down <= at.imag <= self.height - down


@lru_cache(maxsize=64)
def overview(grid: Grid) -> Frame:
    frames = [Frame.around(grid, grid.hexes, radius, 1.3, WIDTH) for radius in RADII]
    return next((f for f in frames if f.width * f.height <= (OVERVIEW if f.radius > LEGIBLE else LARGEST)), frames[-1])


def holding(grid: Grid, hexes: Sequence[str], least: Point = WINDOW) -> Frame:
    """As close as will show them all, whole."""
    smallest = min(overview(grid).radius, LEGIBLE)
    for radius in RADII:
        frame = Frame.around(grid, hexes, radius, 1.2, least)
        if radius <= smallest or (frame.width <= WIDEST and frame.height <= TALLEST):
            break
    return _on_the_map(frame)


def setting(grid: Grid, hexes: Sequence[str]) -> Frame:
    """These, with their neighbours if a phone has room for those.

    Its hexes are those of the overview where they are large enough, as they have then been drawn already.
    """
    near = [*hexes, *(other for hex in hexes for other in grid.adjacent[hex] if other)]
    radius = max(overview(grid).radius, SHARP)
    frame = Frame.around(grid, near, radius, 1.1, NARROW)
    if max(frame.width, frame.height) > 11.5 * radius:  # some six hexes
        tall = frame.height if frame.height <= 7 * radius else 0  # a line has room for those above and below it
        frame = Frame.around(grid, hexes, radius, 1.1, complex(NARROW, tall))
    if frame.width > WIDEST:
        frame = Frame.around(grid, hexes, overview(grid).radius, 1.1, NARROW)
    return _on_the_map(frame)


def region(grid: Grid, name: str) -> list[str]:
    """The hexes in one of the `REGIONS`."""
    hexes = list(grid.hexes)
    for axis, (start, end) in enumerate(REGIONS[name]):
        low, high = min(at[axis] for at in grid.xy.values()), max(at[axis] for at in grid.xy.values())
        hexes = [hex for hex in hexes if start * (high - low) <= grid.xy[hex][axis] - low <= end * (high - low)]
    return hexes


def halves(grid: Grid, name: str) -> list[str]:
    """The regions that together show one. The north in one piece would be as wide as the map, and so no closer."""
    parts = [f"{name}-{half}" for half in ("west", "east")] if name in ("north", "south") else [name]
    return [part for part in parts if region(grid, part)]


def busiest(grid: Grid, wanted: Sequence[str]) -> Frame:
    """The close-up that shows most of these. A hex named twice counts double."""
    centres = [(hex, centre_of(grid, hex, RADII[0])) for hex in wanted]
    span = WINDOW - 1.2 * RADII[0] * (1 + 1j)
    groups = (
        [hex for hex, at in centres if 0 <= at.real - left <= span.real and 0 <= at.imag - top <= span.imag]
        for left in sorted({at.real for _, at in centres})
        for top in sorted({at.imag for _, at in centres})
    )
    held = max(groups, key=len)
    return _on_the_map(Frame.around(grid, held, RADII[0], 1.05, WINDOW))


def _on_the_map(frame: Frame) -> Frame:
    """Slide it in from beyond the edge."""
    whole = Frame.around(frame.grid, frame.grid.hexes, frame.radius, 1.2, complex(frame.width, frame.height))
    left = min(max(frame.origin.real, whole.origin.real), whole.origin.real + whole.width - frame.width)
    top = min(max(frame.origin.imag, whole.origin.imag), whole.origin.imag + whole.height - frame.height)
    return replace(frame, origin=complex(left, top))
