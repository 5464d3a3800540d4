"""Asking one person, who may not be at the table yet, to take something on."""

import msgspec

from bot.messages import Mention
from bot.moderator.case import Case
from bot.moderator.incoming.mentions import count_invitation, people_in
from bot.moderator.letter import Letter, Refusal
from bot.moderator.notices.addressing import send
from bot.moderator.registry import on_settled
from bot.moderator.table.lobby import described
from bot.moderator.table.proposals import propose
from bot.store.records import Proposal, Seat, as_text
from renderers.text.document import Aside, Orders

# For the patterns of commands: a name, a mention or a mail address, which may have full stops and commas in quotes.
SOMEBODY = r"""(?:"[^"]*"|[^,;"]){1,300}?(?=[,;]|[.!]*$| (?:please|thanks)\b)"""


def somebody(case: Case, text: str) -> Mention:
    """A player by name, the sender as `me`, or anyone by mail address or mention."""
    if text.lower() in ("me", "myself"):
        return Mention(case.name, case.sender)
    if "@" not in text:
        try:
            seat = case.seat_named(text)
        except Refusal:
            pass  # the refusal below says how to name an outsider
        else:
            if seat.address:
                return Mention(seat.name, seat.address)
    people = people_in(case, text)
    if len(people) != 1:
        raise Refusal("Name one person, as in `Dee <dee@example.org>`.")
    return people[0]


def parties(case: Case, proposal: Proposal) -> tuple[Seat, Mention]:
    """The seat and the person that a proposal is about."""
    return case.table.seats[int(proposal.data["seat"])], msgspec.json.decode(proposal.data["who"], type=Mention)


def seat_of(case: Case, who: Mention) -> Seat | None:
    addresses = case.draft.person(who.address).addresses
    return next((seat for seat in case.table.seats if seat.address in addresses), None)


def ask(case: Case, who: Mention, kind: str, text: str, seat: Seat) -> Proposal:
    """Open a proposal about a seat that this person alone answers. It replaces any like it for that seat."""
    table, person = case.table, case.draft.person(who.address)
    person.name = person.name or who.name
    about = str(seat.player)
    others = [other for other in table.proposals if other.kind == kind and other.data["seat"] != about]
    table.proposals = [other for other in table.proposals if other.kind != kind]
    if who.address not in table.addresses:
        count_invitation(case)
        table.guests.append(who.address)
    proposal = propose(case, kind, text, [who.address], lapses=False, seat=about, who=as_text(who))
    table.proposals += others
    contact = person.contact(who.address)
    if contact.blocked or not contact.confirmed:  # the proposal itself will not reach them
        _invite(case, who, text)
    return proposal


def _invite(case: Case, who: Mention, text: str) -> None:
    letter = Letter().add(
        f"{text} This is {described(case)}. It is played slowly: you get a notice with the map when it is your turn, "
        "and answer it in your own words. Reply with one of these:",
        Orders(("accept", "decline")),
        Aside("If you do not answer, you will hear no more. Reply `stop` never to be written to again."),
    )
    if not send(case, who.address, "invitation", letter, f"You are invited to {case.label}"):
        case.announce(
            f"I may not write to {who.name} unasked. Tell them to write to me: `game {case.table.id}: accept`."
        )


@on_settled
def _see_guests_out(case: Case) -> None:
    asked = {address for proposal in case.table.proposals for address in proposal.waiting}
    case.table.guests = [guest for guest in case.table.guests if guest in asked]
