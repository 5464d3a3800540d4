"""1856, by Bill Dixon: companies start small and borrow, and those that cannot repay become the CGR."""

from collections.abc import Iterable
from typing import Any, ClassVar

from engine import events as e
from engine.game import Game
from engine.game.step import Step
from engine.mechanics.loans import LoansRepaid, LoanTaken
from engine.powers import BuyPrivates
from engine.rounds.building import PlaceHomes, PlaceStations
from engine.rounds.operating import LastCall, ListedRound
from engine.rounds.running import RunTrains
from engine.rounds.trains import DemandDiscards
from engine.state import Company
from engine.title import Title
from engine.titles.t1856.building import BUILDING_POWERS, CheckDestinations, LayTrack1856, Track1856
from engine.titles.t1856.cgr import CallInLoans
from engine.titles.t1856.loans import (
    Borrowing,
    PayInterest,
    RepayExcess,
    RepayExcessLate,
    SettleLoans,
    make_late_payments,
)
from engine.titles.t1856.markers import (
    BuyMarkers,
    MarkerGained,
    PortPlaced,
    Routes1856,
    Shipping,
    give_marker,
    markers_of,
)
from engine.titles.t1856.parts import CGR, Figures, Own, loans_are_due, terms_now
from engine.titles.t1856.shares import Market1856, Shares1856, funding_of, meets_threshold
from engine.titles.t1856.stock import StockRound1856
from engine.titles.t1856.trains import BorrowDiesel, BuyTrains1856, Depot1856, PayDividend1856

DEEDS = (e.TrainBought, e.SharesSold, e.PrivateBought, LoanTaken, LoansRepaid, MarkerGained, PortPlaced)


def is_pass(event: e.Event) -> bool:
    return isinstance(event, e.Skipped) and not event.forced


class OperatingRound1856(ListedRound):
    """An unfloated company must meet the threshold as the round begins, and again when its turn comes."""

    def order(self, game: Game, companies: Iterable[Company]) -> list[str]:
        taking_part = (company for company in companies if company.floated or meets_threshold(game, company))
        return [company.id for company in game.market.in_order(taking_part)]

    def comes_up(self, game: Game, company: Company) -> bool:
        if not company.floated and meets_threshold(game, company):
            game.shares.float(company)
        return super().comes_up(game, company)


class Title1856(Title):
    figures = Figures
    own = Own
    mechanics = ("loans", "borrowing", "mergers")
    ten_shares = True
    settled = ("float_percent", "operating_order", "bankruptcy")
    plays: ClassVar = {"capitalisation": ("mixed",)}
    replaces: ClassVar = {"float_percent": "varies"}
    phase_flags = ("loans_fall_due", "towns_may_be_replaced", "port_removed")
    powers = (BuyPrivates(), Borrowing(), BuyMarkers(), Shipping("GLSC", closes=True), *BUILDING_POWERS)
    market = Market1856
    shares = Shares1856
    track = Track1856
    routes = Routes1856
    depot = Depot1856
    stock_round = StockRound1856
    operating_round = OperatingRound1856

    def set_up(self, game: Game) -> None:
        game.shares.withdraw(CGR)
        super().set_up(game)

    def end_round(self, game: Game) -> None:
        if Own.of(game).wsrc_used and "WSRC" in game.state.privates:
            game.privates.close("WSRC")

    def turn(self, game: Game, company: Company) -> list[Step]:
        building = [PlaceHomes, LayTrack1856, CheckDestinations, PlaceStations]
        borrowing = [BorrowDiesel] if company.id == CGR else []
        repaying = RepayExcessLate if Figures.of(game).late_interest else RepayExcess
        money = [RunTrains, PayInterest, PayDividend1856, BuyTrains1856, repaying, SettleLoans]
        steps = [step(company.id) for step in (*building, *borrowing, *money)]
        return [*steps, DemandDiscards(), LastCall(company.id)]

    def react(self, game: Game, event: e.Event) -> None:
        own = Own.of(game)
        if Figures.of(game).late_interest and (isinstance(event, DEEDS) or is_pass(event)):
            make_late_payments(game)
        match event:
            case e.TrainsRan():
                own.late_turn = game.state.turn
            case e.TileLaid():
                own.new_track = True
            case e.StationPlaced(home=False):
                own.station_turn = game.state.turn
            case e.PrivateBought(str(company), private):
                for name, kind in Figures.of(game).markers.items():
                    if kind.private == private:
                        give_marker(game, MarkerGained(company, name))
            case e.PhaseBegan():
                self.begin_phase(game)

    def begin_phase(self, game: Game) -> None:
        if "port_removed" in game.phase.flags:
            Own.of(game).port = None
        if loans_are_due(game) and any(company.loans for company in game.companies.values()):
            buyer = game.shares.runs(game.companies[game.state.operating or ""])
            assert buyer is not None
            game.push(CallInLoans(buyer))

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        own = Own.of(game)
        summary["percent_to_operate"] = terms_now(game).percent
        summary["certificate_limit"] = game.shares.certificate_limit()
        summary["connected"] = list(own.connected)
        for name, found in summary["companies"].items():
            found["loans"], found["escrow"] = game.companies[name].loans, own.escrow.get(name, 0)
            found["capitalisation"], found["markers"] = funding_of(game, game.companies[name]), markers_of(game, name)
            if own.port and own.port[0] == name:
                found["port"] = own.port[1]


TITLE = Title1856()
