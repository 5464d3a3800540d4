"""A title as one table plays it: its components with the options applied, and its rules with the house rules."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.board.faces import face_of
from engine.board.hexes import Grid
from engine.box import catalogue
from engine.box.answers import clash
from engine.box.house_rules import apply_house_rules
from engine.box.reading import read_components
from engine.components import Chart, Components, Option, Part, Stop, Tile, TrainCard
from engine.errors import BadSetup
from engine.moves import Spot
from engine.rules import Rules

T = TypeVar("T")
Counted = TypeVar("Counted", Tile, TrainCard)
P = TypeVar("P", bound=Part)


class Setup(Struct, frozen=True):
    """All that is needed to start the same game again."""

    title: str
    players: tuple[str, ...]
    seed: int
    options: tuple[str, ...]
    house_rules: tuple[tuple[str, str], ...]
    components: str  # the game's own copy, as TOML


class Cell(NamedTuple):
    price: int
    zones: frozenset[str]


class Edition:
    def __init__(self, title: str, text: str, options: tuple[str, ...], house_rules: tuple[tuple[str, str], ...]):
        self.title = catalogue.load(title)
        box = read_components(text)
        answers = dict(catalogue.answers(title))
        options = tuple(self.title.complete_options(box, options, None))
        for option in (option for option in box.options if option.id in options):
            box = with_option(box, option)
            answers |= option.rules
        try:
            rules = msgspec.convert(answers, Rules, str_keys=True)
            self.figures: Any = msgspec.convert(box.figures, self.title.figures, str_keys=True)
        except msgspec.ValidationError as error:
            raise BadSetup(f"The components' figures or options are wrong: {error}.") from None
        box = self.title.combine(box, options)
        self.box, self.rules = box, rules = apply_house_rules(box, rules, house_rules, self.title.settled)
        self.grid = Grid(box.hexes, box.layout, box.letters)
        self.break_of_gauge = box.break_of_gauge
        self.printed = {hex.id: face_of(hex, 0) for hex in box.hexes}
        self.tiles = {tile.id: tile for tile in box.tiles}
        self.charters = {charter.id: charter for charter in box.companies}
        self.privates = {private.id: private for private in box.privates}
        self.phases = {phase.name: phase for phase in box.phases}
        self.cards = {card.name: card for card in box.trains}
        self.trains = {form.name: (card, form) for card in box.trains for form in card.forms}
        self.cells = {
            (row, column): Cell(int(cell.split("/")[0]), frozenset(cell.split("/")[1:]))
            for row, line in enumerate(box.market.rows)
            for column, cell in enumerate(line.split())
            if cell != "."
        }
        effects = {zones: box.market.effects_of(zones) for zones in {cell.zones for cell in self.cells.values()}}
        self.effects = {at: effects[cell.zones] for at, cell in self.cells.items()}
        self.pars = dict(sorted((cell.price, at) for at, cell in self.cells.items() if "par" in cell.zones))
        self.annexes = {  # for a city whose station counts at other stops too, those
            (hex.id, stop.id): [(other, annex) for other in stop.serves for annex in self.printed[other].stops]
            for hex in box.hexes
            for stop in hex.stops
            if stop.serves
        }
        self.passes = frozenset(hex.id for hex in box.hexes if any(stop.mountain_pass for stop in hex.stops))
        self.single_lines = frozenset((hex.id, stop.id) for hex in box.hexes for stop in hex.stops if stop.one_train)
        stops = (stop for tile in (*box.hexes, *box.tiles) for stop in tile.stops)
        self.favoured_trains = {train for stop in stops for train in stop.train_revenue}  # some stop pays them more
        self._openings = {(hex.id, stop.id): stop.opens_in for hex in box.hexes for stop in hex.stops if stop.opens_in}
        names = list(self.phases)
        self._past = {name: names[index::-1] for index, name in enumerate(names)}

    def value(self, stop: Stop, phase: str) -> int:
        revenue = stop.revenue
        if isinstance(revenue, int):
            return revenue
        return next((revenue[name] for name in self._past[phase] if name in revenue), 0)

    def closed_stops(self, phase: str) -> dict[Spot, str]:
        """Those that have not opened yet, each with the phase in which it does."""
        return {spot: opening for spot, opening in self._openings.items() if not self.has_come(opening, phase)}

    def name(self, company: str) -> str:
        """A minor that has only a number is called "minor 7"."""
        return f"minor {company}" if self.charters[company].minor and company.isdecimal() else company

    def has_come(self, wanted: str, phase: str) -> bool:
        return wanted in self._past[phase]

    def flag_has_come(self, flag: str, phase: str) -> bool:
        """Whether this phase has it, or an earlier one had."""
        return any(flag in self.phases[name].flags for name in self._past[phase])


_cached_edition = lru_cache(maxsize=64)(Edition)


def edition_of(setup: Setup) -> Edition:
    return _cached_edition(setup.title, setup.components, setup.options, setup.house_rules)


def choose_options(box: Components, asked: Iterable[str], players: int | None = None) -> tuple[str, ...]:
    """The options' own ids, whichever way their dashes and capitals were typed."""
    known = options_by_name(box)
    chosen = {}
    for name in asked:
        if _plain(name) not in known:
            raise BadSetup(no_such_option(box, name))
        chosen[known[_plain(name)].id] = known[_plain(name)]
    included = {name for option in chosen.values() for name in option.includes}
    chosen |= {option.id: option for option in box.options if option.id in included}
    for option in chosen.values():
        if missing := [name for name in option.requires if name not in chosen]:
            raise BadSetup(f"The option {option.id} needs {' and '.join(missing)} as well.")
        if players and option.starting_cash and players not in option.starting_cash:
            counts = " or ".join(map(str, option.starting_cash))
            raise BadSetup(f"The option {option.id} is for {counts} players, not {players}.")
    for first, second in combinations(chosen.values(), 2):
        if clash(first, second):
            raise BadSetup(f"The options {first.id} and {second.id} cannot be played together. Choose one.")
    return tuple(option.id for option in box.options if option.id in chosen)


