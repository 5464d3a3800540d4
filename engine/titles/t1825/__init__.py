"""1825, by Francis Tresham: Britain, in units and kits that join into one map."""

from collections.abc import Sequence
from typing import Any, ClassVar

from engine.components import Components
from engine.game import Game
from engine.game.lays import Lays
from engine.game.step import CompanyStep, Step
from engine.mechanics.receivership import in_receivership
from engine.rounds.building import PlaceHomes
from engine.state import Company, Purse
from engine.title import Title
from engine.titles.t1825 import operating, stock, units
from engine.titles.t1825.parts import LOST_DIVIDEND, Figures, Own, UnitsChosen, is_minor
from engine.titles.t1825.search import Routes1825
from engine.titles.t1825.shares import Market1825, Shares1825
from engine.titles.t1825.track import Stations1825, Track1825


class Title1825(Title):
    figures = Figures
    own = Own
    mechanics = ("borrowing",)
    settled = ("must_own_train", "upgrade_reach", "privates_between_players", "home_station_on_float")
    plays: ClassVar = {
        "presidency_in_pool": ("by_sale",),
        "capitalisation": ("mixed",),
        "starting_price": ("fixed",),
        "operating_order": ("fixed",),
        "extra_tile_lays": ("two_yellow",),
        "price_rise_on_dividend": ("by_multiple",),
        "bankruptcy": ("impossible",),
        "minor_must_own_train": (False,),
        "unusual_running": (["special_trains"],),
        "double_heading": (True,),
        "run_into_full_city": (True,),
        "sell_trains_to_bank": (False,),
    }
    replaces: ClassVar = {
        "upgrade_reach": "restrictive",
        "starting_price": "mixed",
        "two_stops_on_one_tile": "no",
        "forced_train_choice": "not_applicable",
    }
    powers = ()
    lays = (Lays(2, apart=2),)
    market = Market1825
    shares = Shares1825
    track = Track1825
    stations = Stations1825
    routes = Routes1825
    depot = operating.Depot1825
    stock_round = stock.StockRound1825
    operating_round = operating.OperatingRound1825

    def complete_options(self, box: Components, options: Sequence[str], players: int | None) -> Sequence[str]:
        return units.complete(box, options, players)

    def combine(self, box: Components, options: Sequence[str]) -> Components:
        return units.combine(box, options)

    def cashier(self, game: Game) -> Purse:
        """The bank is for the players. Companies draw on a fund that has no end."""
        return game.state.purses["companies"]

    def set_up(self, game: Game) -> None:
        state = game.state
        state.purses["companies"] = Purse()
        for minor, train in Figures.of(game).minor_trains.items():
            if minor in game.companies and (left := state.depot[train]):
                state.depot[train] = left - 1
                Own.of(game).trains_gone.append(train)
        game.emit(UnitsChosen(game.setup.options))
        stock.deal(game)
        self.begin_stock(game, 1)

    def turn(self, game: Game, company: Company) -> list[Step]:
        steps: list[type[CompanyStep]] = [operating.Build, operating.PlaceStations1825]
        if not in_receivership(company):
            steps += operating.RunTrains1825, operating.PayDividend1825, operating.BuyTrains1825
        elif is_minor(game, company) and "unit_3" not in game.setup.options:
            company.last_run, company.revenue = (), 0  # it lies idle
            steps = [operating.PayDividend1825]
        else:
            steps += operating.Lease, operating.RunTrains1825, operating.PayDividend1825, operating.ReceiverBuys
        if LOST_DIVIDEND in game.setup.options and operating.is_faulty_turn(game):
            steps.remove(operating.PayDividend1825)
        return [PlaceHomes(company.id), *(step(company.id) for step in steps)]

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        own = Own.of(game)
        summary["band"], summary["debt"] = own.band, own.debt
        summary["bank_privates"] = [name for name in game.privates.unsold() if name not in own.undealt]


TITLE = Title1825()
