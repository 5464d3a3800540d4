"""Painting some part of the board, at some size, with whatever is to be pointed out on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine.board.faces import Face, Piece
from engine.board.hexes import Grid
from engine.game import Game
from engine.routes.paths import Trip
from renderers.pictures.canvas import Canvas
from renderers.pictures.map import track
from renderers.pictures.map.labels import Label, haloed, sprite_of
from renderers.pictures.map.placing import place
from renderers.pictures.map.printing import badge, claims, ground_colour, hex_labels, mark_colour
from renderers.pictures.map.shapes import APOTHEM, corner, shape_of, side
from renderers.pictures.palette import BOARD, CHANGED, INK, MUTED, OPEN, ROUTES, WHITE
from renderers.pictures.pen import Point
from renderers.pictures.tokens import livery, roundel
from renderers.titles import look

BARRIER = "#0b4f9e"
RUN_OFF = "#9fb2c0"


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


@dataclass
class Scene:
    game: Game
    changed: Sequence[str] = ()
    open: Sequence[str] = ()  # where something may be built
    trips: Sequence[Trip] = ()
    subject: Sequence[str] = ()  # if there is one, the other hexes are veiled
    _routes: dict[tuple[str, Piece], list[str]] = field(default_factory=dict)
    _visited: dict[str, dict[str, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for index, trip in enumerate(self.trips):
            for piece in dict.fromkeys(trip.pieces):
                self._routes.setdefault(piece, []).append(route_colour(index))
            for hex, stop in trip.stops:
                self._visited.setdefault(hex, {}).setdefault(stop, route_colour(index))

    def paint(self, frame: Frame) -> Canvas:
        game, layout, radius = self.game, frame.grid.layout, frame.radius
        canvas = Canvas(frame.width, frame.height, BOARD)
        shown = [(hex, game.board.face(hex), frame.centre(hex)) for hex in frame.grid.hexes if frame.shows(hex, -1)]
        marks = claims(game)
        for mark in look(game).marks(game):
            marks.setdefault(mark.hex, []).append(badge(mark.label, mark_colour(game, mark)))
        for hex, face, at in shown:
            canvas.stamp(track.ground(layout, radius, ground_colour(face), frame.grid.hexes[hex].joined), at)
        for hex, _, at in shown:
            self._borders(canvas, frame, hex)
            if hex in self.changed:
                canvas.stamp(track.outline(layout, radius, CHANGED), at)
            if hex in self.open:
                canvas.stamp(track.outline(layout, radius, OPEN, dashed=True), at)
        for hex, face, at in shown:
            routes = tuple(tuple(self._routes.get((hex, piece), ())) for piece in face.pieces)
            if face.pieces or face.stops:
                canvas.stamp(track.track(shape_of(face, layout), layout, radius, routes if any(routes) else ()), at)
        for hex, face, at in shown:
            self._stations(canvas, frame, hex, face)
            labels = hex_labels(game, hex, face, self._visited.get(hex, {}), marks.get(hex, []))
            write_labels(canvas, face, layout, radius, at, labels)
            if self.subject and hex not in self.subject:
                canvas.stamp(track.veil(layout, radius, BOARD), at)
        return canvas

    def _borders(self, canvas: Canvas, frame: Frame, name: str) -> None:
        hex, layout = frame.grid.hexes[name], frame.grid.layout
        kinds = ((hex.impassable, 0.12, BARRIER), (hex.dividers, 0.05, INK))
        lines = [
            (corner(layout, edge), corner(layout, edge + 1), width, colour)
            for edges, width, colour in kinds
            for edge in edges
        ]
        lines += [(side(layout, edge) * 1.08, side(layout, edge) * 1.2, 0.09, RUN_OFF) for edge in hex.run_off]
        for start, end, width, colour in lines:
            middle = frame.centre(name) + (start + end) / 2 * frame.radius
            canvas.stamp(track.stroke(start, end, frame.radius, width, colour), middle)

    def _stations(self, canvas: Canvas, frame: Frame, hex: str, face: Face) -> None:
        game = self.game
        for city, site in shape_of(face, frame.grid.layout).sites:
            if site.kind != "city":
                continue
            diameter = 2 * round((site.radius - 0.02) * frame.radius)
            pieces = [(name, livery(game.edition.charters[name])) for name in game.board.occupants((hex, city))]
            pieces += [(home.company, (WHITE, MUTED)) for home in game.state.homes if home.spot == (hex, city)]
            for space, (name, colours) in zip(site.spaces, pieces, strict=False):
                at, sprite = frame.centre(hex) + space * frame.radius, roundel(name, diameter, *colours)
                if canvas.holds(sprite, at):
                    canvas.stamp(sprite, at)
                    canvas.note(name, at, diameter * 5 // 6, diameter * 2 // 5)
                else:
                    canvas.stamp(roundel("", diameter, *colours), at)


def route_colour(index: int) -> str:
    return ROUTES[index % len(ROUTES)]


def write_labels(canvas: Canvas, face: Face, layout: str, radius: int, at: Point, labels: list[Label]) -> None:
    """Those that the edge of the canvas would cut are left out."""
    for label, size, folded, offset, on_track in place(shape_of(face, layout), layout, radius, tuple(labels)):
        sprite, centre = sprite_of(label, size, folded), at + offset * radius
        if canvas.holds(sprite, centre):
            if on_track:
                canvas.stamp(haloed(label, size, folded), centre)
            canvas.stamp(sprite, centre, label.text)
