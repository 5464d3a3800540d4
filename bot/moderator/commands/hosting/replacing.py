"""Giving a seat to somebody else, by the host or by vote. The newcomer has the last word."""

import re

from bot.messages import Mention
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.hosting.guests import SOMEBODY, ask, parties, seat_of, somebody
from bot.moderator.commands.hosting.votes import VANISHED_AFTER, has_gone, put_to_vote, voters
from bot.moderator.durations import lasting
from bot.moderator.letter import Refusal
from bot.moderator.registry import command
from bot.moderator.table.proposals import answer, awaiting_sender, carried
from bot.moderator.table.seats import hand_over
from bot.store.records import Proposal, Seat, as_text

_NO_COMPUTER = r"(?!(?:an? |the )?(?:easy )?computer\b(?![\w.+-]*@| <))"
_WHO_WITH_WHOM = rf"(?P<name>[^,;]{{1,100}}?) (?:with|by) {_NO_COMPUTER}(?P<newcomer>{SOMEBODY})"


def _names_a_player(case: Case) -> bool:
    """`replace 57 with 14` is about a tile."""
    return not re.search(r"\breplace (?:the )?(?:tile\b|#?\d+ (?:with|by) [^@]*$)", case.message.text, re.I | re.M)


@command(
    f"replace {_WHO_WITH_WHOM}", "The host", "replace Bob with Dee <dee@example.org>", who="host", when=_names_a_player
)
def replace(case: Case, name: str, newcomer: str) -> None:
    """Give a seat to somebody else, once they accept. They get none of its secrets."""
    seat, who = case.seat_named(name), somebody(case, newcomer)
    _offer(case, seat, who, case.name)


@command(
    f"propose (?:to |we )?replac(?:e|ing) {_WHO_WITH_WHOM}",
    "The table",
    "propose replace Bob with Dee <dee@example.org>",
)
def propose_replace(case: Case, name: str, newcomer: str) -> None:
    """Put a replacement to the vote of the other players. More than half of them carry it."""
    seat, who = case.seat_named(name), somebody(case, newcomer)
    _check_unseated(case, who)
    put_replacement_to_vote(case, "replace", seat, who.name, who=as_text(who))


def put_replacement_to_vote(case: Case, kind: str, seat: Seat, newcomer: str, **data: str) -> None:
    if len(voters(case, without=seat)) == 1 and seat is not case.own_seat and not has_gone(case, seat):
        raise Refusal(
            f"There is nobody else to vote. You can do that alone once {seat.name} has resigned, or has kept the game "
            f"waiting for {lasting(VANISHED_AFTER)}. The host can `replace` at any time."
        )
    text = f"{case.name} proposes to give {seat.name}'s seat to {newcomer}."
    # A player who offers their own seat has a vote on it.
    put_to_vote(case, kind, text, None if seat is case.own_seat else seat, seat=str(seat.player), **data)


@carried("replace")
def _voted(case: Case, proposal: Proposal) -> None:
    _offer(case, *parties(case, proposal), "The table").by = proposal.by


def _offer(case: Case, seat: Seat, who: Mention, by: str) -> Proposal:
    _check_unseated(case, who)
    history.note(case, f"{by} has chosen {who.name} to replace {seat.name}.")
    return ask(case, who, "seat", f"{who.name} is asked to take over {seat.name}'s seat.", seat)


def _check_unseated(case: Case, who: Mention) -> None:
    if seat := seat_of(case, who):
        raise Refusal(f"{seat.name} has a seat already, and one person holds one seat. They could be a `deputy`.")


@carried("seat")
def _take_seat(case: Case, proposal: Proposal) -> None:
    (seat, who), table = parties(case, proposal), case.table
    _check_unseated(case, who)
    former = case.draft.person(seat.address).addresses if seat.address else []
    if seat.address and not case.is_sender(seat.address):
        case.tell(seat.address, f"Your seat in {case.label} has gone to {who.name}.")
    # A host who gives their own seat away goes on hosting; one who is voted out has gone.
    hosting = table.host in former and proposal.by not in former
    table.proposals = [
        other for other in table.proposals if other.by not in former or (other.kind == "seat" and not hosting)
    ]
    table.proposals = [
        other for other in table.proposals if "who" not in other.data or parties(case, other)[0] is not seat
    ]
    for other in table.proposals:
        other.waiting = [who.address if address in former else address for address in other.waiting]
    for each in table.seats:
        each.deputy = None if each.deputy in former else each.deputy
    hand_over(case, seat, who.address, who.name)
    if hosting:
        make_host_of(case, next((each for each in table.seats if each.address == proposal.by), seat))


def _is_offered_a_seat(case: Case) -> bool:
    tables = [case] if case.has_table else case.tables_of(case.person.addresses, "playing")
    return any(proposal.kind == "seat" for table in tables for proposal in awaiting_sender(table))


@command(r"join(?: (?:the|this) game)?", "The table", who="member", when=_is_offered_a_seat)
def join(case: Case) -> None:
    """Take the seat that you have been offered."""
    if not (offers := [proposal for proposal in awaiting_sender(case) if proposal.kind == "seat"]):
        raise Refusal(f"You have not been offered a seat in {case.label}.")
    answer(case, offers[0], accepts=True)


@command(r"make (?P<name>[^,;]{1,100}?) (?:the )?host", "The host", "make Bob host", who="host")
def make_host(case: Case, name: str) -> None:
    """Hand the hosting to a player."""
    seat = case.seat_named(name)
    if seat.vacant or not seat.address:
        raise Refusal(f"{seat.name} is not at the table.")
    make_host_of(case, seat)


def make_host_of(case: Case, seat: Seat) -> None:
    table = case.table
    table.host, table.host_name = seat.address or table.host, seat.name
    history.note(case, f"{seat.name} is now the host.")
