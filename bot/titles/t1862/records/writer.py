"""Writing a game of 1862 as the site would have recorded it."""

from msgspec.structs import replace

from bot.exchange.record import Action
from bot.exchange.writer import Writer
from bot.titles.t1862.records.site import LONDON_CITIES, Site1862, remedies, remedy_is_silent
from engine.events import Event, TrainsRan
from engine.game import Game
from engine.moves import Bankrupt, Bid, BuyShare, Move, Pass
from engine.state import Owner
from engine.titles.t1862.deal import MODULUS
from engine.titles.t1862.events import StationsBought
from engine.titles.t1862.halving import OptionShare
from engine.titles.t1862.moves import (
    Acquire,
    BuyStations,
    KeepOption,
    MergeWith,
    OfferCharter,
    Refinance,
    RemoveStation,
    SellOption,
    SellTreasuryShares,
)
from engine.titles.t1862.state import OLD_FREIGHT_COUNT, TYPED_RECEIVER_RUNS


class Writer1862(Writer, Site1862):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.originator = ""  # the company whose move began the last merger or refinancing
        self.implied: list[Action] = []  # what the site would have asked for since the last move

    def options(self) -> list[str]:
        return [name for name in super().options() if name not in (OLD_FREIGHT_COUNT, TYPED_RECEIVER_RUNS)]

    def seed(self) -> int:
        return self.game.setup.seed % MODULUS

    def site_asks(self, owner: Owner, for_run: bool = False) -> None:
        self.implied.append(replace(self.by(owner, "run_routes"), routes=[]) if for_run else self.by(owner, "pass"))

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, StationsBought) and event.planned_by is not None:
            self.implied.append(replace(self.by(event.planned_by, "choose"), choice=event.count))
        elif isinstance(event, TrainsRan) and TYPED_RECEIVER_RUNS not in self.game.setup.options:
            company = self.game.companies[event.company]
            if company.president is None:
                trains, action = list(company.trains), self.by(company.id, "run_routes")
                action.routes = [self.route(route, trains) for route in event.routes]
                self.complete(action, [event])
                self.implied.append(action)

    def write(self, player: int, move: Move) -> None:
        super().write(player, move)
        self.actions += self.implied
        self.implied.clear()

    def spell(self, player: int, move: Move) -> list[Action]:
        game, step = self.game, self.game.step
        action = self.by(step.acts_for() or player, "choose")
        if isinstance(move, MergeWith | Acquire | Refinance):
            self.originator = str(action.entity)
        match move:
            case Pass() if self.redemption_is_unasked():
                return []
            case OfferCharter(company, bid):
                return super().spell(player, Bid(company, bid))
            case BuyShare(company, source):
                action.type, action.shares, action.percent = (
                    "buy_shares",
                    self.certificates.first(company, source, 1),
                    10,
                )
            case BuyStations(count):
                action = replace(self.by(player, "choose"), choice=count)
            case MergeWith(partner, survivor) | Acquire(partner, survivor):
                action.choice = "last" if survivor == partner else "first"
                return [replace(action, type="merge", corporation=partner, choice=None), action]
            case KeepOption() | SellOption():
                if isinstance(step, OptionShare) and step.holder is None:
                    action = self.by(self.originator, "choose")
                action.choice = "redeem" if isinstance(move, KeepOption) else "sell"
            case RemoveStation(hex):
                action.type, action.city = "remove_token", self.city(hex, "c0")
                action.slot = game.board.occupants((hex, "c0")).index(str(action.entity))
            case SellTreasuryShares() | Refinance() | Bankrupt():
                action.type = "pass" if move == remedies(game)[0] else "convert"
                return [] if remedy_is_silent(game) else [action]
            case _:
                return super().spell(player, move)
        return [action]

    def city(self, hex: str, city: str) -> str:
        return super().city(hex, f"c{LONDON_CITIES[hex]}" if hex in LONDON_CITIES else city)
