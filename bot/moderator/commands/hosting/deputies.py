"""Somebody who moves for a player, and sees none of their secrets."""

from bot.messages import Mention
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.hosting.guests import SOMEBODY, ask, parties, seat_of, somebody
from bot.moderator.letter import Refusal
from bot.moderator.registry import command
from bot.moderator.table.computers import take_back
from bot.moderator.table.proposals import carried
from bot.store.records import Proposal, Seat


@command(rf"deputy:? (?:is )?(?!off\b|none\b)(?P<name>{SOMEBODY})", "Myself", "deputy Bob")
def name_deputy(case: Case, name: str) -> None:
    """Ask a player, or anyone by mail address or mention, to move for you in this game. They must accept. They then
    get your turn notices, and see none of your secrets."""
    seat, who = case.seat, somebody(case, name)
    if case.is_sender(who.address):
        raise Refusal("You cannot be your own deputy.")
    if theirs := seat_of(case, who):
        if theirs.vacant:
            raise Refusal(f"{theirs.name} has left the game.")
        who = Mention(theirs.name, theirs.address or who.address)
    ask(case, who, "deputy", f"{seat.name} asks {who.name} to be their deputy, and move for them.", seat)


@carried("deputy")
def _appoint(case: Case, proposal: Proposal) -> None:
    seat, who = parties(case, proposal)
    if seat.computer:
        take_back(case, seat)
    seat.deputy = who.address
    history.note(case, f"{who.name} now moves for {seat.name}, until one of them sends `no deputy`.")
    case.prompt(seat)


@command(
    r"no deputy|deputy (?:off|none)|(?:cancel|dismiss|end|remove) (?:my )?deputy", "Myself", "no deputy", who="mover"
)
def no_deputy(case: Case) -> None:
    """Take your seat back from your deputy. If you have none, stop being one."""
    own = case.own_seat
    if own and own.computer:
        take_back(case, own)
        return
    seats = [own] if own and own.deputy else [seat for seat in case.table.seats if case.is_sender(seat.deputy)]
    if not seats:
        raise Refusal("You have no deputy here, and are nobody's.")
    for seat in seats:
        dismiss(case, seat)


def dismiss(case: Case, seat: Seat) -> None:
    if seat.computer and not seat.vacant:
        take_back(case, seat)
    elif former := seat.deputy:
        seat.deputy = None
        history.note(case, text := f"{seat.name} no longer has a deputy.")
        case.prompt(seat)
        if former not in case.table.addresses and not case.is_sender(former):
            case.tell(former, text)
