"""Pictures of a position: plain functions from a player's view of a game to a PNG with its alt text."""

from collections.abc import Sequence
from io import BytesIO

from msgspec.structs import replace
from PIL import Image

from engine.game import Game
from renderers.pictures.lays import draw_lays
from renderers.pictures.map.runs import draw_run
from renderers.pictures.map.views import changed_hexes, draw_close_up, draw_company, draw_map, draw_region
from renderers.pictures.market import draw_market
from renderers.pictures.page import Picture
from renderers.pictures.sheet import draw_sheet
from renderers.pictures.tiles import draw_tiles, draw_ways
from renderers.pictures.worth import draw_prices, draw_worth

__all__ = [
    "Picture",
    "all_pictures",
    "changed_hexes",
    "draw_close_up",
    "draw_company",
    "draw_lays",
    "draw_map",
    "draw_market",
    "draw_prices",
    "draw_region",
    "draw_run",
    "draw_sheet",
    "draw_tiles",
    "draw_ways",
    "draw_worth",
    "turn_pictures",
]
MOST_BYTES = 700_000  # of a notice's pictures


def turn_pictures(game: Game, changed: Sequence[str] = (), company: str | None = None) -> list[Picture]:
    """Return what goes with a turn notice of a `game`, the most useful first.

    The map outlines the `changed` hexes, and shows the last run of `company`.
    """
    overview, market, sheet = draw_map(game, changed, company), draw_market(game), draw_sheet(game)
    if game.state.operating and not game.over:
        return _light([draw_close_up(game, changed=changed), overview, market, sheet])
    return _light([sheet, market, overview, *([draw_close_up(game, changed=changed)] if changed else [])])


def _light(pictures: list[Picture]) -> list[Picture]:
    """Pictures are packed for speed. Those too heavy for one mail are packed again, slowly and well."""
    if sum(len(picture.png) for picture in pictures) < MOST_BYTES:
        return pictures
    return [replace(picture, png=_repacked(picture.png)) for picture in pictures]


def _repacked(png: bytes) -> bytes:
    file = BytesIO()
    Image.open(BytesIO(png)).save(file, "PNG")
    return file.getvalue()


def all_pictures(game: Game, changed: Sequence[str] = ()) -> list[Picture]:
    """Return every picture of a `game`, with the `changed` hexes outlined on the map."""
    close_up = draw_close_up(game, changed=changed)
    return [draw_map(game, changed), close_up, draw_market(game), draw_sheet(game), draw_tiles(game)]
