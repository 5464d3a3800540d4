"""A company buys a station that another has placed, and puts one of its own in its place."""

from collections.abc import Iterator
from typing import ClassVar

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import CompanyStep, Kinds
from engine.moves import Move
from engine.state import Station


class BuyPlacedStation(Move):
    hex: str
    seller: str
    price: int


class StationSold(Event):
    company: str  # the buyer
    hex: str
    seller: str
    price: int


class TradeStations(CompanyStep):
    name = "station trade"
    takes: ClassVar[Kinds] = (BuyPlacedStation,)

    bought: bool = False

    def check_seller(self, game: Game, station: Station) -> None:
        """Raise IllegalMove if the title's rules keep this station from being sold."""

    def check_time(self, game: Game) -> None:
        if self.bought:
            raise IllegalMove(f"{self.company} has bought this turn's one station.")

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        company = game.companies[self.company]
        for station in game.state.stations if company.unplaced else ():
            if station.company != company.id:
                yield Amounts(BuyPlacedStation(station.hex, station.company, 0), "price", 1, company.cash)

    def wanted(self, game: Game, move: BuyPlacedStation) -> Station:
        for station in game.board.stations_of(game.company(move.seller).id):
            if station.hex == move.hex:
                return station
        raise IllegalMove(f"{move.seller} has no station on {move.hex}.")

    def check(self, game: Game, player: int, move: BuyPlacedStation) -> None:
        self.check_time(game)
        company, station = game.companies[self.company], self.wanted(game, move)
        if not company.unplaced:
            raise IllegalMove(f"{company.id} has no station left to put in its place.")
        self.check_seller(game, station)
        if any(own.hex == move.hex for own in game.board.stations_of(company.id)):
            raise IllegalMove(f"{company.id} already has a station on {move.hex}.")
        game.stations.check_reach(company, station.spot)
        if move.price < 1:
            raise IllegalMove(f"The price of a station must be at least {game.money(1)}.")
        game.afford(company, move.price, "the station at that price")

    def consent(self, game: Game, move: BuyPlacedStation) -> int | None:
        return game.shares.runs(game.companies[move.seller])

    def apply(self, game: Game, player: int, move: BuyPlacedStation) -> None:
        company, seller, station = game.companies[self.company], game.companies[move.seller], self.wanted(game, move)
        self.bought = True
        game.pay(company, seller, move.price)
        game.board.remove(station)
        game.board.add(Station(company.id, *station.spot))
        seller.unplaced.append(company.unplaced.pop())
        game.emit(StationSold(company.id, move.hex, seller.id, move.price))
