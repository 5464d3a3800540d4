"""How much is sent: following a game, stopping and rejoining."""

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import ACTIVE, command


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
    r"stop(?: (?:all )?e?mails?)?(?=[\s.!]*$|,? please[.!]*$)|unsubscribe(?: me)?",
    "Myself",
    "stop",
    who="anyone",
    private=True,
)
def stop(case: Case) -> None:
    """Get no more mail. Your tables are told, and your seats are held for a replacement."""
    address = case.sender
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
                history.note(table, f"{seat.name} has asked for no more mail. The seat is held for a replacement.")
    case.reply("I will send you no more mail. Should you change your mind, reply `rejoin` to this one.")


@command(r"rejoin|(?:start|resume) e?mails?|resubscribe", "Myself", "rejoin", who="anyone")
def rejoin(case: Case) -> None:
    """Get mail again after `stop`, and take back any seat of yours that is still held."""
    case.person.contact(case.sender).blocked = ""
    for table in [case] if case.has_table else case.tables_of(case.person.addresses, "playing"):
        if (seat := table.own_seat) and seat.vacant:
            seat.vacant = False
            history.note(table, f"{seat.name} is back at the table.")
            table.prompt(seat)
    case.reply("Welcome back. You will get notices again.")
