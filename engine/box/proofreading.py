"""Finding the mistakes in components that can be read: names that lead nowhere, and figures that cannot be."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from math import gcd
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.board.hexes import COORDINATE, coordinates
from engine.box import catalogue
from engine.box.answers import unplayed
from engine.box.edition import with_option
from engine.box.reading import read_components
from engine.components import Chart, Charter, Components, Hex, Option, Phase, Tile, TrainCard
from engine.errors import BadSetup
from engine.rules import Rules

PIECE = re.compile(r"([0-5j]|[cto]\d)-([0-5j]|[cto]\d)(/(broad|metre|dual|terminal))*")
CELL = re.compile(r"\.|\d{1,6}(/\w+)*")
COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


def check_components(text: str) -> list[str]:
    """Every mistake that can be found without playing."""
    try:
        box = read_components(text)
        title = catalogue.find(box.title)
        figures = msgspec.convert(box.figures, catalogue.load(title).figures, str_keys=True)
    except BadSetup as error:
        return [str(error)]
    except msgspec.ValidationError as error:
        return [f"figures: {error}."]
    mistakes = list(_Check(box, read_components(catalogue.components_text(title))).mistakes())
    if mistakes or isinstance(figures, dict):
        return mistakes
    return [f"figures.{mistake}" for mistake in figures.mistakes(box)]


class _Check:
    def __init__(self, box: Components, original: Components) -> None:
        self.box, self.original = box, original
        self.hexes = {hex.id: hex for hex in (*(hex for option in box.options for hex in option.hexes), *box.hexes)}
        self.tiles = {tile.id for tile in _all_tiles(box)}
        self.phases = {phase.name for phase in box.phases}
        self.trains = {card.name for card in (*box.trains, *(card for each in box.options for card in each.trains))}
        self.companies = {charter.id for charter in box.companies}

    def mistakes(self) -> Iterator[str]:
        box = self.box
        yield from self.table()
        for key in ("hexes", "tiles", "companies", "privates", "options", "trains", "phases"):
            names = Counter(_name(part) for part in getattr(box, key))
            yield from (f"{key}[{name}]: it is there {count} times." for name, count in names.items() if count > 1)
            if not names and getattr(self.original, key) and key != "options":
                yield f"{key}: there must be at least one."
        yield from self.map()
        for tile in _all_tiles(box):
            yield from self.tile(f"tiles[{tile.id}]", tile)
        yield from self.market(box.market)
        for card in (*box.trains, *(card for option in box.options for card in option.trains)):
            yield from self.train(card)
        for phase in box.phases[1:]:
            yield from _known(f"phases[{phase.name}].starts_on", [phase.starts_on or "(none)"], self.trains, "train")
        for phase in box.phases:
            yield from self.flags(phase)
        for option in box.options:
            yield from self.option(option)
        for charter in (*box.companies, *(charter for option in box.options for charter in option.companies)):
            yield from self.company(charter)
        for private in (*box.privates, *(card for option in box.options for card in option.privates)):
            yield from _known(f"privates[{private.id}].blocks", private.blocks, self.hexes, "hex")
            yield from _known(f"privates[{private.id}]", [private.share, private.presidency], self.companies, "company")
            yield from _known(f"privates[{private.id}].income_once_built", private.income_once_built, self.hexes, "hex")
        yield from self.figures("figures", box.figures, self.original.figures)
        # The rules speak of these by name.
        for key in ("companies", "privates") if catalogue.has_code(catalogue.find(box.title)) else ():
            kept = {part.id for part in getattr(box, key)}
            missing = [part.id for part in getattr(self.original, key) if part.id not in kept]
            yield from (
                f"{key}: {name} is missing. Its name and figures may change, but not its id." for name in missing
            )

    def table(self) -> Iterator[str]:
        box = self.box
        if box.title != self.original.title:
            yield f"title: write it as {self.original.title}."
        if not box.starting_cash or box.starting_cash.keys() != box.certificate_limit.keys():
            yield "starting_cash and certificate_limit must be given for the same numbers of players."
        for players, cash in box.starting_cash.items():
            if players not in self.original.starting_cash:
                yield f"starting_cash: the rules of {box.title} do not provide for {players} players."
            elif players * cash >= box.bank:
                yield f"starting_cash: {players} players with {cash} each would empty the bank of {box.bank}."

    def map(self) -> Iterator[str]:
        named = [hex for hex in self.hexes.values() if COORDINATE.fullmatch(hex.id)]
        parities = Counter(_parity(hex) for hex in named)
        for hex in self.hexes.values():
            key = f"hexes[{hex.id}]"
            if hex not in named:
                yield f"{key}.id: a hex is named by a capital letter and a number, such as B4."
            elif _parity(hex) != parities.most_common(1)[0][0]:
                yield f"{key}.id: it lies between two hexes of the grid. Along one letter, the numbers go up in twos."
            yield from self.tile(key, hex)
            if hex.banks and (len(hex.banks) != 2 or sorted(hex.banks[0] + hex.banks[1]) != list(range(6))):
                yield f"{key}.banks: give two lists, which share out the six sides."
            for tile, successors in hex.upgrades_here.items():
                yield from _known(f"{key}.upgrades_here", [tile, *successors], self.tiles, "tile")

    def tile(self, key: str, tile: Tile) -> Iterator[str]:
        stops = [stop.id for stop in tile.stops]
        if len(set(stops)) < len(stops):
            yield f"{key}.stops: two have the same id."
        for piece in tile.track.split():
            if not (found := PIECE.fullmatch(piece)) or found[1] == found[2]:
                yield f"{key}.track: '{piece}' is not a piece of track, such as 0-3, 1-c0 or 2-t0/metre."
            else:
                yield from _known(f"{key}.track", [end for end in found.group(1, 2) if len(end) > 1], stops, "stop")
        for stop in tile.stops:
            yield from _known(f"{key}.stops[{stop.id}].serves", stop.serves, self.hexes, "hex")
            yield from _known(f"{key}.stops[{stop.id}].train_revenue", stop.train_revenue, self.trains, "train")
            yield from _known(f"{key}.stops[{stop.id}].opens_in", [stop.opens_in], self.phases, "phase")
            if isinstance(stop.revenue, dict):
                yield from _known(f"{key}.stops[{stop.id}].revenue", stop.revenue, self.phases, "phase")
        yield from _known(f"{key}.upgrades", [*tile.upgrades, tile.variant_of], self.tiles, "tile")

    def market(self, chart: Chart) -> Iterator[str]:
        for number, row in enumerate(chart.rows, 1):
            for cell in row.split():
                if not CELL.fullmatch(cell):
                    yield f"market.rows, row {number}: '{cell}' is not a cell, such as 67, 60/yellow or a full stop."
                else:
                    yield from _known(f"market.rows, row {number}", cell.split("/")[1:], chart.zones, "zone")
        yield from _known("market.effects", chart.effects, chart.zones, "zone")
        if not self.pars():
            yield "market.rows: no cell is marked /par."
        if not chart.has_rows and len(chart.rows) != 1:
            yield f"market.rows: a {chart.kind} has one row."

    def pars(self) -> set[str]:
        return {cell.split("/")[0] for row in self.box.market.rows for cell in row.split() if "par" in cell.split("/")}

    def train(self, card: TrainCard) -> Iterator[str]:
        key = f"trains[{card.name}]"
        yield from _known(key, [card.rusts_on, card.obsolete_on, *card.trade_in], self.trains, "train")
        yield from _known(f"{key}.available_on", [card.available_on], self.phases, "phase")

    def flags(self, phase: Phase) -> Iterator[str]:
        title = self.original.title
        played = catalogue.load(title).played_flags()
        for flag in phase.flags:
            if flag not in played:
                yield f"phases[{phase.name}].flags: {title} has no flag {flag}. It has {', '.join(played)}."

    def option(self, option: Option) -> Iterator[str]:
        key, title = f"options[{option.id}]", self.original.title
        options = {each.id: each for each in self.box.options}
        yield from _known(f"{key}.requires", option.requires, options, "option")
        yield from _known(f"{key}.excludes", option.excludes, options, "option")
        yield from _known(f"{key}.more_tiles", option.more_tiles, self.tiles, "tile")
        yield from _known(f"{key}.unlimited_tiles", option.unlimited_tiles, self.tiles, "tile")
        yield from _known(f"{key}.includes", option.includes, options, "option")
        yield from _known(f"{key}.without", option.without, self.trains, "train")
        for phase in option.phases:
            yield from self.flags(phase)
            if all(card.name != phase.starts_on for card in option.trains):  # or else it is a new one
                yield from _known(f"{key}.phases", [phase.name], self.phases, "phase")
        for changed in option.cells:
            rows = self.box.market.rows
            if changed.row >= len(rows) or changed.column >= len(rows[changed.row].split()):
                yield f"{key}.cells: the market has no cell at row {changed.row}, column {changed.column}."
        yield from _known(f"{key}.more_trains", option.more_trains, self.trains, "train")
        yield from _known(f"{key}.renames", option.renames, self.trains, "train")

        box = replace(self.box, title=title)
        for each in options.values():
            if each is option or each.id in option.requires:
                box = with_option(box, each)
        if option.cells:
            yield from (f"{key}.cells: {mistake}" for mistake in self.market(box.market))
        try:
            msgspec.convert(box.figures, catalogue.load(title).figures, str_keys=True)
        except msgspec.ValidationError as error:
            yield f"{key}.figures: {error}."
        try:
            rules = msgspec.convert(catalogue.answers(title) | option.rules, Rules, str_keys=True)
        except msgspec.ValidationError as error:
            yield f"{key}.rules: {error}."
        else:
            yield from (f"{key}.rules: {reason}" for reason in unplayed(box, rules, option.rules))

    def company(self, charter: Charter) -> Iterator[str]:
        key = f"companies[{charter.id}]"
        for hex, _, city in (home.partition(":") for home in charter.homes):
            cities = self.cities(hex)
            if not cities or (city and city not in cities):
                yield f"{key}.homes: there is no such city as {hex}:{city or 'c0'} with room for a station."
        if charter.operates and len(charter.station_costs) < max(1, len(charter.homes)):
            yield f"{key}.station_costs: it needs a station for each home."
        if charter.par is not None and str(charter.par) not in self.pars():
            yield f"{key}.par: no cell of the market is marked {charter.par}/par."
        if not (COLOUR.fullmatch(charter.colour) and COLOUR.fullmatch(charter.text_colour)):
            yield f"{key}.colour: write colours as #rrggbb."
        yield from self.certificates(f"{key}.certificates", charter)
        yield from _known(f"{key}.protects", charter.protects, self.hexes, "hex")

    def cities(self, name: str) -> list[str]:
        """Those that a hex has with any option, or else those that its towns can become."""
        box = self.box
        hexes = [hex for hex in (*box.hexes, *(hex for each in box.options for hex in each.hexes)) if hex.id == name]
        tiles: list[Tile] = list(hexes)
        for _ in ("yellow", "green"):
            if not any(stop.slots for tile in tiles for stop in tile.stops):
                following = {upgrade for tile in tiles if tile.stops for upgrade in tile.upgrades}
                tiles = [tile for tile in box.tiles if tile.id in following]
        return [stop.id for tile in tiles for stop in tile.stops if stop.slots]

    def certificates(self, key: str, charter: Charter) -> Iterator[str]:
        sizes = charter.certificates + charter.reserved
        if not sizes and not charter.price_percent:
            return
        is_given = any(private.share == charter.id for private in self.box.privates)
        if catalogue.load(self.original.title).ten_shares:
            yield f"{key}: the rules of {self.original.title} are for ten equal shares."
        elif not charter.certificates:
            yield f"{key}: they must be listed where there is `reserved` or `price_percent`."
        elif sum(sizes) != 100:
            yield f"{key}: with any that are reserved they come to {sum(sizes)}%, not 100%."
        elif is_given and gcd(*sizes) not in charter.certificates[1:]:
            yield f"{key}: a private brings one share of it, so it needs a certificate of one share."

    def figures(self, key: str, value: Any, original: Any) -> Iterator[str]:
        """A title's own figures have no schema here, but what names a hex or lists the companies can be told."""
        if isinstance(value, dict):
            known = original if isinstance(original, dict) else {}
            if known.keys() == {charter.id for charter in self.original.companies}:
                yield from (f"{key}: {name} is missing." for name in sorted(self.companies - value.keys()))
            for name, inner in value.items():
                yield from self.figures(f"{key}.{name}", inner, known.get(name))
        elif isinstance(value, list):
            for inner in value:
                yield from self.figures(key, inner, None)
        elif isinstance(value, str) and COORDINATE.fullmatch(value):
            yield from _known(key, [value], self.hexes, "hex")


def _all_tiles(box: Components) -> list[Tile]:
    return [*box.tiles, *(tile for option in box.options for tile in option.tiles)]


def _name(part: Any) -> str:
    return str(getattr(part, "id", None) or part.name)


def _parity(hex: Hex) -> int:
    return sum(coordinates(hex.id)) % 2


def _known(key: str, names: Iterable[str], known: Container[str], kind: str) -> Iterator[str]:
    return (f"{key}: there is no {kind} {name}." for name in names if name and name not in known)
