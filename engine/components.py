"""What is in the box: the shape of a title's components.toml."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta

from engine.frozen import Frozen

Money = Annotated[int, Meta(ge=0, le=1_000_000)]
Count = Annotated[int, Meta(ge=0, le=1000)] | Literal["unlimited"]
Size = Annotated[int, Meta(ge=1, le=100)]  # of a certificate, in per cent
Edge = Annotated[int, Meta(ge=0, le=5)]
Colour = Literal["white", "yellow", "green", "brown", "gray", "red", "blue"]
Gauge = Literal["broad", "metre", "dual"]
StopKind = Literal["city", "town", "offboard", "pass"]
NO_LIMIT = 99  # as a train limit
STOP_KINDS: dict[str, StopKind] = {"c": "city", "t": "town", "o": "offboard"}
Effect = Literal["uncounted", "uncapped", "several", "closes", "ledge", "ends"]
USUAL_EFFECTS: dict[str, tuple[Effect, ...]] = {
    "yellow": ("uncounted",),  # free of the certificate limit
    "orange": ("uncounted", "uncapped"),  # and of the holding limit
    "brown": ("uncounted", "uncapped", "several"),  # and several may be bought in a turn
    "closed": ("closes",),
    "ledge": ("ledge",),  # the cells that lie beyond it
    "end": ("ends",),
}


class Part(Frozen, eq=False, forbid_unknown_fields=True):
    """Parts are compared by identity, which makes them cheap keys for caches. A new field goes last."""


class Stop(Part):
    id: Annotated[str, Meta(pattern=r"^[cto]\d$")]
    revenue: Money | dict[str, Money] = 0  # one value, or the value from each named phase on
    slots: Annotated[int, Meta(ge=0, le=6)] = 0
    area: str = ""  # stops of one area are one place
    port: bool = False
    mountain_pass: bool = False  # it takes stations as a city does, but they are no bases
    one_train: bool = False  # as printed, its pieces share one line, so only one train of a run may call
    train_revenue: dict[str, Money] = {}  # what it is worth instead to these trains, in any phase
    serves: tuple[str, ...] = ()  # other hexes, at whose stops a station here counts too
    opens_in: str = ""  # a phase, before which no route reaches this town or builds through it

    @property
    def kind(self) -> StopKind:
        return "pass" if self.mountain_pass else STOP_KINDS[self.id[0]]


class Tile(Part):
    id: str
    colour: Colour = "white"
    count: Count = 0
    label: str = ""
    stops: tuple[Stop, ...] = ()
    track: str = ""  # pieces such as "0-3 1-c0 2-j 4-c0/metre"
    upgrades: tuple[str, ...] = ()
    variant_of: str = ""  # the same piece of cardboard as that tile, with markers on it

    @property
    def number(self) -> str:
        """What is printed on it, and what players call it."""
        return self.variant_of or self.id


class Terrain(Part):
    cost: Money
    kinds: tuple[str, ...] = ()
    metre_cost: Money | None = None
    upgrade_costs: dict[Colour, Money] = {}  # of the tiles after the first


class Hex(Tile):
    """A hex of the map, with the tile that is printed on it."""

    name: str = ""
    terrain: Terrain | None = None
    impassable: tuple[Edge, ...] = ()
    joined: tuple[Edge, ...] = ()  # sides across which one area is drawn
    dividers: tuple[Edge, ...] = ()
    run_off: tuple[Edge, ...] = ()  # sides where track may point off the map
    subsidy: Money = 0  # paid for the first tile
    icons: tuple[str, ...] = ()
    upgrades_here: dict[str, tuple[str, ...]] = {}  # replaces a tile's own upgrades
    banks: tuple[tuple[Edge, ...], ...] = ()  # the sides on each bank of a river through it; its stops are on the first
    upright: tuple[str, ...] = ()  # the tiles that go here only at rotation 0

    @property
    def fixed(self) -> bool:
        return self.colour in ("gray", "red", "blue") and not self.upgrades


class Range(Part):
    """How far a train goes: so many `stops` of the kinds in `counts`, or so many `hexes`."""

    stops: float | Literal["unlimited"] = "unlimited"
    counts: tuple[StopKind, ...] = ("city", "town", "offboard")
    weights: dict[StopKind, float] = {}
    extra_towns: int = 0
    towns: Literal["counted", "free", "ignored"] = "counted"
    pays: int | None = None  # only the best so many earn
    multiplier: int = 1
    hexes: int | None = None
    gauge_weights: dict[str, int] = {}  # what a hex counts, on a leg that has track of this gauge


class Variant(Part):
    """One of the forms in which a train card can be bought."""

    name: str
    reach: Range
    kind: str = ""
    free_warranties: int = 0


class TrainCard(Part):
    name: str
    price: Money
    count: Count
    reach: Range = Range()
    gauge: Gauge = "broad"
    variants: tuple[Variant, ...] = ()
    rusts_on: str = ""
    obsolete_on: str = ""  # like rusting, but after one last run
    available_on: str = ""  # the phase from which it is sold out of order
    trade_in: dict[str, Money] = {}
    outside_train_limit: bool = False
    exported: bool = False  # if it is the bank's next when a set of operating rounds ends, one leaves the game

    @property
    def forms(self) -> tuple[Variant, ...]:
        return self.variants or (Variant(self.name, self.reach),)


class Phase(Part):
    name: str
    train_limit: Annotated[int, Meta(ge=1)]
    tile_colours: tuple[Colour, ...]
    operating_rounds: Annotated[int, Meta(ge=1, le=9)]
    starts_on: str = ""
    minor_train_limit: int = 0
    flags: tuple[str, ...] = ()


class Charter(Part):
    id: str
    name: str
    colour: str
    text_colour: str = "#ffffff"
    homes: tuple[str, ...] = ()  # "H12:c0", or "E11" where the city is chosen in play
    station_costs: tuple[Money, ...] = (0,)
    president_shares: Annotated[int, Meta(ge=1, le=5)] = 2
    par: Money | None = None  # where it is fixed
    minor: bool = False
    protects: tuple[str, ...] = ()  # hexes where others need its owner's consent to build
    # In per cent: the president's, and then the others as they are sold. Without it there are ten equal shares.
    certificates: tuple[Size, ...] = ()
    reserved: tuple[Size, ...] = ()  # further certificates, which are had only by exchange
    price_percent: Size | None = None  # what its price is quoted for, if that is not one share
    operates: bool = True  # if not, it never floats, and has a price and nothing else

    @property
    def home_hexes(self) -> list[str]:
        return [home.partition(":")[0] for home in self.homes]


class PrivateCard(Part):
    id: str
    name: str
    price: Money
    income: Money
    blocks: tuple[str, ...] = ()
    company_price: tuple[Money, Money] | None = None  # absent if it is never sold on
    share: str = ""  # a share of this company comes with it
    presidency: str = ""  # this presidency comes with it, and it closes when that company buys a train
    powers: tuple[str, ...] = ()
    min_players: int = 0  # with fewer it is left out
    free_terrain: tuple[str, ...] = ()  # the kinds for which the company that owns it pays nothing
    income_once_built: dict[str, Money] = {}  # what it pays instead once this hex has a tile
    traded_by_players: bool = False  # although it has no `company_price`
    lasting_income: Money = 0  # if a player owns it when the privates close, it stays open and pays this
    stays_open: bool = False  # although the company of its `presidency` buys a train


class Chart(Part):
    kind: Literal["grid", "hexagonal", "line", "zigzag"]
    rows: tuple[str, ...]  # cells such as "60/yellow 67/par 71", with "." for a hole
    zones: dict[str, str] = {}
    effects: dict[str, tuple[Effect, ...]] = {}  # of each zone that does not do what is usual for its name

    @property
    def has_rows(self) -> bool:
        """In a hexagonal chart each lies half a cell to the left of the one above, so down is down and left."""
        return self.kind in ("grid", "hexagonal")

    def effects_of(self, zones: Iterable[str]) -> frozenset[Effect]:
        effects = USUAL_EFFECTS | self.effects
        return frozenset(effect for zone in zones for effect in effects.get(zone, ()))


class ChangedCell(Part):
    row: Annotated[int, Meta(ge=0)]
    column: Annotated[int, Meta(ge=0)]
    cell: str


class Option(Part):
    """Its parts replace those of the same id or name, or are added."""

    id: str
    effect: str
    requires: tuple[str, ...] = ()
    hexes: tuple[Hex, ...] = ()
    companies: tuple[Charter, ...] = ()
    trains: tuple[TrainCard, ...] = ()
    more_trains: dict[str, int] = {}
    starting_cash: dict[int, Money] = {}  # also limits the option to these numbers of players
    rules: dict[str, Any] = {}
    figures: dict[str, Any] = {}
    renames: dict[str, str] = {}  # a train, with the phase of its name, wherever either is spoken of
    phases: tuple[Phase, ...] = ()
    tiles: tuple[Tile, ...] = ()
    more_tiles: dict[str, int] = {}
    privates: tuple[PrivateCard, ...] = ()  # these take the place of the whole list
    without: tuple[str, ...] = ()  # trains that are left out, with the phases that they start
    without_hexes: tuple[str, ...] = ()
    without_companies: tuple[str, ...] = ()
    bank: Money | None = None
    cells: tuple[ChangedCell, ...] = ()  # of the market
    zones: dict[str, str] = {}
    includes: tuple[str, ...] = ()  # other options, which are chosen with it
    on_18xx_games: bool = True  # if not, a game can be exported only while the option has made no difference
    unlimited_tiles: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()  # other options, which cannot be played with it
    nicknames: tuple[str, ...] = ()  # by which it may be asked for too


class LoanTerms(Part):
    amount: Money
    interest: Money = 0  # in each turn
    at_end: Money = 0  # off a player's worth, or off each 10% of a company


class Components(Part):
    title: str
    full_title: str
    designer: str
    source: str
    currency: str  # what goes before an amount, or else a form such as "{}M"
    bank: Money
    starting_cash: dict[int, Money]
    certificate_limit: dict[int, int]
    layout: Literal["flat", "pointy"]
    letters: Literal["rows", "columns", "columns_from_east", "rows_from_z"]
    hexes: tuple[Hex, ...]
    tiles: tuple[Tile, ...]
    market: Chart
    trains: tuple[TrainCard, ...]
    phases: tuple[Phase, ...]
    companies: tuple[Charter, ...]
    privates: tuple[PrivateCard, ...] = ()
    options: tuple[Option, ...] = ()
    figures: dict[str, Any] = {}  # those peculiar to the title, which gives them a type
    reconstruction: bool = False
    assumed: tuple[str, ...] = ()  # what no source gives
    loans: dict[Literal["company", "player"], LoanTerms] = {}
    nicknames: dict[str, tuple[str, ...]] = {}  # by the id of a company, a private or a hex
    break_of_gauge: bool = False  # broad and metre track that meet at the side of a hex do not join
