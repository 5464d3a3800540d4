"""Fitting the pieces of a message into a legal turn, step by step, whatever order they came in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.orders.following import Follower
from bot.orders.language import spell
from bot.orders.meaning import Several
from bot.orders.proposing.matching import Matcher
from bot.orders.proposing.pieces import Piece
from bot.orders.reading.message import read
from bot.orders.reading.orders import Order
from bot.orders.turns import step_for
from engine.errors import IllegalMove

MOST_WAYS = 8  # that are worth listing
_MOST_JOINED = 8  # pieces that make one move


class TooVague(Exception):
    """So many turns fit the words that a list of them would be no help."""


class Turn(NamedTuple):
    follower: Follower
    orders: tuple[str, ...] = ()
    used: frozenset[Piece] = frozenset()


def turns_from(follower: Follower, pieces: Sequence[Piece]) -> list[Turn]:
    """Those that leave out the fewest pieces. An order that reads as it stands is never left out."""
    found: list[Turn] = []
    for turn in _finished(Turn(follower), list(pieces)):
        found.append(turn)
        if len(found) > MOST_WAYS:
            raise TooVague
    most = max((len(turn.used) for turn in found), default=0)
    return [turn for turn in found if len(turn.used) == most]


def _finished(turn: Turn, pieces: list[Piece]) -> Iterator[Turn]:
    if not pieces:
        yield turn
        return
    first = pieces[0]
    ways = [] if first.is_signal or _declines_nothing(turn, first) else _next_moves(turn, pieces)
    if not ways and first.order:  # it has no step of its own, as a run has none where there is no train
        ways = _after_order(turn, first, first.order)
    elif not ways:
        yield from _finished(turn, pieces[1:])
    if len(ways) > MOST_WAYS:
        raise TooVague
    for way in ways:
        yield from _finished(way, [piece for piece in pieces if piece not in way.used])


def _declines_nothing(turn: Turn, piece: Piece) -> bool:
    """As `no token` does where none could be placed."""
    if piece.order is None or piece.order.role != "skip":
        return False
    game, kind = turn.follower.game, piece.order.senses[0].phrase.kind
    step = step_for(kind, turn.follower.open_steps)
    return step is None or not step.waits(game)


def _next_moves(turn: Turn, pieces: list[Piece]) -> list[Turn]:
    """The ways to make a move at the earliest step for which there is a piece."""
    reach = next((index for index, piece in enumerate(pieces) if piece.is_signal), len(pieces))
    found: list[Turn] = []
    for follower in turn.follower.steps_ahead():
        here, matcher = turn._replace(follower=follower), Matcher(follower.seat)
        for index in range(reach):
            ways, taken = _from_piece(here, matcher, pieces[index:reach], in_order=index == 0)
            if not ways:
                continue
            found += ways
            if any(piece.order or clue.values("word") for piece in taken for clue in piece.clues):
                return found
            # With no verb, the same words may be for a later step, as a place is for a tile or a station.
            pieces, reach = list(taken), len(taken)
            break
        if found and follower.is_before_run:
            break
    return found


def _from_piece(
    turn: Turn, matcher: Matcher, pieces: list[Piece], in_order: bool
) -> tuple[list[Turn], Sequence[Piece]]:
    """The moves that begin with the first piece, and take in as many after it as they can."""
    first, game = pieces[0], turn.follower.game
    for count in range(min(len(pieces), _MOST_JOINED), 0, -1):
        joined = pieces[:count]
        read_already = [piece for piece in joined if piece.order]
        if len(read_already) > 1 or len(read_already) == count or not all(piece.clues for piece in joined):
            continue
        clues = [clue for piece in joined for clue in piece.clues]
        matches = matcher.matches(clues)
        if any(piece.strange for piece in joined) and not any(clue.is_name for clue in clues):
            matches = [match for match in matches if not match.unsaid]  # the unknown word may be the name
        if not in_order:  # a power can be used at any step, so it keeps its place
            matches = [match for match in matches if issubclass(match.kind, game.step.takes)]
        if len(matches) > MOST_WAYS:
            raise TooVague
        if ways := [way for match in matches for way in _after_texts(turn, joined, match.orders)]:
            return ways, joined
    if first.order and any(sense.is_for(game.step) for sense in first.order.senses):
        return _after_order(turn, first, first.order), [first]
    return [], []


def _after_order(turn: Turn, piece: Piece, order: Order) -> list[Turn]:
    follower = turn.follower.fork()
    try:
        if not follower.must_stop_at(order):
            follower.follow(order)
    except IllegalMove:
        return []
    except Several as several:
        spellings = ((spell(follower.game, move),) * several.times for move in several.moves)
        return [way for texts in spellings for way in _after_texts(turn, [piece], texts)]
    return [Turn(follower, (*turn.orders, order.text), turn.used | {piece})]


def _after_texts(turn: Turn, pieces: Sequence[Piece], texts: tuple[str, ...]) -> list[Turn]:
    follower = turn.follower.fork()
    try:
        for order in read(follower.game, ", ".join(texts)).orders:
            follower.follow(order)
    except (IllegalMove, Several):
        return []
    return [Turn(follower, (*turn.orders, *texts), turn.used.union(pieces))]
