"""1841, by Federico Vellani and Manlio Manzini: companies that own, start and swallow one another."""

from typing import Any, ClassVar

from engine.game import Game
from engine.game.lays import Lays
from engine.game.step import CompanyTask, Step
from engine.rounds.building import PlaceStations
from engine.rounds.running import PayDividend, RunTrains
from engine.state import Company, Round
from engine.title import OPEN_MONEY, Title
from engine.titles.t1841.auction import ConcessionAuction, Tendering
from engine.titles.t1841.investing import Invest
from engine.titles.t1841.merging import ProposeMerger
from engine.titles.t1841.parts import Figures, Own, is_frozen, is_minor
from engine.titles.t1841.routes import Routes1841
from engine.titles.t1841.shares import Market1841, Shares1841
from engine.titles.t1841.stations import Stations1841, StationTrade
from engine.titles.t1841.stock import StockRound1841
from engine.titles.t1841.track import LayFromBases, Track1841
from engine.titles.t1841.trains import BuyTrains1841, Depot1841
from engine.titles.t1841.transforming import ProposeTransformation


class FrozenTurn(CompanyTask):
    def run(self, game: Game) -> None:
        company = game.companies[self.company]
        company.operated, company.revenue, company.last_run = True, 0, ()
        game.market.move(company, "left", 2)


class Title1841(Title):
    figures = Figures
    own = Own
    mechanics = ("loans", "mergers", "ruin", "station_trade")
    unsold_shares = "treasury"
    settled = (
        "unsold_private_discount",
        "advance_bids",
        "sell_in_first_round",
        "sell_buy_order",
        "sell_before_float",
        "sell_just_floated",
        "sell_just_bought",
        "sold_out_rises",
        "float_percent",
        "unissued_shares_pay_company",
        "half_dividend",
        "bank_trains_per_turn",
    )
    plays: ClassVar = OPEN_MONEY | {
        "certificates_per_turn": ("many_at_launch",),
        "companies_buy_shares": ("others",),
        "presidency_in_pool": ("by_mishap",),
        "starting_price": ("founder_no_par",),
        "capitalisation": ("incremental",),
        "home_station_on_float": (True,),
        "extra_tile_lays": ("per_station",),
        "forced_train_choice": ("cheapest",),
        "bankruptcy": ("player_continues",),
        "station_cost": ("prepaid",),
        "station_reach": ("any_route",),
        "several_stations_per_turn": ("by_acquiring",),
        "minor_must_own_train": (True,),
    }
    phase_flags = ("track_stops_at_borders", "ordinary_companies_may_start", "unified", "veneto_apart", "whole_chart")
    powers = ()
    lays = (Lays(5, upgrades=5, apart=1, phases=("2",)), Lays(2, upgrades=2, apart=1, phases=("3", "4")))
    market = Market1841
    shares = Shares1841
    track = Track1841
    stations = Stations1841
    routes = Routes1841
    depot = Depot1841
    stock_round = StockRound1841

    def set_up(self, game: Game) -> None:
        figures = Figures.of(game)
        for name in figures.formed:
            game.companies.pop(name, None)
        game.begin(Round("Auction"), Tendering() if figures.sealed_bids else ConcessionAuction(game.state.priority))

    def begin_operating(self, game: Game, round: Round) -> None:
        """No concession pays here."""
        operating = self.operating_round(begun=True)
        operating.waiting = operating.order(game, game.companies.values())
        game.begin(round, operating)

    def turn(self, game: Game, company: Company) -> list[Step]:
        if is_frozen(game, company):
            return [FrozenTurn(company.id)]
        steps = LayFromBases, PlaceStations, RunTrains, PayDividend, StationTrade, BuyTrains1841, Invest, ProposeMerger
        turn: list[Step] = [step(company.id) for step in steps]
        if is_minor(company):
            turn.append(ProposeTransformation(company.id))
        return turn

    def hide(self, game: Game, player: int | None) -> None:
        for step in game.agenda:
            if isinstance(step, Tendering):
                step.bids = {bidder: bids if bidder == player else () for bidder, bids in step.bids.items()}

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        summary["seating"] = [str(player + 1) for player in game.state.seats]
        summary["offboards_reached"] = list(Own.of(game).reached)
        summary["bank_concessions"] = game.privates.unsold()
        for name, shown in summary["companies"].items():
            controller = game.shares.runs(game.companies[name])
            shown["controller"] = None if controller is None else str(controller + 1)
            shown["frozen"] = controller is None


TITLE = Title1841()
