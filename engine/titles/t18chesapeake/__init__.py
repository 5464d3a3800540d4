"""18Chesapeake, by Scott Petersen: two tiles at once, a presidency by chance, and rules for two players."""

from collections.abc import Iterator
from itertools import combinations

from engine.board.faces import face_of
from engine.chance import draws
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.moves import LayTile, Move
from engine.powers import BuyPrivates, ExtraTileWithTrack, TileAndStation
from engine.state import SHARES
from engine.title import Title
from engine.titles.t18chesapeake.shares import Figures, SharesForTwo


class LayTwoTiles(Move):
    lays: tuple[LayTile, LayTile]
    using: str


class PresidencyDrawn(Event):
    private: str
    company: str


class TwoTiles(ExtraTileWithTrack):
    """A tile on each of the private's two hexes, joined to each other."""

    takes = (LayTwoTiles, LayTile)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        lays = [lay for lay in super().candidates(game, player) if isinstance(lay, LayTile)]
        for first, second in combinations(lays, 2):
            if points_at(game, first, second.hex) and points_at(game, second, first.hex):
                yield LayTwoTiles((first, second), self.private)

    def check(self, game: Game, player: int, move: LayTwoTiles | LayTile) -> None:
        hexes = " and ".join(self.lays(game))
        if isinstance(move, LayTile):
            super().check(game, player, move)
            raise IllegalMove(f"{self.private} lays two tiles, on {hexes}. Give both in one order.")
        for lay in move.lays:
            super().check(game, player, lay)
        first, second = move.lays
        if not (points_at(game, first, second.hex) and points_at(game, second, first.hex)):
            raise IllegalMove(f"The tiles of {self.private} go on {hexes}, and must join each other.")
        if first.tile == second.tile and game.track.left(first.tile) == 1:
            raise IllegalMove(f"There is only one tile {first.tile} left.")

    def apply(self, game: Game, player: int, move: LayTwoTiles | LayTile) -> None:
        assert isinstance(move, LayTwoTiles)
        company = self.use(game)
        for lay in move.lays:
            game.track.lay(company, lay, free=True)


def points_at(game: Game, lay: LayTile, hex: str) -> bool:
    exits = face_of(game.edition.tiles[lay.tile], lay.rotation).exits
    return any(game.edition.grid.adjacent[lay.hex][edge] == hex for edge in exits)


class Title18Chesapeake(Title):
    figures = Figures
    shares = SharesForTwo
    ten_shares = True
    powers = (
        BuyPrivates(),
        TwoTiles("C-P", tiles=("8", "9")),
        TwoTiles("B&S", tiles=("8", "9")),
        TileAndStation("C&OC"),
    )

    def set_up(self, game: Game) -> None:
        drawn = list(game.companies)[next(draws(game.setup.seed)) % len(game.companies)]
        game.state.privates["CV"].presidency = drawn
        game.emit(PresidencyDrawn("CV", drawn))
        size = Figures.of(game).two_player_president_shares
        for company in game.companies.values():
            if len(game.players) == 2 and company.id != drawn:
                company.certificates = (10 * size, *[10] * (SHARES - size))
        super().set_up(game)


TITLE = Title18Chesapeake()
