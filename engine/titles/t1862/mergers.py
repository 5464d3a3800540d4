"""Mergers and acquisitions: one procedure, at the start of a turn or at its end."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Skipped
from engine.game import Game
from engine.game.market import At
from engine.game.step import CompanyStep, Step
from engine.mechanics.mergers import ShedStations, absorb, take_over_stations
from engine.rounds.operating import OperatingRound
from engine.state import Company, Station
from engine.titles.t1862.events import Merged, MergerBegan
from engine.titles.t1862.halving import Halving
from engine.titles.t1862.homes import home_of
from engine.titles.t1862.moves import Acquire, MergeWith
from engine.titles.t1862.prices import effective_price, fail_if_worthless, par_for
from engine.titles.t1862.receivership import caretaker
from engine.titles.t1862.state import PERMITS, figures, own
from engine.titles.t1862.stations import has_link, is_link


def met(game: Game, company: str) -> Iterator[Station]:
    """Other companies' stations in the cities that this one reaches, as they are found. London is no such city."""
    board = game.board
    for spot in board.reach(company).each_stop():
        for other in board.occupants(spot):
            if other != company and not is_link(game, station := Station(other, *spot)):
                yield station


def neighbours(game: Game, company: str) -> list[str]:
    """Their companies, in the order in which the stations were placed."""
    stations = sorted(met(game, company), key=game.state.stations.index)
    return list(dict.fromkeys(station.company for station in stations))


def merged_cell(game: Game, first: Company, second: Company) -> At:
    """The lower price and half the higher, rounded down to a cell."""
    lower, higher = sorted(effective_price(game, company) for company in (first, second))
    return max(at for at, cell in game.edition.cells.items() if cell.price <= lower + higher // 2)


class ProposeMerger(CompanyStep):
    name = "merge"
    takes: ClassVar[tuple[type[MergeWith] | type[Acquire]]] = (MergeWith,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        partners = neighbours(game, self.company)
        return (self.takes[0](partner, survivor) for partner in partners for survivor in (self.company, partner))

    def offers(self, game: Game, player: int) -> bool:
        mergers = (self.takes[0](station.company, self.company) for station in met(game, self.company))
        return any(self.allows(game, player, merger) for merger in mergers)

    def check(self, game: Game, player: int, move: MergeWith | Acquire) -> None:
        partner = game.company(move.partner)
        if partner.id == self.company:
            raise IllegalMove(f"{self.company} cannot merge with itself.")
        if all(station.company != partner.id for station in met(game, self.company)):
            raise IllegalMove(f"{self.company} reaches no city that has a station of {partner.id}.")
        if partner.president is None:
            raise IllegalMove(f"{partner.id} is in receivership, and so cannot merge.")
        if move.survivor not in (self.company, partner.id):
            raise IllegalMove(f"The survivor must be {self.company} or {partner.id}.")

    def consent(self, game: Game, move: MergeWith | Acquire) -> int | None:
        return game.shares.runs(game.companies[move.partner])

    def apply(self, game: Game, player: int, move: MergeWith | Acquire) -> None:
        game.finish(self)
        survivor = game.companies[move.survivor]
        absorbed = game.companies[move.partner if move.survivor == self.company else self.company]
        cell = merged_cell(game, survivor, absorbed)
        price = game.edition.cells[cell].price
        survivor.par = par_for(game, price)
        game.emit(MergerBegan(survivor.id, absorbed.id, price, survivor.par))
        game.market.place(survivor, cell)
        game.pay(absorbed, survivor, absorbed.cash)  # now, as it may pay for an option share
        self.hand_over_turn(game, move.partner, survivor.id)
        Merger(survivor.id, absorbed.id, price, game.clockwise(player), game.shares.runs(survivor)).begin(game)

    def leave(self, game: Game, forced: bool) -> None:
        game.emit(Skipped(self.company, self.name, forced))

    def hand_over_turn(self, game: Game, partner: str, survivor: str) -> None:
        """The survivor has the rest of this turn, unless the partner has operated. It never has a second."""
        waiting = game.find(OperatingRound).waiting
        rest: list[Step] = [step for step in game.agenda if step.acts_for() == self.company]
        for step in rest:
            if partner in waiting:
                assert isinstance(step, CompanyStep)
                step.company = survivor
            else:
                game.finish(step)
        waiting[:] = [name for name in waiting if name != partner]
        game.state.operating = survivor


class ProposeAcquisition(ProposeMerger):
    name = "acquire"
    takes = (Acquire,)


class Merger(Halving):
    def conclude(self, game: Game) -> None:
        survivor, absorbed = self.companies(game)
        ours = own(game)
        permits = ours.permits[survivor.id] + ours.permits[absorbed.id]
        ours.permits[survivor.id] = permits = [permit for permit in PERMITS if permit in permits]
        if survivor.id in ours.chartered and absorbed.id not in ours.chartered:
            ours.chartered.remove(survivor.id)
        absorb(game, survivor, absorbed)
        self.join_stations(game, survivor, absorbed)
        trains = tuple(train.label for train in survivor.trains)
        game.emit(Merged(survivor.id, absorbed.id, survivor.cash, trains, tuple(permits)))
        game.shares.close(absorbed)
        game.push(RemoveStations(survivor.id))
        fail_if_worthless(game, survivor)

    def join_stations(self, game: Game, survivor: Company, absorbed: Company) -> None:
        linked = has_link(game, survivor.id)
        take_over_stations(game, survivor, absorbed, lambda station: linked and is_link(game, station))
        room = figures(game).max_stations - len(game.board.stations_of(survivor.id))
        survivor.unplaced = (survivor.unplaced + absorbed.unplaced)[: max(room, 0)]


class RemoveStations(ShedStations):
    one_on_a_hex = False

    def actors(self, game: Game) -> list[int]:
        return [caretaker(game, game.companies[self.company])]

    def most(self, game: Game) -> int:
        return figures(game).max_stations

    def homes(self, game: Game) -> list[str]:
        return [home_of(game, self.company)[0]]
