"""Two tiles in one order, and removing the pool's last share."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from bot.orders.phrases.track import AT, FACING, LAY, TILE, USING, lay, spell_lay
from bot.orders.reading.slots import Track
from bot.orders.words import Speaker, Words
from engine.game import Game
from engine.moves import LayTile, Move
from engine.titles.t18chesapeake import LayTwoTiles
from engine.titles.t18chesapeake.shares import RemoveShare

WORDS = Words()

_FIRST = f"[{LAY}] {TILE} {AT} <hex> [[,] {FACING} <facing> | <facing:compass>] [rotation <rotation:number>]"
_SECOND = (
    f"[{LAY}] [tile] <tile_b:tile> {AT} <hex_b:hex> [[,] {FACING} <facing_b:facing> | <facing_b:compass>]"
    " [rotation <rotation_b:number>]"
)


@WORDS.phrase(
    LayTwoTiles,
    f"{_FIRST} [{USING}] (and | , [and]) {_SECOND} [,] {USING}",
    f"use <using:private> [power] [: | , | to|and] {_FIRST} (and | , [and]) {_SECOND}",
)
def two_tiles(
    seat: Speaker,
    using: str,
    hex: str,
    tile: str,
    hex_b: str,
    tile_b: str,
    facing: Sequence[Track] = (),
    facing_b: Sequence[Track] = (),
    rotation: int | None = None,
    rotation_b: int | None = None,
) -> list[Move]:
    pairs = product(
        lay(seat, hex, tile, facing, rotation, using), lay(seat, hex_b, tile_b, facing_b, rotation_b, using)
    )
    return [LayTwoTiles((a, b), using) for a, b in pairs if isinstance(a, LayTile) and isinstance(b, LayTile)]


@WORDS.phrase(LayTile, "use <using:private> [power]")
def any_tile(seat: Speaker, using: str) -> list[Move]:
    return [move for move in seat.choices(LayTile) if move.using == using]


@WORDS.phrase(LayTwoTiles, "use <using:private> [power]")
def any_two_tiles(seat: Speaker, using: str) -> list[Move]:
    return [move for move in seat.choices(LayTwoTiles) if move.using == using]


@WORDS.spelling(LayTwoTiles)
def spell_two_tiles(game: Game, move: LayTwoTiles) -> str:
    first, second = move.lays
    return f"{spell_lay(game, replace(first, using=''))} and {spell_lay(game, second).removeprefix('lay ')}"


@WORDS.phrase(RemoveShare, "remove [<count>] [last] <company> [share] [from pool|market]", hurts=True)
def remove(seat: Speaker, company: str, count: int = 1) -> list[Move]:
    return [RemoveShare(company, "pool", count)]


@WORDS.spelling(RemoveShare)
def spell_remove(game: Game, move: RemoveShare) -> str:
    return f"remove 1 {move.company}"
