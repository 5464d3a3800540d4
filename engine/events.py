"""What happened, as typed facts. Players are given by id; the sentences are the renderers' job."""

from typing import Any, ClassVar, Literal

from engine.frozen import Frozen
from engine.moves import Route, Source
from engine.state import Owner


class Event(Frozen, tag=True, omit_defaults=True, kw_only=True):
    """What `Game.play` returns. It is stored under the name of its class, which must therefore never change."""

    reveals: ClassVar[bool] = False  # it shows what was hidden, and so cannot be undone
    audience: int | None = None  # the one player who may see it, if it is not public


class RoundBegan(Event):
    """The `round` with this label, such as "OR 2.1", began."""

    round: str


class RoundEnded(Event):
    """The `round` with this label ended."""

    round: str


class TurnBegan(Event):
    """A `company` began its operating turn."""

    company: str


class Passed(Event):
    """A `player` passed in an auction or a stock round."""

    player: int
    forced: bool = False  # there was nothing else to do, so nobody was asked


class Skipped(Event):
    """A `company` went by a `step` of its turn; `forced` if it had nothing to do there."""

    company: str
    step: str
    forced: bool = False


class BidMade(Event):
    """A `player` bid an `amount` on a `lot`."""

    player: int
    lot: str
    amount: int


class DroppedOut(Event):
    """A `player` left the bidding for a `lot`; `forced` if they could bid no higher."""

    player: int
    lot: str
    forced: bool = False


class LotDiscounted(Event):
    """Nobody bought a `lot`, so it fell to this `price`."""

    lot: str
    price: int


class PrivateBought(Event):
    """A `buyer`, player or company, paid a `price` for a `private`: to a `seller`, or else to the bank."""

    buyer: int | str
    private: str
    price: int
    seller: int | None = None


class PrivatePaid(Event):
    """A `private` paid an `amount` to its `owner`."""

    private: str
    owner: int | str
    amount: int


class PrivateClosed(Event):
    """A `private` left the game."""

    private: str


class PrivateLasts(Event):
    """A `private` stayed open when the others closed, and pays this `income` from now on."""

    private: str
    income: int


class CompanyStarted(Event):
    """A `player` set the `par` of a `company`, and paid `cost` for its president's certificate."""

    player: Owner
    company: str
    par: int
    cost: int


class ShareBought(Event):
    """A `player` bought `percent` of a `company` from a `source`, for this `price`."""

    player: Owner
    company: str
    source: Source
    price: int
    percent: int = 10


class ShareGiven(Event):
    """A `player` got `percent` of a `company` from a `source`, without paying."""

    player: Owner
    company: str
    source: Source | Literal["reserved"]
    reason: str  # the private or minor that it came with, or was exchanged for
    percent: int = 10


class SharesSold(Event):
    """A `player` sold `count` shares of a `company`, for `proceeds` in all."""

    player: Owner
    company: str
    count: int
    proceeds: int
    unit: int = 10  # the per cent that a share was

    @property
    def percent(self) -> int:
        return self.count * self.unit


class SharesIssued(Event):
    """A `company` sold `count` of its own shares, for `proceeds` in all."""

    company: str
    count: int
    proceeds: int
    unit: int = 10  # the per cent that a share was


class SharesRedeemed(Event):
    """A `company` bought back `count` of its own shares, at this `cost` in all."""

    company: str
    count: int
    cost: int
    unit: int = 10  # the per cent that a share was


class UnitChanged(Event):
    """From here on, a share of the `company` is `unit` per cent."""

    company: str
    unit: int


class PresidentChanged(Event):
    """A `company` went from its `former` president to this `president`. None is nobody."""

    company: str
    president: Owner | None
    former: Owner | None


class Floated(Event):
    """A `company` floated, and was paid this `capital`."""

    company: str
    capital: int


class CompanyClosed(Event):
    """A `company` closed, and its shares went with it."""

    company: str


class PriceMoved(Event):
    """The share price of a `company` moved from `old` to `new`."""

    company: str
    old: int
    new: int


class TileLaid(Event):
    """A `company`, or a player `using` a private, laid a `tile` on a `hex`, at this `rotation` and `cost`."""

    company: Owner
    hex: str
    tile: str
    rotation: int
    cost: int
    using: str = ""


class StationPlaced(Event):
    """A `company` placed a station in a `city` of a `hex`, at this `cost`."""

    company: str
    hex: str
    city: str
    cost: int
    home: bool = False


class StationRemoved(Event):
    """A station of a `company` left a `hex`."""

    company: str
    hex: str


class TrainsRan(Event):
    """A `company` ran these `routes`, for this `revenue`."""

    company: str
    routes: tuple[Route, ...]
    earnings: tuple[int, ...]  # of each route
    revenue: int
    subsidy: int = 0  # paid to the company, apart from the revenue


class DividendPaid(Event):
    """A `company` dealt with its `revenue` in the way that `kind` names. The other fields say who got what."""

    company: str
    kind: str
    revenue: int
    per_share: int
    to_company: int
    to_players: dict[int, int]
    to_companies: dict[str, int] = {}  # others that hold its shares


class TrainBought(Event):
    """A `company` bought a `train` from a `source`, for this `price`."""

    company: str
    train: str
    source: str
    price: int
    contribution: int = 0  # the president's
    trade_in: str = ""


class TrainGiven(Event):
    """A `company` got a `train` without paying."""

    company: str
    train: str
    reason: str  # the private that it came with


class TrainExported(Event):
    """The bank's next `train` left the game unsold."""

    train: str


class TrainDiscarded(Event):
    """A `company` gave up a `train`."""

    company: str
    train: str


class TrainsRusted(Event):
    """These `trains` of a `company` left the game."""

    company: str
    trains: tuple[str, ...]


class TrainsObsolete(Event):
    """These `trains` of a `company` have one run left."""

    company: str
    trains: tuple[str, ...]


class PhaseBegan(Event):
    """The `phase` of this name began."""

    phase: str


class PlayerBankrupt(Event):
    """A `player` went bankrupt, and `forfeited` this much cash."""

    player: int
    forfeited: int


class EndTriggered(Event):
    """The game is to end `after` a turn, a round or a set of them, for this `reason`."""

    reason: str  # "bank", "stock_market", or a title's own
    after: str  # this "turn", this "round", or this "set" of operating rounds


class GameEnded(Event):
    """The game ended for this `reason`. `scores` has each player's worth."""

    reason: str  # as above, or "bankrupt", "manually_ended", "stalled"
    scores: dict[int, int]


class Offered(Event):
    """A `move` `by` one player waits for the consent of the player whom it is put `to`, as numbered `offer`."""

    offer: int
    by: int
    to: int
    move: dict[str, Any]  # see `Codec.move`
    company: str | None = None


class OfferClosed(Event):
    """A `player` brought an `offer` to this `outcome`."""

    offer: int
    player: int
    outcome: str  # "accepted", "declined" or "withdrawn"


class CashCorrected(Event):
    """A ruling changed the cash of a `holder` by this `amount`."""

    holder: int | str
    amount: int


class Renamed(Event):
    """A `player` went from an `old` name to a `new` one."""

    player: int
    old: str
    new: str
