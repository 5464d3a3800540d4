"""1830, by Francis Tresham. All that is its own is the powers of three privates."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import CompanyStep
from engine.moves import LayTile, Move, PlaceStation
from engine.powers import BuyPrivates, ExtraTile, ShareExchange
from engine.rounds.building import LayTrack, PlaceStations
from engine.title import Title


class DelawareAndHudson(ExtraTile):
    """Its tile is the turn's own and pays for the mountain, but a free station may follow."""

    during = LayTrack

    def check(self, game: Game, player: int, move: LayTile) -> None:
        super().check(game, player, move)
        company = self.user(game, player)
        if not game.find(LayTrack).may_lay(game):
            raise IllegalMove(f"{company.id} has laid its track for this turn.")
        game.afford(company, game.track.cost(move.hex, game.board.face(move.hex)), f"building on {move.hex}")

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        company = self.use(game)
        game.finish(game.step)
        game.track.lay(company, move)
        game.push(HudsonStation(company.id, move.hex))


class HudsonStation(CompanyStep):
    name = "free station"
    takes = (PlaceStation,)

    hex: str

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [PlaceStation(self.hex)]

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        if move.hex != self.hex:
            raise IllegalMove(f"The free station can go only on {self.hex}. Pass first to place one elsewhere.")
        game.stations.check_space(game.companies[self.company], (move.hex, move.city))

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        game.finish(game.find(PlaceStations))
        game.stations.place(game.companies[self.company], (self.hex, "c0"), free=True)


class Title1830(Title):
    powers = (
        BuyPrivates(),
        ExtraTile("CS"),
        DelawareAndHudson("DH"),
        ShareExchange("MH", "NYC"),
    )


TITLE = Title1830()
