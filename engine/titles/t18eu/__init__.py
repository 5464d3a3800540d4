"""18EU, by David Hecht: fifteen minors that grow into corporations."""

from typing import ClassVar

from engine.events import Event, PhaseBegan
from engine.game import Game
from engine.game.lays import Lays
from engine.game.step import Step
from engine.mechanics.issuing import IssueOrRedeem
from engine.rounds.building import PlaceStations
from engine.rounds.running import PayDividend, RunTrains
from engine.state import Company, Round, Train
from engine.title import Title
from engine.titles.t18eu.auction import MinorAuction
from engine.titles.t18eu.minors import FinalExchange
from engine.titles.t18eu.operating import LayTrack18EU, SplitRevenue, Track18EU
from engine.titles.t18eu.parts import Figures, Own
from engine.titles.t18eu.routes import Routes18EU
from engine.titles.t18eu.stock import Shares18EU, StockRound18EU
from engine.titles.t18eu.trains import BuyTrains18EU, DemandDiscards, Depot18EU, GiveUpPullman


class Title18EU(Title):
    figures = Figures
    own = Own
    mechanics = ("issuing",)
    unsold_shares = "treasury"
    ten_shares = True
    settled = ("sell_in_first_round", "unissued_shares_pay_company")
    plays: ClassVar = {
        "companies_buy_shares": ("own", "no"),
        "capitalisation": ("mixed",),
        "home_station_on_float": (True,),
        "extra_tile_lays": ("first_turn", "no"),
    }
    phase_flags = ("companies_start_without_a_minor", "final_minor_exchange_after_this_set")
    powers = ()
    lays = (Lays(1, minor=False),)
    shares = Shares18EU
    track = Track18EU
    routes = Routes18EU
    depot = Depot18EU
    stock_round = StockRound18EU

    def set_up(self, game: Game) -> None:
        first = game.edition.box.trains[0].name
        for minor in (company for company in game.companies.values() if company.minor):
            minor.trains.append(Train(first))
        game.state.depot[first] = 0
        game.begin(Round("Auction"), MinorAuction(game.state.priority))

    def next_round(self, game: Game) -> None:
        last, own = game.state.round, Own.of(game)
        if last.kind == "Auction":
            self.begin_operating(game, Round("OR", 1, 1, game.phase.operating_rounds))
        elif last.kind == "OR" and last.part == last.parts and own.final_exchange is not None:
            game.begin(Round("FX", last.number + 1), FinalExchange(own.final_exchange))
            own.final_exchange = None
        elif last.kind == "FX":
            self.begin_stock(game, last.number)
            game.push(DemandDiscards())
        else:
            super().next_round(game)

    def turn(self, game: Game, company: Company) -> list[Step]:
        name = company.id
        if company.minor:
            running: list[Step] = [RunTrains(name), SplitRevenue(name)]
        else:
            running = [PlaceStations(name), RunTrains(name), PayDividend(name)]
        is_old_enough = company.turns > 1 or Figures.of(game).redeem_in_first_turn
        trades_shares = game.rules.companies_buy_shares == "own" and is_old_enough and not company.minor
        shares = [IssueOrRedeem(name)] if trades_shares else []
        return [LayTrack18EU(name), *running, GiveUpPullman(name), BuyTrains18EU(name), *shares, DemandDiscards()]

    def react(self, game: Game, event: Event) -> None:
        if isinstance(event, PhaseBegan) and "final_minor_exchange_after_this_set" in game.phase.flags:
            Own.of(game).final_exchange = game.step.actors(game)[0]


TITLE = Title18EU()
