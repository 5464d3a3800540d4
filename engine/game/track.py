"""Laying and upgrading tiles."""

from collections.abc import Iterator
from functools import lru_cache

from engine.board.faces import Face, face_of, heirs
from engine.board.hexes import Grid
from engine.board.reach import Reach
from engine.components import Terrain, Tile
from engine.errors import IllegalMove
from engine.events import TileLaid
from engine.game.policy import Policy
from engine.moves import LayTile
from engine.state import Company, Owner


@lru_cache(maxsize=32768)
def fits(grid: Grid, hex: str, old: Face, tile: Tile) -> tuple[Face, ...]:
    """The ways that a tile can lie there, one for each look, whoever lays it."""
    ways: dict[object, Face] = {}
    for face in (face_of(tile, rotation) for rotation in range(1 if tile.id in grid.hexes[hex].upright else 6)):
        if heirs(old, face) is not None and _dead_edge(grid, hex, face) is None:
            ways.setdefault(face.look, face)
    return tuple(ways.values())


@lru_cache(maxsize=32768)
def _dead_edge(grid: Grid, hex: str, face: Face) -> int | None:
    dead = (edge for edge in sorted(face.exits) if grid.neighbours[hex][edge] is None)
    return next((edge for edge in dead if edge not in grid.hexes[hex].run_off), None)


