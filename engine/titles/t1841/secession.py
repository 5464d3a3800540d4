"""The Ferdinandea splits in two, unless track joins Milano to Venezia."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle
from typing import TypeVar

from engine.board.reach import Reach
from engine.choices import Choice
from engine.events import Event
from engine.game import Game
from engine.game.step import Task
from engine.mechanics.mergers import ExchangeShares
from engine.moves import Move
from engine.rounds.operating import OperatingRound
from engine.state import Company, Owner, Place
from engine.titles.t1841.forming import (
    Ask,
    HolderStep,
    OfferRound,
    Pick,
    SharesExchanged,
    Stake,
    ask,
    call_in_shares,
    deal,
    form,
    offer_to,
    retire,
    take_stations,
)
from engine.titles.t1841.parts import PRESIDENTS, Figures, is_minor, most_stations, set_station_count, station_count
from engine.titles.t1841.shares import shares_of
from engine.titles.t1841.stations import BuyMoreStations

T = TypeVar("T")
FEWEST_STATIONS = 2


class TakeSuccessor(Move):
    company: str


class AnotherRound(Move):
    """The company offers its shares to its holders once more."""


class Seceded(Event):
    company: str
    successors: tuple[str, str]


class StayedWhole(Event):
    company: str


class OffersGoOn(Event):
    company: str
    again: bool


def successors(game: Game) -> list[Company]:
    return [game.companies[name] for name in Figures.of(game).successors]


def are_homes_joined(game: Game, company: Company) -> bool:
    """It has stations in both, and some one base of any company reaches both."""
    homes = set(game.edition.charters[company.id].home_hexes)
    cities = [station.spot for station in game.board.stations_of(company.id) if station.hex in homes]
    if len(cities) < len(homes):
        return False
    for name in game.companies:
        for base in game.board.bases(name):
            if all(map(Reach(game.board, name, [base]).leads_to, cities)):
                return True
    return False


class Secession(Task):
    """It runs twice: to split the company, and to go on once the shares have been exchanged."""

    decider: int  # at first, whoever bought the train
    stakes: list[Stake] | None = None

    def run(self, game: Game) -> None:
        old = game.companies.get(Figures.of(game).ferdinandea)
        if self.stakes is not None:
            self.offer_shares(game)
        elif old and are_homes_joined(game, old):
            game.emit(StayedWhole(old.id))
        elif old:
            self.split(game, old)

    def split(self, game: Game, old: Company) -> None:
        if (controller := game.shares.runs(old)) is not None:
            self.decider = controller
        president, names = old.president, Figures.of(game).successors
        self.stakes = call_in_shares(game, [old], self.decider)
        _place_markers(game, old)
        game.emit(Seceded(old.id, names))
        _divide_stations(game, old)
        _divide_assets(game, old)
        waiting = game.find(OperatingRound).waiting
        if old.id in waiting:
            waiting[waiting.index(old.id) : waiting.index(old.id)] = names
        retire(game, old)
        game.push(SplitPairs(), SplitOddShares(), self)
        self.serve_president(game, "pool" if president is None else president)

    def serve_president(self, game: Game, president: Place) -> None:
        turn, stake = next((turn, each) for turn, each in enumerate(stakes(game)) if each.holder == president)
        if president == "pool":
            _exchange(game, stake, PRESIDENTS, successors(game), PRESIDENTS)
        elif stake.count >= 2 * PRESIDENTS:
            _exchange(game, stake, 2 * PRESIDENTS, successors(game), PRESIDENTS)
        else:
            ask(game, self.question(stake, turn, PRESIDENTS), self.decider)

    def question(self, stake: Stake, turn: int, count: int) -> "ChooseSuccessor":
        return ChooseSuccessor(stake.holder, self.decider if stake.player is None else stake.player, turn, count)

    def offer_shares(self, game: Game) -> None:
        names, each = Figures.of(game).successors, Figures.of(game).successor_station
        for name in reversed(names):
            game.push(Ask(self.decider), BuyMoreStations(name, each))
        game.push(*(OfferRound(name, self.decider) for name in names), FurtherOffers(list(names), self.decider))


def stakes(game: Game) -> list[Stake]:
    return game.find(Secession).stakes or []


def _place_markers(game: Game, old: Company) -> None:
    """They take its place in its stack. Minors go no further right than a minor may."""
    assert old.cell
    row, column = old.cell
    limits = (at[1] for at, cell in game.edition.cells.items() if "minor_limit" in cell.zones)
    first, second = Figures.of(game).successors
    if game.edition.charters[first].certificates:
        column = min(column, *limits)
    above, below = form(game, first, (row, column)), form(game, second, (row, column))
    if above.cell == old.cell:
        for company in game.companies.values():
            company.arrival += company.arrival > old.arrival
        above.arrival, below.arrival = old.arrival, old.arrival + 1


def _divide_stations(game: Game, old: Company) -> None:
    east, west = successors(game)
    placed, veneto = game.board.stations_of(old.id), Figures.of(game).veneto
    take_stations(game, east, [station for station in placed if station.hex in veneto][: most_stations(game, east)])
    take_stations(game, west, [station for station in placed if station.hex not in veneto][: most_stations(game, west)])
    for heir, cost in zip(cycle([east, west]), old.unplaced):
        heir.unplaced.append(cost)
    for heir in east, west:
        count = FEWEST_STATIONS if is_minor(heir) else max(station_count(game, heir), FEWEST_STATIONS)
        set_station_count(game, heir, count)


def share_out(game: Game, things: Iterable[T], worth: Callable[[T], int]) -> Iterator[tuple[Company, T]]:
    """The dearest first, to each successor in turn."""
    return zip(cycle(successors(game)), sorted(things, key=worth)[::-1])


def certificates_held(game: Game, holder: Company) -> Iterator[tuple[Company, int]]:
    """Each with its size."""
    for name, count in holder.shares.items():
        company = game.companies[name]
        if company.president == holder.id:
            yield company, PRESIDENTS
            count -= PRESIDENTS
        yield from [(company, 1)] * count


def certificates_shared_out(game: Game, old: Company) -> Iterator[tuple[Company, tuple[Company, int]]]:
    return share_out(game, certificates_held(game, old), lambda each: game.market.price(each[0]) * each[1])


def _divide_assets(game: Game, old: Company) -> None:
    east, west = successors(game)
    game.pay(old, west, old.cash // 10)
    game.pay(old, east, old.cash)
    for heir, train in share_out(game, old.trains, lambda train: game.depot.card(train.name).price):
        heir.trains.append(train)
    old.trains = []
    held = [game.companies[name] for name in old.shares]
    for heir, (company, size) in certificates_shared_out(game, old):
        game.shares.transfer(company, old.id, heir.id, size)
        if size == PRESIDENTS:
            company.president = heir.id
    for company in held:
        game.shares.settle(company)


def _exchange(game: Game, stake: Stake, given: int, companies: Sequence[Company], each: int) -> None:
    """So many old shares go for `each` of every one of these. Two are the president's certificate."""
    stake.count -= given
    received = {company.id: game.shares.percent(company, each) for company in companies}
    game.emit(SharesExchanged(stake.holder, given, received))
    for company in companies:
        company.floated |= each == PRESIDENTS
        deal(game, company, stake.holder, each)


