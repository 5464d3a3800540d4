"""The cattle marker and the port."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.moves import Move
from engine.powers import CompanyPower
from engine.titles.t1870.parts import Figures, Own


class PlaceCattle(Move):
    hex: str
    using: str = "SCC"


class PlacePort(Move):
    """To close one that is open, name its hex again."""

    hex: str
    closed: bool = False
    using: str = "GSC"


class CattlePlaced(Event):
    company: str
    hex: str


class PortPlaced(Event):
    company: str
    hex: str
    closed: bool
    was_open: bool = False


class Cattle(CompanyPower):
    takes = (PlaceCattle,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(PlaceCattle, Figures.of(game).cattle.hexes)

    def check(self, game: Game, player: int, move: PlaceCattle) -> None:
        self.user(game, player)
        if move.hex not in (hexes := Figures.of(game).cattle.hexes):
            raise IllegalMove(f"The cattle marker goes on one of {', '.join(hexes)}.")

    def apply(self, game: Game, player: int, move: PlaceCattle) -> None:
        Own.of(game).cattle = cattle = self.use(game).id, move.hex
        game.emit(CattlePlaced(*cattle))


class Port(CompanyPower):
    takes = (PlacePort,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return (PlacePort(hex, closed) for hex in Figures.of(game).port.hexes for closed in (False, True))

    def check(self, game: Game, player: int, move: PlacePort) -> None:
        self.user(game, player)
        placed = Own.of(game).port
        if placed and (move.hex != placed[1] or not move.closed):
            raise IllegalMove(f"The port is open at {placed[1]}. It never moves, and can only be closed.")
        if move.hex not in (hexes := Figures.of(game).port.hexes):
            raise IllegalMove(f"The port goes on one of {', '.join(hexes)}.")

    def apply(self, game: Game, player: int, move: PlacePort) -> None:
        own, company = Own.of(game), self.user(game, player)
        game.emit(PortPlaced(company.id, move.hex, move.closed, own.port_is_open))
        own.port, own.port_is_open = (company.id, move.hex), not move.closed
        if move.closed:
            self.use(game)
