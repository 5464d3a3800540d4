"""The position, as plain data."""

from typing import Any, Literal

from msgspec import Struct

from engine.moves import Route, Spot

Owner = int | str  # a player's id, or a company's
Place = Owner  # where shares lie: with an owner, or in "ipo", "treasury", "pool" or "reserved"
SHARES = 10  # in a company whose `unit` is the usual one


class Purse(Struct, kw_only=True):
    cash: int = 0


class Player(Purse):
    id: int
    name: str
    shares: dict[str, int] = {}
    bankrupt: bool = False
    always_ask: bool = False  # wait for them even when all they could do is trade a private
    loans: int = 0


class Train(Struct):
    name: str
    warranties: int = 0
    obsolete: bool = False  # gone after its next run
    tradable: bool = True

    @property
    def label(self) -> str:
        return self.name + "*" * self.warranties


class Certificate(Struct):
    """One of several shares that is not the president's."""

    size: int  # in shares
    place: Place


class Company(Purse):
    id: str
    minor: bool = False
    president: Owner | None = None  # a minor's owner
    par: int | None = None
    cell: tuple[int, int] | None = None
    arrival: int = 0  # markers that arrived later lie lower in a stack
    floated: bool = False
    operated: bool = False  # it has been through a dividend step
    turns: int = 0  # begun, the present one included
    ipo: int = 0
    treasury: int = 0
    pool: int = 0
    trains: list[Train] = []
    unplaced: list[int] = []  # the cost of each station still on the charter
    last_run: tuple[Route, ...] = ()
    revenue: int = 0  # of the last run
    unit: int = 10  # the per cent that one share is
    certificates: tuple[int, ...] = ()  # as in `Charter`, but they may be changed in play
    large: list[Certificate] = []
    reserved: int = 0  # shares that are had only by exchange
    shares: dict[str, int] = {}  # what it holds of other companies
    loans: int = 0

    @property
    def started(self) -> bool:
        return self.par is not None


Holder = Player | Company


class Private(Struct):
    id: str
    owner: Owner | None = None
    used: bool = False
    presidency: str = ""  # that comes with it, where chance and not its card says which


class Station(Struct, omit_defaults=True):
    company: str
    hex: str
    city: str  # empty for a home whose city is still to be chosen
    beside: bool = False  # it takes no slot, so it fits in a full city and blocks nobody

    @property
    def spot(self) -> Spot:
        return self.hex, self.city


class Round(Struct, frozen=True):
    kind: str  # "Auction", "SR", "OR", or a title's own
    number: int = 0
    part: int = 0
    parts: int = 0  # the length of this set of operating rounds

    @property
    def label(self) -> str:
        label = self.kind
        if self.number or self.part:
            label += f" {self.number}"
        if self.part:
            label += f".{self.part}"
        return label


class Ending(Struct, frozen=True):
    reason: str
    after: Literal["turn", "round", "set"]  # of operating rounds; a stock round counts as one turn

    def comes_with(self, round: Round) -> bool:
        """Whether the game ends when this round does."""
        if self.after == "turn":
            return True
        if round.kind != "OR":
            return False
        return self.after == "round" or round.part >= round.parts


class Result(Struct, frozen=True):
    reason: str
    scores: dict[int, int]


class AgendaItem(Struct):
    """A step as the position knows it: only data. `Step` gives it its rules."""


class State(Struct):
    bank: Purse
    players: list[Player]  # by id
    seats: list[int]  # their ids, in the order of play
    companies: dict[str, Company]
    privates: dict[str, Private]  # those still open
    phase: str
    depot: dict[str, int | None]  # new trains left; None is no end of them
    homes: list[Station]  # those not yet on the map
    priority: int = 0
    train_pool: list[Train] = []
    tiles: dict[str, tuple[str, int]] = {}  # by hex: the tile laid, and its rotation
    stations: list[Station] = []  # in the order placed
    round: Round = Round("Setup")
    turn: int = 0  # counts every turn begun, in any kind of round
    operating: str | None = None  # the company whose turn it is
    agenda: list[AgendaItem] = []  # what is to come in this round; the last is next
    arrivals: int = 0
    offers: int = 0
    ending: Ending | None = None
    result: Result | None = None
    purses: dict[str, Purse] = {}  # a title's money that is none of the bank's, the players' or the companies'
    own: Any = None  # a title's own state
    first_sales: dict[str, tuple[int, int]] = {}  # by company, the turn and price, where later sales fetch the same
