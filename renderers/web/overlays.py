"""What is pointed out on the map: runs, changes, a company's area and its stations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from engine.game import Game
from engine.moves import Route
from engine.routes.paths import Trip
from renderers.geometry.palette import ROUTES, WHITE, livery
from renderers.geometry.printing import speakers
from renderers.geometry.shapes import corner, shape_of
from renderers.geometry.traces import traced
from renderers.text.wording import capital, train_noun
from renderers.titles import Area
from renderers.web import svg

TRACK = 0.15


class Train(NamedTuple):
    """One train's part of a run."""

    trip: Trip
    company: str
    name: str
    earned: str
    stops: str
    style: int  # its colour and pattern


def trains_of(
    game: Game, company: str, routes: Sequence[Route], earnings: Sequence[int], first: int = 0
) -> list[Train]:
    """On the track of this position. The `earnings` are those that were paid, if they are known."""
    trains: list[Train] = []
    for index, route in enumerate(routes):
        for _, trip in traced(game, [route]):
            earned = game.money(earnings[index]) if index < len(earnings) else ""
            name, style = capital(train_noun(route.train, game)), (first + len(trains)) % len(ROUTES)
            trains.append(Train(trip, company, name, earned, _stops(game, trip), style))
    return trains


def _stops(game: Game, trip: Trip) -> str:
    names = []
    for spot in trip.stops:
        hex = speakers(game.edition).get(game.board.stop(spot).area, game.edition.grid.hexes[spot[0]])
        names.append(hex.name or spot[0])
    return " – ".join(name for name, _ in groupby(names))


def run(game: Game, trains: Sequence[Train]) -> Markup:
    """Routes that share a rail lie one inside another."""
    grid, lines = game.edition.grid, []
    sharing = Counter(piece for train in trains for piece in set(train.trip.pieces))
    depths: Counter[object] = Counter()
    for train in trains:
        by_width: dict[float, str] = {}
        for used in dict.fromkeys(train.trip.pieces):
            hex, piece = used
            face = game.board.face(hex)
            rail = shape_of(face, grid.layout).rails[face.pieces.index(piece)]
            width = TRACK * (1 - depths[used] / sharing[used])
            depths[used] += 1
            by_width[width] = by_width.get(width, "") + svg.along(rail.curve, svg.centre(grid, hex))
        lines.append(f'<path class="marks r{train.style}" d="{"".join(by_width.values())}"/>')
        for width, path in by_width.items():
            lines.append(f'<path class="route r{train.style}" stroke-width="{svg.length(width)}" d="{path}"/>')
    lines.sort(key=lambda line: "marks" not in line)
    return Markup("\n".join(lines))


def outlines(game: Game, hexes: Iterable[str], look: str) -> Markup:
    """Dark beside light, so that they show on any colour and to any eye."""
    grid = game.edition.grid
    path = "".join(svg.hexagon(grid.layout, 0.95, svg.centre(grid, hex)) for hex in hexes if hex in grid.hexes)
    if not path:
        return Markup()
    return Markup(f'<path class="outline-edge" d="{path}"/><path class="outline {look}" d="{path}"/>')


def fence(game: Game, area: Area | None) -> Markup:
    if area is None:
        return Markup()
    grid, path = game.edition.grid, ""
    for hex in sorted(area.hexes):
        at = svg.centre(grid, hex)
        for edge, other in enumerate(grid.adjacent[hex]):
            if other not in area.hexes:
                path += svg.through((at + corner(grid.layout, edge), at + corner(grid.layout, edge + 1)))
    colour, _ = livery(game.edition.charters[area.company])
    coats = ((WHITE, 20), (colour, 13))
    return Markup("\n".join(f'<path class="line" d="{path}" stroke="{ink}" stroke-width="{w}"/>' for ink, w in coats))
