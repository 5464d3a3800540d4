"""Replacing towns, reaching a destination, and the WSRC's tile and station."""

from collections.abc import Iterable

from engine.board.faces import Face
from engine.board.network import Board
from engine.board.reach import Reach
from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import CompanyTask, Step
from engine.game.track import Track
from engine.moves import BuyPrivate, LayTile, PlaceStation
from engine.powers import BuyPrivates, CompanyPower, ExtraTileWithTrack, TurnsTile
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.running import RunTrains
from engine.state import Company
from engine.titles.t1856.parts import Destination, Figures, Own
from engine.titles.t1856.shares import funding_of

CANADA_COMPANY = ExtraTileWithTrack("TCC", tiles=("3", "4", "58"))
BUILDING_PRIVATES = BuyPrivate("WSRC", 0), BuyPrivate("TCC", 0)


class Connected(Event):
    company: str
    escrow: int


class Track1856(Track):
    def has_town_tile(self, hex: str) -> bool:
        face = self.game.board.face(hex)
        return hex in self.state.tiles and bool(face.stops) and not face.cities

    def successors(self, hex: str) -> tuple[str, ...]:
        if "towns_may_be_replaced" not in self.game.phase.flags and self.has_town_tile(hex):
            return ()
        return super().successors(hex)

    def check_fit(self, move: LayTile, special: bool = False) -> Face:
        if move.hex in self.state.tiles and super().successors(move.hex) and not self.successors(move.hex):
            raise IllegalMove(f"The town at {move.hex} cannot be replaced in phase {self.state.phase}.")
        return super().check_fit(move, special)

    def check_use(self, company: Company, hex: str, face: Face) -> None:
        if not self.has_town_tile(hex):
            super().check_use(company, hex, face)


class LayTrack1856(LayTrack):
    def is_open(self, game: Game) -> bool:
        """After the tile it stays so while the company has the TCC to use, or could buy that or the WSRC."""
        if self.may_lay(game) or CANADA_COMPANY.is_ready(game):
            return True
        offers = BuyPrivates().choices(game, self.actors(game)[0])
        return any(isinstance(each, Amounts) and each.move in BUILDING_PRIVATES for each in offers)

    def waits(self, game: Game) -> bool:
        """Even with no tile to lay, a loan or a private may come first."""
        return super().waits(game) or (self.is_open(game) and game.has_power_to_use(self.actors(game)[0]))


def is_connected(game: Game, destination: Destination) -> bool:
    if not any(game.board.face(hex).exits for hex in destination.ends):
        return False
    starts = [(destination.start, city) for city in game.board.face(destination.start).cities]
    without_stations = Board(game.edition, game.state.tiles, [])
    return any(hex in destination.ends for hex, _ in Reach(without_stations, "", starts).pieces)


def awaits_connection(game: Game, company: Company) -> bool:
    return company.id in Figures.of(game).destinations and funding_of(game, company) == "escrow"


class CheckDestinations(CompanyTask):
    def run(self, game: Game) -> None:
        own = Own.of(game)
        for company in self.found(game):
            own.connected.append(company.id)
            escrow = own.escrow.pop(company.id, 0)
            game.emit(Connected(company.id, escrow))
            game.pay(game.bank, company, escrow)
        own.new_track = False

    def found(self, game: Game) -> list[Company]:
        if not Own.of(game).new_track:
            return []
        waiting = (company for company in game.companies.values() if awaits_connection(game, company))
        return [company for company in waiting if is_connected(game, Figures.of(game).destinations[company.id])]


class WaterlooPower(CompanyPower):
    """Its two powers do not use each other up. Either closes it, when the round ends."""

    def use(self, game: Game) -> Company:
        Own.of(game).wsrc_used = True
        assert game.state.operating
        return game.companies[game.state.operating]


class WaterlooTile(WaterlooPower, TurnsTile):
    pass


class WaterlooStation(WaterlooPower):
    """The turn's station, free and without a connection, at any time between the track step and the run."""

    takes = (PlaceStation,)

    def holds_open(self, game: Game, step: Step) -> bool:
        return isinstance(step, PlaceStations) and self.offers(game, step.actors(game)[0])

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        for hex in game.edition.privates[self.private].blocks:
            yield from (PlaceStation(hex, city, self.private) for city in game.board.face(hex).cities)

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        company, hexes = self.user(game, player), game.edition.privates[self.private].blocks
        if not isinstance(game.step, PlaceStations | RunTrains):
            raise IllegalMove(f"{self.private} places its station after the track step, and before the run.")
        if Own.of(game).station_turn == game.state.turn:
            raise IllegalMove(f"{company.id} has placed this turn's station.")
        if move.hex not in hexes:
            raise IllegalMove(f"{self.private} places a station only on {' or '.join(hexes)}.")
        game.stations.check_space(company, (move.hex, move.city))

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        if isinstance(game.step, PlaceStations):
            game.finish(game.step)
        game.stations.place(self.use(game), (move.hex, move.city), free=True)


BUILDING_POWERS = (WaterlooTile("WSRC"), WaterlooStation("WSRC"), CANADA_COMPANY)
