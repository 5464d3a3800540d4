"""1837, by Leonhard Orgler: coal companies and minors that join the great railways of Austria-Hungary."""

from typing import Any, ClassVar

from engine.game import Game
from engine.game.step import Step
from engine.rounds.building import LayTrack
from engine.rounds.running import RunTrains
from engine.state import Company, Round, Station
from engine.title import Title
from engine.titles.t1837.auction import ChooseHome, OpeningAuction
from engine.titles.t1837.building import MountainRailways, PlaceStations1837, Stations1837, Track1837
from engine.titles.t1837.joining import Exchanges
from engine.titles.t1837.parts import Figures, Own
from engine.titles.t1837.running import PayDividend1837, Routes1837, ShareWithOwners
from engine.titles.t1837.stock import Shares1837, StockRound1837, leftovers
from engine.titles.t1837.trains import BuyTrains1837, Depot1837


class Title1837(Title):
    figures = Figures
    own = Own
    settled = ("unsold_private_discount", "advance_bids", "homes_reserved")
    plays: ClassVar = {
        "presidency_in_pool": ("by_mishap",),
        "capitalisation": ("full",),
        "home_station_on_float": (True,),
        "extra_tile_lays": ("no",),
        "forced_train_choice": ("any",),
        "station_reach": ("reversing_allowed",),
        "station_cost": ("by_distance",),
        "unusual_running": (["special_trains"],),
        "double_heading": (False,),
        "sell_trains_to_bank": (False,),
        "bankruptcy": ("player_out",),
    }
    phase_flags = ("mountains_open", "italy_gone", "coal_companies_join")
    powers = (MountainRailways(),)
    shares = Shares1837
    track = Track1837
    stations = Stations1837
    routes = Routes1837
    depot = Depot1837
    stock_round = StockRound1837

    def set_up(self, game: Game) -> None:
        figures = Figures.of(game)
        for name, terms in figures.nationals.items():
            national = game.companies[name]
            national.par, national.unplaced = terms.par, []
            game.market.place(national, game.market.par_cell(terms.par))
        for name, small in figures.small.items():
            if small.other_home:
                game.state.homes.append(Station(name, small.other_home, "c0"))
        game.begin(Round("Auction"), OpeningAuction(game.state.priority))

    def begin_stock(self, game: Game, number: int) -> None:
        super().begin_stock(game, number)
        game.push(Exchanges())

    def begin_operating(self, game: Game, round: Round) -> None:
        super().begin_operating(game, round)
        homeless = (c.id for c in game.companies.values() if c.minor and c.floated and c.unplaced)
        game.push(Exchanges(), *map(ChooseHome, homeless))

    def turn(self, game: Game, company: Company) -> list[Step]:
        name = company.id
        if company.minor:
            return [LayTrack(name), RunTrains(name), ShareWithOwners(name), BuyTrains1837(name)]
        building = [] if company.president is None else [LayTrack(name), PlaceStations1837(name)]
        return [*building, RunTrains(name), PayDividend1837(name), BuyTrains1837(name)]

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        summary["unsold"] = list(leftovers(game))
        for name, player in Own.of(game).partners.items():
            summary["players"][str(player + 1)]["minors"].append(name)
        waiting = (c for c in game.companies.values() if not (c.minor or c.started) and (c.cash or c.trains))
        summary["unstarted"] = {c.id: {"cash": c.cash, "trains": [t.label for t in c.trains]} for c in waiting}


TITLE = Title1837()
