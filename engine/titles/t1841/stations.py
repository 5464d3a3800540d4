"""Stations: the bases of a new company, buying them in advance or off the map, and thinning them after a merger."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.stations import Stations
from engine.game.step import CompanyStep, Step
from engine.mechanics.mergers import RemoveStation, ShedStations
from engine.mechanics.station_trade import TradeStations
from engine.moves import Move, PlaceStation, Spot
from engine.rounds.building import PlaceHomes
from engine.state import Company, Station
from engine.titles.t1841.bases import check_base, first_station_price, starting_cities
from engine.titles.t1841.borders import reach_within_borders
from engine.titles.t1841.parts import (
    is_frozen,
    is_historical,
    least_stations,
    most_stations,
    set_station_count,
    station_count,
)
from engine.titles.t1841.shares import shares_of


class BuyStations(Move):
    """As a company starts, the `count` is of all its stations, bases included. Later it is of the further ones."""

    count: int


class StationsBought(Event):
    company: str
    count: int
    cost: int
    in_all: int


class Stations1841(Stations):
    def check_reach(self, company: Company, spot: Spot) -> None:
        super().check_reach(company, spot)
        if not reach_within_borders(self.game, company).leads_to(spot):
            raise IllegalMove(f"{company.id} reaches {spot[0]} only across a border, so it may have no station there.")


def plan_founding(game: Game, company: Company) -> None:
    """Its bases and stations come straight after the present step, in which its founder may buy more of it."""
    name = company.id
    bases: list[Step] = [PlaceBase(name) for _ in range(least_stations(company))]
    if is_historical(game, company):
        bases = [PlaceHomes(name)]
    turn = game.agenda.pop()
    game.push(turn, *bases, BuyFirstStations(name))


class PlaceBase(CompanyStep):
    name = "base"
    takes = (PlaceStation,)
    interrupts = True

    def duty(self, game: Game, player: int) -> str | None:
        return None if game.board.bases(self.company) else f"{self.company} must first place its base."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return (PlaceStation(*spot) for spot in starting_cities(game, game.companies[self.company]))

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        check_base(game, game.companies[self.company], (move.hex, move.city))

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        game.finish(self)
        game.stations.place(game.companies[self.company], (move.hex, move.city), home=True)


class BuysStations(CompanyStep):
    """A company buys its stations once and for all. It is asked only if it could buy more than it must."""

    name = "buy stations"
    takes = (BuyStations,)
    interrupts = True

    def costs(self, game: Game) -> dict[int, int]:
        """For each count that the rules allow, the least first, what it comes to."""
        raise NotImplementedError

    def had(self, game: Game) -> int:
        """The stations that are not part of the count."""
        return station_count(game, game.companies[self.company])

    def duty(self, game: Game, player: int) -> str | None:
        if least := min(self.costs(game)):
            return f"{self.company} must first say how many stations it buys: {least} or more."
        return None

    def waits(self, game: Game) -> bool:
        least = min(self.costs(game))
        choices = (choice for player in self.actors(game) for choice in self.choices(game, player))
        return any(choice != BuyStations(least) for choice in choices)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return (BuyStations(count) for count in self.costs(game) if count)

    def check(self, game: Game, player: int, move: BuyStations) -> None:
        costs = self.costs(game)
        if move.count not in costs:
            raise IllegalMove(f"{self.company} may buy from {min(costs)} to {max(costs)} stations, not {move.count}.")
        if move.count > min(costs):
            game.afford(game.companies[self.company], costs[move.count], f"buying {move.count} stations")

    def apply(self, game: Game, player: int, move: BuyStations) -> None:
        game.finish(self)
        self.buy(game, move.count)

    def leave(self, game: Game, forced: bool) -> None:
        self.buy(game, min(self.costs(game)))

    def buy(self, game: Game, count: int) -> None:
        if count:
            company, cost, in_all = game.companies[self.company], self.costs(game)[count], self.had(game) + count
            game.pay(company, game.bank, cost)
            set_station_count(game, company, in_all)
            game.emit(StationsBought(self.company, count, cost, in_all))


class BuyFirstStations(BuysStations):
    def costs(self, game: Game) -> dict[int, int]:
        company = game.companies[self.company]
        each = first_station_price(game, company)
        return {count: count * each for count in range(least_stations(company), most_stations(game, company) + 1)}

    def had(self, game: Game) -> int:
        return 0

    def buy(self, game: Game, count: int) -> None:
        """One that cannot pay sells as few of its own shares as will do."""
        company, shares = game.companies[self.company], shares_of(game)
        lack = self.costs(game)[count] - company.cash
        if lack > 0:
            enough = (sold for sold in range(1, company.treasury) if shares.half_price(company, sold) >= lack)
            shares.sell_by_force(company, company, next(enough, company.treasury))
        super().buy(game, count)


class BuyMoreStations(BuysStations):
    each: int
    required: int = 0  # the price of one that it must buy, if it must

    def costs(self, game: Game) -> dict[int, int]:
        room = most_stations(game, game.companies[self.company]) - self.had(game)
        if self.required:
            return {count: self.required + (count - 1) * self.each for count in range(1, room + 1)}
        return {count: count * self.each for count in range(max(room, 0) + 1)}


class StationTrade(TradeStations):
    def check_seller(self, game: Game, station: Station) -> None:
        if is_frozen(game, game.companies[station.company]):
            raise IllegalMove(f"{station.company} is frozen, so nobody can agree to a sale for it.")
        if game.board.bases(station.company) == [station.spot]:
            raise IllegalMove(f"That is the last base of {station.company}, which it may not sell.")


class ThinStations(ShedStations):
    """Beyond those that it must give up, a new major may take stations off the map to have them on its charter."""

    def most(self, game: Game) -> int:
        return most_stations(game, game.companies[self.company])

    def fewest(self, game: Game) -> int:
        """On the map. It may end with no more on its charter than the old companies had there."""
        return max(1, self.most(game) - len(game.companies[self.company].unplaced))

    def duty(self, game: Game, player: int) -> str | None:
        if self.doubled(game) or self.excess(game) > 0:
            return super().duty(game, player)
        return None

    def waits(self, game: Game) -> bool:
        return any(self.offers(game, player) for player in self.actors(game))

    def check(self, game: Game, player: int, move: RemoveStation) -> None:
        super().check(game, player, move)
        if self.doubled(game):
            return
        if len(self.on_map(game)) <= self.fewest(game):
            raise IllegalMove(f"{self.company} may take no more stations off the map.")
        if game.board.bases(self.company) == [self.named(game, move)[0].spot]:
            raise IllegalMove(f"That is the last base of {self.company}, which must stay.")

    def leave(self, game: Game, forced: bool) -> None:
        company = game.companies[self.company]
        had = len(self.on_map(game)) + len(company.unplaced)
        set_station_count(game, company, max(least_stations(company), min(had, self.most(game))))
