"""What a title may say beyond its data. As it stands, this plays 1830 without the privates' powers."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from engine.game.hooks import Hooks
from engine.game.step import Step
from engine.powers import BuyPrivates, Power
from engine.rounds.auction import PrivateAuction
from engine.rounds.building import LayTrack, PlaceHomes, PlaceStations
from engine.rounds.operating import LastCall, OperatingRound
from engine.rounds.running import PayDividend, RunTrains
from engine.rounds.stock import StockRound
from engine.rounds.trains import BuyTrains
from engine.state import Company, Round

if TYPE_CHECKING:
    from engine.game import Game


class Title(Hooks):
    powers: ClassVar[tuple[Power, ...]] = (BuyPrivates(),)
    stock_round: ClassVar[type[StockRound]] = StockRound

    def set_up(self, game: Game) -> None:
        game.begin(Round("Auction"), PrivateAuction(game.state.priority))

    def next_round(self, game: Game) -> None:
        last = game.state.round
        if last.kind == "SR":
            self.begin_operating(game, Round("OR", last.number, 1, game.phase.operating_rounds))
        elif last.kind == "OR" and last.part < last.parts:
            self.begin_operating(game, Round("OR", last.number, last.part + 1, last.parts))
        else:
            self.begin_stock(game, last.number + 1)

    def begin_stock(self, game: Game, number: int) -> None:
        game.begin(Round("SR", number), self.stock_round(game.state.priority))

    def begin_operating(self, game: Game, round: Round) -> None:
        game.begin(round, OperatingRound())

    def turn(self, game: Game, company: Company) -> list[Step]:
        steps = PlaceHomes, LayTrack, PlaceStations, RunTrains, PayDividend, BuyTrains, LastCall
        return [step(company.id) for step in steps]


TITLE = Title()  # for a title that has no code of its own
