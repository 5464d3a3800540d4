"""A minor becomes a major."""

from collections.abc import Iterable
from typing import ClassVar

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import CompanyStep, CompanyTask, Kinds, Taken
from engine.mechanics.mergers import absorb
from engine.moves import Bankrupt, Move, SellShares
from engine.state import Company
from engine.titles.t1841.emergency import Emergency, ForcedSale
from engine.titles.t1841.forming import OfferRound, form, retire, take_stations
from engine.titles.t1841.merging import check_free
from engine.titles.t1841.parts import Figures, free_majors, is_bound, is_minor, least_stations, station_count
from engine.titles.t1841.stations import BuyMoreStations


class Transform(Move):
    into: str


class Transformed(Event):
    company: str
    into: str


def transform(game: Game, minor: Company, into: str, decider: int) -> None:
    """Each share becomes one of the major. Two rounds of offers follow."""
    assert minor.cell
    major = form(game, into, minor.cell)
    game.emit(Transformed(minor.id, into))
    for holder in game.shares.holders(minor):
        game.shares.transfer(major, "treasury", holder.id, holder.shares[minor.id])
    game.shares.transfer(major, "treasury", "pool", minor.pool)
    major.president, major.unplaced, major.floated = minor.president, minor.unplaced, True
    absorb(game, major, minor)
    take_stations(game, major, game.board.stations_of(minor.id))
    retire(game, minor)
    game.push(OfferRound(into, decider), OfferRound(into, decider, to_players=True))


class ProposeTransformation(CompanyStep):
    name = "transformation"
    takes = (Transform,)

    def keeps_turn_open(self, game: Game) -> bool:
        return self.waits(game)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(Transform, free_majors(game))

    def check(self, game: Game, player: int, move: Transform) -> None:
        company = game.companies[self.company]
        if not is_minor(company):
            raise IllegalMove(f"{company.id} is a major already.")
        if is_bound(game, company):
            raise IllegalMove(f"{company.id} is a historical company, and cannot become a major before phase 4.")
        check_free(game, move.into)

    def apply(self, game: Game, player: int, move: Transform) -> None:
        game.finish(self)
        game.push(EquipMajor(move.into))
        transform(game, game.companies[self.company], move.into, player)

    def leave(self, game: Game, forced: bool) -> None:
        """Staying a minor is no news."""


class EquipMajor(CompanyTask):
    def run(self, game: Game) -> None:
        company, figures = game.companies[self.company], Figures.of(game)
        if station_count(game, company) >= least_stations(company):
            game.push(BuyMoreStations(company.id, figures.further_station))
        else:
            buying = BuyMoreStations(company.id, figures.further_station, figures.second_station)
            game.push(RaiseForStation(company.id), buying)


class RaiseForStation(CompanyStep):
    """For the second station, which a major must have."""

    name = "emergency"
    takes: ClassVar[Kinds] = (ForcedSale, SellShares, Bankrupt)
    interrupts = True

    def emergency(self, game: Game) -> Emergency:
        return Emergency(game, self.company, Figures.of(game).second_station)

    def duty(self, game: Game, player: int) -> str:
        return f"{self.company} must first raise the {game.money(self.emergency(game).price)} for its second station."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return self.emergency(game).moves()

    def check(self, game: Game, player: int, move: Taken) -> None:
        self.emergency(game).check(player, move)

    def apply(self, game: Game, player: int, move: Taken) -> None:
        self.emergency(game).apply(player, move)

    def leave(self, game: Game, forced: bool) -> None:
        self.emergency(game).collect()