class Track(Policy):
    def left(self, name: str) -> int | None:
        """How many of a tile are in the supply; None is no end of them."""
        tiles = self.edition.tiles
        piece = tiles[name].variant_of or name
        count = tiles[piece].count
        if count == "unlimited":
            return None
        return count - self.game.board.copies_laid(piece)

    def can_be_had(self, tile: Tile, old: Face) -> bool:
        """Another variant of the tile that lies there needs no copy from the supply."""
        return self.left(tile.id) != 0 or (bool(tile.variant_of) and tile.variant_of == old.tile.variant_of)

    def successors(self, hex: str) -> tuple[str, ...]:
        """The tiles that may go on a hex next, in some phase."""
        tile = self.game.board.face(hex).tile
        return self.edition.grid.hexes[hex].upgrades_here.get(tile.id, tile.upgrades)

    def is_upgrade(self, hex: str) -> bool:
        return self.game.board.face(hex).tile.colour != "white"

    def ways(self, hex: str) -> Iterator[Face]:
        """Every tile to be had in this phase that fits the hex, in every way."""
        old, colours = self.game.board.face(hex), self.game.phase.tile_colours
        for name in self.successors(hex):
            if (tile := self.edition.tiles[name]).colour in colours and self.can_be_had(tile, old):
                yield from fits(self.edition.grid, hex, old, tile)

    def reach(self, company: Company) -> Reach:
        """How far it traces track in order to build."""
        return self.game.board.reach(company.id)

    def sites(self, company: Company) -> Iterator[str]:
        """The hexes on which it might build."""
        return self.reach(company).hexes

    def candidates(self, company: Company) -> Iterator[LayTile]:
        reach = self.reach(company)
        for hex in self.sites(company):
            for way in self.ways(hex):
                if self.connects(reach, hex, way):
                    yield LayTile(hex, way.tile.id, way.rotation)

    def check(self, company: Company, move: LayTile) -> None:
        """All that an ordinary lay must satisfy."""
        face = self.check_fit(move)
        self.check_connection(company, move.hex, face)
        self.check_block(company, move.hex)
        self.game.afford(company, self.price(move, face), f"building on {move.hex}")
        if self.rules.upgrade_reach == "semi_restrictive" and self.is_upgrade(move.hex):
            self.check_use(company, move.hex, face)

    def check_fit(self, move: LayTile, special: bool = False) -> Face:
        """What holds for every tile, however it is laid. A `special` one need not be among the hex's successors."""
        grid, hex = self.edition.grid, move.hex
        if hex not in grid.hexes:
            raise IllegalMove(f"There is no hex {hex} on the map.")
        if move.tile not in self.edition.tiles:
            raise IllegalMove(f"There is no tile {move.tile} in this game.")
        if move.rotation not in range(6):
            raise IllegalMove(f"A rotation is a number from 0 to 5, not {move.rotation}.")
        tile, old = self.edition.tiles[move.tile], self.game.board.face(hex)
        if not special and tile.id not in (successors := self.successors(hex)):
            numbers = dict.fromkeys(self.edition.tiles[name].number for name in successors)
            takes = f"it takes {', '.join(numbers)}" if successors else "nothing more can be laid there"
            raise IllegalMove(f"Tile {tile.number} cannot go on {hex}: {takes}.")
        if tile.colour not in self.game.phase.tile_colours:
            raise IllegalMove(f"Tile {tile.number} is {tile.colour}, and there are none in phase {self.state.phase}.")
        if not self.can_be_had(tile, old):
            raise IllegalMove(f"There is no tile {tile.number} left.")
        if tile.id in grid.hexes[hex].upright and move.rotation:
            raise IllegalMove(f"Tile {tile.number} is laid only as it is printed, at rotation 0.")
        face = face_of(tile, move.rotation)
        if heirs(old, face) is None:
            raise IllegalMove(f"Turned that way, tile {tile.number} does not keep the track that is on {hex}.")
        if (edge := _dead_edge(grid, hex, face)) is not None:
            raise IllegalMove(f"Track on {hex} may not point {grid.compass[edge]}: there is no way on from there.")
        return face

    def connects(self, reach: Reach, hex: str, face: Face) -> bool:
        return hex in reach.start_hexes or reach.touches(hex, *face.exits)

    def check_connection(self, company: Company, hex: str, face: Face) -> None:
        if not self.connects(self.reach(company), hex, face):
            raise IllegalMove(f"{self.game.name(company.id)} has no track that leads to that tile on {hex}.")

    def check_block(self, company: Company, hex: str) -> None:
        if private := self.game.privates.blocker(hex):
            assert private.owner is not None
            raise IllegalMove(f"{hex} is closed to building while {self.game.name(private.owner)} owns {private.id}.")

    def check_use(self, company: Company, hex: str, face: Face) -> None:
        if not (self._betters_a_stop(company, hex, face) or self._adds_track(company, hex, face)):
            reason = f"{self.game.name(company.id)} would reach neither new track nor a better stop on {hex}."
            raise IllegalMove(reason, "upgrade_reach")

    def _betters_a_stop(self, company: Company, hex: str, new: Face) -> bool:
        old = self.game.board.face(hex)
        moved = heirs(old, new) or {}
        changed = (stop for stop, heir in moved.items() if new.stops[heir].revenue != old.stops[stop].revenue)
        return any(self.reach(company).leads_to((hex, stop)) for stop in changed)

    def _adds_track(self, company: Company, hex: str, new: Face) -> bool:
        board = self.game.board
        added = [piece for piece in new.pieces if not board.face(hex).has(new, piece)]
        plain = [(a, b) for a, b, *_ in added if isinstance(a, int) and isinstance(b, int)]
        if not new.stops and len(plain) == len(added) and all(piece.gauge != "dual" for piece in added):
            # The first new piece that a train uses is reached over old track, so the tile need not be tried.
            ways = [(a, b) for ends in plain for a, b in (ends, ends[::-1]) if not board.would_break(hex, new, a)]
            return any(board.reach(company.id).comes_to(hex, a, b) for a, b in ways)
        reach = board.trial(hex, new).reach(company.id)
        return any(reach.runs_over(hex, piece) for piece in added)

    def cost(self, hex: str, face: Face) -> int:
        terrain = self.edition.grid.hexes[hex].terrain
        if terrain is None or self._is_spared(terrain):
            return 0
        if hex in self.state.tiles:
            return terrain.upgrade_costs.get(face.tile.colour, 0)
        return terrain.cost

    def price(self, move: LayTile, face: Face) -> int:
        """What is paid for this lay: the cost, less whatever a private that it uses takes off."""
        return self.cost(move.hex, face)

    def _is_spared(self, terrain: Terrain) -> bool:
        """Whether a private lets the company whose turn it is build on such ground for nothing."""
        for private in self.state.privates.values():
            if private.owner is not None and private.owner == self.state.operating:
                free = self.edition.privates[private.id].free_terrain
                if terrain.kinds and set(terrain.kinds) <= set(free):
                    return True
        return False

    def lay(self, company: Company, move: LayTile, free: bool = False) -> None:
        game, face = self.game, face_of(self.edition.tiles[move.tile], move.rotation)
        cost = 0 if free else self.price(move, face)
        game.pay(company, game.cashier, cost)
        followed = self.put(company.id, move, cost)
        game.stations.sort_out(company, move.hex, followed)

    def put(self, builder: Owner, move: LayTile, cost: int = 0) -> set[str]:
        """Only change the map. Returns the old stops whose place on the new tile is known."""
        game, face = self.game, face_of(self.edition.tiles[move.tile], move.rotation)
        moved = heirs(game.board.face(move.hex), face) or {}
        for home in self.state.homes:
            if home.hex == move.hex:
                home.city = moved.get(home.city, home.city)
        game.board.lay(move.hex, face)
        game.emit(TileLaid(builder, move.hex, move.tile, move.rotation, cost, move.using))
        return set(moved)