class SplitPairs(ExchangeShares):
    done: int = 0

    def holders(self, game: Game) -> Sequence[Owner]:
        return [stake.holder for stake in stakes(game)]

    def exchange_for(self, game: Game, turn: int) -> None:
        stake = stakes(game)[turn]
        for company in successors(game):
            if not company.floated and stake.count >= PRESIDENTS:
                _exchange(game, stake, PRESIDENTS, [company], PRESIDENTS)
        for _ in range(stake.count // 2):
            _exchange(game, stake, 2, successors(game), 1)

    def finish(self, game: Game) -> None:
        for company in successors(game):
            if not company.floated:
                company.floated = True
                deal(game, company, "pool", PRESIDENTS)


class SplitOddShares(SplitPairs):
    def exchange_for(self, game: Game, turn: int) -> None:
        secession, stake = game.find(Secession), stakes(game)[turn]
        if stake.count:
            ask(game, secession.question(stake, turn, 1), secession.decider)


class ChooseSuccessor(Pick):
    name = "secession"
    takes = (TakeSuccessor,)

    turn: int  # in the order of holders
    count: int  # one share, or the two of a president's certificate

    def names(self, game: Game) -> list[str]:
        """A frozen company is not asked about a single."""
        left = [company.id for company in successors(game) if shares_of(game).singles(company, "treasury")]
        stake = stakes(game)[self.turn]
        if self.count == 1 and stake.player is None and stake.holder != "pool":
            return left[:1]
        return left

    def duty(self, game: Game, player: int) -> str:
        return f"First it must be said which is taken: {' or '.join(self.names(game))}."

    def answers(self, game: Game) -> list[Move]:
        return [TakeSuccessor(name) for name in self.names(game)]

    def settle(self, game: Game, answer: TakeSuccessor) -> None:
        _exchange(game, stakes(game)[self.turn], self.count, [game.companies[answer.company]], self.count)


class FurtherOffers(Task):
    """The two take turns to offer their shares again, until both have dropped out."""

    waiting: list[str]
    decider: int

    def run(self, game: Game) -> None:
        if not self.waiting:
            return
        company = game.companies[self.waiting.pop(0)]
        game.push(self)
        if any(offer_to(game, company.id, holder) for holder in game.shares.holders(company)):
            controller = game.shares.runs(company)
            ask(game, OfferAgain(company.id, self.decider if controller is None else controller), self.decider)


class OfferAgain(HolderStep):
    name = "another round"
    takes = (AnotherRound,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [AnotherRound()]

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        name, offers = str(self.holder), game.find(FurtherOffers)
        offers.waiting.append(name)
        game.emit(OffersGoOn(name, again=True))
        game.push(OfferRound(name, offers.decider))

    def leave(self, game: Game, forced: bool) -> None:
        game.emit(OffersGoOn(str(self.holder), again=False))
