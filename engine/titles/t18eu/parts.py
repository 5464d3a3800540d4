"""18EU's own figures, state, moves and events."""

from msgspec import Struct

from engine.events import Event
from engine.game.own import OwnFigures, OwnState
from engine.moves import Move

PULLMAN = "P"


class Bonus(Struct):
    per_station: int
    max: int


class Mountain(Struct):
    after_paying: int
    next_tile_costs: int


class Figures(OwnFigures):
    minor_opening_bid: int
    minor_price_drop: int
    station_fee_at_start: int
    offboard_to_offboard_bonus: dict[str, Bonus]
    mountain_second_cost: Mountain
    first_seat_keeps_priority: bool = False
    redeem_in_first_turn: bool = False


class Own(OwnState):
    final_exchange: int | None = None  # once it is due, the player who begins it


class AuctionMinor(Move):
    """Put a minor up without bidding on it."""

    before_stock_round = True

    minor: str


class BuyMinor(Move):
    """Take a minor at its fallen price."""

    before_stock_round = True

    minor: str
    price: int


class MergeMinor(Move):
    """Exchange a minor for a share; also, found a corporation on it."""

    minor: str
    company: str


class CloseMinors(Move):
    """In the final exchange: give up one minor for nothing, or all at once."""

    minors: tuple[str, ...]


class MinorAuctioned(Event):
    player: int
    minor: str


class MinorBought(Event):
    player: int
    minor: str
    price: int


class MinorMerged(Event):
    minor: str
    company: str
    cash: int
    trains: tuple[str, ...]
