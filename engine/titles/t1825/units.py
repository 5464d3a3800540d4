"""Putting one game together from units and kits."""

from collections import Counter
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from engine.board.hexes import Grid
from engine.components import Chart, Components, Count, Hex, Phase, PrivateCard, Tile, TrainCard
from engine.errors import BadSetup
from engine.titles.t1825.parts import Box, Figures

UNITS = ("unit_1", "unit_2", "unit_3", "unit_12", "unit_23", "unit_123")
USUAL = {2: "unit_3", 3: "unit_2", 6: "unit_12", 7: "unit_12", 8: "unit_123", 9: "unit_123"}  # or else the first
REGIONS = ("r1", "r2", "r3")
MOST_WITHOUT_REGION = 8  # players
NEEDS = dict.fromkeys([*REGIONS, "k7", "db2"], "1") | dict.fromkeys(["unit_4", "u3p", "db3"], "3")
NEEDS |= {"k5": "2", "k2": "12", "db1": "13"}  # any one of these units


def boards_of(options: Sequence[str]) -> str:
    """The numbers of the units among them: "12"."""
    return "".join(sorted({number for name in options if name in UNITS for number in name.removeprefix("unit_")}))


def complete(box: Components, options: Sequence[str], players: int | None) -> list[str]:
    """With exactly one unit: those named, joined, or else the usual one that suits the players and the kits."""
    kits = [name for name in options if name not in UNITS]
    named = boards_of(options)
    if players and players > MOST_WITHOUT_REGION and set(kits).isdisjoint(REGIONS):
        if named:
            raise BadSetup(f"For {players} players 1825 needs all three units and one of the kits r1, r2 and r3.")
        kits += REGIONS
    if named == "13":
        raise BadSetup("Units 1 and 3 do not touch: they need Unit 2 between them.")
    seats = {option.id: option.starting_cash for option in box.options}
    units = [f"unit_{named}"] if named else [USUAL.get(players or 0, UNITS[0]), *UNITS]
    suited = [unit for unit in units if not players or players in seats[unit]] or units
    for unit in suited:
        if not _misfits(unit, kits):
            return [unit, *kits]
    kit = _misfits(suited[0], kits)[0]
    raise BadSetup(f"The option {kit} needs Unit {' or '.join(NEEDS[kit])}, which is not in {suited[0]}.")


def _misfits(unit: str, kits: Sequence[str]) -> list[str]:
    return [kit for kit in kits if kit in NEEDS and set(NEEDS[kit]).isdisjoint(boards_of([unit]))]


def combine(box: Components, options: Sequence[str]) -> Components:
    """Each option has been applied. This leaves out what is not in play, and does what rests on two of them."""
    figures = msgspec.convert(box.figures, Figures, str_keys=True)
    units = [f"unit_{number}" for number in boards_of(options)]
    kits = [figures.boxes[name] for name in options if name in figures.boxes and name not in UNITS]
    boxes = [*(figures.boxes[unit] for unit in units), *kits]
    minors = sum(len(kit.companies) for kit in kits)
    bank = figures.big_bank if "big_bank" in options else box.bank
    if "strict_bank" not in options:
        bank += figures.bank_for_minor * minors + figures.bank_for_kit * len({"k2", "k3"}.intersection(options))
    more = figures.certificates_for_minors.get(minors, {})
    tiles, trains = _tiles(box, figures, options, units), _trains(box, figures, options)
    return replace(
        box,
        bank=bank,
        starting_cash={players: box.starting_cash[players] for players in figures.certificate_limit},
        certificate_limit={players: most + more.get(players, 0) for players, most in figures.certificate_limit.items()},
        hexes=_hexes(box, figures, options, boxes, {tile.id for tile in tiles}),
        tiles=tiles,
        trains=trains,
        phases=_phases(box, options),
        market=_market(box.market, figures.top_price),
        companies=tuple(charter for charter in box.companies if any(charter.id in each.companies for each in boxes)),
        privates=_privates(box, boxes),
    )


def _hexes(
    box: Components, figures: Figures, options: Sequence[str], boxes: list[Box], tiles: set[str]
) -> tuple[Hex, ...]:
    names = {name for each in boxes for name in each.hexes.split()}
    names.update(hex.id for option in box.options if option.id in options for hex in option.hexes)
    hexes = [hex for hex in box.hexes if hex.id in names]
    off_map = {name for each in boxes for name in each.off_map.split()} - names
    grid = Grid([*hexes, *map(Hex, off_map)], box.layout, box.letters)

    def runs_off(hex: Hex, edge: int) -> bool:
        """A barrier binds only the hex on which it is printed."""
        other, side = grid.across.get((hex.id, edge), ("", 0))
        return other in off_map or (other in names and side in grid.hexes[other].impassable)

    return tuple(
        replace(
            hex,
            run_off=tuple(edge for edge in range(6) if runs_off(hex, edge)),
            upgrades=tuple(name for name in hex.upgrades if name in tiles),
        )
        for hex in hexes
    )


def _tiles(box: Components, figures: Figures, options: Sequence[str], units: list[str]) -> tuple[Tile, ...]:
    counts = Counter({tile.id: int(tile.count) for tile in box.tiles if tile.count != "unlimited"})
    for unit in units:
        counts.update(figures.boxes[unit].tiles)
        if "db1" in options:
            counts.update(figures.db1_tiles.get(unit, {}))
    if "unit_2" in units and "k3" not in options:
        counts.update(figures.tiles_without_k3)
    if "db1" in options:
        del counts["87"], counts["88"]
    kept: dict[str, Count] = {tile.id: "unlimited" for tile in box.tiles if tile.count == "unlimited"}
    kept |= {name: count for name, count in counts.items() if count > 0 and name not in kept}
    return tuple(
        replace(tile, count=kept[tile.id], upgrades=tuple(name for name in tile.upgrades if name in kept))
        for tile in box.tiles
        if tile.id in kept
    )


def _trains(box: Components, figures: Figures, options: Sequence[str]) -> tuple[TrainCard, ...]:
    more = Counter(figures.k2_trains if "k2" in options else {})
    if "unit_2" in options and "k3" in options:  # the kit's 6-trains take the place of the unit's
        more["6"] -= next(option for option in box.options if option.id == "unit_2").more_trains.get("6", 0)
    cards = []
    for card in box.trains:
        if card.count != "unlimited":
            card = replace(card, count=card.count + more[card.name])
        if card.name == "3" and "k3" in options:
            card = replace(card, rusts_on="7")
        if card.count:
            cards.append(card)
    return tuple(cards)


def _phases(box: Components, options: Sequence[str]) -> tuple[Phase, ...]:
    unplayed = ["3a"] if "k3" in options else ["4", "4a"]
    if "2" not in boards_of(options):
        unplayed.append("3a")
    return tuple(phase for phase in box.phases if phase.name not in unplayed)


def _market(chart: Chart, top: int) -> Chart:
    cells = [cell for cell in chart.rows[0].split() if int(cell.split("/")[0]) < top]
    return replace(chart, rows=(" ".join([*cells, f"{top}/end"]),))


def _privates(box: Components, boxes: list[Box]) -> tuple[PrivateCard, ...]:
    """One at each price, the cheapest first."""
    by_price: dict[int, PrivateCard] = {}
    for card in box.privates:
        if any(card.id in each.privates for each in boxes):
            by_price.setdefault(card.price, card)
    return tuple(card for _, card in sorted(by_price.items()))
