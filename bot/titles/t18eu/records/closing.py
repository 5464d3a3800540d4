"""We let a player close minors one at a time. On the site one pass closes them all, once none has to be exchanged."""

from collections import deque
from typing import Any

from engine.errors import IllegalMove
from engine.game import Game
from engine.game.rulings import Ruling
from engine.moves import Move, Pass
from engine.summary import summary
from engine.titles.t18eu.minors import TakeOverStation, minors_of
from engine.titles.t18eu.parts import CloseMinors, MergeMinor

Played = tuple[int, Move]


def closing_all(game: Game, player: int) -> CloseMinors:
    return CloseMinors(tuple(minor.id for minor in minors_of(game, player)))


def rearrange(game: Game, to_come: deque[Played]) -> bool:
    """Put the rest of the final exchange in the site's order, if that leads to the same position."""
    ours, theirs = game.copy(), game.copy()
    rest: list[Played] = []
    stations: dict[str, Move] = {}  # what was done about each minor's
    while to_come and ours.state.round.kind == "FX" and not ours.over:
        player, move = to_come.popleft()
        if isinstance(ours.step, TakeOverStation) and not isinstance(move, Ruling):
            stations[ours.step.minor] = move
        ours.play(player, move)
        rest.append((player, move))
    try:
        rearranged = _exchanges_first(theirs, rest, stations)
    except IllegalMove:
        return False
    to_come.extendleft(reversed(rearranged))
    return _position(theirs) == _position(ours)


def _exchanges_first(game: Game, moves: list[Played], stations: dict[str, Move]) -> list[Played]:
    played: list[Played] = [(player, move) for player, move in moves if isinstance(move, Ruling)]
    for player, move in played:
        game.play(player, move)
    exchanges = [(player, move) for player, move in moves if isinstance(move, MergeMinor)]
    while game.state.round.kind == "FX" and not game.over:
        player = game.decisions[0].player
        if isinstance(game.step, TakeOverStation):
            move = stations.get(game.step.minor, Pass())
        else:
            left = (move for owner, move in exchanges if owner == player and (owner, move) not in played)
            move = next(left, closing_all(game, player))
        game.play(player, move)
        played.append((player, move))
    return played


def _position(game: Game) -> dict[str, Any]:
    """The order in which trains came makes no difference to it."""
    found = summary(game)
    found["pool_trains"].sort()
    for company in found["companies"].values():
        company["trains"].sort()
    return found
