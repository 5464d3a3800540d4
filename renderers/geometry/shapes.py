"""Where a tile's track and stops lie. The hex's middle is 0, and its corners are 1 away."""

from cmath import phase, rect
from functools import lru_cache
from itertools import combinations, product
from math import pi, sqrt
from typing import NamedTuple

from engine.board.faces import JUNCTION, End, Face, Piece, face_of
from engine.components import Stop, Tile

Point = complex  # x to the right, y down

APOTHEM = sqrt(3) / 2
SLOT = 0.26  # the radius of a station space
SMALL_SLOT = 0.215  # where there is little room
TOWN = 0.13
PORT = 0.2
SPIKE = 0.42  # how far track reaches into an off-board area
STEPS = 20  # in a curve

Curve = tuple[Point, ...]


class Rail(NamedTuple):
    curve: Curve  # it starts at a side, if it touches one
    gauge: str
    tapers: bool  # no train runs on from its end


class Site(NamedTuple):
    kind: str  # "city", "town" or "port"
    spaces: tuple[Point, ...]  # the middle of each station space, or of the dot
    radius: float  # of each

    @property
    def centre(self) -> Point:
        return sum(self.spaces) / len(self.spaces)


class Shape(NamedTuple):
    """Equal for tiles that look alike, so that they share their sprites."""

    rails: tuple[Rail, ...]  # one for each piece of the face
    sites: tuple[tuple[str, Site], ...]  # by stop; an off-board area has none
    levels: tuple[tuple[int, ...], ...]  # rails that meet; where two levels cross, the later is a bridge
    splits: tuple[Point, ...]  # the corners from which a line across the hex parts two off-board areas

    def __hash__(self) -> int:
        """Shapes are looked up all the time, and one point of each curve tells most apart."""
        return hash((self.sites, *[rail.curve[7] for rail in self.rails]))


def side(layout: str, edge: float) -> Point:
    """The middle of a side."""
    return rect(APOTHEM, (edge + (1.5 if layout == "flat" else 2)) * pi / 3)


def corner(layout: str, edge: int) -> Point:
    """Where a side begins, going clockwise."""
    return side(layout, edge - 0.5) / APOTHEM


def corners(layout: str, radius: float = 1) -> list[Point]:
    return [corner(layout, edge) * radius for edge in range(6)]


def along(start: Point, end: Point, part: float) -> Point:
    """A point on the true arc from one side to another."""
    if abs(start + end) < 1e-6:
        return start + (end - start) * part
    pivot = (start + end) * 2 * APOTHEM**2 / abs(start + end) ** 2
    return pivot + (start - pivot) * rect(1, phase((end - pivot) / (start - pivot)) * part)


@lru_cache(maxsize=1024)
def arc(start: Point, end: Point, until: float = 1) -> Curve:
    return tuple(along(start, end, until * step / STEPS) for step in range(STEPS + 1))


@lru_cache(maxsize=1024)
def straight(start: Point, end: Point) -> Curve:
    return tuple(start + (end - start) * step / STEPS for step in range(STEPS + 1))


class _Seat(NamedTuple):
    """A place that a stop might have."""

    at: Point
    part: float = 0  # how far along the arc between its two sides, if it is on one


@lru_cache(maxsize=1536)
def shape_of(face: Face, layout: str) -> Shape:
    turn = rect(1, face.rotation * pi / 3)
    seats = {name: _Seat(seat.at * turn, seat.part) for name, seat in _seats(face.tile, layout).items()}
    sites = tuple((name, _site(face, face.stops[name], seat.at)) for name, seat in seats.items())
    areas = {edge: stop.area for stop in face.tile.stops if stop.area for edge in face.edges_of(stop.id)}
    splits = tuple(corner(layout, edge) for edge, area in areas.items() if areas.get((edge - 1) % 6, area) != area)
    return Shape(tuple(_rail(face, piece, seats, layout) for piece in face.pieces), sites, _levels(face), splits)


