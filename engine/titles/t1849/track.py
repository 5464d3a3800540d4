"""Track in two gauges, the trains that count it, and the earthquake."""

from engine.board.faces import Face
from engine.board.reach import Reach
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.runs import Routes
from engine.game.track import Track
from engine.moves import LayTile, Spot
from engine.routes.budget import Work
from engine.routes.earnings import Bonus
from engine.routes.graph import Graph, next_stops
from engine.state import Company
from engine.titles.t1849.parts import ELECTRIC, Earthquake, Figures, Own


class Track1849(Track):
    def left(self, name: str) -> int | None:
        left = super().left(name)
        return left - 1 if left and name == Own.of(self).lost_tile else left

    def connects(self, reach: Reach, hex: str, face: Face) -> bool:
        """By track that is on the hex already, or by track beyond that the new tile's gauge joins."""
        if hex in reach.start_hexes:
            return True
        for edge in face.exits:
            if beyond := self.edition.grid.across.get((hex, edge)):
                if beyond in reach.entered:
                    return True
                if (hex, edge) in reach.entered and face.joins(edge, self.game.board.face(beyond[0])):
                    return True
        return False

    def check_connection(self, company: Company, hex: str, face: Face) -> None:
        reach = self.reach(company)
        if not self.connects(reach, hex, face) and super().connects(reach, hex, face):
            raise IllegalMove(f"That tile would meet {company.id}'s track in the other gauge, and so not join it.")
        super().check_connection(company, hex, face)

    def check_fit(self, move: LayTile, special: bool = False) -> Face:
        if Own.of(self).ruined and move.hex == Figures.of(self).earthquake:
            raise IllegalMove(f"After the earthquake nobody may build on {move.hex} until the next stock round.")
        return super().check_fit(move, special)

    def cost(self, hex: str, face: Face) -> int:
        """Every tile pays for the terrain, by the gauge of the track that it adds."""
        if (terrain := self.edition.grid.hexes[hex].terrain) is None:
            return 0
        old = self.game.board.face(hex)
        added = {piece.gauge for piece in face.pieces if not old.has(face, piece)}
        if added == {"metre"}:
            return terrain.cost // Figures.of(self).narrow_gauge_divisor
        engineers = self.state.privates.get("SIGI")
        is_spared = engineers is not None and engineers.owner == self.state.operating is not None
        if is_spared and "dual" not in added and self.rules.private_powers:
            return terrain.cost // 2
        return terrain.cost


class Routes1849(Routes):
    def gauge(self, train: str) -> str | None:
        return "broad" if train == ELECTRIC else None

    def is_slight(self, spot: Spot) -> bool:
        return self.board.stop(spot).port

    def has_route(self, company: Company) -> bool:
        stops = (stop for station in self.stations(company) for stop in next_stops(self, company, station))
        return not all(map(self.is_slight, stops))

    def can_run(self, company: Company) -> bool:
        graph = Graph(self, company, Work(self.most_steps))
        for train in self.runners(company):
            most = self.reach_of(train).hexes
            for start in graph.stations:
                for leg in graph.legs(start, self.gauge(train)):
                    is_near = not most or self.distance(train, (start.spot, *leg.path)) <= most
                    if is_near and not self.is_slight(leg.to.spot):
                        return True
        return False

    def stop_value(self, train: str, spot: Spot) -> int:
        value = super().stop_value(train, spot)
        return 2 * value if train == ELECTRIC and spot[0] in Figures.of(self).electric.doubled else value

    def marker(self, company: Company, spot: Spot) -> Bonus | None:
        if Own.of(self).port_marker == (company.id, spot[0]):
            return Bonus("port marker", Figures.of(self).port_bonus)
        return None


def strike(game: Game) -> None:
    """The earthquake."""
    own, hex = Own.of(game), Figures.of(game).earthquake
    own.ruined = True
    if hex in game.state.tiles:
        own.lost_tile = game.board.face(hex).tile.id
    fallen = [station for station in game.state.stations if station.hex == hex]
    for station in fallen:
        game.board.remove(station)
    game.board.clear(hex)
    game.emit(Earthquake(hex, tuple(station.company for station in fallen)))
    for station in fallen:
        if not game.board.stations_of(station.company):
            game.shares.close(game.companies[station.company])
