"""What players do. A company's moves are made by its president, in its turn, so they do not name it."""

from typing import ClassVar, Literal

from engine.frozen import Frozen

Spot = tuple[str, str]  # a hex, and a stop on it
Source = Literal["ipo", "treasury", "pool"]
Sizes = tuple[int, ...]  # the larger certificates among some shares, smallest first; never the president's


class Move(Frozen, tag=True, omit_defaults=True):
    """Stored under the name of its class, which must therefore never change."""

    sealed: ClassVar[bool] = False  # nobody else may see it until an event that `reveals`
    before_stock_round: ClassVar[bool] = False  # it is made only in an auction or the like


class Pass(Move):
    """Ends the present step, or the turn where that has only one."""


class Bid(Move):
    before_stock_round = True

    lot: str
    amount: int


class BuyPrivate(Move):
    private: str
    price: int


class Par(Move):
    company: str
    price: int


class BuyShare(Move):
    company: str
    source: Source
    size: int = 1  # of the certificate, in shares


class SellShares(Move):
    company: str
    count: int
    large: Sizes = ()


class Exchange(Move):
    private: str
    company: str
    source: Source


class Issue(Move):
    count: int
    large: Sizes = ()


class Redeem(Move):
    count: int
    large: Sizes = ()


class LayTile(Move):
    hex: str
    tile: str
    rotation: int
    using: str = ""  # a private's power


class PlaceStation(Move):
    hex: str
    city: str = "c0"
    using: str = ""


class Route(Frozen):
    train: str
    path: tuple[Spot, ...]  # every hex in order, with the stop made there, or "" where there is none


class Run(Move):
    routes: tuple[Route, ...]


class Dividend(Move):
    kind: str  # "pay", "half", "withhold", or a title's own


class BuyTrain(Move):
    train: str  # its name, with a * for each warranty that a used one carries
    source: str  # "bank", "pool", or a company
    price: int
    trade_in: str = ""
    with_cash: bool = False  # the president pays what the company lacks
    using: str = ""
    warranties: int = 0  # paid for, on top of the price


class Discard(Move):
    train: str


class Bankrupt(Move):
    pass


class Accept(Move):
    offer: int


class Decline(Move):
    offer: int


class Withdraw(Move):
    offer: int
