"""1853's own figures and state."""

from msgspec import Struct

from engine.game.own import OwnFigures, OwnState


class ContractCity(Struct, forbid_unknown_fields=True):
    name: str
    hex: str
    bond: int
    companies: tuple[str, ...]  # whose shares it offers


class Territory(Struct, forbid_unknown_fields=True):
    rows: tuple[str, str]
    columns: tuple[int, int]

    def __contains__(self, hex: str) -> bool:
        return self.rows[0] <= hex[0] <= self.rows[1] and self.columns[0] <= int(hex[1:]) <= self.columns[1]


class Figures(OwnFigures):
    sale_discount: int
    mail_percent: int
    yellow_lays: dict[str, int]
    least_contract_cities: dict[int, int]
    most_contract_cities: dict[int, int]
    most_ganges_cities: int
    unredeemed_bond_percent: int
    contract_cities: tuple[ContractCity, ...]
    territories: dict[str, Territory]
    # Random Draw
    deck_shares: int = 0
    # Port
    waiting_homes: tuple[str, ...] = ()  # they open when track reaches them
    hiring: dict[str, str] = {}  # who may hire a builder, and to where
    builder_fee: int = 0
    # North Western Railway
    frozen: str = ""
    frozen_until_train: str = ""
    frozen_waiting_homes: tuple[str, ...] = ()


class Own(OwnState):
    contracts: dict[int, tuple[str, ...]] = {}  # by player: the hexes still to be joined
    contract_shares: dict[int, list[str]] = {}  # they alone may be sold in the first stock round
    named: list[str] = []  # companies on sale from the start
    holders: dict[str, list[int]] = {}  # of each company, the longest-standing first
    debts: dict[str, int] = {}
    builders: dict[str, str] = {}  # by hirer
    reached: list[str] = []  # waiting homes that have opened
    frozen: str = ""  # the company whose shares cannot yet be traded
    fire_sale: bool = False  # this stock round began with no company floated
    extra_round: bool = False  # one has been called, and is next
    idle_cycles: int = 0


figures = Figures.of
own = Own.of


def bond_of(player: int) -> str:
    """The name of the purse in which a player's bond is set aside."""
    return f"bond {player}"
