"""The stock market in its real shape, with the markers stacked in order."""

from itertools import accumulate

from PIL import Image

from engine.game import Game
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


def _chart(game: Game, companies: list[Company]) -> Canvas:
    cells, kind, tints = game.edition.cells, game.edition.box.market.kind, zone_tints(game.edition)
    seats = {at: seat_of(kind, at) for at in cells}
    stacks = {at: [company for company in companies if company.cell == at] for at in cells}
    columns = max(along for _, along in seats.values()) + 1
    pitch = max(72, int((WIDTH - 2 * MARGIN) / columns))
    size, chip_height = pitch * 3 // 8, pitch * 3 // 7
    price_height = size + 14

    # A line grows to hold its tallest stack, so that no marker hides another.
    tallest = [1] * (max(line for line, _ in seats.values()) + 1)
    for at, (line, _) in seats.items():
        tallest[line] = max(tallest[line], len(stacks[at]))
    heights = [price_height + count * (chip_height + 2) + GAP + 4 for count in tallest]
    fold = FOLDS.get(kind, 0)
    spaced = (height + (24 if fold and line % fold == fold - 1 else 0) for line, height in enumerate(heights))
    tops = list(accumulate(spaced, initial=MARGIN))

    canvas = Canvas(max(WIDTH, round(columns * pitch) + 2 * MARGIN), tops[-1])
    for at, (line, along) in seats.items():
        price, zones = cells[at]
        tint = tint_of(zones, tints)
        top = complex(MARGIN + (along + 0.5) * pitch, tops[line])
        height = heights[line] - GAP
        canvas.stamp(_cell(pitch - GAP, height, tint, "par" in zones), top + height // 2 * 1j)
        fitting = min(size, size * (pitch - 16) // width_of(str(price), size))
        canvas.write(str(price), top + (price_height // 2 + 2) * 1j, fitting, INK, "centre")
        for depth, company in enumerate(stacks[at]):
            marker = chip(game.edition.charters[company.id], pitch - GAP - 6, chip_height)
            canvas.stamp(marker, top + (price_height + depth * (chip_height + 2) + chip_height // 2) * 1j, company.id)
        if fold and along >= ACROSS - 1 and line % fold == 0 and (0, at[1] + 1) in cells:
            canvas.write("›", complex(canvas.width - MARGIN / 2, top.imag + height / 2), 40, MUTED, "centre")
    return canvas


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
