"""Giving a seat to a computer, by the same consent as to a person, and taking it back."""

from bot.moderator.case import Case
from bot.moderator.commands.hosting.replacing import make_host_of, put_replacement_to_vote
from bot.moderator.letter import Refusal
from bot.moderator.registry import FORMING, command
from bot.moderator.table import computers, lobby
from bot.moderator.table.computers import A_COMPUTER, COMPUTERS, level_of
from bot.moderator.table.leaving import drop_proposals
from bot.moderator.table.proposals import carried
from bot.store.records import Level, Proposal, Seat
from renderers.text.wording import listed

_WHO = rf"(?P<name>[^,;]{{1,100}}?) (?:with|by) {A_COMPUTER}"


@command(rf"add {COMPUTERS}", "Starting", "add computer", "add 2 easy computers", who="host", stages=FORMING)
def add_computers(case: Case, number: str = "", easy: str = "") -> None:
    """Seat a computer player. An `easy` one moves almost by chance."""
    if not (seats := lobby.add_computers(case, [level_of(easy)] * computers.how_many(number))):
        raise Refusal("That is no computer at all. `add computer` seats one.")
    case.announce(f"{case.name} has seated {listed(seat.name for seat in seats)}.", lobby.roster(case), to=())


@command(rf"remove {A_COMPUTER}(?: (?P<number>\d{{1,2}}))?", "Starting", "remove computer", who="host", stages=FORMING)
def remove_computer(case: Case, easy: str = "", number: str = "") -> None:
    """Take a computer off the table before the start."""
    seats = [seat for seat in case.table.seats if seat.computer and number in ("", seat.name.split()[-1])]
    if not (seats := [seat for seat in seats if seat.computer == "easy" or not easy]):
        raise Refusal(f"{case.label} has no such computer.", lobby.roster(case))
    case.table.seats.remove(seats[-1])
    case.announce(f"{seats[-1].name} is no longer in {case.label}.", lobby.roster(case), to=())


@command(rf"deputy:? (?:is )?{A_COMPUTER}(?: \d)?|let (?:a|the) computer play for me", "Myself", "deputy computer")
def deputy_computer(case: Case, easy: str = "") -> None:
    """Have a computer move for you in this game, until you send `take my seat back`. You keep your vote."""
    seat = case.seat
    if seat.computer:
        raise Refusal("A computer moves for you already. `take my seat back` ends that.")
    computers.check_may_stand_in(case, seat)
    text = f"A computer now moves for {seat.name}, until they send `take my seat back`."
    computers.stand_in(case, seat, level_of(easy), text)


@command(
    r"(?:take|give me) (?:my seat back|back my seat)|reclaim my seat|take over from the computer",
    "Myself",
    "take my seat back",
)
def take_seat_back(case: Case) -> None:
    """Take over from the computer that has been moving for you."""
    if not case.seat.computer:
        raise Refusal("No computer is moving for you here. `no deputy` and `rejoin` take a seat back from a person.")
    computers.take_back(case, case.seat)


@command(f"replace {_WHO}", "The host", "replace Bob with computer", who="host")
def replace_with_computer(case: Case, name: str, easy: str = "") -> None:
    """Give a seat to a computer. Its player can take it back, and anybody else can `claim seat` and its number."""
    _replace(case, case.seat_named(name), level_of(easy), case.name)


@command(f"propose (?:to |we )?replac(?:e|ing) {_WHO}", "The table", "propose replace Bob with computer")
def propose_computer(case: Case, name: str, easy: str = "") -> None:
    """Put it to the vote of the other players that a computer takes a seat. Computers have no vote."""
    computers.check_may_stand_in(case, seat := case.seat_named(name))
    put_replacement_to_vote(case, "computer", seat, "a computer", easy=easy)


@carried("computer")
def _voted(case: Case, proposal: Proposal) -> None:
    seat = case.table.seats[int(proposal.data["seat"])]
    hosting = seat.address == case.table.host and proposal.by != seat.address
    _replace(case, seat, level_of(proposal.data["easy"]), "The table")
    if hosting and (proposer := next((each for each in case.table.seats if each.address == proposal.by), None)):
        make_host_of(case, proposer)


def _replace(case: Case, seat: Seat, level: Level, by: str) -> None:
    computers.check_may_stand_in(case, seat)
    news = [f"{by} has given {seat.name}'s seat to a computer."]
    if seat.address:
        seat.vacant = True
        news += drop_proposals(case, [seat.address])
        for other in case.table.seats:
            if other.deputy == seat.address:
                other.deputy = None
                case.prompt(other)
        case.tell(
            seat.address, f"A computer now plays your seat in {case.label}. `take my seat back` returns it to you."
        )
    computers.stand_in(case, seat, level, " ".join(news))
