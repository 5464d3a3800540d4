"""The ways to build that a notice draws, each under the number that plays it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice, zip_longest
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
TAPPED = 3  # of those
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
    numbers = _numbers(game)
    return [Way(next(numbers), plan, order) for plan, order in found]


def ways_at(game: Game, player: int, hex: str, valued: Sequence[Plan], given: Mapping[int, str]) -> list[Way]:
    """Every lay that may come next on a hex, after the plans that begin there and add to the run.

    No number has two meanings in one position: these follow a turn notice's, and those that were `given` since.
    """
    plans = {plan.moves: plan for plan in valued if plan.gain > 0 and len(plan.moves) > 1}
    plans = dict(list(plans.items())[:2])
    plans |= {plan.moves: plan for plan in valued if len(plan.moves) == 1}
    for position, lay in _lays(game):
        if lay.hex == hex and (lay,) not in plans:
            plans[lay,] = priced(position, lay)
    known = {order: number for number, order in given.items()}
    numbers = (number for number in islice(_numbers(game), SHOWN, None) if number not in given)
    ways = []
    for plan in sorted(plans.values(), key=lambda plan: -plan.gain)[:SHOWN_OF_A_HEX]:
        if built := building(game, player, plan.moves):
            order = written(built.orders)
            ways.append(Way(known.get(order) or next(numbers), plan, order))
    return ways


def worth_offering(game: Game, ways: Sequence[Way]) -> list[Way]:
    """Those that may be sent with one tap: what adds to the run, or else one that does no harm."""
    if gainful := [way for way in ways if way.plan.gain > 0]:
        return gainful[:TAPPED]
    free = [way for way in ways if not way.plan.cost]
    if free or game.routes.can_run(game.companies[game.state.operating or ""]):
        return free[:1]
    return list(ways[:1])  # it has to begin somewhere


def may_number_a_way(game: Game, number: int) -> bool:
    return str(number) not in _names_in_figures(game)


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


def _numbers(game: Game) -> Iterator[int]:
    taken = _names_in_figures(game)
    return (number for number in count(1) if str(number) not in taken)


def _names_in_figures(game: Game) -> set[str]:
    """No way has the number of the company, or of a tile that it could lay, so a bare number cannot mean both."""
    return {game.state.operating or "", *(tile_name(game, lay.tile) for _, lay in _lays(game))}