def no_such_option(box: Components, name: str) -> str:
    names = ", ".join(option.id for option in box.options)
    offer = f"Its options are {names}." if names else "It has no options."
    return f"{box.title} has no option '{name}'. {offer}"


def options_by_name(box: Components) -> dict[str, Option]:
    return {_plain(name): option for option in box.options for name in (option.id, *option.nicknames)}


def _plain(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").replace("_", " ").split())


def with_option(box: Components, option: Option) -> Components:
    if option.renames:
        box = _renamed(box, option.renames)
    trains = _merged(tuple(card for card in box.trains if card.name not in option.without), option.trains, "name")
    phases = tuple(phase for phase in box.phases if phase.starts_on not in option.without)
    tiles = _merged(box.tiles, option.tiles, "id")
    hexes = tuple(hex for hex in box.hexes if hex.id not in option.without_hexes)
    companies = tuple(charter for charter in box.companies if charter.id not in option.without_companies)
    return replace(
        box,
        bank=option.bank or box.bank,
        hexes=_merged(hexes, option.hexes, "id"),
        companies=_merged(companies, option.companies, "id"),
        trains=tuple(_with_more(card, option.more_trains.get(card.name, 0)) for card in trains),
        tiles=tuple(_with_supply(tile, option) for tile in tiles),
        phases=_merged(phases, option.phases, "name"),
        market=_with_cells(box.market, option),
        privates=option.privates or box.privates,
        starting_cash=box.starting_cash | option.starting_cash,
        figures=box.figures | option.figures,
    )


def _with_cells(chart: Chart, option: Option) -> Chart:
    if not option.cells:
        return chart
    changed = {(each.row, each.column): each.cell for each in option.cells}
    rows = [
        " ".join(changed.get((row, column), cell) for column, cell in enumerate(line.split()))
        for row, line in enumerate(chart.rows)
    ]
    return replace(chart, rows=tuple(rows), zones=chart.zones | option.zones)


def _with_supply(tile: Tile, option: Option) -> Tile:
    if tile.id in option.unlimited_tiles:
        return replace(tile, count="unlimited")
    return _with_more(tile, option.more_tiles.get(tile.id, 0))


def _with_more(part: Counted, more: int) -> Counted:
    if not more or part.count == "unlimited":
        return part
    return replace(part, count=part.count + more)


def _renamed(box: Components, names: Mapping[str, str]) -> Components:
    def fields(part: P, *keys: str) -> P:
        old = {key: getattr(part, key) for key in keys}
        return replace(part, **{key: names[name] for key, name in old.items() if name in names})

    def keys(values: dict[str, int]) -> dict[str, int]:
        return {names.get(name, name): value for name, value in values.items()}

    def stop(old: Stop) -> Stop:
        return old if isinstance(old.revenue, int) else replace(old, revenue=keys(old.revenue))

    trains = (fields(card, "name", "rusts_on", "obsolete_on", "available_on") for card in box.trains)
    return replace(
        box,
        trains=tuple(replace(card, trade_in=keys(card.trade_in)) for card in trains),
        phases=tuple(fields(phase, "name", "starts_on") for phase in box.phases),
        hexes=tuple(replace(hex, stops=tuple(map(stop, hex.stops))) for hex in box.hexes),
        tiles=tuple(replace(tile, stops=tuple(map(stop, tile.stops))) for tile in box.tiles),
    )


def _merged(parts: tuple[T, ...], changes: tuple[T, ...], key: str) -> tuple[T, ...]:
    return tuple({getattr(part, key): part for part in parts + changes}.values())
