"""Somebody who is banned or erased leaves every table, and no game is left waiting for them unawares."""

from bot.messages import Address
from bot.moderator import history
from bot.moderator.case import OPERATOR, Case
from bot.moderator.registry import ANY_STAGE
from bot.store.erasure import as_public
from bot.store.people import People
from bot.store.records import Person, Proposal, Seat, as_text


def leave_every_table(case: Case, person: Person, why: str, for_good: bool) -> None:
    """`why` is for the others. Unless it is `for_good`, their seats remember them, and `rejoin` takes them back."""
    store = case.draft.store
    theirs = [*person.addresses, *as_public(person)]
    games = {*store.games_of(theirs, *ANY_STAGE, "cancelled"), *People(store.db).names(person)}
    for game in sorted(games):
        _leave(case.at(game), theirs, why, for_good)


def _leave(case: Case, theirs: list[Address], why: str, for_good: bool) -> None:
    table = case.table
    news = drop_proposals(case, theirs)
    table.guests = [address for address in table.guests if address not in theirs]
    table.regulars = [address for address in table.regulars if address not in theirs]
    if table.report_to in theirs:
        table.report_to = None
    for seat in list(table.seats):
        if seat.deputy in theirs:
            seat.deputy = None
            news.append(f"{seat.name} no longer has a deputy.")
            if seat.turn:
                case.prompt(seat)
        if seat.address in theirs:
            news.append(_vacate(case, seat, for_good))
    active = table.stage in ("forming", "playing")
    if table.host in theirs and (active or for_good):
        news.append(_hand_on_hosting(case))
    if news and table.stage == "playing":
        history.note(case, " ".join([why, *news]))
    elif news and active:
        case.announce(" ".join([why, *news]))


def drop_proposals(case: Case, theirs: list[Address]) -> list[str]:
    def concerns_them(proposal: Proposal) -> bool:
        named = any(as_text(address) in proposal.data.get("who", "") for address in theirs)
        return named or any(address in theirs for address in (proposal.by, *proposal.waiting))

    dropped = list(filter(concerns_them, case.table.proposals))
    case.table.proposals = [proposal for proposal in case.table.proposals if proposal not in dropped]
    return [f"Proposal {proposal.number} has lapsed." for proposal in dropped]


def _vacate(case: Case, seat: Seat, for_good: bool) -> str:
    table = case.table
    if not table.position:
        table.seats.remove(seat)
        return f"{seat.name} will not play in {case.label}."
    seat.deputy = None
    if for_good:
        # Like an unclaimed seat of an imported game.
        seat.address, seat.vacant = None, False
        seat.kept, seat.held, seat.unplayed = {}, [], ""
    elif table.stage == "playing":
        seat.vacant = True
    if seat.computer:
        return f"A computer goes on playing the seat of {seat.name}."
    return (
        f"The seat of {seat.name} is held for a replacement: the host can `replace {seat.name} with` somebody, "
        f"or a newcomer can send `game {table.id}: claim seat {seat.player + 1}`."
    )


def _hand_on_hosting(case: Case) -> str:
    table = case.table
    for seat in table.seats:
        if seat.address and seat.joined and not seat.vacant:
            table.host, table.host_name = seat.address, seat.name
            return f"{seat.name} is now the host."
    table.host, table.host_name = OPERATOR, "The operator"
    if table.stage == "forming":
        table.stage = "cancelled"
        return f"{case.label} is cancelled."
    return "The operator is now the host."
