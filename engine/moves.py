"""What players do. A company's moves are made by its president, in its turn, so they do not name it."""

from typing import ClassVar, Literal

from engine.frozen import Frozen

Spot = tuple[str, str]  # a hex, and a stop on it
Source = Literal["ipo", "treasury", "pool"]
Sizes = tuple[int, ...]  # the larger certificates among some shares, smallest first; never the president's


class Move(Frozen, tag=True, omit_defaults=True):
    """What `Game.play` takes. It is stored under the name of its class, which must therefore never change."""

    sealed: ClassVar[bool] = False  # nobody else may see it until an event that `reveals`
    before_stock_round: ClassVar[bool] = False  # it is made only in an auction or the like


class Pass(Move):
    """Ends the present step, or the turn where that has only one."""


class Bid(Move):
    """Bids an `amount` on a `lot`: a private, or whatever else the title auctions."""

    before_stock_round = True

    lot: str
    amount: int


class BuyPrivate(Move):
    """Buys a `private` for a `price`: in the auction, from another player, or for the company that is operating."""

    private: str
    price: int


class Par(Move):
    """Starts a `company` at a par `price`, by buying its president's certificate."""

    company: str
    price: int


class BuyShare(Move):
    """Buys one certificate of a `company` from a `source`."""

    company: str
    source: Source
    size: int = 1  # of the certificate, in shares


class SellShares(Move):
    """Sells `count` shares of a `company` to the pool."""

    company: str
    count: int
    large: Sizes = ()


class Exchange(Move):
    """Gives up a `private` for a share of a `company`, taken from a `source`."""

    private: str
    company: str
    source: Source | Literal["reserved"]


class Issue(Move):
    """The company sells `count` of its own shares to the pool."""

    count: int
    large: Sizes = ()


class Redeem(Move):
    """The company buys `count` of its own shares back from the pool."""

    count: int
    large: Sizes = ()


class LayTile(Move):
    """Lays a `tile` on a `hex`, turned clockwise by `rotation` sides."""

    hex: str
    tile: str
    rotation: int
    using: str = ""  # a private's power


class PlaceStation(Move):
    """Places a station in a `city` of a `hex`, perhaps `using` a private's power."""

    hex: str
    city: str = "c0"
    using: str = ""


class Route(Frozen):
    """Where one `train` goes: its `path`, from end to end."""

    train: str
    path: tuple[Spot, ...]  # every hex in order, with the stop made there, or "" where there is none


class Run(Move):
    """Runs the company's trains on these `routes`. With none, it makes no run."""

    routes: tuple[Route, ...]


class Dividend(Move):
    """Says by its `kind` what is done with the revenue of the run."""

    kind: str  # "pay", "half", "withhold", or a title's own


class BuyTrain(Move):
    """Buys a `train` from a `source` for a `price`."""

    train: str  # its name, with a * for each warranty that a used one carries
    source: str  # "bank", "pool", or a company
    price: int
    trade_in: str = ""
    with_cash: bool = False  # the president pays what the company lacks
    using: str = ""
    warranties: int = 0  # paid for, on top of the price


class Discard(Move):
    """Gives up a `train` that is over the limit. It names its `company` only if another's discard is awaited first."""

    train: str
    company: str = ""


class Bankrupt(Move):
    """Declares that the money for a train which must be bought cannot be raised."""


class Accept(Move):
    """Agrees to the `offer` of this number, whose move is then made."""

    offer: int


class Decline(Move):
    """Turns down the `offer` of this number."""

    offer: int


class Withdraw(Move):
    """Takes back one's own `offer` of this number."""

    offer: int
