"""Tiles, the range of an upgrade, and the homes of minors."""

from collections import deque
from collections.abc import Iterator
from math import inf

from engine.board.faces import End, Face, face_of
from engine.board.hexes import Side, opposite
from engine.board.reach import Reach
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.stations import ChooseCity, Stations
from engine.game.track import Track
from engine.mechanics.borrowing import borrowed
from engine.moves import LayTile, Spot
from engine.routes.graph import crossings
from engine.state import Company, Station
from engine.titles.t1825 import credit
from engine.titles.t1825.parts import LENIENT, Figures, is_minor
from engine.titles.t1825.routes import is_halt

BIG_TOWNS, POTTERIES = ("887", "888"), "Q13"


def awaited_home(game: Game, company: Company) -> str | None:
    """The hex on which a minor has yet to make room for its one station."""
    if is_minor(game, company) and (homes := game.stations.waiting_homes(company.id)):
        return homes[0].hex
    return None


class Track1825(Track):
    _ranges: tuple[Reach, dict[str, dict[Side, float]]] | None = None  # by train, for as long as that reach holds

    def is_upgrade(self, hex: str) -> bool:
        return hex in self.state.tiles or self.game.board.face(hex).tile.colour not in ("white", "yellow")

    def ways(self, hex: str) -> Iterator[Face]:
        return (face for face in super().ways(hex) if not self._objection(hex, face))

    def check_fit(self, move: LayTile, special: bool = False) -> Face:
        face = super().check_fit(move, special)
        if reason := self._objection(move.hex, face):
            raise IllegalMove(reason)
        return face

    def _objection(self, hex: str, face: Face) -> str | None:
        grid, colour = self.edition.grid, Figures.of(self).tiles_held_back.get(face.tile.id)
        if colour and colour not in self.game.phase.tile_colours:
            return f"Tile {face.tile.id} cannot be laid until {colour} tiles can."
        for edge in sorted(face.exits):
            other = grid.adjacent[hex][edge]
            if other and grid.hexes[other].colour == "gray" and opposite(edge) not in self.game.board.face(other).exits:
                return f"Track on {hex} may not point {grid.compass[edge]}: {other} has no track on that side."
        return None

    def sites(self, company: Company) -> Iterator[str]:
        home = awaited_home(self.game, company)
        return iter([home]) if home else super().sites(company)

    def candidates(self, company: Company) -> Iterator[LayTile]:
        if home := awaited_home(self.game, company):
            return (LayTile(home, way.tile.id, way.rotation) for way in self.ways(home))
        return super().candidates(company)

    def check(self, company: Company, move: LayTile) -> None:
        face, home = self.check_fit(move), awaited_home(self.game, company)
        if home and move.hex != home:
            raise IllegalMove(f"{company.id} can build only on {home}, until it has its home station there.")
        self._check_claims(company, move)
        if not home:
            self.check_connection(company, move.hex, face)
        credit.afford(self.game, company, self.price(move, face), f"building on {move.hex}")
        if not home and move.hex in self.state.tiles:
            self.check_use(company, move.hex, face)

    def _check_claims(self, company: Company, move: LayTile) -> None:
        hex = move.hex
        if move.tile in BIG_TOWNS and hex == POTTERIES and company.id != "NS":
            raise IllegalMove(f"Only NS may put tile {move.tile} on {hex}, which is its home.")
        if hex not in self.state.tiles and LENIENT not in self.game.setup.options:
            for other in self.game.companies:
                if other != company.id and hex in self.edition.charters[other].protects:
                    raise IllegalMove(f"{hex} is reserved: {other} must be the first to build there.")

    def check_use(self, company: Company, hex: str, face: Face) -> None:
        if not face.stops:
            if not self._adds_track(company, hex, face):
                raise IllegalMove(f"{company.id} would reach none of the new track on {hex}.", "upgrade_reach")
            return
        trains = borrowed(self.game) or [train.name for train in company.trains]
        if not trains:
            raise IllegalMove(f"{company.id} needs a train to upgrade a city or a town.", "upgrade_reach")
        if not any(self._is_in_range(company, train, hex, face) for train in trains):
            raise IllegalMove(f"No train of {company.id}'s is long enough to run to {hex}.", "upgrade_reach")

    def _is_in_range(self, company: Company, train: str, hex: str, face: Face) -> bool:
        reach = self.reach(company)
        if hex in reach.start_hexes:
            return True
        if self._ranges is None or self._ranges[0] is not reach:
            self._ranges = reach, {}
        if train not in (known := self._ranges[1]):
            known[train] = self._room_at_sides(company, train)
        room = known[train]
        edges = (edge for stop in face.stops for edge in face.edges_of(stop))
        return any(room.get((hex, edge), 0) >= 1 and reach.touches(hex, edge) for edge in edges)

    def _room_at_sides(self, company: Company, train: str) -> dict[Side, float]:
        """Where the train can enter a hex, the most stops that it may still make."""
        board, reach = self.game.board, self.game.routes.reach_of(train)
        most = inf if reach.stops == "unlimited" else reach.stops
        found: dict[Side, float] = {}
        todo: deque[tuple[str, End, End, float]] = deque(
            (hex, city, city, most - 1) for hex, city in board.bases(company.id)
        )
        while todo:
            hex, end, behind, room = todo.popleft()
            face = board.face(hex)
            for far in crossings(face, None).get(end, ()):
                if isinstance(far, str):
                    counts = face.stops[far].kind in reach.counts and not is_halt(face)
                    if room >= counts and not board.blocks((hex, far), company.id):
                        todo.append((hex, far, end, room - counts))
                elif far != behind and (side := board.grid.across.get((hex, far))) and found.get(side, -1) < room:
                    found[side] = room
                    todo.append((*side, side[1], room))
        return found

    def lay(self, company: Company, move: LayTile, free: bool = False) -> None:
        credit.advance(self.game, company, self.price(move, face_of(self.edition.tiles[move.tile], move.rotation)))
        super().lay(company, move, free)
        self.game.stations.place_homes(company)


class Stations1825(Stations):
    def check(self, company: Company, spot: Spot) -> None:
        self.check_space(company, spot)
        self.check_reach(company, spot)
        credit.afford(self.game, company, self.cost(company, spot), "the station")

    def place(self, company: Company, spot: Spot, free: bool = False, home: bool = False) -> None:
        if not (free or home):
            credit.advance(self.game, company, self.cost(company, spot))
        super().place(company, spot, free, home)

    def place_home(self, company: Company, home: Station) -> None:
        """A minor's waits until its hex has a city with track."""
        face = self.game.board.face(home.hex)
        if is_minor(self, company) and not (face.exits and face.cities):
            return
        self.state.homes.remove(home)
        cities = [home.city] if home.city else [city for city in face.cities if self.free_slots((home.hex, city))]
        if len(cities) == 1:
            self.place(company, (home.hex, cities[0]), home=True)
        else:
            self.game.push(ChooseCity(company.id, company.id, home.hex))
