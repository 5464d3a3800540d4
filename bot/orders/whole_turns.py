"""A company's whole turn as one message: what it builds, and then its run, its dividend and its train."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.orders.guesses import appeal
from bot.orders.language import spell
from bot.orders.playing import play
from bot.orders.reading.orders import written
from bot.orders.refusals import Refusal
from bot.orders.sensible import carries, is_unwise, regrets
from bot.orders.turns import can_take_next_train, is_awaited, later_steps, step_for
from engine.events import TileLaid
from engine.game import Game
from engine.game.step import Step
from engine.moves import BuyTrain, Dividend, LayTile, Move, Run
from engine.rounds.raising import skipped_to
from engine.rounds.running import PayDividend
from engine.state import Company, Train
from renderers.text.document import Moves, Suggestion

Plan = tuple[Sequence[Move], str]  # what to build, and a few words on it
LAYS_TRIED = 6


def is_routine(game: Game, player: int) -> bool:
    """Whether the player is in a company's turn with its run or its dividend still to come."""
    if not game.state.operating or not is_awaited(game, player) or game.step.interrupts:
        return False
    if game.step.duty(game, player) and not isinstance(game.step, PayDividend) and Run not in game.step.takes:
        return False
    return any(step_for(kind, _steps(game)) for kind in (Run, Dividend))


def advised(game: Game, player: int, plans: Sequence[Plan]) -> Moves:
    """Whole turns that begin with these plans, the best first, and then one that builds nothing."""
    if not is_routine(game, player):
        return Moves(())
    found: list[Suggestion] = []
    for moves, note in [*plans, ((), "builds nothing" if plans else "")]:
        turns = list(_turns(game, player, moves, note))
        found += turns[:1] if found else turns
    return Moves(tuple({each.order: each for each in reversed(found)}.values())[::-1])


def guessed(game: Game, player: int) -> Moves:
    """The same without advice: it begins with the tile that looks best."""
    step = step_for(LayTile, _steps(game)) if is_routine(game, player) else None
    if step is None:
        return advised(game, player, [])
    choices = game.choices(player) if step is game.step else step.choices(game, player)
    lays = [lay for lay in choices if type(lay) is LayTile and not is_unwise(lay, game, player)]
    lays.sort(key=lambda lay: appeal(game, player, lay), reverse=True)
    for lay in lays[:LAYS_TRIED]:
        if any(_turns(game, player, [lay], "")):
            return advised(game, player, [([lay], "")])
    return advised(game, player, [])


def _steps(game: Game) -> list[Step]:
    return [game.step, *later_steps(game)]


class Built(NamedTuple):
    game: Game
    orders: list[str]
    tiles: list[str]
    is_affordable: bool


def building(game: Game, player: int, moves: Sequence[Move]) -> Built | None:
    """The orders for these moves and where they lead, unless one would be refused."""
    built = game
    orders: list[str] = []
    tiles: list[str] = []
    for move in moves:
        orders.append(spell(built, move))
        try:
            played = play(built, player, orders[-1], typed=False, advice=False)
        except Refusal:
            return None
        built = played.game
        tiles += (event.tile for event in played.events if isinstance(event, TileLaid))
    return Built(built, orders, tiles, _has_ended(game, built) or _leaves_enough(game, built, player))


def _has_ended(game: Game, built: Game) -> bool:
    return built.over or built.state.turn != game.state.turn


def _turns(game: Game, player: int, moves: Sequence[Move], note: str) -> Iterator[Suggestion]:
    if (built := building(game, player, moves)) is None:
        return
    if _has_ended(game, built.game):
        yield Suggestion(written(built.orders), note)
    elif is_awaited(built.game, player) and built.is_affordable:
        for ending, remark in _endings(built.game, player, built.tiles):
            if order := written([*built.orders, *ending]):
                yield Suggestion(order, "; ".join(filter(None, (note, remark))))


def _leaves_enough(game: Game, built: Game, player: int) -> bool:
    """Building must not bring on a train that the president has to pay for, nor add to what he pays."""
    name = game.state.operating or ""
    if not _owes_train(built, player) or built.companies[name].cash >= (built.depot.cheapest() or 0):
        return True
    return _owes_train(game, player) and built.companies[name].cash == game.companies[name].cash


def _owes_train(game: Game, player: int) -> bool:
    step = step_for(BuyTrain, _steps(game))
    return step is not None and step.duty(game, player) is not None


def _endings(game: Game, player: int, tiles: Sequence[str]) -> Iterator[tuple[list[str], str]]:
    """The ways to finish the turn from here, the likeliest first."""
    company, steps = game.companies[game.state.operating or ""], _steps(game)
    if game.step.interrupts:
        yield [], ""
    elif not company.trains:
        yield _first_train(game, player, tiles)
    else:
        run = ["run"] if step_for(Run, steps) and game.routes.can_run(company) else []
        earns = run or isinstance(game.step, PayDividend)
        first, *others = [[*run, kind] for kind in _dividends(game, steps)] if earns else [run]
        if not _keeps_a_train(game, company):
            yield from ((way, "it may then need a train") for way in (first, *others))
            return
        yield from (([*way, "done"], "") for way in (first, *others))
        if can_take_next_train(game, company):
            yield [*(first or ["no run"]), "wait"], "then choose a train"


def _dividends(game: Game, steps: list[Step]) -> list[str]:
    """Paying and withholding, where the company will have that choice once it has earned something."""
    step = step_for(Dividend, steps)
    if not isinstance(step, PayDividend):
        return [""]
    if step.barred(game):  # it is said, since the run's mail may clear a debt and leave the choice open
        return ["withhold"]
    earning = game.copy()
    earning.companies[step.company].revenue = game.companies[step.company].revenue or 10
    kinds = step.kinds(earning)
    return [kind for kind in ("pay", "withhold") if kind in kinds] if len(kinds) > 1 else [""]


def _keeps_a_train(game: Game, company: Company) -> bool:
    """Whether one is sure to be left after the dividend."""
    hauling = (train for train in company.trains if game.depot.hauls(train.name) and not train.obsolete)
    killers = (game.depot.card(train.name).rusts_on for train in hauling)
    return company.minor or any(not killer or not game.depot.has_sold(killer) for killer in killers)


def _first_train(game: Game, player: int, tiles: Sequence[str]) -> tuple[list[str], str]:
    step = step_for(BuyTrain, _steps(game))
    if step is None:
        return ["done"], ""
    there = skipped_to(game, step)
    offers = [move for move in there.step.choices(there, player) if isinstance(move, BuyTrain)]
    offers = [move for move in offers if all(carries(game, tile, move.train.rstrip("*")) for tile in tiles)]
    offers.sort(key=lambda move: (_could_run(there, move), appeal(there, player, move)), reverse=True)
    if train := next((move for move in offers if not regrets(there, player, move)), None):
        return [spell(there, train)], f"the train costs {game.money(train.price)}"
    if not step.duty(game, player):
        return ["done"], ""
    return ([] if tiles else ["pass"]), "the train comes next"


def _could_run(game: Game, purchase: BuyTrain) -> bool:
    trial = game.copy()
    company = trial.companies[trial.state.operating or ""]
    company.trains = [Train(purchase.train.rstrip("*"))]
    return trial.routes.can_run(company)
