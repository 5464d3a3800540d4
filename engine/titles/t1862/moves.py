"""The moves that only 1862 has."""

from engine.mechanics.mergers import RemoveStation as RemoveStation
from engine.moves import LayTile, Move, Par


class OfferCharter(Move):
    """Opens the auction of a company in Parliament."""

    before_stock_round = True

    company: str
    bid: int


class ParWithStations(Par):
    """Starts a company in a stock round, and says beforehand how many stations it is to buy when it floats."""

    stations: int


class BuyStations(Move):
    count: int


class AddTown(LayTile):
    """The tile is the one that lies there, with one more town."""


class SellTreasuryShares(Move):
    """The fewest that pay for a train."""


class Refinance(Move):
    pass


class MergeWith(Move):
    """At the start of a turn."""

    partner: str
    survivor: str


class Acquire(Move):
    """A merger at the end of a turn."""

    partner: str
    survivor: str


class KeepOption(Move):
    pass


class SellOption(Move):
    pass
