"""1847 Anniversary Edition, by Wolfram Janich: a draft, fixed pars, zones, nationalising and a locomotive works."""

from typing import Any, ClassVar

from engine.events import Event, PhaseBegan, TrainBought
from engine.game import Game
from engine.game.lays import ONE_TILE, Lays
from engine.game.step import Step
from engine.powers import BuyPrivates
from engine.rounds.trains import BuyTrains
from engine.state import Company, Round
from engine.title import Title
from engine.titles.t1847ae.draft import Draft
from engine.titles.t1847ae.operating import (
    WEIDENTHAL,
    BuyOneOfEach,
    Depot1847,
    MountainTile,
    Routes1847,
    Stations1847,
    Track1847,
)
from engine.titles.t1847ae.parts import INVESTORS, WORKS, Figures, Own, WorksPaid
from engine.titles.t1847ae.stock import Investor, Shares1847, StockRound1847, exchange

QUARRIES = (MountainTile("K", closes=True), MountainTile("H", closes=True), WEIDENTHAL)


class Title1847AE(Title):
    figures = Figures
    own = Own
    shares = Shares1847
    track = Track1847
    stations = Stations1847
    routes = Routes1847
    depot = Depot1847
    stock_round = StockRound1847
    mechanics = ("nationalising",)
    powers = (BuyPrivates(), *QUARRIES, *map(Investor, INVESTORS))
    lays = (Lays(2, upgrades=1, apart=1, first_turn=True), Lays(2, phases=("3", "3+3")), ONE_TILE)
    settled = ("advance_bids", "unsold_private_discount", "holding_limit_percent", "bank_trains_per_turn")
    plays: ClassVar = {
        "bank_trains_per_turn": ("one_of_each",),
        "extra_tile_lays": ("two_yellow",),
        "privates_close_on": ("6E",),
        "power_closes_private": ("yes",),
    }
    phase_flags = (
        "zones_confine_building",
        "players_may_trade_privates",
        "investors_may_exchange",
        "investors_must_exchange",
        "rammelsbach_opens",
        "quarries_close",
    )

    def set_up(self, game: Game) -> None:
        for company in game.companies.values():
            game.pay(game.bank, company, company.reserved * game.shares.pars(company)[0])
        ludwigsbahn = game.companies["L"]
        ludwigsbahn.par = game.shares.pars(ludwigsbahn)[0]
        game.market.place(ludwigsbahn, game.market.par_cell(ludwigsbahn.par))
        game.stations.place_homes(ludwigsbahn)
        seats = game.clockwise(game.state.priority)
        game.begin(Round("Draft", 1), Draft([*reversed(seats), seats[0]]))

    def next_round(self, game: Game) -> None:
        """Until the draft is over, short operating rounds come between its rounds."""
        last = game.state.round
        if not game.privates.unsold():
            if last.kind == "Draft":
                self.begin_stock(game, 1)
            else:
                super().next_round(game)
        elif last.kind == "Draft":
            self.begin_operating(game, Round("OR", 0, last.number, last.number))
        else:
            game.begin(Round("Draft", last.part + 1), Draft([game.state.priority]))

    def begin_stock(self, game: Game, number: int) -> None:
        super().begin_stock(game, number)
        for investor in INVESTORS:
            if investor in game.state.privates and "investors_must_exchange" in game.phase.flags:
                exchange(game, investor)

    def turn(self, game: Game, company: Company) -> list[Step]:
        steps = super().turn(game, company)
        return [BuyOneOfEach(company.id) if isinstance(step, BuyTrains) else step for step in steps]

    def end_round(self, game: Game) -> None:
        super().end_round(game)
        own, works = Own.of(game), game.companies[WORKS]
        if game.state.round.kind == "OR" and works.started and not own.works_busy:
            game.market.move(works, "left")
        own.works_busy = False

    def react(self, game: Game, event: Event) -> None:
        if isinstance(event, TrainBought) and event.source == "bank":
            order_from_works(game, event.price)
        elif isinstance(event, PhaseBegan) and "quarries_close" in game.phase.flags:
            for quarry in QUARRIES:
                if quarry.private in game.state.privates:
                    game.privates.close(quarry.private)

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        if WORKS in summary["companies"]:
            summary["companies"][WORKS]["floated"] = True  # its one certificate is sold, though it never operates


def order_from_works(game: Game, price: int) -> None:
    own, works = Own.of(game), game.companies[WORKS]
    if own.works_busy or not works.started:
        return
    own.works_busy = True
    if isinstance(works.president, int):
        amount = price * Figures.of(game).works_percent // 100
        game.pay(game.bank, game.players[works.president], amount)
        game.emit(WorksPaid(works.president, amount))
    game.market.move(works, "right")


TITLE = Title1847AE()
