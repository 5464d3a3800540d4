"""Putting the page together: its markup, its style, its scripts and its data, in one file."""

import gzip
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from engine.components import Tile
from engine.game import Game
from renderers.geometry.frames import Frame
from renderers.geometry.market import FOLDS, seat_of, tint_of, zone_tints
from renderers.geometry.palette import PLAYERS, ROUTES, legible_on, livery
from renderers.text.wording import word
from renderers.web import board, svg
from renderers.web.charts import charts
from renderers.web.chronicle import Chronicle
from renderers.web.film import all_numbered
from renderers.web.lays import Lays, Spell, lays_of
from renderers.web.templating import environment

SCRIPTS = ("film.js", "camera.js", "changes.js", "page.js")


class Page(NamedTuple):
    html: str
    policy: str  # its Content-Security-Policy, which lets it run its own script and style, and fetch nothing


def publish(chronicle: Chronicle, name: str, spell: Spell, advice: bool = True, edition: str = "") -> Page:
    """`spell` writes a move as an order. Without `advice` no run is searched for.

    A page with an `edition` is a live one: it asks for "edition" under its own address, and says when that differs.
    """
    game, grid = chronicle.view, chronicle.view.edition.grid
    lays = lays_of(game, chronicle.chips, spell, advice)
    style = _static("page.css") + _own_style(game)
    script = "\n".join(map(_static, SCRIPTS))
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    if edition:
        policy += "; connect-src 'self'"
    frame = Frame.around(grid, grid.hexes, svg.RADIUS, 1.3)
    template = environment().get_template("page.html")
    html = template.render(
        name=name,
        edition=edition,
        box=game.edition.box,
        policy=policy,
        style=Markup(style),
        script=Markup(script),
        data=_packed(chronicle, lays),
        slots=chronicle.film.latest,
        view_box=f"{frame.origin.real:g} {frame.origin.imag:g} {frame.width} {frame.height}",
        hexes={hex: svg.xy(svg.centre(grid, hex)) for hex in grid.hexes},
        hexagon=svg.hexagon(grid.layout, 0.97),
        key=board.printed_key(game),
        cells=game.edition.cells.values(),
        zones=list(zone_tints(game.edition)),
        president=word(game, "president"),
        trays=_trays(game),
        rounds=[(label, list(lines)) for label, lines in groupby(chronicle.log, lambda line: line.round)],
        moments=len(chronicle.log),
        charts=charts(chronicle),
    )
    return Page(html, policy)


@cache
def _static(name: str) -> str:
    return files("renderers.web").joinpath("static", name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _packed(chronicle: Chronicle, lays: Lays) -> str:
    """See film.js."""
    lines = dict(chronicle.film.lines)
    data = {
        "changes": chronicle.film.changes,
        "present": all_numbered(lays.present, lines),
        "tried": [all_numbered(slots, lines) for slots in lays.tried],
        "lines": list(lines),
    }
    return b64encode(gzip.compress(msgspec.json.encode(data), 6, mtime=0)).decode()


def _trays(game: Game) -> dict[str, list[Tile]]:
    trays: dict[str, list[Tile]] = {colour: [] for colour in game.edition.box.phases[-1].tile_colours}
    for tile in game.edition.box.tiles:
        if not tile.variant_of:
            trays.setdefault(tile.colour, []).append(tile)
    return {colour: tiles for colour, tiles in trays.items() if tiles}


def _own_style(game: Game) -> str:
    """The title's colours and the shape of its market. The policy allows no style in an attribute."""
    rules = []
    for index, charter in enumerate(game.edition.charters.values()):
        colour, letters = livery(charter)
        rules.append(f".c{index}{{--own:{colour};--letters:{letters}}}")
    rules += (f".p{index}{{--own:{colour}}}" for index, colour in enumerate(PLAYERS))
    rules += (f".r{index}{{--own:{colour}}}" for index, colour in enumerate(ROUTES))
    return "\n".join(rules + _market_style(game))


def _market_style(game: Game) -> list[str]:
    """A cell is two columns wide, so that a row can be set off by half of one."""
    kind, tints = game.edition.box.market.kind, zone_tints(game.edition)
    rules = [f".z{index}{{background:{tint}}}" for index, tint in enumerate(tints.values())]
    columns, fold = 0, FOLDS.get(kind, 0)
    for index, (at, cell) in enumerate(game.edition.cells.items()):
        line, along = seat_of(game.edition.box.market, at)
        column = round(2 * along) + 1
        columns = max(columns, column + 1)
        look = f"grid-area:{line + 1}/{column}/auto/span 2"
        if cell.zones - {"par"}:
            tint = tint_of(cell.zones, tints)
            look += f";background:{tint};color:{legible_on(tint)}"
        if fold and line % fold == fold - 1:
            look += ";margin-bottom:10px"
        rules.append(f".market .m{index}{{{look}}}")
    letters = max(len(charter.id) for charter in game.edition.charters.values())
    least = max(14, 4 * letters + 1)  # pixels
    return [*rules, f".market{{grid-template-columns:repeat({columns},minmax({least}px,1fr))}}"]
