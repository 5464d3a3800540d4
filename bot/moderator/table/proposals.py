"""Things that happen once others accept: an undo of their moves, a claimed seat, an ending."""

from collections.abc import Callable, Iterable

from bot.messages import Address, Button
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.store.records import Proposal
from renderers.text.wording import listed

Outcome = Callable[[Case, Proposal], None]
_outcomes: dict[str, Outcome] = {}


def carried(kind: str) -> Callable[[Outcome], Outcome]:
    """Register what happens when a proposal of this kind has been accepted."""

    def register(outcome: Outcome) -> Outcome:
        _outcomes[kind] = outcome
        return outcome

    return register


def propose(
    case: Case,
    kind: str,
    text: str,
    ask: Iterable[Address],
    needed: int | None = None,
    lapses: bool = True,
    **data: str,
) -> Proposal:
    """Ask these people; all must accept, unless fewer are `needed`. With nobody to ask, it is carried at once."""
    table, waiting = case.table, [address for address in dict.fromkeys(ask) if not case.is_sender(address)]
    table.proposed += 1
    needed = len(waiting) if needed is None else min(needed, len(waiting))
    proposal = Proposal(table.proposed, kind, case.sender, text, waiting, needed, data, lapses=lapses)
    table.proposals = [other for other in table.proposals if (other.kind, other.by) != (kind, case.sender)]
    if not needed:
        _outcomes[kind](case, proposal)
        return proposal
    who = listed([name_of(case, address) for address in waiting])
    who = who if needed == len(waiting) else f"{needed} of {who}"
    letter = case.announce(text, f"It needs {who} to answer `accept` or `decline` (proposal {proposal.number}).")
    letter.ping += waiting
    letter.buttons += buttons_for(proposal)
    proposal.position = table.position
    table.proposals.append(proposal)
    return proposal


def buttons_for(proposal: Proposal) -> list[Button]:
    return [Button(word.title(), f"{word} proposal {proposal.number}") for word in ("accept", "decline")]


def name_of(case: Case, address: Address) -> str:
    seat = next((seat for seat in case.table.seats if seat.address == address), None)
    if seat:
        return seat.name
    return case.table.host_name if address == case.table.host else case.draft.person(address).name or "the guest"


def awaiting_sender(case: Case) -> list[Proposal]:
    return [proposal for proposal in case.table.proposals if any(map(case.is_sender, proposal.waiting))]


def answer(case: Case, proposal: Proposal, accepts: bool, words: str = "") -> None:
    if not any(map(case.is_sender, proposal.waiting)):
        raise Refusal(f"Proposal {proposal.number} does not wait for your answer.")
    proposal.waiting = [address for address in proposal.waiting if not case.is_sender(address)]
    proposal.needed -= accepts
    said = f"{case.name} {'accepts' if accepts else 'declines'} proposal {proposal.number}"
    said += f": “{words}”" if words else "."
    if not proposal.needed:
        case.table.proposals.remove(proposal)
        case.announce(said)
        _outcomes[proposal.kind](case, proposal)
    elif proposal.needed > len(proposal.waiting):
        case.table.proposals.remove(proposal)
        case.announce(f"{said} It has failed. ({proposal.text})")
        if proposal.by not in case.table.addresses:
            case.tell(proposal.by, said)
    else:
        case.announce(f"{said} It needs {proposal.needed} more.", to=[proposal.by])


def propose_as_host(case: Case, kind: str, text: str, **data: str) -> Proposal:
    """A host who plays needs one other player to accept; one who does not, nobody."""
    others = [seat.address for seat in case.table.seats if seat.address and not seat.vacant]
    return propose(case, kind, text, others if case.own_seat else (), 1, True, **data)
