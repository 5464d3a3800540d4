"""Painting some part of the board, at some size, with whatever is to be pointed out on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.board.faces import Face, Piece
from engine.game import Game
from engine.routes.earnings import Call
from engine.routes.paths import Trip
from renderers.geometry.frames import Frame
from renderers.geometry.palette import BOARD, INK, MUTED, OPEN, ROUTES, WHITE
from renderers.geometry.printing import badge, claims, ground_colour, hex_labels, mark_colour, takings, tile_labels
from renderers.geometry.shapes import Point, corner, shape_of, side
from renderers.pictures.canvas import Canvas
from renderers.pictures.map import track
from renderers.pictures.map.labels import Label, haloed, sprite_of
from renderers.pictures.map.placing import place
from renderers.pictures.tokens import livery, roundel
from renderers.titles import look

BARRIER = "#0b4f9e"
MAY_BUILD = "+"
RUN_OFF = "#9fb2c0"


@dataclass(frozen=True)
class Scene:
    game: Game
    changed: Sequence[str] = ()
    open: Sequence[str] = ()  # where something may be built
    trips: Sequence[Trip] = ()
    subject: Sequence[str] = ()  # if there is one, the other hexes are veiled
    plain: Sequence[str] = ()  # hexes that show their tile and nothing of the place
    calls: Sequence[Sequence[Call]] = ()  # for each trip, what its stops pay

    def paint(self, frame: Frame) -> Canvas:
        game, layout, radius = self.game, frame.grid.layout, frame.radius
        canvas = Canvas(frame.width, frame.height, BOARD)
        shown = [(hex, game.board.face(hex), frame.centre(hex)) for hex in frame.grid.hexes if frame.shows(hex, -1)]
        routes_on: dict[tuple[str, Piece], list[str]] = {}
        for index, trip in enumerate(self.trips):
            for piece in dict.fromkeys(trip.pieces):
                routes_on.setdefault(piece, []).append(route_colour(index))
        marks = claims(game)
        for hex in self.open:
            marks.setdefault(hex, []).append(badge(MAY_BUILD, OPEN))
        for mark in look(game).marks(game):
            marks.setdefault(mark.hex, []).append(badge(mark.label, mark_colour(game, mark)))
        for hex, face, at in shown:
            ground = layout, radius, ground_colour(face), frame.grid.hexes[hex].joined
            if all(frame.grid.adjacent[hex]):  # blending is slow, and only a coast needs it
                canvas.cover(*track.inland(*ground), at)
            else:
                canvas.stamp(track.ground(*ground), at)
        for hex, _, at in shown:
            self._borders(canvas, frame, hex)
            if hex in self.changed:
                canvas.stamp(track.outline(layout, radius), at)
        for hex, face, at in shown:
            routes = tuple(tuple(routes_on.get((hex, piece), ())) for piece in face.pieces)
            if face.pieces or face.stops:
                track.paint(canvas, at, shape_of(face, layout), layout, radius, routes if any(routes) else ())
        for hex, face, at in shown:
            self._stations(canvas, frame, hex, face)
            write_labels(canvas, face, layout, radius, at, self._labels(hex, face, marks.get(hex, [])))
            if self.subject and hex not in self.subject:
                canvas.stamp(track.veil(layout, radius), at)
        return canvas

    def _labels(self, hex: str, face: Face, marks: list[Label]) -> list[Label]:
        labels = tile_labels(self.game, face) if hex in self.plain else hex_labels(self.game, hex, face, marks)
        paid = [
            takings(self.game, face, stop, value, route_colour(index))
            for index, calls in enumerate(self.calls)
            for (where, stop), value in calls
            if where == hex and value
        ]
        return paid + [label for label in labels if not paid or label.style not in ("revenue", "values")]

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
    for label, folded, scale, offset, on_track in place(shape_of(face, layout), layout, tuple(labels)):
        sprite, centre = sprite_of(label, folded, round(radius * scale)), at + offset * radius
        if canvas.holds(sprite, centre):
            if on_track:
                canvas.stamp(haloed(label, folded, round(radius * scale)), centre)
            canvas.stamp(sprite, centre, label.text)
