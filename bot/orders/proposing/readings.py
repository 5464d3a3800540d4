"""What to ask the sender of a message that was not played."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.orders.following import Follower
from bot.orders.playing import Played, play
from bot.orders.proposing.pieces import Piece, loosen, pieces_of
from bot.orders.proposing.search import TooVague, Turn, turns_from
from bot.orders.reading.message import MAX_LENGTH
from bot.orders.reading.orders import written
from bot.orders.refusals import Illegal, OutOfTurn, Refusal
from bot.orders.sensible import must_be_named
from bot.orders.turns import is_awaited
from engine.game import Game
from engine.routes.earnings import Best

_ROUTES = re.compile(r"\brun [^,]+")


class Proposal(NamedTuple):
    """A message that is legal as a whole, and has nothing in it that must be named."""

    text: str
    played: Played  # what it would do
    left_out: tuple[str, ...] = ()  # the words of the sender's that it does not account for
    spelling: str = ""  # the text in the bot's own words


def proposals(game: Game, player: int, text: str, refusal: Refusal | None = None) -> list[Proposal]:
    """The likeliest readings of a message, which are none if it cannot be told what was meant."""
    if len(text) > MAX_LENGTH or isinstance(refusal, OutOfTurn) or not is_awaited(game, player):
        return []
    runs = refusal.best_runs if refusal else {}
    pieces = pieces_of(game, text)
    if not pieces:
        return []
    mended = []
    if refusal and refusal.fix:
        mended = list(_legal(game, player, [(refusal.fix, refusal.left_out)], runs))
    if mended and not mended[0].left_out:
        return mended
    found = list(_legal(game, player, _readings(game, player, pieces, runs), runs))
    if isinstance(refusal, Illegal):
        # The order at fault may have been taken for the wrong kind of move.
        loosened = loosen(game, pieces, refusal.order)
        found = found or list(_legal(game, player, _readings(game, player, loosened, runs), runs))
        return [proposal for proposal in found if not proposal.left_out] or mended
    if found and not found[0].left_out:
        return found
    tries = [found]
    lighter = pieces_of(game, text, lightly=True)
    if [piece.clues for piece in lighter] != [piece.clues for piece in pieces]:
        tries.append(list(_legal(game, player, _readings(game, player, lighter, runs), runs)))
    if not any(tries) and any(piece.order for piece in pieces):
        # Loose words may have used up the turn that the clear orders need, as in `holding what I have - pass`.
        clear = [piece if piece.order else Piece(piece.clause, ()) for piece in pieces]
        tries.append(list(_legal(game, player, _readings(game, player, clear, runs), runs)))
    return min(filter(None, tries), key=lambda each: len("".join(each[0].left_out)), default=[])


def _readings(
    game: Game, player: int, pieces: list[Piece], runs: dict[bytes, Best]
) -> list[tuple[str, tuple[str, ...]]]:
    follower = Follower(game, player, typed=True, advice=False, wary=True)
    follower.seat.best_runs = runs
    usable = pieces
    while True:
        try:
            turns = turns_from(follower, usable)
        except TooVague:
            return []
        # Half a clause may mean something quite different from the whole.
        halved = {p.clause for turn in turns for p in usable if p not in turn.used}
        halved &= {piece.clause for turn in turns for piece in turn.used if not piece.order}
        if not halved:
            break
        usable = [piece for piece in usable if piece.order or piece.clause not in halved]
    return [(written(turn.orders), _left_out(turn, pieces)) for turn in turns]


def _left_out(turn: Turn, pieces: list[Piece]) -> tuple[str, ...]:
    words: list[str] = []
    for piece in pieces:
        words += piece.passed_over if piece in turn.used else [piece.clause]
    return tuple(dict.fromkeys(words))


def _legal(
    game: Game, player: int, readings: Iterable[tuple[str, tuple[str, ...]]], runs: dict[bytes, Best]
) -> Iterator[Proposal]:
    outcomes = set()
    for text, left_out in readings:
        try:
            played = play(game, player, text, advice=False, wary=True, best_runs=runs)
        except Refusal:
            continue
        outcome = tuple(played.moves)
        if outcome and outcome not in outcomes and not any(must_be_named(game, move) for move in outcome):
            outcomes.add(outcome)
            yield Proposal(text, played, left_out, _spelling(game, player, played, runs))


def _spelling(game: Game, player: int, played: Played, runs: dict[bytes, Best]) -> str:
    """The canonical form, but with a plain `run` for the routes that it would find."""
    short = _ROUTES.sub("run", played.text)
    with suppress(Refusal):  # what follows may need just those routes
        if short != played.text and play(game, player, short, advice=False, best_runs=runs).moves == played.moves:
            return written([short, played.rest])
    return written([played.text, played.rest])
