"""1851, by Mark Derrick and Chris Lawson."""

from typing import ClassVar

from engine.game import Game
from engine.game.lays import Lays
from engine.game.step import Step
from engine.mechanics.claims import Claims
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.running import PayDividend, RunTrains
from engine.state import Company, Round
from engine.title import Title
from engine.titles.t1851.opening import HandOutPrivates
from engine.titles.t1851.operating import BuyTrains1851, IssueOrRedeem1851, Routes1851
from engine.titles.t1851.parts import Figures
from engine.titles.t1851.shares import Shares1851


class Title1851(Title):
    figures = Figures
    mechanics = ("issuing", "claims")
    ten_shares = True
    settled = (
        "advance_bids",
        "unsold_private_discount",
        "privates_between_players",
        "unissued_shares_pay_company",
        "float_percent",
    )
    plays: ClassVar = {
        "companies_buy_shares": ("own",),
        "starting_price": ("founder_no_par",),
        "capitalisation": ("incremental",),
        "home_station_on_float": (True,),
    }
    powers = (Claims(),)
    lays = (Lays(1, phases=("2",)),)
    shares = Shares1851
    routes = Routes1851

    def set_up(self, game: Game) -> None:
        game.begin(Round("Start", 1), HandOutPrivates())

    def next_round(self, game: Game) -> None:
        if game.state.round.kind == "Start":
            self.begin_stock(game, 1)
        else:
            super().next_round(game)

    def turn(self, game: Game, company: Company) -> list[Step]:
        name = company.id
        steps: list[Step] = [LayTrack(name), PlaceStations(name), RunTrains(name), PayDividend(name)]
        steps.append(BuyTrains1851(name))
        if company.turns > 1:
            steps.append(IssueOrRedeem1851(name))
        return steps


TITLE = Title1851()
