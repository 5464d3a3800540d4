"""What a title may say beyond its data. As it stands, this plays 1830 without the privates' powers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Literal

from engine.board.stations import Stations
from engine.board.track import Track
from engine.depot import Depot
from engine.events import Event
from engine.market import Market
from engine.powers import BuyPrivates, Power
from engine.rounds.auction import PrivateAuction
from engine.rounds.building import LayTrack, PlaceHomes, PlaceStations
from engine.rounds.operating import LastCall, OperatingRound
from engine.rounds.running import PayDividend, RunTrains
from engine.rounds.stock import StockRound
from engine.rounds.trains import BuyTrains
from engine.routes.policy import Routes
from engine.shares import Shares
from engine.state import Company, Purse, Round
from engine.step import Step

if TYPE_CHECKING:
    from engine.game import Game


class Title:
    figures: ClassVar[Any] = dict[str, Any]  # the type of [figures] in its components
    own: ClassVar[Any] = None  # the type of `State.own`
    settled: ClassVar[tuple[str, ...]] = ()  # parameters that its own rules rest on, and no house rule may change
    unsold_shares: ClassVar[Literal["ipo", "treasury"]] = "ipo"
    powers: ClassVar[tuple[Power, ...]] = (BuyPrivates(),)

    market: ClassVar[type[Market]] = Market
    shares: ClassVar[type[Shares]] = Shares
    track: ClassVar[type[Track]] = Track
    stations: ClassVar[type[Stations]] = Stations
    routes: ClassVar[type[Routes]] = Routes
    depot: ClassVar[type[Depot]] = Depot
    stock_round: ClassVar[type[StockRound]] = StockRound

    def set_up(self, game: Game) -> None:
        """Finish laying out the game, and begin its first round."""
        game.begin(Round("Auction"), PrivateAuction(game.state.priority))

    def end_round(self, game: Game) -> None:
        """Do what belongs to the end of a round after which the game goes on."""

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
        """The steps of a company's turn."""
        steps = PlaceHomes, LayTrack, PlaceStations, RunTrains, PayDividend, BuyTrains, LastCall
        return [step(company.id) for step in steps]

    def react(self, game: Game, event: Event) -> None:
        """Do whatever the title's own rules attach to something that has just happened."""

    def cashier(self, game: Game) -> Purse:
        """Where companies' money comes from, and goes to."""
        return game.bank

    def hide(self, game: Game, player: int | None) -> None:
        """Wipe from a copy of the game whatever this player, or an onlooker, may not know."""

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        """Add what is public of its own state to a summary of the position."""
