"""1835, by Michael Meier-Bachl: Germany's state railways, and the minors that become the Prussian."""

from typing import Any, ClassVar

from engine.events import Event, PhaseBegan, RoundEnded, TileLaid
from engine.game import Game
from engine.game.lays import Lays
from engine.game.step import Step
from engine.mechanics.minors import SplitRevenue
from engine.rounds.building import LayTrack, PlaceHomes
from engine.rounds.running import RunTrains
from engine.state import Company, Round
from engine.title import Title
from engine.titles.t1835 import prussian
from engine.titles.t1835.board import PlaceStations1835, Routes1835, Stations1835, Track1835
from engine.titles.t1835.operating import BuyTrains1835, Depot1835, OperatingRound1835, PayDividend1835
from engine.titles.t1835.packet import StartRound, first_laps
from engine.titles.t1835.parts import PRUSSIAN, Figures, Own
from engine.titles.t1835.powers import PRIVATE_POWERS, close_spent
from engine.titles.t1835.prussian import ALL_JOIN, MAY_FORM, MUST_FORM, ExchangeRound
from engine.titles.t1835.shares import Shares1835, SmallChange, StockRound1835


class Title1835(Title):
    figures = Figures
    own = Own
    mechanics = ("nationalising",)
    settled = ("advance_bids", "unsold_private_discount", "privates_between_players", "extra_tile_lays")
    replaces: ClassVar = {"extra_tile_lays": "early_phase"}
    plays: ClassVar = {
        "station_cost": ("by_distance",),
        "several_stations_per_turn": ("by_private",),
        "station_reach": ("any_route",),
        "power_closes_private": ("yes",),
        "starting_price": ("fixed",),
        "capitalisation": ("incremental",),
        "bankruptcy": ("player_out",),
    }
    phase_flags = (MAY_FORM, MUST_FORM, ALL_JOIN)
    powers = (*PRIVATE_POWERS, SmallChange())
    lays = (Lays(2, phases=("2",), minor=False),)
    shares = Shares1835
    track = Track1835
    stations = Stations1835
    routes = Routes1835
    depot = Depot1835
    stock_round = StockRound1835
    operating_round = OperatingRound1835

    def set_up(self, game: Game) -> None:
        company = game.companies[PRUSSIAN]
        game.shares.transfer(company, "ipo", "reserved", game.shares.president_shares(company))
        game.shares.release_homes(PRUSSIAN)
        Own.of(game).unsold = [item for row in Figures.of(game).packet for item in row]
        game.begin(Round("Start", 1), StartRound(first_laps(game)))

    def next_round(self, game: Game) -> None:
        last, own = game.state.round, Own.of(game)
        own.unsold = [item for item in own.unsold if item in game.companies or item in game.state.privates]
        if last.kind == "Start" and own.unsold:
            self.begin_operating(game, Round("OR", 0, last.number, last.number))
        elif last.kind == "OR" and not last.number:
            game.begin(Round("Start", last.part + 1), StartRound([game.state.priority]))
        elif last.kind == "Start":
            self.begin_stock(game, 1)
        else:
            super().next_round(game)
        if prussian.has_come(game, MAY_FORM) and prussian.owners(game):
            game.push(ExchangeRound())

    def turn(self, game: Game, company: Company) -> list[Step]:
        if company.minor:
            return [step(company.id) for step in (LayTrack, RunTrains, SplitRevenue, BuyTrains1835)]
        steps = PlaceHomes, LayTrack, PlaceStations1835, RunTrains, PayDividend1835, BuyTrains1835
        return [step(company.id) for step in steps]

    def react(self, game: Game, event: Event) -> None:
        if isinstance(event, TileLaid):
            close_spent(game)
        elif isinstance(event, RoundEnded):
            Own.of(game).unearning.clear()
        elif isinstance(event, PhaseBegan):
            prussian.on_new_phase(game)

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        own = Own.of(game)
        summary["start_packet"] = list(own.unsold)
        if not game.companies[PRUSSIAN].floated:
            summary["companies"].pop(PRUSSIAN, None)  # it has only a price
        for name, debt in own.debts.items():
            summary["companies"][name]["debt"] = debt


TITLE = Title1835()
