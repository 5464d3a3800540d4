"""The home station. No space is kept for it, so it may need an upgrade, or push another station out."""

from collections.abc import Iterable

from engine.board.faces import Face
from engine.box.setup import homes_of
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import CompanyStep
from engine.moves import LayTile, Spot
from engine.rounds.building import LayTrack, PlaceHomes


def home_of(game: Game, company: str) -> Spot:
    return homes_of(game.edition.charters[company])[0].spot


def enlargements(game: Game, home: Spot) -> list[Face]:
    """The upgrades now to be had that give the city another space."""
    slots = game.board.stop(home).slots
    larger = (face for face in game.track.ways(home[0]) if face.stops[home[1]].slots > slots)
    return [face for face in larger if game.track.left(face.tile.id) != 0]


def has_room(game: Game, home: Spot) -> bool:
    return game.stations.free_slots(home) > 0 or bool(enlargements(game, home))


class PlaceHomes1862(PlaceHomes):
    def run(self, game: Game) -> None:
        if not game.stations.waiting_homes(self.company) or game.companies[self.company].president is None:
            return
        home = home_of(game, self.company)
        if game.stations.free_slots(home) < 1:
            if enlargements(game, home):
                game.push(UpgradeHome(self.company))
                return
            newest = [station for station in game.state.stations if station.spot == home][-1]
            game.stations.remove(newest, to_charter=True)
        super().run(game)


class UpgradeHome(CompanyStep):
    name = "home upgrade"
    takes = (LayTile,)
    interrupts = True

    def duty(self, game: Game, player: int) -> str:
        return f"{self.company}'s home on {home_of(game, self.company)[0]} is full, so it must first upgrade that tile."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        home = home_of(game, self.company)
        return [LayTile(home[0], face.tile.id, face.rotation) for face in enlargements(game, home)]

    def check(self, game: Game, player: int, move: LayTile) -> None:
        hex, city = home = home_of(game, self.company)
        if move.hex != hex or game.track.check_fit(move).stops[city].slots <= game.board.stop(home).slots:
            raise IllegalMove(self.duty(game, player))

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        game.finish(self)
        company = game.companies[self.company]
        game.track.lay(company, move)
        game.stations.place_homes(company)
        for step in game.agenda:
            if isinstance(step, LayTrack):  # that was the whole of the turn's track
                step.laid, step.upgraded = [move.hex], True
