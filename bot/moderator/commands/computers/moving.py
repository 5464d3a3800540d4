"""The computers' moves. A timer makes them, so no reply waits for them and a restart loses none."""

import logging

from bot import orders
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.hosting.pausing import pause_for_anyone
from bot.moderator.jobs import COMPUTERS
from bot.moderator.registry import on_settled, play_on, timer
from bot.moderator.table.computers import people_in_play
from bot.store.records import Kept, Level, Seat, Timer
from engine.events import Event
from engine.game import Game
from engine.game.offers import Offer
from engine.moves import Move

log = logging.getLogger(__name__)

MOST_MOVES = 500  # for one timer, which is more than a set of operating rounds takes; another then follows
ALONE = Kept("computers alone", bool)  # on a table: it has been told that they wait


def _awaited(case: Case) -> Seat | None:
    if case.table.stage != "playing" or case.table.paused:
        return None
    return next((seat for seat in case.table.awaited if seat.computer), None)


@on_settled
def wake(case: Case) -> None:
    table = case.table
    is_alone = _awaited(case) is not None and not people_in_play(case)
    if _awaited(case) and not is_alone:
        if not case.draft.timer(table.id, COMPUTERS):
            case.draft.set_timer(Timer(COMPUTERS, table.id, "", case.now))
    elif any(seat.computer for seat in table.seats):
        case.draft.cancel_timer(table.id, COMPUTERS)
    if not is_alone:
        ALONE.drop(table)
    elif not ALONE.get(table):
        ALONE.set(table, True)
        case.announce(
            "Only computers are left in play, so the game stands here until a person takes a seat. "
            "The host can `replace` a computer, or `end game` to score it as it is."
        )


@timer(COMPUTERS)
def move(case: Case, _: Timer) -> None:
    """All their moves until a person is needed are one judgement, and so one notice."""
    made = 0
    while made < MOST_MOVES and (seat := _awaited(case)) and people_in_play(case):
        try:
            made += _take_turn(case, seat)
        except Exception:
            log.exception("The computer of seat %s in game %s found no move", seat.player + 1, case.table.id)
            pause_for_anyone(case, f"The computer found no move for {seat.name}, so the game is paused.")
            return
        play_on.run(case)


def _take_turn(case: Case, seat: Seat) -> int:
    """Enter its moves, as far as the turn is its own. Returns how many they were."""
    game, player = case.game.copy(), seat.player
    turn, moves, events, words = game.state.turn, list[Move](), list[Event](), list[str]()
    if isinstance(offer := game.step, Offer):
        case.sitting.concerned.append(case.table.seats[offer.by])
    while game.state.turn == turn and any(decision.player == player for decision in game.decisions):
        if len(moves) == MOST_MOVES:
            raise RuntimeError("its turn has no end")
        moves.append(_choose(case, game, player, seat.computer or "normal", len(moves)))
        words.append(orders.spell(game, moves[-1]))
        events += game.play(player, moves[-1])
        if moves[-1].sealed:
            break
    history.record(case, player, game, moves, events, ", ".join(words), automatic=True)
    return len(moves)


def _choose(case: Case, game: Game, player: int, level: Level, made: int) -> Move:
    """A poor move is better than a table that waits."""
    from bot.player import decide  # which most messages do not need

    try:
        move = decide(game.view(player), player, case.table.id, level, made).move
        game.judge(player, move)
    except Exception:
        log.exception("The computer of seat %s in game %s moves by chance", player + 1, case.table.id)
        return decide(game.view(player), player, case.table.id, "easy", made).move
    return move
