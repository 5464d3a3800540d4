"""The events that only 1862 has. A holder is a player, or a company for its treasury."""

from engine.events import Event, StationPlaced, TileLaid


class CompaniesDealt(Event):
    available: dict[str, str]  # the phase from which each can be started
    permits: dict[str, str]
    removed: tuple[str, ...]


class CharterOffered(Event):
    player: int
    company: str
    bid: int


class CharterWon(Event):
    player: int
    company: str
    price: int


class StationsBought(Event):
    company: str
    count: int
    cost: int
    planned_by: int | None = None  # who asked for them on starting it


class TownAdded(TileLaid):
    pass


class LondonLinked(StationPlaced):
    pass


class Fined(Event):
    player: int
    company: str
    fine: int
    credit: int  # for shares in the failed company
    owed: int  # after cash and credit


class FineSettled(Event):
    player: int
    paid: int
    forgiven: int = 0


class RevenueToppedUp(Event):
    """The George Hudson manoeuvre."""

    company: str
    amount: int


class WarrantiesBought(Event):
    company: str
    count: int
    cost: int


class WarrantiesWorn(Event):
    company: str
    trains: tuple[str, ...]  # with the warranties that they have left


class MergerBegan(Event):
    survivor: str
    absorbed: str
    price: int
    par: int


class RefinancingBegan(Event):
    company: str


class HoldingHalved(Event):
    holder: int | str
    company: str
    before: int  # in both companies of a merger
    after: int  # without any option
    option: bool = False
    compensation: int = 0  # for shares that could not be exchanged
    change: int = 0  # ordinary shares of `company` taken from the pool for a president's certificate
    returned: int = 0  # and those then given up


class OptionSettled(Event):
    holder: int | str
    company: str
    kept: bool
    amount: int
    forced: bool = False  # the holder could not pay to keep it


class Merged(Event):
    survivor: str
    absorbed: str
    cash: int
    trains: tuple[str, ...]
    permits: tuple[str, ...]


class Refinanced(Event):
    company: str
    capital: int


class CompanyBankrupt(Event):
    company: str
    per_share: int
    to_players: dict[int, int]


class LnerFormed(Event):
    certificate_limit: int
    removed: tuple[str, ...]
