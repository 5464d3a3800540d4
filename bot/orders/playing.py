"""A message is all or nothing."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.orders.following import Follower, NotYourTurn
from bot.orders.guesses import nearest_move, sensible_moves
from bot.orders.language import language_of, spell
from bot.orders.meaning import Several
from bot.orders.phrases.runs import best_run
from bot.orders.reading.message import read
from bot.orders.reading.orders import Order, written
from bot.orders.refusals import Ambiguous, Illegal, Mendable, Option, OutOfTurn, Refusal
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.moves import Move, Run, SellShares
from engine.rounds.running import PayDividend, RunTrains
from engine.routes.earnings import Best

MOST_OPTIONS = 24
_FIXES_TRIED = 4


@dataclass
class Played:
    game: Game
    moves: list[Move]
    events: list[Event]
    text: str  # canonical: typed in the same position, it plays exactly these moves
    notes: list[str]
    ignored: list[str]
    words: str  # to pass on with the answer to an offer
    rest: str  # the orders that must wait for another player, or for a look at what was drawn
    left: list[str]  # the steps still open in the sender's turn


def play(
    game: Game,
    player: int,
    text: str,
    typed: bool = True,
    advice: bool = True,
    wary: bool = False,
    best_runs: dict[bytes, Best] | None = None,
) -> Played:
    """Play a message on a copy of the game, or raise a Refusal. What is not `typed` never ends a turn unasked.

    A `wary` reading also refuses what is legal but hardly meant, such as a train that the company cannot run.
    """
    orders, ignored = read(game, text)
    follower = Follower(game, player, typed, advice, wary)
    if best_runs is not None:
        follower.seat.best_runs = best_runs
    done, failure = _follow(follower, orders)
    if failure:
        refusal = _refusal(follower, orders, done, failure)
        refusal.best_runs = follower.seat.best_runs
        raise refusal
    after, scribe, seat = follower.game, follower.scribe, follower.seat
    notes = seat.notes
    if follower.skipped:
        notes = [f"Skipped: {', '.join(dict.fromkeys(follower.skipped))}.", *notes]
    rest = written(order.text for order in orders[done:])
    return Played(after, scribe.moves, scribe.events, scribe.text, notes, ignored, seat.words, rest, _left(follower))


def _left(follower: Follower) -> list[str]:
    """The steps of the turn in which something can be done. A dividend is to come if a run is."""
    game, steps = follower.game, follower.open_steps
    runs = [step.waits(game) for step in steps if isinstance(step, RunTrains)]
    return [step.name for step in steps if (runs[0] if runs and isinstance(step, PayDividend) else step.waits(game))]


def _follow(follower: Follower, orders: list[Order]) -> tuple[int, IllegalMove | Several | None]:
    """How many of the orders were carried out, and what was wrong with the next, if anything."""
    for index, order in enumerate(orders):
        if follower.must_stop_at(order):
            return index, None
        try:
            follower.follow(order)
        except (IllegalMove, Several) as failure:
            return index, failure
    follower.close()
    return len(orders), None


def _refusal(follower: Follower, orders: list[Order], index: int, failure: IllegalMove | Several) -> Refusal:
    game, order = follower.game, orders[index].text
    before = [each.text for each in orders[:index]] + follower.repeats
    after = [each.text for each in orders[index + 1 :]]
    if isinstance(failure, Several):
        if len(failure.moves) > MOST_OPTIONS:
            return Illegal(
                f"{len(failure.moves)} legal moves fit that. Say more, as in '{spell(game, failure.moves[0])}'.", order
            )
        remarks = (remark for move in failure.moves for remark in _said_of(follower, orders[index], move))
        reason = f"{len(failure.moves)} legal moves fit that. Answer with the number of yours."
        unclear = Ambiguous(" ".join([reason, *dict.fromkeys(remarks)]), order)
        times, spellings = failure.times - len(follower.repeats), [spell(game, move) for move in failure.moves]
        messages = (written([*before, *[words] * times, *after]) for words in spellings)
        unclear.options, unclear.game = tuple(map(Option, spellings, messages, failure.moves)), game
        return unclear
    if isinstance(failure, NotYourTurn):
        texts = [each.text for each in orders]
        company = f" {texts.pop(0)[:-1]}" if orders[0].role == "company" else ""
        return OutOfTurn(str(failure), order, f"next{company}: {written(texts)}")
    if block := _one_block(follower, failure):
        fix = written([*before[:-1], block, *after])
        if _gets_past(follower, fix, len(after), dropped=False):
            return Illegal(str(failure), order, fix, failure.rule)
    for _, mended in zip(range(_FIXES_TRIED), _fixes(follower, orders[index], failure), strict=False):
        if (fix := written([*before, *mended, *after])) and _gets_past(follower, fix, len(after), dropped=not mended):
            refusal = Illegal(str(failure), order, fix, failure.rule)
            refusal.left_out = () if mended or follower.repeats else (order,)
            return refusal
    return Illegal(str(failure), order, "", failure.rule)


def _one_block(follower: Follower, failure: IllegalMove) -> str:
    """A refused sale together with the sale just before it, if they are of one company."""
    match [*follower.scribe.moves[-1:], getattr(failure, "move", None)]:
        case [SellShares(company, first, ()), SellShares(again, second, ())] if company == again:
            return spell(follower.start, SellShares(company, first + second))
    return ""


def _said_of(follower: Follower, order: Order, move: Move) -> list[str]:
    """What the player should know of one of several moves, before picking it."""
    language, seat = language_of(follower.game), follower.seat
    return language.remarks(seat, move) or list(filter(None, [language.caution(seat, move, order.senses[0])]))


def _fixes(follower: Follower, order: Order, failure: IllegalMove) -> Iterator[list[str]]:
    """What to put in the place of an illegal order, the likeliest first."""
    game, player = follower.game, follower.player
    if order.limit:  # it was wanted on those terms or not at all
        yield []
        return
    if isinstance(failure, Mendable) and (failure.instead or failure.before):
        yield [failure.before, failure.instead or order.text]
    for words in language_of(game).sources if follower.can_act else ():
        yield from ([remedy, order.text] for kind, remedy in words.remedies if follower.seat.choices(kind))
    if follower.can_act and not follower.repeats:
        if isinstance(failure, Mendable) and failure.move and (nearest := nearest_move(game, player, failure.move)):
            yield [spell(game, nearest)]
        if isinstance(game.step, RunTrains):  # a search is too dear for any other order's sake
            if order.senses[0].phrase.kind is Run:
                yield [spell(game, best_run(follower.seat))]
        elif game.step.duty(game, player):
            for move in _dutiful(game, player)[:1]:
                is_that_kind = isinstance(move, order.senses[0].phrase.kind)
                if order.role in ("pass", "done", "skip") or (is_that_kind and not order.senses[0].arguments):
                    yield [spell(game, move)]
                yield [spell(game, move), order.text]
    if order.role != "player":
        yield []


def _dutiful(game: Game, player: int) -> list[Move]:
    """Moves with which the player alone can do what the step demands."""
    own = (move for move in sensible_moves(game, player) if isinstance(move, game.step.takes))
    return [move for move in own if game.step.consent(game, move) is None]


def _gets_past(failed: Follower, fix: str, later: int, dropped: bool) -> bool:
    """Whether the mended message is good up to its `later` orders, which may have faults of their own.

    Merely to drop an order is no fix if one of those is illegal too. Nor is it one to leave the order waiting behind
    another player's decision, where it has not been judged.
    """
    try:
        orders = read(failed.start, fix).orders
    except Refusal:
        return False
    again = Follower(failed.start, failed.player, typed=True, advice=False, wary=failed.wary)
    again.seat.best_runs = failed.seat.best_runs
    done, failure = _follow(again, orders)
    if dropped and isinstance(failure, IllegalMove):
        return False
    return done >= len(orders) - later
