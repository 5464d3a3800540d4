"""Between `new` and the first move."""

import re
from random import SystemRandom

from bot import orders
from bot.messages import Mention
from bot.moderator.case import Case, clean_name
from bot.moderator.incoming import questions
from bot.moderator.incoming.access import choose_game, is_outsider
from bot.moderator.incoming.mentions import people_in
from bot.moderator.letter import Refusal
from bot.moderator.registry import ACTIVE, FORMING, command
from bot.moderator.table import lobby
from bot.store.records import Kept, Question, Seat
from renderers.text.wording import listed

ASKED_AS = Kept("asked to join as", dict[int, str])  # on a person: the name, by game


def _is_forming(case: Case) -> bool:
    choose_game(case, ACTIVE)
    return case.table.stage == "forming"


_AS = r"""(?: as (?P<name>"[^"]+"|[^,;]+?(?=[,;]|[.!]*$)))?"""


@command(
    r"(?:join(?: in| (?:the|this|your) game)?|count me in|i'm in|i am in)" + _AS,
    "Starting",
    "join",
    "join as Annie",
    "join game 12",
    who="visitor",
    stages=FORMING,
    unverified=True,
)
@command(r"accept|yes(?=[.!]*$|,? please)", "Starting", who="member", stages=FORMING, when=_is_forming)
def join(case: Case, name: str = "") -> None:
    """Take a seat in a game that has not started."""
    if not case.message.verified:
        _ask_to_join(case, name)
        return
    table = case.table
    seat = case.own_seat or lobby.add_seat(case, Mention(case.name, case.sender), joined=False)
    name = name or ASKED_AS.get(case.person).get(table.id, "")
    ASKED_AS.drop(case.person)
    if name:
        _rename(case, seat, clean_name(name.strip('"')))
    if seat.joined:
        case.reply(f"You are in {case.label}, as {seat.name}.", lobby.roster(case))
    elif sum(other.joined for other in table.seats) >= (most := max(lobby.box_of(case).starting_cash)):
        raise Refusal(f"{case.label} is full: {table.title} takes {most} players.")
    else:
        seat.joined, table.place = True, table.place or case.message.place
        case.person.contact(case.sender).blocked = ""
        case.announce(f"{seat.name} has joined {case.label}.", lobby.roster(case), to=[table.host])
        case.announce(f"It begins when {table.host_name} sends `start`.", to=[table.host])


def _ask_to_join(case: Case, name: str) -> None:
    """The mail may be forged, so it takes no room at the table until it is confirmed."""
    if (seat := case.own_seat) and seat.joined:
        case.reply(f"You are in {case.label}, as {seat.name}.", lobby.roster(case))
        return
    if name:
        ASKED_AS.set(case.person, {case.table.id: clean_name(name.strip('"'))})
    questions.remember(case, Question(confirm="join"))
    game = f"game {case.table.id}" if is_outsider(case) else lobby.described(case)
    case.reply(f"To take your seat in {game}, reply `join` to this mail.")


def _rename(case: Case, seat: Seat, name: str) -> None:
    if any(other is not seat and other.name.casefold() == name.casefold() for other in case.table.seats):
        raise Refusal(f"There is a {name} in this game already. Choose another name.")
    seat.name = name
    if case.is_host:
        case.table.host_name = name


def _leaving_is_no_move(case: Case) -> bool:
    """In some titles a player who has failed may choose to."""
    return _is_forming(case) or orders.kind_of("leave the game", case.game) != "orders"


@command(r"leave (?:the |this )?game", "Starting", who="member", stages=ACTIVE, when=_leaving_is_no_move)
@command(r"leave|not playing", "Starting", "leave", who="member", stages=ACTIVE)
@command(r"decline(?:,.*)?|no,? thanks", "Starting", "decline", who="member", stages=FORMING, when=_is_forming)
def leave(case: Case) -> None:
    """Turn down an invitation, or give up your seat before the start."""
    if case.table.stage != "forming":
        raise Refusal(f"{case.label} has started. To give up your seat now, send `resign`.")
    seat = case.seat
    case.table.seats.remove(seat)
    did = "has left" if seat.joined else "will not play in"
    case.announce(f"{seat.name} {did} {case.label}.", lobby.roster(case), to=[case.table.host])


@command(r"invite:? (?P<people>.+)", "Starting", "invite Cy <cy@example.org>", who="host", stages=FORMING)
def invite(case: Case, people: str) -> None:
    """Invite people by mail address, or by mentioning them in Discord."""
    for who in people_in(case, people):
        lobby.invite(case, who)
    case.reply(lobby.roster(case))


@command(r"uninvite (?P<name>[^;]+?)(?=;|\.?$)", "Starting", "uninvite Cy", who="host", stages=FORMING)
def uninvite(case: Case, name: str) -> None:
    """Take somebody off the table before the start."""
    seat = case.seat_named(name)
    case.table.seats.remove(seat)
    if seat.joined and seat.address and not case.is_sender(seat.address):
        case.tell(seat.address, f"{case.name} has taken you off {case.label}.")
    case.announce(f"{seat.name} is no longer in {case.label}.", lobby.roster(case), to=())


@command(r"cancel (?:the |this )?game", "Starting", "cancel game", who="host", stages=ACTIVE)
def cancel(case: Case) -> None:
    """Call off a game that has not started."""
    if case.table.stage != "forming":
        raise Refusal(f"{case.label} has started. To stop it now, send `end game`.")
    case.table.stage = "cancelled"
    case.announce(f"{case.name} has cancelled {case.label}.")


@command(
    r"(?:let's )?(?:start|begin)(?: (?:the |this )?game)?(?: now)?(?:,? (?:with )?seats:? (?P<names>.+?)(?=\.?$))?",
    "Starting",
    "start",
    "start seats Ann, Cy, Bob",
    who="host",
    stages=FORMING,
)
def start(case: Case, names: str = "") -> None:
    """Begin play with those who have joined, seated by lot or in the order that you give."""
    joined = [seat for seat in case.table.seats if seat.joined]
    waiting = listed(seat.name for seat in case.table.seats if not seat.joined)
    if len(joined) < min(lobby.box_of(case).starting_cash):
        raise Refusal(f"Too few have joined {case.label}.", lobby.roster(case), "`add computer` fills a seat.")
    seats = [case.seat_named(name) for name in _split(names)] or SystemRandom().sample(joined, len(joined))
    if len(seats) != len(joined) or set(seats) != set(joined):
        raise Refusal(f"Name each of those who have joined, once: {listed(seat.name for seat in joined)}.")
    if waiting and not names:
        case.ask_to_confirm(f"I have had no answer from {waiting}. Start without them?")
    lobby.start(case, seats)


def _split(names: str) -> list[str]:
    return [name.strip() for name in re.findall(r' *"[^"]+"|[^,;]+', names.replace(" and ", ",")) if name.strip()]
