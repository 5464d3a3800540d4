"""1862: Railway Mania in the Eastern Counties, by Mike Hutton."""

from typing import Any, ClassVar

from engine.game import Game
from engine.game.step import Step
from engine.state import Company, Round
from engine.title import Title
from engine.titles.t1862 import lner
from engine.titles.t1862.deal import deal
from engine.titles.t1862.depot import Depot1862
from engine.titles.t1862.dividends import PayDividend1862
from engine.titles.t1862.homes import PlaceHomes1862
from engine.titles.t1862.mergers import ProposeAcquisition, ProposeMerger
from engine.titles.t1862.parliament import Parliament
from engine.titles.t1862.prices import Market1862
from engine.titles.t1862.receivership import RunTrains1862
from engine.titles.t1862.runs import Runs1862
from engine.titles.t1862.shares import Shares1862
from engine.titles.t1862.state import Figures, Own, own
from engine.titles.t1862.stations import PlaceStations1862
from engine.titles.t1862.stock import Fines, StockRound1862
from engine.titles.t1862.track import LayTrack1862
from engine.titles.t1862.trains import BuyTrains1862, RedeemShare

OPENING_PARLIAMENTS = 2


class Title1862(Title):
    figures = Figures
    own = Own
    mechanics = ("mergers",)
    ten_shares = True
    settled = (
        *("float_percent", "pool_limit_percent", "must_own_train", "bankruptcy"),
        *("bank_breaks_in_operating_round", "bank_breaks_in_stock_round"),
    )
    plays: ClassVar = {
        "companies_buy_shares": ("own",),
        "presidency_in_pool": ("by_sale",),
        "starting_price": ("founder",),
        "capitalisation": ("mixed",),
        "home_station_on_float": (False,),
        "homes_reserved": ("no",),
        "closed_company_restarts": (True,),
        "trains_between_companies": ("fixed_price",),
        "least_train_price": (1,),
        "forced_train_choice": ("next_new",),
        "bankruptcy": ("impossible",),
        "several_stations_per_turn": ("no",),
        "run_into_full_city": (True,),
        "double_heading": (True,),
        "unusual_running": (["connected_network", "home_required", "special_trains"],),
    }
    phase_flags = ("limit_per_kind", "lner_forms_after_this_set")
    powers = ()

    market = Market1862
    shares = Shares1862
    routes = Runs1862
    depot = Depot1862

    def set_up(self, game: Game) -> None:
        deal(game)
        self.begin_parliament(game, Round("PR", 1, 1, OPENING_PARLIAMENTS))

    def end_round(self, game: Game) -> None:
        last = game.state.round
        if last.kind == "OR" and last.part == last.parts and lner.is_due(game):
            lner.form(game)

    def next_round(self, game: Game) -> None:
        last = game.state.round
        if last.kind == "PR" and last.part < last.parts:
            self.begin_parliament(game, Round("PR", last.number, last.part + 1, last.parts))
        elif last.kind == "PR":
            self.begin_stock(game, last.number)
        elif last.kind == "SR" or last.part < last.parts:
            super().next_round(game)
        elif own(game).lner:
            self.begin_stock(game, last.number + 1)
        else:
            self.begin_parliament(game, Round("PR", last.number + 1, 1, 1))

    def begin_parliament(self, game: Game, round: Round) -> None:
        game.begin(round, Parliament(game.state.priority))

    def begin_stock(self, game: Game, number: int) -> None:
        game.begin(Round("SR", number), StockRound1862(game.state.priority), Fines(game.state.priority))

    def turn(self, game: Game, company: Company) -> list[Step]:
        running = RunTrains1862, PayDividend1862, BuyTrains1862, RedeemShare
        whole = ProposeMerger, LayTrack1862, PlaceStations1862, *running, ProposeAcquisition
        return [PlaceHomes1862(company.id), *(step(company.id) for step in (running if own(game).lner else whole))]

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        ours = own(game)
        for player, shown in zip(game.players, summary["players"].values(), strict=True):
            shown["obligations"] = [name for name, winner in ours.obligations.items() if winner == player.id]
        for name, shown in summary["companies"].items():
            shown |= {"permits": list(ours.permits[name]), "chartered": name in ours.chartered}
        waiting = (name for name in ours.available if name in game.companies and name not in summary["companies"])
        summary["unstarted"] = {
            name: {"available": ours.available[name], "permit": ours.dealt[name]} for name in waiting
        }


TITLE = Title1862()
