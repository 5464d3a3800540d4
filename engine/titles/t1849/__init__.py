"""1849, by Federico Vellani: Sicily, in two gauges, where corporations fail and start again."""

from typing import Any, ClassVar

from engine.events import Event, PrivateBought, StationPlaced, TurnBegan
from engine.game import Game
from engine.game.step import CompanyStep, Step
from engine.powers import BuyPrivates
from engine.rounds.building import LayTrack, PlaceHomes, PlaceStations
from engine.rounds.operating import LastCall
from engine.rounds.running import PayDividend, RunTrains
from engine.state import Company, Ending
from engine.title import Title
from engine.titles.t1849 import queue
from engine.titles.t1849.options import BuyStations, Electrify, PayInterest, TakeOrRepayBond
from engine.titles.t1849.parts import Figures, Own
from engine.titles.t1849.privates import AskAboutSMS, LayTrack1849, PortMarker
from engine.titles.t1849.shares import Shares1849
from engine.titles.t1849.stock import IssueOrRedeem1849, Market1849, StockRound1849
from engine.titles.t1849.track import Routes1849, Track1849
from engine.titles.t1849.trains import BuyTrains1849, Depot1849


class Title1849(Title):
    figures = Figures
    own = Own
    mechanics = ("issuing", "loans", "ruin", "station_trade")
    unsold_shares = "treasury"
    settled = ("sell_in_first_round", "unissued_shares_pay_company", "float_percent")
    plays: ClassVar = {
        "certificates_per_turn": ("many_at_launch",),
        "companies_buy_shares": ("own",),
        "capitalisation": ("incremental",),
        "home_station_on_float": (True,),
        "bankruptcy": ("player_continues",),
        "top_of_market": ("ends_after_turn",),
        "power_closes_private": ("some",),
    }
    phase_flags = ("earthquake", "blue_zone_open")
    powers = (BuyPrivates(), PortMarker("CNM", closes=True))
    market = Market1849
    shares = Shares1849
    track = Track1849
    stations = queue.Stations1849
    routes = Routes1849
    depot = Depot1849
    stock_round = StockRound1849

    def set_up(self, game: Game) -> None:
        queue.draw_queue(game)
        game.state.privates["RSA"].presidency = queue.queue(game)[0]
        super().set_up(game)

    def begin_stock(self, game: Game, number: int) -> None:
        queue.reopen(game)
        Own.of(game).ruined = False
        super().begin_stock(game, number)
        if number == 1:
            game.push(*(PlaceHomes(company.id) for company in game.companies.values() if company.started))

    def turn(self, game: Game, company: Company) -> list[Step]:
        options = game.setup.options
        steps: list[type[CompanyStep]] = [LayTrack1849, PlaceStations, RunTrains, PayDividend]
        if any(private.id == "SMS" for private in game.privates.of(company.id)):
            steps.insert(0, AskAboutSMS)
        if "acquiring_station_tokens" in options:
            steps.append(BuyStations)
        if "electric_dreams" in options:
            steps.append(Electrify)
        steps.append(BuyTrains1849)
        if company.turns > 1:
            steps.append(IssueOrRedeem1849)
        bond = [PayInterest(company.id), TakeOrRepayBond(company.id)] if "bonds" in options else []
        return [*(step(company.id) for step in steps), *bond, LastCall(company.id)]

    def react(self, game: Game, event: Event) -> None:
        match event:
            case StationPlaced():
                queue.shut_out_homeless(game, event.hex)
            case TurnBegan(company) if company in Own.of(game).at_top:
                game.trigger_end(Ending("stock_market", "turn"))
            case PrivateBought(str(company), "SMS") if isinstance(game.step, LayTrack) and not game.step.laid:
                game.push(AskAboutSMS(company))

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        own = Own.of(game)
        summary["queue"] = queue.queue(game)
        summary["trains_gone"] = own.trains_gone
        summary["port_marker"] = own.port_marker and {"company": own.port_marker[0], "hex": own.port_marker[1]}
        for name, company in summary["companies"].items():
            company["bond"] = bool(company.pop("loans", 0))
            company["licence"] = name in own.licences


TITLE = Title1849()
