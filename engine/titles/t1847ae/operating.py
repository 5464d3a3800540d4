"""1847AE's building and running: the zones, the three quarries, and the bonuses for traffic."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.board.faces import Face, face_of
from engine.board.spots import is_city
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.depot import Depot
from engine.game.runs import Routes
from engine.game.stations import Stations
from engine.game.step import Step
from engine.game.track import Track
from engine.moves import BuyTrain, LayTile, PlaceStation, Spot
from engine.powers import CompanyPower, ExtraTileWithTrack
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.trains import BuyTrains
from engine.routes.earnings import Bonus
from engine.routes.rules import Stops
from engine.state import Company
from engine.titles.t1847ae.parts import Figures


class Track1847(Track):
    def check_block(self, company: Company, hex: str) -> None:
        figures, flags = Figures.of(self), self.game.phase.flags
        if hex == figures.rammelsbach and "rammelsbach_opens" not in flags:
            raise IllegalMove(f"{hex} takes no tile in phase {self.state.phase}.")
        zone = figures.zone_of[company.id]
        if "zones_confine_building" in flags and hex not in figures.zones[zone]:
            raise IllegalMove(
                f"In phase {self.state.phase} {company.id} builds only in the {zone} zone, and not on {hex}."
            )
        super().check_block(company, hex)

    def check_use(self, company: Company, hex: str, face: Face) -> None:
        """Two towns may always be made one."""
        if len(self.game.board.face(hex).stops) < 2:
            super().check_use(company, hex, face)


class MountainTile(ExtraTileWithTrack):
    """On any empty mountain, but joined to the company's track."""

    must_be_named = True

    def holds_open(self, game: Game, step: Step) -> bool:
        return (isinstance(step, LayTrack) and self.is_ready(game)) or super().holds_open(game, step)

    def lays(self, game: Game) -> dict[str, tuple[str, ...]]:
        plain = (hex for hex in game.edition.box.hexes if hex.colour == "white")
        return {hex.id: hex.upgrades for hex in plain if hex.terrain and "mountain" in hex.terrain.kinds}

    def check(self, game: Game, player: int, move: LayTile) -> None:
        company = self.user(game, player)
        if move.hex not in self.lays(game):
            raise IllegalMove(f"{self.private} builds only on an empty mountain hex.")
        super().check(game, player, move)
        game.track.check_connection(company, move.hex, face_of(game.edition.tiles[move.tile], move.rotation))
        game.track.check_block(company, move.hex)


@dataclass(frozen=True)
class HalfPriceStation(CompanyPower):
    takes = (PlaceStation,)
    during = PlaceStations
    must_be_named = True

    def price(self, company: Company) -> int:
        return company.unplaced[0] // 2

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        stops = game.board.reach(game.state.operating or "").each_stop()
        return (PlaceStation(*spot, self.private) for spot in stops if is_city(spot))

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        company, spot = self.user(game, player), (move.hex, move.city)
        game.stations.check_space(company, spot)
        game.stations.check_reach(company, spot)
        game.afford(company, self.price(company), "the station at half price")

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        game.finish(game.step)
        company = self.use(game)
        game.stations.place_at(company, (move.hex, move.city), self.price(company))


WEIDENTHAL = HalfPriceStation("W", closes=True)


class Stations1847(Stations):
    """Only for the option that follows 18xx.games."""

    def is_halved(self) -> bool:
        return Figures.of(self).weidenthal_unasked and WEIDENTHAL.is_ready(self.game)

    def cost(self, company: Company, spot: Spot) -> int:
        return WEIDENTHAL.price(company) if self.is_halved() else super().cost(company, spot)

    def place(self, company: Company, spot: Spot, free: bool = False, home: bool = False) -> None:
        super().place(company, spot, free, home)
        if self.is_halved():
            self.state.privates[WEIDENTHAL.private].used = True


class BuyOneOfEach(BuyTrains):
    kinds: list[str] = []  # had from the bank in this turn

    def check_bank(self, game: Game, move: BuyTrain) -> None:
        super().check_bank(game, move)
        if move.train in self.kinds:
            reason = f"{self.company} has had this turn's one {move.train}-train from the bank."
            raise IllegalMove(reason, "bank_trains_per_turn")

    def buy(self, game: Game, move: BuyTrain, contribution: int = 0) -> None:
        if move.source in ("bank", "pool"):
            self.kinds.append(move.train)
        super().buy(game, move, contribution)


class Depot1847(Depot):
    def trade_opens(self) -> str:
        second = self.edition.box.phases[1].name
        return "" if self.edition.has_come(second, self.state.phase) else f"phase {second}"


class Routes1847(Routes):
    def is_goal(self, spot: Spot) -> bool:
        return any(spot[0] in traffic.ends for traffic in Figures.of(self).bonuses)

    def goal_bonuses(self, train: str, stops: Stops) -> list[Bonus]:
        hexes, earned = [hex for hex, _ in stops], []
        for traffic in Figures.of(self).bonuses:
            ends_there = hexes[0] in traffic.ends or hexes[-1] in traffic.ends
            if ends_there and train not in traffic.not_for and any(hex in hexes for hex in traffic.visits):
                earned.append(Bonus(traffic.name, traffic.amount))
        return earned
