"""What happened, as typed facts. Players are given by id; the sentences are the renderers' job."""

from typing import Any, ClassVar, Literal

from engine.frozen import Frozen
from engine.moves import Route, Source
from engine.state import Owner


class Event(Frozen, tag=True, omit_defaults=True, kw_only=True):
    """Stored under the name of its class, which must therefore never change."""

    reveals: ClassVar[bool] = False  # it shows what was hidden, and so cannot be undone
    audience: int | None = None  # the one player who may see it, if it is not public


class RoundBegan(Event):
    round: str


class RoundEnded(Event):
    round: str


class TurnBegan(Event):
    company: str


class Passed(Event):
    player: int
    forced: bool = False  # there was nothing else to do, so nobody was asked


class Skipped(Event):
    company: str
    step: str
    forced: bool = False


class BidMade(Event):
    player: int
    lot: str
    amount: int


class DroppedOut(Event):
    player: int
    lot: str
    forced: bool = False


class LotDiscounted(Event):
    lot: str
    price: int


class PrivateBought(Event):
    buyer: int | str
    private: str
    price: int
    seller: int | None = None


class PrivatePaid(Event):
    private: str
    owner: int | str
    amount: int


class PrivateClosed(Event):
    private: str


class CompanyStarted(Event):
    player: Owner
    company: str
    par: int
    cost: int


class ShareBought(Event):
    player: Owner
    company: str
    source: Source
    price: int
    percent: int = 10


class ShareGiven(Event):
    player: Owner
    company: str
    source: Source | Literal["reserved"]
    reason: str  # the private or minor that it came with, or was exchanged for
    percent: int = 10


class SharesSold(Event):
    player: Owner
    company: str
    count: int
    proceeds: int
    unit: int = 10  # the per cent that a share was

    @property
    def percent(self) -> int:
        return self.count * self.unit


class SharesIssued(Event):
    company: str
    count: int
    proceeds: int
    unit: int = 10  # the per cent that a share was


class SharesRedeemed(Event):
    company: str
    count: int
    cost: int
    unit: int = 10  # the per cent that a share was


class UnitChanged(Event):
    company: str
    unit: int


class PresidentChanged(Event):
    company: str
    president: Owner | None
    former: Owner | None


class Floated(Event):
    company: str
    capital: int


class CompanyClosed(Event):
    company: str


class PriceMoved(Event):
    company: str
    old: int
    new: int


class TileLaid(Event):
    company: str
    hex: str
    tile: str
    rotation: int
    cost: int
    using: str = ""


class StationPlaced(Event):
    company: str
    hex: str
    city: str
    cost: int
    home: bool = False


class StationRemoved(Event):
    company: str
    hex: str


class TrainsRan(Event):
    company: str
    routes: tuple[Route, ...]
    earnings: tuple[int, ...]  # of each route
    revenue: int
    subsidy: int = 0  # paid to the company, apart from the revenue


class DividendPaid(Event):
    company: str
    kind: str
    revenue: int
    per_share: int
    to_company: int
    to_players: dict[int, int]
    to_companies: dict[str, int] = {}  # others that hold its shares


class TrainBought(Event):
    company: str
    train: str
    source: str
    price: int
    contribution: int = 0  # the president's
    trade_in: str = ""


class TrainGiven(Event):
    company: str
    train: str
    reason: str  # the private that it came with


class TrainDiscarded(Event):
    company: str
    train: str


class TrainsRusted(Event):
    company: str
    trains: tuple[str, ...]


class TrainsObsolete(Event):
    company: str
    trains: tuple[str, ...]


class PhaseBegan(Event):
    phase: str


class PlayerBankrupt(Event):
    player: int
    forfeited: int


class EndTriggered(Event):
    reason: str  # "bank", "stock_market", or a title's own
    after: str  # this "round" or this "set" of operating rounds


class GameEnded(Event):
    reason: str  # as above, or "bankrupt", "manually_ended", "stalled"
    scores: dict[int, int]


class Offered(Event):
    offer: int
    by: int
    to: int
    move: dict[str, Any]  # see `Codec.move`
    company: str | None = None


class OfferClosed(Event):
    offer: int
    player: int
    outcome: str  # "accepted", "declined" or "withdrawn"


class CashCorrected(Event):
    holder: int | str
    amount: int


class Renamed(Event):
    player: int
    old: str
    new: str
