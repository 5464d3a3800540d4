"""Which part of the map a picture shows, and how large."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.board.hexes import Grid
from renderers.geometry.shapes import APOTHEM, Point

WIDTH = 1080  # a phone's screen
RADII = (120, 90, 74, 60, 46, 30, 16)  # few, so that sprites are reused; at these a hex is whole pixels wide
LEGIBLE = 60  # an overview grows rather than have smaller hexes
OVERVIEW, LARGEST = 2_700_000, 6_000_000  # pixels
WINDOW = complex(WIDTH, 960)


def centre_of(grid: Grid, hex: str, radius: int) -> Point:
    """Whole pixels apart, so that one sprite fits every hex."""
    x, y = grid.xy[hex]
    long, short = round(1.5 * radius), round(APOTHEM * radius)
    return complex(x * long, y * short) if grid.layout == "flat" else complex(x * short, y * long)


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


def overview(grid: Grid) -> Frame:
    frames = [Frame.around(grid, grid.hexes, radius, 1.3, WIDTH) for radius in RADII]
    return next((f for f in frames if f.width * f.height <= (OVERVIEW if f.radius > LEGIBLE else LARGEST)), frames[-1])


def holding(grid: Grid, hexes: Sequence[str]) -> Frame:
    """As close as will show them all."""
    smallest = min(overview(grid).radius, LEGIBLE)
    frames = [Frame.around(grid, hexes, radius, 1.4, WINDOW) for radius in RADII if radius >= smallest]
    return _on_the_map(next((f for f in frames if f.width <= 1300 and f.height <= 1600), frames[-1]))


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
