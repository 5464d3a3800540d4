"""1856's own figures and state."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.game import Game
from engine.game.own import OwnFigures, OwnState

CGR = "CGR"
Funding = Literal["escrow", "incremental", "full"]


class Terms(Struct):
    percent: int  # that must have left the IPO for a first turn
    funding: Funding


class Destination(Struct):
    start: str
    ends: Annotated[tuple[str, ...], Meta(min_length=1)]


class Port(Struct):
    bonus: int
    hexes: tuple[str, ...]


class MarkerKind(Port):
    private: str
    price: int
    count: int


class National(Struct):
    train_limit: int
    most_shares: Literal[10, 20]
    lowest_price: int


class Figures(OwnFigures):
    escrow_after_percent: int
    port: Port
    cgr: National
    terms: Annotated[dict[str, Terms], Meta(min_length=1)]
    markers: dict[str, MarkerKind]
    destinations: dict[str, Destination]
    late_certificate_limit: Annotated[dict[int, dict[int, int]], Meta(min_length=1)]
    markers_run_out: bool = True
    late_interest: bool = False


class Own(OwnState):
    funding: dict[str, Funding] = {}
    escrow: dict[str, int] = {}
    connected: list[str] = []
    new_track: bool = True  # since the destinations were last tested
    markers: dict[str, list[str]] = {}  # by kind, the companies that have been given one
    port: tuple[str, str] | None = None  # whose it is, and its hex
    wsrc_used: bool = False
    station_turn: int = 0  # the last turn in which a station was placed, other than a home
    loan_turn: int = 0  # the last in which a loan was taken or repaid
    interest_turn: int = 0  # the last whose interest has been settled
    late_turn: int = 0  # with `late_interest`, the last in which the run has gone by
    late_repayment_turn: int = 0  # likewise, the last in which a forced repayment waits for an action
    merging: list[str] = []
    has_had_permanent: bool = False  # the CGR


def terms_now(game: Game) -> Terms:
    terms = Figures.of(game).terms
    following = (terms[card.name] for card in game.depot.on_sale()[:1] if card.name in terms)
    return next(following, [*terms.values()][-1])


def loans_are_due(game: Game) -> bool:
    return "loans_fall_due" in game.phase.flags
