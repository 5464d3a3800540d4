"""1825's own figures, state, moves and events."""

from collections.abc import Iterator

from engine.components import Colour, Components, TrainCard
from engine.events import Event
from engine.frozen import Frozen
from engine.game.own import InPlay, OwnFigures, OwnState
from engine.moves import Move
from engine.state import Company

LENIENT, OLD_SITE, LOST_DIVIDEND = "site_leniency", "old_site_rules", "lost_dividend"  # options


class Box(Frozen, forbid_unknown_fields=True):
    """What a unit or a kit brings, besides what its option says."""

    companies: tuple[str, ...] = ()
    privates: tuple[str, ...] = ()
    hexes: str = ""
    off_map: str = ""
    tiles: dict[str, int] = {}


class Figures(OwnFigures):
    private_sale_fee: int
    lease_fee: int
    train_price_step: int
    bank_for_kit: int
    bank_for_minor: int
    tiles_held_back: dict[str, Colour]
    minor_trains: dict[str, str]
    tiles_without_k3: dict[str, int]
    db1_tiles: dict[str, dict[str, int]]
    certificates_for_minors: dict[int, dict[int, int]]
    boxes: dict[str, Box]
    # These are given by the option of each unit.
    certificate_limit: dict[int, int] = {}
    big_bank: int = 0
    top_price: int = 0
    k2_trains: dict[str, int] = {}

    def mistakes(self, box: Components) -> Iterator[str]:
        if self.train_price_step < 1:
            yield "train_price_step: it must be at least 1."
        for minor, train in self.minor_trains.items():
            if all(card.name != train for card in box.trains):
                yield f"minor_trains.{minor}: there is no train {train}."
        for charter in box.companies:
            if charter.par is None and charter.id not in self.minor_trains:
                yield f"minor_trains: {charter.id} has no par, so it is a minor, and needs a train."


class Own(OwnState):
    undealt: list[str] = []  # privates, the cheapest first
    band: int = 0  # the last to have been released
    formed: list[str] = []  # in order
    trains_gone: list[str] = []  # set aside for minors, or lost with a company
    debt: int = 0  # of the company in receivership whose turn it is


def is_minor(game: InPlay, company: Company) -> bool:
    """These minors have shares and a price, so to shared code they are companies like any other."""
    return company.id in Figures.of(game).minor_trains


def train_of(game: InPlay, minor: Company) -> TrainCard:
    return game.edition.cards[Figures.of(game).minor_trains[minor.id]]


class SellPrivate(Move):
    """Sells a `private` to the bank."""

    private: str


class UnitsChosen(Event):
    options: tuple[str, ...]


class PrivateSold(Event):
    player: int
    private: str
    price: int


class BandReleased(Event):
    companies: tuple[str, ...]


class MinorFormed(Event):
    company: str
    train: str
    price: int


class CreditTaken(Event):
    company: str
    amount: int


class DebtSettled(Event):
    company: str
    paid: int
    forgiven: int
