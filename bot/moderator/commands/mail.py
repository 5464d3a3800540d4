"""How much is sent: following a game, stopping and rejoining."""

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.incoming import asking
from bot.moderator.letter import Refusal
from bot.moderator.registry import ACTIVE, command
from bot.moderator.standing.book import Book
from bot.moderator.table.computers import take_back
from bot.store.records import Seat
from renderers.text.document import Bullets


@command(
    r"(?:(?:e?mail|notify|tell)(?: me)?(?: about| on| of| after)?|follow) "
    r"(?:(?P<every>(?:every|each|all) (?:turn|move)s?)|(?:only )?(?:on )?(?:my own|my|own) turns?(?: only)?)",
    "Myself",
    "mail every turn",
    "mail my turn",
    who="anyone",
    private=True,
)
def follow(case: Case, every: str = "") -> None:
    """Hear of every turn in your games, or only of your own, as is usual."""
    case.person.follows = "every turn" if every else "own turn"
    case.reply("You will hear of every turn." if every else "You will hear when it is your turn.")


@command(
    r"stop(?P<mail> (?:all )?e?mails?)?(?=[\s.!]*$|,? please[.!]*$)|(?P<unsubscribe>unsubscribe)(?: me)?",
    "Myself",
    "stop",
    who="anyone",
    private=True,
)
def stop(case: Case, mail: str = "", unsubscribe: str = "") -> None:
    """Get no more mail. Your standing orders are dropped, your tables are told, and your seats are held for a
    replacement."""
    address, dropped = case.sender, False
    if case.message.sender.channel != "mail" and not (mail or unsubscribe):
        _ask_if_orders_are_meant(case)
    if address.channel == "discord":
        raise Refusal("`stop` ends mail to the address that sends it. To leave a game, send `resign`.")
    case.person.contact(address).blocked = "stop"
    for table in case.tables_of([address], *ACTIVE):
        for seat in list(table.table.seats):
            seat.deputy = None if seat.deputy == address else seat.deputy
            if seat.address != address or seat.vacant:
                continue
            if table.table.stage == "forming":
                table.table.seats.remove(seat)
                table.announce(f"{seat.name} will not play in {table.label}.", to=[table.table.host])
            else:
                seat.vacant = True
                dropped |= _drop_standing_orders(seat)
                history.note(table, f"{seat.name} has asked for no more mail. The seat is held for a replacement.")
    case.reply("I will send you no more mail. Should you change your mind, reply `rejoin` to this one.")
    if dropped:
        case.reply(
            "Your standing orders are dropped, and your seat is held. If you meant to stop only those orders, "
            "`rejoin` puts you back at the table without them."
        )


def _drop_standing_orders(seat: Seat) -> bool:
    book = Book.of(seat)
    had_some, book.orders = bool(book.standing), []
    book.keep(seat)
    return had_some


def _ask_if_orders_are_meant(case: Case) -> None:
    """Only by mail must the bare word work at once."""
    tables = [case] if case.has_table else case.tables_of(case.person.addresses, "playing")
    busy = [table for table in tables if table.own_seat and Book.of(table.seat).standing]
    if not busy:
        return
    cancels = {f"game {table.table.id}: cancel orders": f"Cancel my standing orders in {table.label}" for table in busy}
    refusal = Refusal("You have standing orders, so I am not sure what to stop. Nothing has changed yet.", private=True)
    if len(cancels) == 1:
        leave = "`resign`" if case.sender.channel == "discord" else "`stop mail`"
        refusal.letter.add(f"Did you mean: cancel orders? To give up your seat instead, send {leave}.")
        raise asking.offer(case, refusal, next(iter(cancels)))
    refusal.letter.add(Bullets(tuple(cancels.values()), numbered=True), "Answer with the number.")
    raise asking.offer_several(case, refusal, cancels)


@command(r"rejoin|(?:start|resume) e?mails?|resubscribe", "Myself", "rejoin", who="anyone")
def rejoin(case: Case) -> None:
    """Get mail again after `stop`, and take back any seat of yours that is still held."""
    case.person.contact(case.sender).blocked = ""
    for table in [case] if case.has_table else case.tables_of(case.person.addresses, "playing"):
        seat = table.own_seat
        if seat and seat.computer and table.table.stage == "playing":
            take_back(table, seat)
        elif seat and seat.vacant:
            seat.vacant = False
            history.note(table, f"{seat.name} is back at the table.")
            table.prompt(seat)
    case.reply("Welcome back. You will get notices again.")
