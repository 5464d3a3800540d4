"""Track on a map that opens and shrinks, the mountain railways, and stations priced by distance."""

from collections.abc import Iterator

from engine.board.faces import End, Face, face_of
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.stations import Stations
from engine.game.step import Power, Step
from engine.game.track import Track
from engine.moves import LayTile, Move, PlaceStation, Spot
from engine.powers import operating_company
from engine.rounds.building import LayTrack, PlaceStations
from engine.state import Company, Station
from engine.titles.t1837.parts import Figures, ItalyLeft, Own, home_hex, is_national


class Track1837(Track):
    def left(self, name: str) -> int | None:
        left = super().left(name)
        if not left:
            return left
        return left - Own.of(self).lost_tiles.count(name)

    def check_fit(self, move: LayTile, special: bool = False) -> Face:
        figures, flags = Figures.of(self), self.game.phase.flags
        if move.hex in figures.italy and "italy_gone" in flags:
            raise IllegalMove(f"{move.hex} is in Italy, which has left the map.")
        if move.hex in figures.bosnia and "mountains_open" not in flags:
            raise IllegalMove(f"{move.hex} is in Bosnia, which is closed in phase {self.state.phase}.")
        face = super().check_fit(move, special)
        if move.rotation != (only := figures.only_rotation.get(move.tile, move.rotation)):
            raise IllegalMove(f"Tile {move.tile} is laid only at rotation {only}.")
        beyond = self.edition.grid.adjacent[move.hex]
        if "italy_gone" in flags and any(beyond[edge] in figures.italy for edge in face.exits):
            raise IllegalMove(f"Track on {move.hex} may not point at Italy, which has left the map.")
        return face

    def check_block(self, company: Company, hex: str) -> None:
        for railway in self.edition.box.privates:
            if hex in railway.blocks and "mountains_open" not in self.game.phase.flags:
                raise IllegalMove(f"In phase {self.state.phase} only the owner of {railway.id} may build on {hex}.")

    def check_use(self, company: Company, hex: str, face: Face) -> None:
        if "t1" not in self.game.board.face(hex).stops:  # two towns may always be made one
            super().check_use(company, hex, face)

    def price(self, move: LayTile, face: Face) -> int:
        return 0 if move.using else super().price(move, face)


def lose_italy(game: Game) -> None:
    """Its track leaves the game, and Bozen becomes a border town."""
    figures, board = Figures.of(game), game.board
    game.emit(ItalyLeft())
    for station in [station for station in game.state.stations if station.hex in figures.italy]:
        game.stations.remove(station, to_charter=True)
    for hex in (*figures.italy, figures.bozen.hex):
        if hex in game.state.tiles:
            Own.of(game).lost_tiles.append(game.state.tiles[hex][0])
            board.clear(hex)
    board.lay(figures.bozen.hex, face_of(game.edition.tiles[figures.bozen.tile], figures.bozen.rotation))


class MountainRailways(Power):
    """A president's railway lets the turn's tile go on its pass for nothing."""

    takes = (LayTile,)

    def claims(self, game: Game, move: Move) -> bool:
        return isinstance(move, LayTile) and bool(move.using)

    def implied(self, game: Game, move: Move) -> str:
        if not (isinstance(move, LayTile) and game.state.operating) or move.hex in game.state.tiles:
            return ""
        railways = (each for each in game.state.privates.values() if move.hex in game.edition.privates[each.id].blocks)
        president = game.companies[game.state.operating].president
        return next((each.id for each in railways if each.owner == president and game.rules.private_powers), "")

    def holds_open(self, game: Game, step: Step) -> bool:
        return isinstance(step, LayTrack) and self.offers(game, step.actors(game)[0])

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        if not isinstance(game.step, LayTrack):
            return
        for railway in game.privates.of(player):
            for hex in game.edition.privates[railway.id].blocks:
                yield from (LayTile(hex, way.tile.id, way.rotation, railway.id) for way in game.track.ways(hex))

    def check(self, game: Game, player: int, move: LayTile) -> None:
        company, step = operating_company(game, player), game.step
        if game.privates.with_power(move.using).owner != company.president:
            raise IllegalMove(f"The president of {company.id} does not own {move.using}.")
        if not (isinstance(step, LayTrack) and step.may_lay(game)):
            raise IllegalMove(f"{move.using} lays the turn's one tile, and {company.id} is past that.")
        hexes = game.edition.privates[move.using].blocks
        if move.hex not in hexes or game.track.is_upgrade(move.hex):
            raise IllegalMove(f"{move.using} lays only the first tile on {' or '.join(hexes)}.")
        game.track.check_connection(company, move.hex, game.track.check_fit(move))

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        game.step.apply(game, player, move)


class Stations1837(Stations):
    def cost(self, company: Company, spot: Spot) -> int:
        return company.unplaced[0] * self.edition.grid.distance(home_hex(self, company.id), spot[0])

    def check_space(self, company: Company, spot: Spot) -> None:
        if spot[0] in Figures.of(self).mines:
            raise IllegalMove(f"{spot[0]} is a mine, where only its own coal company has a station.")
        super().check_space(company, spot)

    def check_reach(self, company: Company, spot: Spot) -> None:
        if spot not in cities_in_reach(self.game, company):
            raise IllegalMove(f"{company.id} has no track that leads to that city on {spot[0]}.")

    def remove(self, station: Station, to_charter: bool = False) -> None:
        super().remove(station, to_charter)
        company = self.game.companies[station.company]
        if to_charter and is_national(self, company.id):
            for index, rate in enumerate(self.edition.charters[company.id].station_costs[: len(company.unplaced)]):
                company.unplaced[index] = rate


def cities_in_reach(game: Game, company: Company) -> list[Spot]:
    """The way to a station may reverse at a fork, as no train can."""
    board = game.board
    ends: list[tuple[str, End]] = list(board.bases(company.id))
    seen = set(ends)
    for hex, end in ends:
        if isinstance(end, str) and board.blocks((hex, end), company.id):
            continue
        onward: list[tuple[str, End] | None] = [(hex, far) for _, far in board.face(hex).leads.get(end, ())]
        if isinstance(end, int):
            onward.append(board.grid.across.get((hex, end)))
        for each in onward:
            if each and each not in seen:
                seen.add(each)
                ends.append(each)
    return [(hex, end) for hex, end in ends if isinstance(end, str) and end in board.face(hex).cities]


class PlaceStations1837(PlaceStations):
    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        company = game.companies[self.company]
        if not company.unplaced:
            return
        for spot in cities_in_reach(game, company):
            if game.stations.free_slots(spot) > 0:
                yield PlaceStation(*spot)
