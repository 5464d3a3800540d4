"""Playing the standing orders that a move sets off, one after another, until a person is needed."""

from itertools import count

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.registry import on_entry, on_undo, play_on
from bot.moderator.standing.book import Book
from bot.moderator.standing.commands import MOST_TURNS
from bot.moderator.standing.order import Order, Play
from bot.moderator.standing.rounds import begins_stock_round
from bot.store.records import Entry, Seat
from engine.game.step import PASS

MOST_STOCK_ROUNDS = 1  # that orders alone may begin and then go on from
TAKEN_BACK = "the game was taken back"


@on_entry
def watch(case: Case, entry: Entry) -> None:
    if entry.kind not in ("moves", "ruling"):
        return
    books = [(seat, book) for seat in case.table.seats if (book := Book.of(seat, case.table.title)).standing]
    events = history.events_of(case, [entry]) if books else []
    for seat, book in books:
        book.watch(case.game, [event for event in events if event.audience in (None, seat.player)], entry.number)
        _put_away(case, seat, book)


@play_on
def play_chain(case: Case) -> None:
    stock_rounds = 0
    for turns in count():
        runs_away = turns >= MOST_TURNS or stock_rounds > MOST_STOCK_ROUNDS
        play = next(filter(None, (_play_for(case, seat, runs_away) for seat in case.table.awaited)), None)
        if play is None:
            return
        stock_rounds += sum(map(begins_stock_round, play.events))


def _play_for(case: Case, seat: Seat, runs_away: bool) -> Play | None:
    book, game, position = Book.of(seat, case.table.title), case.game, case.table.position
    if seat.vacant or not book.orders:
        return None
    order, play = book.answer(game, position + 1) or (None, None)
    if order and runs_away:
        book.stop(order, "the game has gone a long way on standing orders alone", game, position)
        play, book.left_open = None, game.state.turn
    if order and play and order.once:
        order.why = f"Your standing order was played: {play.text}"
        seat.held.append(order.why)
        seat.unplayed = play.rest or seat.unplayed
    _put_away(case, seat, book, now=True)
    if play:
        idle = (order is None or order.idle) and all(move == PASS for move in play.moves)
        history.record(case, seat.player, play.game, play.moves, play.events, play.text, automatic=idle)
    return play


@on_undo
def set_again(case: Case, undone: list[Entry]) -> None:
    """What the undone moves had used up or stopped stands again, but never replays the turn that was taken back."""
    back_to, game, position = history.latest(case).parent, case.game, case.table.position
    for seat in case.table.seats:
        if not (book := Book.of(seat, case.table.title)).orders:
            continue
        book.closing = book.left_open = -1
        for order in book.orders:
            order.forget_after(back_to)
            if order.ended > back_to:
                seat.held = [sentence for sentence in seat.held if sentence != order.why]
                order.ended, order.why = 0, ""
        for order in book.standing:
            if not order.ended and order.given > back_to and _has_lost_its_footing(order, game.state.round.label):
                book.stop(order, f"{TAKEN_BACK} to before you gave it", game, back_to)
        while seat.turn and (order_due := (book.answer(game, back_to + 1) or (None,))[0]):
            book.stop(order_due, f"{TAKEN_BACK} to your turn", game, back_to)
            book.closing = book.left_open = -1
        book.watch(game, [], position)
        _put_away(case, seat, book, now=bool(seat.turn))


def stop_all(case: Case, why: str) -> None:
    """For good: no undo brings them back."""
    for seat in case.table.seats:
        if (book := Book.of(seat, case.table.title)).orders:
            book.closing = -1
            while book.standing:
                book.stop(book.standing[0], why, case.game, position=1)
            _put_away(case, seat, book, now=True)


def _has_lost_its_footing(order: Order, round: str) -> bool:
    return order.once or order.round != round


def _put_away(case: Case, seat: Seat, book: Book, now: bool = False) -> None:
    """News of a stop waits for the owner's next turn notice, unless that is now or goes to a deputy."""
    book.keep(seat)
    if book.news and seat.address and (now or seat.deputy):
        case.tell(seat.address, *book.news)
    else:
        seat.held += book.news
