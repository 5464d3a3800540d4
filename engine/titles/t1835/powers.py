"""The privates stay with their buyers, whose corporations use them on top of a turn's own tile and station."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import Step
from engine.moves import LayTile, PlaceStation
from engine.powers import CompanyPower, ExtraTile, operating_company
from engine.rounds.building import LayTrack, PlaceStations
from engine.state import Company
from engine.titles.t1835.parts import Own


class OwnersPower(CompanyPower):
    def is_ready(self, game: Game) -> bool:
        private, company = game.state.privates.get(self.private), game.companies.get(game.state.operating or "")
        return private is not None and company is not None and private.owner == company.president is not None

    def user(self, game: Game, player: int) -> Company:
        private, company = game.privates.with_power(self.private), operating_company(game, player)
        if company.minor or not private.owner == company.president == player:
            raise IllegalMove(f"{self.private} serves only a corporation of which its owner is president.")
        return company


class OwnersTile(OwnersPower, ExtraTile):
    """The first tile on one of its hexes, once in a round."""

    during = LayTrack

    def sites(self, game: Game) -> list[str]:
        return [hex for hex in self.hexes if hex not in game.state.tiles]

    def check(self, game: Game, player: int, move: LayTile) -> None:
        super().check(game, player, move)
        if not isinstance(game.step, LayTrack):
            raise IllegalMove(f"{self.private} lays its tile only in the track step.")
        if Own.of(game).free_tiles.get(self.private) == game.state.round.label:
            raise IllegalMove(f"{self.private} has laid its one tile of this round.")

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        Own.of(game).free_tiles[self.private] = game.state.round.label
        game.track.lay(self.user(game, player), move, free=True)


@dataclass(frozen=True)
class OwnersStation(OwnersPower):
    takes = (PlaceStation,)

    hex: str = ""

    def sites(self, game: Game) -> list[str]:
        return [self.hex]

    def holds_open(self, game: Game, step: Step) -> bool:
        return isinstance(step, PlaceStations) and self.offers(game, step.actors(game)[0])

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [PlaceStation(self.hex, city, self.private) for city in game.board.face(self.hex).cities]

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        company = self.user(game, player)
        if not isinstance(game.step, LayTrack | PlaceStations):
            raise IllegalMove(f"{self.private} places its station only in the track step or the station step.")
        if move.hex != self.hex:
            raise IllegalMove(f"{self.private} places a station only on {self.hex}.")
        if not game.board.face(self.hex).exits:
            raise IllegalMove(f"{self.hex} needs a tile first.")
        game.stations.check_space(company, (move.hex, move.city))

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        game.stations.place(self.user(game, player), (move.hex, move.city), free=True)
        game.privates.close(self.private)


OBB = OwnersTile("OBB", hexes=("M15", "M17"))
PRIVATE_POWERS = (
    OwnersStation("NF", closes=True, hex="L14"),
    OBB,
    OwnersTile("PfB", hexes=("L6",)),
    OwnersStation("PfB", closes=True, hex="L6"),
)


def close_spent(game: Game) -> None:
    """The OBB closes once both its hexes have a tile, whoever laid them."""
    private = game.state.privates.get(OBB.private)
    if private and private.owner is not None and all(hex in game.state.tiles for hex in OBB.hexes):
        game.privates.close(private.id)
