"""1876v2, by Peter Jacobi. A reconstruction: components.toml lists what is assumed."""

from typing import ClassVar

from engine.game import Game
from engine.game.step import Step
from engine.powers import BuyPrivates, ExtraTile
from engine.rounds.building import LayTrack, PlaceHomes, PlaceStations
from engine.rounds.operating import LastCall
from engine.rounds.running import PayDividend, RunTrains
from engine.state import Company
from engine.title import Title
from engine.titles.t1876v2.assistance import AssistedTrains
from engine.titles.t1876v2.homes import EvictingStations, PlaceChosenHomes
from engine.titles.t1876v2.parts import Figures
from engine.titles.t1876v2.routes import Routes1876
from engine.titles.t1876v2.stock import Shares1876v2, StockRound1876


class Title1876v2(Title):
    figures = Figures
    ten_shares = True
    settled = ("bankruptcy",)
    plays: ClassVar = {"home_station_on_float": (False,)}
    powers = (BuyPrivates(), ExtraTile("SFPT", closes=True))
    shares = Shares1876v2
    stations = EvictingStations
    routes = Routes1876
    stock_round = StockRound1876

    def set_up(self, game: Game) -> None:
        for name, percent in Figures.of(game).starting_pool.items():
            company = game.companies[name]
            game.shares.transfer(company, "ipo", "pool", game.shares.within(company, percent))
        super().set_up(game)

    def turn(self, game: Game, company: Company) -> list[Step]:
        chooses = company.turns == 1 and company.id in Figures.of(game).home_choices
        rest = LayTrack, PlaceStations, RunTrains, PayDividend, AssistedTrains, LastCall
        return [(PlaceChosenHomes if chooses else PlaceHomes)(company.id), *(step(company.id) for step in rest)]


TITLE = Title1876v2()
