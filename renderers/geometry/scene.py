"""All that lies on each hex of a position, with whatever is to be pointed out there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.board.faces import Face, Piece
from engine.game import Game
from engine.routes.earnings import Call
from engine.routes.paths import Trip
from renderers.geometry.labels import Label
from renderers.geometry.palette import BARRIER, INK, MUTED, OPEN, ROUTES, RUN_OFF, WHITE, livery
from renderers.geometry.printing import badge, claims, ground_colour, hex_labels, mark_colour, takings, tile_labels
from renderers.geometry.shapes import Point, Shape, corner, shape_of, side
from renderers.titles import Area, look

MAY_BUILD = "+"

Colours = tuple[tuple[str, ...], ...]  # for each rail, the routes that run over it


class Token(NamedTuple):
    """A station, or the white sign of a home that has none yet."""

    text: str
    at: Point
    radius: float
    colour: str
    letters: str


class Border(NamedTuple):
    start: Point
    end: Point
    width: float
    colour: str


class Plot(NamedTuple):
    """The look of one hex, in radii from its middle. Equal plots are drawn alike, in whatever game."""

    layout: str
    ground: str
    shape: Shape
    labels: tuple[Label, ...] = ()
    joined: tuple[int, ...] = ()  # the sides that have no line
    routes: Colours = ()
    tokens: tuple[Token, ...] = ()
    fences: tuple[tuple[int, str], ...] = ()  # the sides at which an area ends, and its colour
    changed: bool = False
    veiled: bool = False


@dataclass(frozen=True)
class Scene:
    game: Game
    changed: Sequence[str] = ()
    open: Sequence[str] = ()  # where something may be built
    trips: Sequence[Trip] = ()
    subject: Sequence[str] = ()  # if there is one, the other hexes are veiled
    plain: Sequence[str] = ()  # hexes that show their tile and nothing of the place
    calls: Sequence[Sequence[Call]] = ()  # for each trip, what its stops pay
    area: Area | None = None  # it is fenced

    def plot(self, hex: str, lettered: bool = True) -> Plot:
        if (hex, lettered) not in self._plots:
            self._plots[hex, lettered] = self._plot(hex, lettered)
        return self._plots[hex, lettered]

    @cached_property
    def _plots(self) -> dict[tuple[str, bool], Plot]:
        return {}

    def _plot(self, hex: str, lettered: bool) -> Plot:
        grid, face = self.game.edition.grid, self.game.board.face(hex)
        shape = shape_of(face, grid.layout)
        return Plot(
            grid.layout,
            ground_colour(face),
            shape,
            self._labels(hex, face) if lettered else (),
            grid.hexes[hex].joined,
            self._routes(hex, face),
            self._tokens(hex, shape, lettered) if shape.sites else (),
            self._fences(hex),
            hex in self.changed,
            bool(self.subject) and hex not in self.subject,
        )

    def borders(self, name: str) -> list[Border]:
        """They lie on or beyond the sides, so they are drawn after all the plots."""
        hex, layout = self.game.edition.grid.hexes[name], self.game.edition.grid.layout
        borders = []
        for edges, width, colour in ((hex.impassable, 0.12, BARRIER), (hex.dividers, 0.05, INK)):
            for edge in edges:
                borders.append(Border(corner(layout, edge), corner(layout, edge + 1), width, colour))
        for edge in hex.run_off:
            borders.append(Border(side(layout, edge) * 1.08, side(layout, edge) * 1.2, 0.09, RUN_OFF))
        return borders

    @cached_property
    def _marks(self) -> dict[str, list[Label]]:
        marks = claims(self.game)
        for hex in self.open:
            marks.setdefault(hex, []).append(badge(MAY_BUILD, OPEN))
        for mark in look(self.game).marks(self.game):
            marks.setdefault(mark.hex, []).append(badge(mark.label, mark_colour(self.game, mark)))
        return marks

    def _labels(self, hex: str, face: Face) -> tuple[Label, ...]:
        if hex in self.plain:
            labels = tile_labels(self.game, face)
        else:
            labels = hex_labels(self.game, hex, face, self._marks.get(hex, []))
        paid = [
            takings(self.game, face, stop, value, route_colour(index))
            for index, calls in enumerate(self.calls)
            for (where, stop), value in calls
            if where == hex and value
        ]
        if paid:
            return (*paid, *(label for label in labels if label.style not in ("revenue", "values")))
        return tuple(labels)

    @cached_property
    def _routes_on(self) -> dict[str, dict[Piece, list[str]]]:
        found: dict[str, dict[Piece, list[str]]] = {}
        for index, trip in enumerate(self.trips):
            for hex, piece in dict.fromkeys(trip.pieces):
                found.setdefault(hex, {}).setdefault(piece, []).append(route_colour(index))
        return found

    def _routes(self, hex: str, face: Face) -> Colours:
        if hex not in self._routes_on:
            return ()
        return tuple(tuple(self._routes_on[hex].get(piece, ())) for piece in face.pieces)

    def _tokens(self, hex: str, shape: Shape, lettered: bool) -> tuple[Token, ...]:
        game, tokens = self.game, []
        for city, site in shape.sites:
            if site.kind != "city":
                continue
            here = [(name, livery(game.edition.charters[name])) for name in game.board.occupants((hex, city))]
            here += [(home.company, (WHITE, MUTED)) for home in game.state.homes if home.spot == (hex, city)]
            for space, (name, colours) in zip(site.spaces, here, strict=False):
                tokens.append(Token(name if lettered else "", space, site.radius - 0.02, *colours))
        return tuple(tokens)

    def _fences(self, hex: str) -> tuple[tuple[int, str], ...]:
        if not self.area or hex not in self.area.hexes:
            return ()
        colour, _ = livery(self.game.edition.charters[self.area.company])
        beyond = enumerate(self.game.edition.grid.adjacent[hex])
        return tuple((edge, colour) for edge, other in beyond if other not in self.area.hexes)


def route_colour(index: int) -> str:
    return ROUTES[index % len(ROUTES)]
