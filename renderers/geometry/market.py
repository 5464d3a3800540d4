"""Where the cells of a stock market lie, and the colours of its zones."""

from itertools import cycle

from engine.box.edition import Edition
from engine.components import Chart
from engine.game.market import At
from renderers.geometry.palette import NAMED_TINTS, OTHER_TINTS, WHITE

ACROSS = 9  # cells to a line, where a market of one row is folded like text
FOLDS = {"line": 1, "zigzag": 2}  # by kind of market: the lines in each fold


def zone_tints(edition: Edition) -> dict[str, str]:
    others = cycle(OTHER_TINTS)
    zones = dict.fromkeys(
        [*edition.box.market.zones, *(z for cell in edition.cells.values() for z in sorted(cell.zones))]
    )
    return {zone: WHITE if zone == "par" else NAMED_TINTS.get(zone) or next(others) for zone in zones}


def seat_of(chart: Chart, at: At) -> tuple[int, float]:
    """The line of the chart that a cell is on, and how many cells' widths from the left."""
    row, column = at
    if chart.kind == "grid":
        return row, column
    if chart.kind == "hexagonal":
        return row, column + (len(chart.rows) - 1 - row) / 2
    if chart.kind == "line":
        return divmod(column, ACROSS)
    fold, along = divmod(column, 2 * ACROSS)
    return 2 * fold + 1 - along % 2, along / 2


def tint_of(zones: frozenset[str], tints: dict[str, str]) -> str:
    return next((tints[zone] for zone in sorted(zones - {"par"})), WHITE)
