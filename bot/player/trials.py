"""Making moves on copies of a game, and stopping before the game runs on into what has nothing to do with them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.player.floating import with_one_par
from bot.player.hints import hints_for
from engine.choices import Amounts, Choice, Form, example_of
from engine.game import Game
from engine.game.step import PASS
from engine.moves import Bankrupt, Move, Pass

T = TypeVar("T")
MOST_STEPS = 40  # that one move is followed for


def made(game: Game, seat: int, move: Move) -> Game:
    """A copy with a legal move made, and nothing of what would follow by itself."""
    after = game.copy()
    make(after, seat, move)
    return after


def make(game: Game, seat: int, move: Move) -> None:
    if isinstance(move, Pass):
        game.agenda.pop().leave(game, forced=False)
    else:
        game.judge(seat, move).apply(game, seat, move)


def idle_answer(game: Game, seat: int) -> Move:
    """Passing, or else the first thing on offer."""
    if game.step.duty(game, seat) is None:
        return PASS
    moves = map(example_of, game.step.choices(game, seat))
    return next((move for move in moves if not isinstance(move, Bankrupt)), Bankrupt())


def play_on(game: Game, goes_on: Callable[[Game], bool], answer: Callable[[Game, int], Move] = idle_answer) -> None:
    """Take the steps that come next, for as long as `goes_on`, and never into another round."""
    for _ in range(MOST_STEPS):
        if game.over or not game.agenda or not goes_on(game):
            return
        if game.step.waits(game):
            seat = game.step.actors(game)[0]
            make(game, seat, answer(game, seat))
        else:
            game.agenda.pop().leave(game, forced=True)


def moves_of(game: Game, seat: int, choices: Sequence[Choice]) -> list[Move]:
    """The moves that are worth trying: of a range its ends, but of a bid only the least. None needs consent."""
    moves: list[Move] = []
    for choice in choices:
        if isinstance(choice, Form):
            moves.append(choice.example())
        elif not isinstance(choice, Amounts):
            moves.append(choice)
        elif is_bid(choice.move):
            moves.append(choice.at(choice.low))
        else:
            steps = (choice.high - choice.low) // choice.step
            moves += (choice.at(choice.low + choice.step * each) for each in sorted({0, steps // 2, steps}))
    moves = [move for move in moves if _is_ours_to_make(game, seat, move)]
    hints = hints_for(game.setup.title)
    return with_one_par(game, seat, [move for move in moves if hints.considers(game, seat, move)] or moves)


def _is_ours_to_make(game: Game, seat: int, move: Move) -> bool:
    """An offer that is declined leaves the position as it was, so it would be made for ever."""
    if isinstance(move, Pass):
        return True
    powers = (power for power in game.title.powers if isinstance(move, power.takes) and power.claims(game, move))
    return next(powers, game.step).consent(game, move) in (None, seat)


def is_bid(move: Move) -> bool:
    return move.before_stock_round and (hasattr(move, "amount") or hasattr(move, "bid"))


def spread(items: Sequence[T], most: int) -> list[T]:
    """So many of them, evenly from the first to the last."""
    if len(items) <= most:
        return list(items)
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]
