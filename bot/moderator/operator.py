"""What the operator can do about a person or a table."""

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import ACTIVE
from bot.moderator.table.leaving import leave_every_table


def ban(case: Case, address: Address) -> None:
    """Their messages are ignored, and they get no notices."""
    person = case.draft.person(address)
    person.banned = True
    leave_every_table(case, person, "The operator has removed a player.", for_good=False)


def unban(case: Case, address: Address) -> None:
    person = case.draft.person(address)
    if not person.banned:
        raise Refusal("They are not banned.")
    person.banned = False


def unblock(case: Case, address: Address) -> None:
    """Write to them again after a bounce or `stop`, beginning with any turn of theirs."""
    person = case.draft.person(address)
    if not any(contact.blocked for contact in person.contacts):
        raise Refusal("None of their addresses is blocked.")
    for contact in person.contacts:
        contact.blocked = ""
    for table in case.tables_of(person.addresses, *ACTIVE):
        for seat in table.table.awaited:
            if seat.mover in person.addresses:
                table.prompt(seat)


def resend(case: Case, game: int) -> None:
    """Send a fresh turn notice to whoever is awaited, as after a change of the bot's address."""
    case.open(game)
    for seat in case.table.awaited:
        case.prompt(seat)
