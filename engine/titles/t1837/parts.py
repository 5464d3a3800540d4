"""1837's figures, state, moves and events. A small company is a coal company or a minor."""

from collections.abc import Iterator

from engine.components import Components, Money
from engine.events import Event
from engine.frozen import Frozen
from engine.game import Game
from engine.game.own import InPlay, OwnFigures, OwnState
from engine.moves import Move
from engine.state import Company


class Small(Frozen, forbid_unknown_fields=True):
    price: Money  # the lowest bid
    capital: Money
    joins: str
    railway: str = ""  # the mountain railway that comes with it
    second_half: Money = 0  # its price, where two may share the company
    train_limit: int = 0  # where it is not the phase's
    other_home: str = ""


class National(Frozen, forbid_unknown_fields=True):
    par: Money
    may_form: str
    must_form: str


class FixedTile(Frozen, forbid_unknown_fields=True):
    hex: str
    tile: str
    rotation: int


class Figures(OwnFigures):
    companies_per_par: int
    goods_trains: tuple[str, ...]
    also_rusts: dict[str, str]
    national_train_limit: dict[str, int]
    mines: frozenset[str]
    bosnia: tuple[str, ...]
    italy: tuple[str, ...]
    bozen: FixedTile
    only_rotation: dict[str, int]
    small: dict[str, Small]
    nationals: dict[str, National]

    def mistakes(self, box: Components) -> Iterator[str]:
        if self.small.keys() != {charter.id for charter in box.companies if charter.minor}:
            yield "small: it must have a line for each minor, and no other."
        if self.national_train_limit.keys() != {phase.name for phase in box.phases}:
            yield "national_train_limit: it must be given for each phase."
        for charter in box.companies:
            due = sum(2 if small.second_half else 1 for small in self.small.values() if small.joins == charter.id)
            if due != len(charter.reserved):
                yield f"small: {due} shares of {charter.id} are promised, and {len(charter.reserved)} are reserved."
        cells = " ".join(box.market.rows).split()
        for name, national in self.nationals.items():
            if f"{national.par}/par_national" not in cells:
                yield f"nationals.{name}: no cell of the market is marked {national.par}/par_national."
        if all(tile.id != self.bozen.tile for tile in box.tiles):
            yield f"bozen: there is no tile {self.bozen.tile}."


class Own(OwnState):
    partners: dict[str, int] = {}  # who has the second half of each shared minor
    lost_tiles: list[str] = []  # they left the game with Italy
    # The rest holds for one round.
    have_run: list[str] = []  # small companies
    newcomers: dict[str, list[str]] = {}  # the trains that have joined each company, from which it must discard
    spent_trains: dict[str, list[str]] = {}  # those that came from a small company which had run
    spent_shares: list[tuple[int, str]] = []  # and the shares that were given for one

    def start_afresh(self) -> None:
        self.have_run, self.newcomers, self.spent_trains, self.spent_shares = [], {}, {}, []


def is_national(game: InPlay, name: str) -> bool:
    return name in Figures.of(game).nationals


def home_hex(game: InPlay, name: str) -> str:
    return game.edition.charters[name].home_hexes[0]


def is_coal(game: InPlay, name: str) -> bool:
    return home_hex(game, name) in Figures.of(game).mines


def feeders(game: Game, name: str) -> list[Company]:
    """The small companies that have yet to join this one."""
    small = Figures.of(game).small
    return [company for company in game.companies.values() if company.minor and small[company.id].joins == name]


def owners(game: InPlay, small: Company) -> list[int | None]:
    """Who has each certificate of a small company, the president's first."""
    assert not isinstance(small.president, str)
    if Figures.of(game).small[small.id].second_half:
        return [small.president, Own.of(game).partners.get(small.id)]
    return [small.president]


class BuyLeftover(Move):
    """Buys an `item` that the auction left, or the second half of a shared minor, at its list price."""

    item: str


class Join(Move):
    """The small `company` joins its major or national, or forms the national."""

    company: str


class StayOut(Move):
    """The small `company` goes on by itself until it is next asked."""

    company: str


class Surrender(Move):
    """Pays to give up a `train`, to make room for another."""

    train: str


class SmallCompanyBought(Event):
    player: int
    company: str
    price: int
    capital: int


class HalfBought(Event):
    player: int
    company: str
    price: int


class HalfTakenOver(Event):
    player: int
    company: str


class Answered(Event):
    """A small company that stays out, or that will join once its national forms."""

    company: str
    joins: bool


class Joined(Event):
    small: str
    company: str
    cash: int
    trains: tuple[str, ...]


class NationalFormed(Event):
    company: str
    capital: int


class ItalyLeft(Event):
    pass


class TrainSurrendered(Event):
    company: str
    train: str
    fee: int


class SurrenderLapsed(Event):
    company: str
    train: str
    fee: int


class BankLent(Event):
    company: str
    amount: int
