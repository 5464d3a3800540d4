"""How much is sent, and where: following a game, stopping, and addresses that bounce."""

from bot.messages import Address
from bot.moderator import history
from bot.moderator.case import Case, Refusal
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
    for table in map(case.at, case.draft.store.games_of([address], *ACTIVE)):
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
    games = [case.table.id] if case.has_table else case.draft.store.games_of(case.person.addresses, "playing")
    for table in map(case.at, games):
        if (seat := table.own_seat) and seat.vacant:
            seat.vacant = False
            history.note(table, f"{seat.name} is back at the table.")
            table.prompt(seat)
    case.reply("Welcome back. You will get notices again.")


def bounced(case: Case, address: Address) -> None:
    """Pause an address that refuses our notices, and tell its tables once."""
    if address.public:
        for table in map(case.at, case.draft.store.games_of([address], *ACTIVE)):
            _lose_place(table, address)
        return
    # Closed direct messages may be opened again, and the Discord channel has said so at the table.
    if address.channel != "mail" or (contact := case.draft.person(address).contact(address)).blocked:
        return
    contact.blocked = "bounce"
    for table in map(case.at, case.draft.store.games_of([address], *ACTIVE)):
        for seat in table.table.seats:
            if seat.address == address:
                table.announce(
                    f"Mail to {seat.name} cannot be delivered, so I have stopped sending it. It starts again when they "
                    "reply to any earlier notice. Otherwise the host can give the seat to another address."
                )


def _lose_place(case: Case, address: Address) -> None:
    table = case.table
    if address == table.report_to:
        table.report_to = None
        case.announce("The public address refuses my reports, so I have stopped them.", to=[table.host])
    elif address == table.place:
        told, table.place, table.regulars = table.regulars, None, []
        case.announce(f"The Discord channel of {case.label} is gone, so I will write to you directly.", to=told)
        case.sitting.prompted += (seat for seat in table.awaited if (seat.deputy or seat.address) in told)
