"""The ways to build that a notice draws, each under the number that plays it."""

from collections.abc import Iterator, Sequence
from itertools import count, zip_longest
from typing import NamedTuple

from bot.orders.guesses import appeal
from bot.orders.reading.orders import written
from bot.orders.sensible import is_unwise
from bot.orders.whole_turns import building
from engine.assist.plans import Plan, next_moves, priced
from engine.game import Game
from engine.moves import LayTile
from renderers.text.wording import tile_name

SHOWN = 4  # in a turn notice
SHOWN_OF_A_HEX = 18
TRIED = 12  # lays, to fill the places that advice leaves


class Way(NamedTuple):
    number: int
    plan: Plan
    order: str


def likely_ways(game: Game, player: int, plans: Sequence[Plan]) -> list[Way]:
    """The plans that were advised, and then the lays that look best, on other hexes if there are any."""
    taken = {hex for plan in plans for hex in plan.hexes}
    found: list[tuple[Plan, str]] = []
    for plan in _with_guesses(game, player, plans, taken):
        if (built := building(game, player, plan.moves)) and built.is_affordable:
            found.append((plan, written(built.orders)))
        if len(found) == SHOWN:
            break
    return _numbered(game, found)


def ways_at(game: Game, player: int, hex: str, valued: Sequence[Plan]) -> list[Way]:
    """Every lay that may come next on a hex, after the plans that begin there and add to the run."""
    plans = {plan.moves: plan for plan in valued if plan.gain > 0 and len(plan.moves) > 1}
    plans = dict(list(plans.items())[:2])
    plans |= {plan.moves: plan for plan in valued if len(plan.moves) == 1}
    for position, lay in _lays(game):
        if lay.hex == hex and (lay,) not in plans:
            plans[lay,] = priced(position, lay)
    found = []
    for plan in sorted(plans.values(), key=lambda plan: -plan.gain)[:SHOWN_OF_A_HEX]:
        if built := building(game, player, plan.moves):
            found.append((plan, written(built.orders)))
    return _numbered(game, found)


def _with_guesses(game: Game, player: int, plans: Sequence[Plan], taken: set[str]) -> Iterator[Plan]:
    yield from plans
    advised = {move for plan in plans for move in plan.moves}
    lays = [(position, lay) for position, lay in _lays(game) if lay not in advised]
    lays = [(position, lay) for position, lay in lays if not is_unwise(lay, position, player)]
    lays.sort(key=lambda each: appeal(game, player, each[1]), reverse=True)
    by_hex: dict[str, list[tuple[Game, LayTile]]] = {}
    for position, lay in sorted(lays, key=lambda each: each[1].hex in taken):
        by_hex.setdefault(lay.hex, []).append((position, lay))
    in_turn = [each for row in zip_longest(*by_hex.values()) for each in row if each]
    for position, lay in in_turn[:TRIED]:
        yield priced(position, lay)


def _lays(game: Game) -> list[tuple[Game, LayTile]]:
    return [(position, move) for position, move in next_moves(game) if isinstance(move, LayTile)]


def _numbered(game: Game, found: Sequence[tuple[Plan, str]]) -> list[Way]:
    """No way has the number of a tile that could be laid, so a bare number cannot mean both."""
    tiles = {tile_name(game, lay.tile) for _, lay in _lays(game)} if found else set()
    numbers = (number for number in count(1) if str(number) not in tiles)
    return [Way(next(numbers), plan, order) for plan, order in found]
