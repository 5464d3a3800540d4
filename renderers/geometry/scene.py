"""All that lies on each hex of a position, with whatever is to be pointed out there."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.board.faces import Face, Piece, face_of
from engine.box.edition import Edition
from engine.game import Game
from engine.routes.earnings import Call
from engine.routes.paths import Trip
from renderers.geometry.labels import Label
from renderers.geometry.palette import BARRIER, FRONTIER, INK, MUTED, OPEN, ROUTES, RUN_OFF, WATER, WHITE, livery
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


def _river(layout: str, far_bank: Sequence[int]) -> list[Border]:
    """From corner to corner, along this bank, and so clear of what is in the middle of the hex."""
    first = next(edge for edge in far_bank if (edge - 1) % 6 not in far_bank)
    start, end = corner(layout, first), corner(layout, first + len(far_bank))
    bow = side(layout, first + (len(far_bank) - 1) / 2) * max(0.8, 0.7 * len(far_bank) - 0.55)
    parts = (step / 8 for step in range(9))
    points = [start * (1 - part) ** 2 + bow * 2 * part * (1 - part) + end * part**2 for part in parts]
    return [Border(here, there, 0.07, WATER) for here, there in pairwise(points)]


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
        if lettered and self.is_as_printed(hex):
            return self.printed(hex)
        if (hex, lettered) not in self._plots:
            self._plots[hex, lettered] = self._plot(hex, lettered)
        return self._plots[hex, lettered]

    def is_as_printed(self, hex: str) -> bool:
        """Whether it looks the same in every game of this edition."""
        return hex not in self._in_use and not self.subject

    def printed(self, hex: str) -> Plot:
        plots = _printed_plots(self.game.edition)
        if hex not in plots:
            grid = self.game.edition.grid
            face = face_of(grid.hexes[hex], 0)
            labels = tuple(hex_labels(self.game, hex, face, []))
            shape = shape_of(face, grid.layout)
            plots[hex] = Plot(grid.layout, ground_colour(face), shape, labels, grid.hexes[hex].joined)
        return plots[hex]

    @cached_property
    def _in_use(self) -> set[str]:
        state = self.game.state
        hexes = {*state.tiles, *self.changed, *self.plain, *self._marks, *self._routes_on}
        hexes.update(each.hex for each in (*state.stations, *state.homes))
        hexes.update(hex for hex in (self.area.hexes if self.area else ()) if self._fences(hex))
        return hexes | _valued_by_phase(self.game.edition)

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
        lines = (hex.impassable, 0.12, BARRIER), (hex.dividers, 0.05, INK), (self.frontier(name), 0.07, FRONTIER)
        for edges, width, colour in lines:
            for edge in edges:
                borders.append(Border(corner(layout, edge), corner(layout, edge + 1), width, colour))
        for edge in hex.run_off:
            borders.append(Border(side(layout, edge) * 1.08, side(layout, edge) * 1.2, 0.09, RUN_OFF))
        if hex.banks and name not in self.game.state.tiles:
            borders += _river(layout, hex.banks[1] if hex.stops else min(hex.banks, key=len))
        return borders

    def frontier(self, hex: str) -> list[int]:
        """Its sides along which a political border runs."""
        if not self._frontiers:
            return []
        beside = self.game.edition.grid.adjacent[hex]
        return [edge for edge, other in enumerate(beside) if frozenset((hex, other)) in self._frontiers]

    @cached_property
    def _frontiers(self) -> Collection[object]:
        return look(self.game).frontiers(self.game)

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


@lru_cache(maxsize=32)
def _printed_plots(edition: Edition) -> dict[str, Plot]:
    return {}


@lru_cache(maxsize=32)
def _valued_by_phase(edition: Edition) -> set[str]:
    hexes = edition.grid.hexes.values()
    return {hex.id for hex in hexes if any(not isinstance(stop.revenue, int) for stop in hex.stops)}


def route_colour(index: int) -> str:
    return ROUTES[index % len(ROUTES)]
