"""The powers of the CNM and the SMS."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import CompanyStep
from engine.moves import LayTile, PlaceStation
from engine.powers import CompanyPower
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.operating import LastCall
from engine.titles.t1849.parts import CloseSMS, Figures, Own, PlacePortMarker, PortMarked


def ports(game: Game) -> list[str]:
    return [hex.id for hex in game.edition.box.hexes if any(stop.port for stop in hex.stops)]


@dataclass(frozen=True)
class PortMarker(CompanyPower):
    takes = (PlacePortMarker,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(PlacePortMarker, ports(game))

    def check(self, game: Game, player: int, move: PlacePortMarker) -> None:
        self.user(game, player)
        if move.hex not in ports(game):
            raise IllegalMove(f"The marker goes on a port: {', '.join(ports(game))}.")

    def apply(self, game: Game, player: int, move: PlacePortMarker) -> None:
        company = self.use(game)
        Own.of(game).port_marker = company.id, move.hex
        game.emit(PortMarked(company.id, move.hex))


class LayTrack1849(LayTrack):
    def waits(self, game: Game) -> bool:
        """Most privates can open a way to build, so it waits for them though it has no tile to lay yet."""
        if super().waits(game):
            return True
        return not self.laid and game.held_open(LastCall(self.company))


class AskAboutSMS(CompanyStep):
    name = "SMS"
    takes = (CloseSMS,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [CloseSMS()]

    def check(self, game: Game, player: int, move: CloseSMS) -> None:
        if game.privates.with_power("SMS").owner != self.company:
            raise IllegalMove(f"{self.company} does not own the SMS.")

    def apply(self, game: Game, player: int, move: CloseSMS) -> None:
        for step in (self, game.find(LayTrack), game.find(PlaceStations)):
            game.finish(step)
        game.push(CoastalTrack(self.company), CoastalStation(self.company))
        game.privates.close("SMS")


def check_coastal(game: Game, hex: str) -> None:
    if hex not in (cities := Figures.of(game).coastal_cities):
        raise IllegalMove(f"With the SMS it may use only a coastal city in this turn: {', '.join(cities)}.")


class CoastalTrack(LayTrack):
    """It needs no connection, and an upgrade need not be of use."""

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        for hex in Figures.of(game).coastal_cities:
            for way in game.track.ways(hex):
                yield LayTile(hex, way.tile.id, way.rotation)

    def check(self, game: Game, player: int, move: LayTile) -> None:
        if not self.may_lay(game):
            raise IllegalMove(f"{self.company} has laid its track for this turn.")
        check_coastal(game, move.hex)
        cost = game.track.price(move, game.track.check_fit(move))
        game.afford(game.companies[self.company], cost, f"building on {move.hex}")

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        game.find(CoastalStation).hex = move.hex
        super().apply(game, player, move)


class CoastalStation(PlaceStations):
    hex: str = ""  # where the tile went, if one did

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(PlaceStation, Figures.of(game).coastal_cities)

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        check_coastal(game, move.hex)
        if self.hex not in ("", move.hex):
            raise IllegalMove(f"The SMS is for one city, and {self.company} has built on {self.hex}.")
        game.stations.check_space(game.companies[self.company], (move.hex, move.city))
