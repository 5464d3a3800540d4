"""Where an ordinary company may start, and what its stations then cost."""

from collections.abc import Iterator

from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Spot
from engine.state import Company
from engine.titles.t1841.borders import borders
from engine.titles.t1841.parts import Figures, is_historical, is_minor, is_unified


def zone_of(game: Game, hex: str) -> str | None:
    return next((zone for zone, hexes in Figures.of(game).zones.items() if hex in hexes), None)


def are_on_one_side(game: Game, first: str, second: str) -> bool:
    if not is_unified(game):
        return zone_of(game, first) == zone_of(game, second)
    veneto = Figures.of(game).veneto
    return "veneto_apart" not in game.phase.flags or (first in veneto) == (second in veneto)


def why_not_a_base(game: Game, company: Company, hex: str) -> str:
    """Whether or not the city is full."""
    figures, zone = Figures.of(game), zone_of(game, hex)
    if zone is None:
        return f"No company may start on {hex}."
    if not is_unified(game):
        if zone in figures.austrian_zones:
            return f"{hex} is in {zone}, where no company may start before phase 4."
        if any(hex in charter.home_hexes for charter in game.edition.box.companies):
            return f"{hex} is the home of a historical company, where no other may start before phase 4."
    if is_minor(company) and hex in figures.major_cities:
        return f"A minor may not start in a city as great as that on {hex}."
    if is_minor(company) and any(station.hex == hex for station in game.state.stations):
        return f"A minor may not start on {hex}, which has a station already."
    for base in game.board.stations_of(company.id):
        if base.hex == hex:
            return f"{company.id} already has a base on {hex}."
        if not are_on_one_side(game, base.hex, hex):
            return f"There is a border between {hex} and its first base, on {base.hex}."
    return ""


def check_base(game: Game, company: Company, spot: Spot) -> None:
    game.stations.check_city(spot)
    if reason := why_not_a_base(game, company, spot[0]):
        raise IllegalMove(reason)
    game.stations.check_space(company, spot)


def permitted_hexes(game: Game, company: Company) -> Iterator[str]:
    hexes = (hex for hexes in Figures.of(game).zones.values() for hex in hexes)
    return (hex for hex in hexes if not why_not_a_base(game, company, hex))


def starting_cities(game: Game, company: Company) -> Iterator[Spot]:
    """Those in which it could place a base now."""
    cities = ((hex, city) for hex in permitted_hexes(game, company) for city in game.board.face(hex).cities)
    return (spot for spot in cities if game.stations.free_slots(spot) > 0)


def first_station_price(game: Game, company: Company) -> int:
    """For each of the stations that it buys as it starts."""
    if is_historical(game, company):
        return Figures.of(game).historical_station
    prices = (price_at(game, station.hex) for station in game.board.stations_of(company.id))
    return max(prices, default=Figures.of(game).station_by_distance[-1])


def price_at(game: Game, base: str) -> int:
    """The nearer to track, the dearer."""
    beside = _open_neighbours(game, base)
    near = {base, *beside, *(hex for neighbour in beside for hex in _open_neighbours(game, neighbour))}
    distances = (game.edition.grid.distance(base, hex) for hex in near if _has_track(game, hex))
    return Figures.of(game).station_by_distance[min(distances, default=-1)]


def _open_neighbours(game: Game, hex: str) -> dict[str, int]:
    """Each hex beside it that no border and no impassable side bars, with the side that it lies on."""
    grid, closed = game.edition.grid, borders(game)
    found = {}
    for edge, other in enumerate(grid.adjacent[hex]):
        if other and edge not in grid.hexes[hex].impassable and frozenset((hex, other)) not in closed:
            found[other] = edge
    return found


def _has_track(game: Game, hex: str) -> bool:
    """Printed track outside a city counts only once a tile meets it."""
    face = game.board.face(hex)
    if hex in game.state.tiles or (face.cities and face.exits):
        return True
    for other, edge in _open_neighbours(game, hex).items():
        if edge in face.exits and other in game.state.tiles and (edge + 3) % 6 in game.board.face(other).exits:
            return True
    return False