def _levels(face: Face) -> tuple[tuple[int, ...], ...]:
    levels: list[list[int]] = []
    for index, piece in enumerate(face.pieces):
        met = [level for level in levels if any({*piece[:2]} & {*face.pieces[other][:2]} for other in level)]
        levels = [level for level in levels if level not in met]
        levels.append([index, *(other for level in met for other in level)])
    return tuple(map(tuple, levels))


def _sides(face: Face, stop: End) -> list[int]:
    """In an order that does not change as the tile turns."""
    return [far for _, far in face.leads.get(stop, ()) if isinstance(far, int)]


def _rail(face: Face, piece: Piece, seats: dict[str, _Seat], layout: str) -> Rail:
    near, far = (piece.a, piece.b) if isinstance(piece.a, int) else (piece.b, piece.a)
    if isinstance(near, str):
        first, second = (seats[end].at if end in seats else 0j for end in (near, str(far)))
        return Rail(straight(first, second if second != first else first + 0.01), piece.gauge, False)
    start = side(layout, near)
    if isinstance(far, int):
        curve = arc(start, side(layout, far))
        if any({near, far} <= face.edges_of(stop) for stop in seats):
            curve = _bypass(curve)
    elif far == JUNCTION:
        curve = straight(start, 0)
    elif far not in seats:
        return Rail(straight(start, start * (1 - SPIKE / APOTHEM)), piece.gauge, True)
    elif _is_siding(face, far):
        one, other = _sides(face, far)
        loop = _bypass(arc(side(layout, one), side(layout, other)))
        curve = (loop if near == one else loop[::-1])[: STEPS // 2 + 1]
    elif part := seats[far].part:
        one, other = _sides(face, far)
        curve = arc(start, side(layout, other), part) if near == one else arc(start, side(layout, one), 1 - part)
    else:
        curve = straight(start, seats[far].at)
    return Rail(curve, piece.gauge, piece.terminal)


def _is_siding(face: Face, stop: str) -> bool:
    """Whether it is a town on a loop round a city, between the same two sides."""
    edges = face.edges_of(stop)
    return stop not in face.cities and len(edges) == 2 and any(face.edges_of(city) == edges for city in face.cities)


def _is_spur(face: Face, stop: str) -> bool:
    """Whether through track leaves by its only side, so that it must stand beside that."""
    sides = _sides(face, stop)
    return len(sides) == 1 and bool(face.edges_of(sides[0]))


def _bypass(curve: Curve) -> Curve:
    """Swing round a stop that is served from the same two sides."""
    aside = (curve[-1] - curve[0]) / abs(curve[-1] - curve[0]) * 0.46j
    return tuple(point + aside * (1 - (2 * step / STEPS - 1) ** 2) ** 2 for step, point in enumerate(curve))


def _site(face: Face, stop: Stop, at: Point) -> Site:
    if not stop.slots:
        return Site("port", (at,), PORT) if stop.port or stop.kind == "offboard" else Site("town", (at,), TOWN)
    if stop.slots == 1:
        is_cramped = len(face.cities) > 3 or _is_spur(face, stop.id)
        return Site("city", (at,), SMALL_SLOT if is_cramped else SLOT)
    # Spaces stand in a ring, each touching the next. A pair lies level, or across the line to the middle.
    step = 2 * pi / stop.slots
    turned = face.rotation * pi / 3 if len(face.stops) > 1 else 0  # to keep clear of the other stop
    first = phase(at) + pi / 2 if abs(at) > 0.1 else pi / 2 + step / 2 + turned
    radius = (SLOT - 0.01) / rect(1, step / 2).imag
    return Site("city", tuple(at + rect(radius, first + step * index) for index in range(stop.slots)), SLOT)


@lru_cache(maxsize=2048)
def _seats(tile: Tile, layout: str) -> dict[str, _Seat]:
    """The places for an unturned tile's stops that keep them clearest of each other, and of other track."""
    face = face_of(tile, 0)
    stops = [
        stop
        for stop in tile.stops
        if stop.kind != "offboard"
        or tile.colour not in ("red", "blue", "gray")
        or any(isinstance(far, str) for _, far in face.leads.get(stop.id, ()))
    ]
    if len(stops) > 1 and not face.exits:
        ring = 0.36 if len(stops) == 2 else 0.4
        return {stop.id: _Seat(rect(ring, pi + 2 * pi * n / len(stops))) for n, stop in enumerate(stops)}
    options = [
        [(_awkwardness(face, stop, seat, layout) + rank * 0.004, seat) for rank, seat in enumerate(seats)]
        for stop in stops
        for seats in [_options(face, stop, len(stops), layout)]
    ]

    def cost(choice: tuple[tuple[float, _Seat], ...]) -> float:
        sites = [_site(face, stop, seat.at) for stop, (_, seat) in zip(stops, choice, strict=True)]
        return sum(own for own, _ in choice) + sum(2 * _crowding(*pair) for pair in combinations(sites, 2))

    return {stop.id: seat for stop, (_, seat) in zip(stops, min(product(*options), key=cost), strict=True)}


def _options(face: Face, stop: Stop, stops: int, layout: str) -> list[_Seat]:
    """Best first."""
    sides = [side(layout, edge) for edge in _sides(face, stop.id)]
    if _is_siding(face, stop.id):
        return [_Seat(_bypass(arc(sides[0], sides[1]))[STEPS // 2])]
    if len(sides) == 2 and any(_is_siding(face, other) for other in face.stops):
        return [_Seat(along(sides[0], sides[1], 0.5), 0.5)]
    if len(sides) == 2 and (stops > 1 or not stop.slots):
        parts = (0.5,) if stops > 3 else (0.5, 0.4, 0.6, 0.32, 0.68, 0.26, 0.74, 0.2, 0.8)
        return [_Seat(along(sides[0], sides[1], part), part) for part in parts]
    if _is_spur(face, stop.id):
        return [_Seat(sides[0] * rect(0.6, turn * pi / 3)) for turn in (1.5, -1.5, 1, -1)]
    if stops == 1:
        return [_Seat(0j)]
    if len(sides) == 1:
        return [_Seat(sides[0] * out) for out in _distances(stop, stops)]
    if sides and any(len(face.edges_of(other)) > 2 for other in face.stops if other != stop.id):
        middle = sum(sides)  # two such stops cannot both have the centre
        return [_Seat(middle / (abs(middle) or 1) * 0.42)]
    if sides:
        return [_Seat(0j)]
    if len(behind := face.lies_towards(stop.id)) == 1 and stops == 2:
        return [_Seat(side(layout, min(behind)) * 0.52)]
    return [_Seat(at) for at in corners(layout, 0.6)]


def _distances(stop: Stop, stops: int) -> tuple[float, ...]:
    """How far towards its one side a stop may lie. Only a town is small enough to go nearly all the way."""
    if stops > 3:
        return (0.63,)
    return (0.52, 0.62) if stop.slots else (0.52, 0.62, 0.72)


def _awkwardness(face: Face, stop: Stop, seat: _Seat, layout: str) -> float:
    """How far a stop there would stick out of the hex, or crowd track that is not its own."""
    site = _site(face, stop, seat.at)
    others = [_sides(face, other) for other in face.stops if other != stop.id]
    others += [[a, b] for a, b, *_ in face.pieces if isinstance(a, int) and isinstance(b, int)]
    points: list[Point] = []
    for edges in others:
        ends = [side(layout, edge) for edge in edges]
        points += arc(ends[0], ends[1]) if len(ends) == 2 else (p for end in ends for p in straight(end, end / 3))
    nearest = min((abs(space - point) for space in site.spaces for point in points), default=1)
    furthest = max((space / side(layout, edge)).real * APOTHEM for space in site.spaces for edge in range(6))
    return max(0, site.radius + 0.16 - nearest) + 3 * max(0, furthest + site.radius + 0.04 - APOTHEM)


def _crowding(one: Site, other: Site) -> float:
    apart = min(abs(a - b) for a in one.spaces for b in other.spaces)
    return max(0, one.radius + other.radius + 0.14 - apart)
