"""The stock market in its real shape, with the markers stacked in order."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from PIL import Image

from engine.box.edition import Edition
from engine.game import Game
from engine.game.market import At
from engine.state import Company
from renderers.geometry.market import ACROSS as ACROSS
from renderers.geometry.market import FOLDS, seat_of, tint_of, zone_tints
from renderers.geometry.palette import CRIMSON, INK, MUTED, RULE
from renderers.geometry.palette import NAMED_TINTS as NAMED_TINTS
from renderers.geometry.palette import OTHER_TINTS as OTHER_TINTS
from renderers.pictures.canvas import Canvas, plate
from renderers.pictures.lettering import width_of
from renderers.pictures.page import MARGIN, WIDTH, Entry, Picture, caption, key, publish
from renderers.pictures.tokens import chip
from renderers.text.wording import capital, word

GAP = 4


def draw_market(game: Game) -> Picture:
    """Return a picture of the stock market of a `game`."""
    companies = game.market.in_order(company for company in game.companies.values() if company.cell)
    chart, tints = _chart(game, companies), zone_tints(game.edition)
    size = chart.width // 40
    zones: list[Entry] = [
        (_cell(size * 3 // 2, size * 5 // 4, tints[zone], zone == "par"), _in_its_words(game, meaning))
        for zone, meaning in game.edition.box.market.zones.items()
    ]
    parts = [chart, key(zones, chart.width, size)]
    if companies:
        parts[1:1] = caption("Highest first", chart.width), _ladder(game, companies, chart.width)
    prices = ", ".join(f"{company.id} {game.money(game.market.price(company))}" for company in companies)
    alt = f"Share prices, highest first: {prices}." if companies else "The stock market. No company has a price yet."
    return publish(game, "market", "Stock market", parts, alt)


def _in_its_words(game: Game, meaning: str) -> str:
    return capital(meaning.replace("president", word(game, "president")))


class _Grid(NamedTuple):
    """The measures of a chart."""

    seats: dict[At, tuple[int, float]]
    width: int
    pitch: int

    @property
    def size(self) -> int:
        return self.pitch * 3 // 8

    @property
    def price_height(self) -> int:
        return self.size + 14

    @property
    def chip_height(self) -> int:
        return self.pitch * 3 // 7

    def middle(self, at: At) -> float:
        return MARGIN + (self.seats[at][1] + 0.5) * self.pitch


@lru_cache(maxsize=32)
def _grid(edition: Edition) -> _Grid:
    seats = {at: seat_of(edition.box.market, at) for at in edition.cells}
    columns = max(along for _, along in seats.values()) + 1
    pitch = max(72, int((WIDTH - 2 * MARGIN) / columns))
    return _Grid(seats, max(WIDTH, round(columns * pitch) + 2 * MARGIN), pitch)


def _chart(game: Game, companies: list[Company]) -> Canvas:
    grid = _grid(game.edition)
    stacks: dict[At, list[Company]] = {}
    for company in companies:
        assert company.cell
        stacks.setdefault(company.cell, []).append(company)

    # A line grows to hold its tallest stack, so that no marker hides another.
    tallest = [1] * (max(line for line, _ in grid.seats.values()) + 1)
    for at, stack in stacks.items():
        line, _ = grid.seats[at]
        tallest[line] = max(tallest[line], len(stack))
    heights = [grid.price_height + count * (grid.chip_height + 2) + GAP + 4 for count in tallest]
    fold = FOLDS.get(game.edition.box.market.kind, 0)
    spaced = (height + (24 if fold and line % fold == fold - 1 else 0) for line, height in enumerate(heights))
    tops = list(accumulate(spaced, initial=MARGIN))

    canvas = Canvas(grid.width, tops[-1])
    for line, height in enumerate(heights):
        canvas.paste(_line(game.edition, line, height - GAP), 0, tops[line])
    for at, stack in stacks.items():
        first = tops[grid.seats[at][0]] + grid.price_height + grid.chip_height // 2
        for depth, company in enumerate(stack):
            marker = chip(game.edition.charters[company.id], grid.pitch - GAP - 6, grid.chip_height)
            canvas.stamp(marker, complex(grid.middle(at), first + depth * (grid.chip_height + 2)), company.id)
    return canvas


@lru_cache(maxsize=512)
def _line(edition: Edition, line: int, height: int) -> Canvas:
    """Its cells and prices, which serve every game."""
    grid, tints, fold = _grid(edition), zone_tints(edition), FOLDS.get(edition.box.market.kind, 0)
    canvas = Canvas(grid.width, height)
    for at in (at for at, seat in grid.seats.items() if seat[0] == line):
        price, zones = edition.cells[at]
        cell = _cell(grid.pitch - GAP, height, tint_of(zones, tints), "par" in zones)
        canvas.stamp(cell, complex(grid.middle(at), height // 2))
        fitting = min(grid.size, grid.size * (grid.pitch - 16) // width_of(str(price), grid.size))
        canvas.write(str(price), complex(grid.middle(at), grid.price_height // 2 + 2), fitting, INK, "centre")
        if fold and grid.seats[at][1] >= ACROSS - 1 and line % fold == 0 and (0, at[1] + 1) in edition.cells:
            canvas.write("›", complex(grid.width - MARGIN / 2, height / 2), 40, MUTED, "centre")
    return canvas.fixed()


def _cell(width: int, height: int, tint: str, par: bool) -> Image.Image:
    return plate(width, height, 8, tint, CRIMSON if par else RULE, 4 if par else 2)


def _ladder(game: Game, companies: list[Company], width: int) -> Canvas:
    """The prices again, large enough for a phone."""
    size = width // 27
    entries: list[Entry] = [
        (chip(game.edition.charters[company.id], size * 3, size * 5 // 4), game.money(game.market.price(company)))
        for company in companies
    ]
    return key(entries, width, size)
