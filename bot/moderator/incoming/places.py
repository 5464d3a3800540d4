"""A game's Discord channel, a public address or a player's direct messages cannot be written to."""

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.durations import DAY
from bot.moderator.jobs import ShutOut
from bot.store.records import Kept

_STUCK = Kept("stuck notice", str)  # the last one that the host was told of
_CLOSED = Kept("closed direct messages", dict[str, float])  # whose, and when the table was last told


def lose_place(case: Case, address: Address) -> None:
    """It is gone for good."""
    table = case.table
    if address == table.report_to:
        table.report_to = None
        case.announce("The public address refuses my reports, so I have stopped them.", to=[table.host])
    elif address == table.place:
        told = table.regulars
        table.place, table.regulars = None, []
        case.announce(f"The Discord channel of {case.label} is gone, so I will write to you directly.", to=told)
        case.announce(_how_to_move(case), to=[table.host])
        case.sitting.prompted += (seat for seat in table.awaited if seat.mover in told)


def shut_out(case: Case, refusal: ShutOut) -> None:
    """Play goes on by direct message. The channel stays the game's, and its notices are kept for it."""
    case.open(refusal.game)
    table = case.table
    if not refusal.address.public:
        cannot_write_to(case, refusal.address)
        return
    if refusal.address != table.place:
        return
    waiting = [seat for seat in table.awaited if seat.mover in table.regulars]
    table.regulars = []  # each becomes one again by writing there
    trouble = (
        f"Discord does not let me post in the channel of {case.label}. "
        "I will write to each player directly, until they next give an order there."
    )
    told = {seat.mover for seat in waiting if seat.mover}
    for address in told:
        case.tell(address, trouble)
    if _STUCK.get(table) != refusal.notice:
        _STUCK.set(table, refusal.notice)
        if table.host not in told:
            case.tell(table.host, trouble)
        case.tell(table.host, "Ask an admin of that server to check my permissions.", _how_to_move(case))
    case.sitting.prompted += waiting


def cannot_write_to(case: Case, address: Address) -> None:
    """Tell the others, once a day, of somebody who hears of this game only in private."""
    table, told = case.table, _CLOSED.get(case.table)
    if address in table.regulars or address not in table.addresses:
        return  # a regular is told in the thread
    if address.id in told and told[address.id] > case.now - DAY:
        return
    _CLOSED.set(table, told | {address.id: case.now})
    name = _name_of(case, address)
    if address.channel == "mail":
        trouble = (
            f"My mail to {name} about {case.label} is not getting through, though I keep trying. "
            "Please let them know: their mailbox may be full."
        )
    else:
        trouble = (
            f"I cannot send direct messages to {name}, who therefore hears nothing of {case.label}. "
            "Please ask them to allow my direct messages in Discord, and then to send me `status`."
        )
    case.announce(trouble, to=table.addresses - {address})


def _name_of(case: Case, address: Address) -> str:
    for seat in case.table.seats:
        if seat.address == address:
            return seat.name
        if seat.deputy == address:
            return f"{seat.name}'s deputy"
    return case.table.host_name if address == case.table.host else "somebody who was invited"


def _how_to_move(case: Case) -> str:
    return f"To play in another Discord channel, send me `game {case.table.id}: move here` in it."
