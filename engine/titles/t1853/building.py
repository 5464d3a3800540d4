"""Building in two gauges and within a territory, and a major's two lines."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from engine.board.faces import Face, Piece
from engine.board.network import Board
from engine.board.reach import Reach
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.stations import Stations
from engine.game.track import Track
from engine.moves import LayTile, Spot
from engine.state import Company
from engine.titles.t1853.parts import figures, own

GAUGES = ("broad", "metre")
MOST_LINES = 200  # that are tried from one base, the shortest and straightest first


class SubsidyPaid(Event):
    company: str
    hex: str
    amount: int


def lines(board: Board, company: str) -> list[Reach]:
    """A line keeps to one gauge. It may change at a base, but a line could as well start from there."""
    return [board.reach(company, gauge) for gauge in GAUGES]


def check_territory(game: Game, company: Company, hex: str, what: str) -> None:
    if hex not in (territory := figures(game).territories[company.id]):
        bounds = "rows {} to {}, columns {} to {}".format(*territory.rows, *territory.columns)
        raise IllegalMove(f"{company.id} may {what} only in its territory ({bounds}), and {hex} is outside it.")


@lru_cache(maxsize=4096)
def joins(face: Face, gauge: str) -> list[int]:
    """The sides at which a tile has track of this gauge."""
    return [edge for edge in face.exits if any(piece.carries(gauge) for piece, _ in face.leads[edge])]


class Track1853(Track):
    def candidates(self, company: Company) -> Iterator[LayTile]:
        territory = figures(self.game).territories[company.id]
        for hex in dict.fromkeys(hex for reach in lines(self.game.board, company.id) for hex in reach.hexes):
            if hex in territory or not self.is_upgrade(hex):
                yield from (LayTile(hex, face.tile.id, face.rotation) for face in self.ways(hex))

    def check_connection(self, company: Company, hex: str, face: Face) -> None:
        if self.is_upgrade(hex):
            check_territory(self.game, company, hex, "upgrade")
            around = (other for other in self.edition.grid.adjacent[hex] if other)
            if face.tile.colour == "gray" and any(self.game.board.face(h).tile.colour == "gray" for h in around):
                raise IllegalMove(f"Two gray tiles may never touch, and there is one beside {hex}.")
        if not any(leads_to(self.game.board.reach(company.id, gauge), gauge, hex, face) for gauge in GAUGES):
            raise IllegalMove(f"{company.id} has no line from a base that leads to that tile on {hex} in its gauge.")

    def cost(self, hex: str, face: Face) -> int:
        terrain, broad = self.edition.grid.hexes[hex].terrain, super().cost(hex, face)
        if not broad or terrain is None or terrain.metre_cost is None:
            return broad
        is_metre = all(piece.gauge == "metre" for piece in face.pieces)
        return terrain.metre_cost if is_metre else broad

    def lay(self, company: Company, move: LayTile, free: bool = False) -> None:
        subsidy = 0 if move.hex in self.state.tiles else self.edition.grid.hexes[move.hex].subsidy
        super().lay(company, move, free)
        if subsidy:
            self.game.pay(self.game.cashier, company, subsidy)
            self.game.emit(SubsidyPaid(company.id, move.hex, subsidy))


class Stations1853(Stations):
    def check_reach(self, company: Company, spot: Spot) -> None:
        check_territory(self.game, company, spot[0], "place a base")
        if not any(spot in reach.stops for reach in lines(self.game.board, company.id)):
            raise IllegalMove(f"{company.id} has no line of one gauge from a base to that city on {spot[0]}.")

    def check_space(self, company: Company, spot: Spot) -> None:
        super().check_space(company, spot)
        waiting = self.waiting_homes(company.id)
        if len(company.unplaced) <= len(waiting) or any(home.hex == spot[0] for home in waiting):
            raise IllegalMove(f"{company.id} must keep a base for its home on {waiting[0].hex}.")

    def next_base(self, company: Company) -> int:
        """Where on the charter it lies: behind the free ones that are kept for waiting homes."""
        return len(self.waiting_homes(company.id))

    def cost(self, company: Company, spot: Spot) -> int:
        return company.unplaced[self.next_base(company)]

    def place(self, company: Company, spot: Spot, free: bool = False, home: bool = False) -> None:
        kept = [] if home else company.unplaced[: self.next_base(company)]
        super().place(company, spot, free, home)
        company.unplaced[: len(kept)] = kept

    def place_homes(self, company: Company) -> None:
        for home in self.waiting_homes(company.id):
            if home.hex not in unreached(self.game):
                self.place_home(company, home)


def unreached(game: Game) -> list[str]:
    """The inland homes that still wait for track."""
    waiting = dict.fromkeys(figures(game).waiting_homes + figures(game).frozen_waiting_homes)
    return [hex for hex in waiting if hex not in own(game).reached]


Used = frozenset[tuple[str, Piece]]


def second_lines(board: Board, company: str, first: str) -> list[tuple[str, Reach]]:
    """In each gauge, all that the other bases reach, beside each line from one base to the first tile."""
    bases, found = [station.spot for station in board.stations_of(company)], []
    for base in bases:
        others = [other for other in bases if other != base]
        for used in islice(_lines_to(board, company, base, first), MOST_LINES):
            found += [(gauge, Reach(board, company, others, gauge, used)) for gauge in GAUGES]
    return found


def leads_to(reach: Reach, gauge: str, hex: str, face: Face) -> bool:
    entered = reach.entered
    return any((hex, edge) in entered for edge in joins(face, gauge)) or any(hex == base for base, _ in reach.starts)


def _lines_to(board: Board, company: str, base: Spot, target: str) -> Iterator[Used]:
    """The track of each line from a base to the tile on a hex, the shortest first."""
    if base[0] == target:
        yield frozenset()
        return
    level: list[tuple[str, int | str, str, Used]] = [(*base, gauge, frozenset()) for gauge in GAUGES]
    while level:
        onward: list[tuple[str, int | str, str, Used]] = []
        for hex, end, gauge, used in level:
            for piece, far in board.face(hex).leads.get(end, ()):
                if not piece.carries(gauge) or (hex, piece) in used:
                    continue
                if hex == target:
                    yield used | {(hex, piece)}
                elif not isinstance(far, int):
                    # A line through another base is no better than one that starts there.
                    if far == "j" or not (board.blocks((hex, far), company) or company in board.occupants((hex, far))):
                        onward.append((hex, far, gauge, used | {(hex, piece)}))
                elif other := board.grid.adjacent[hex][far]:
                    onward.append((other, (far + 3) % 6, gauge, used | {(hex, piece)}))
        level = sorted(onward, key=lambda place: board.grid.distance(place[0], target))[:MOST_LINES]
