"""One person at several addresses.

The code goes to the address that is claimed, and counts only when it comes back from the account that claimed it.
So neither a forged mail nor a careless reply to the code can give an address away.
"""

import secrets
from dataclasses import replace

from msgspec import Struct

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.commands.myself import digest
from bot.moderator.commands.reminders.habits import keep
from bot.moderator.durations import DAY
from bot.moderator.incoming.mentions import count_invitation, people_in
from bot.moderator.letter import Letter, Refusal
from bot.moderator.notices.addressing import send
from bot.moderator.registry import ACTIVE, command
from bot.moderator.table.schedule import HABITS
from bot.store.records import Kept, Person
from renderers.text.document import Aside, Orders
from renderers.text.wording import listed

GUESSES = 5
CODES_A_DAY = 3  # to one address
_ADDRESS = r"(?P<address><?[^\s@]+@[^\s@,;]+?(?: ?<mailto:[^>]*>)?)"


class Claim(Struct):
    address: Address | None = None
    code: str = ""
    until: float = 0
    guesses: int = 0  # that are left


CLAIM = Kept("link", Claim)
CODES_SENT = Kept("link codes sent", list[float])


@command(
    rf"link (?:to |with |me to )?{_ADDRESS}",
    "Myself",
    "link ann@example.org",
    who="anyone",
    private=True,
)
def link(case: Case, address: str) -> None:
    """Be one person in Discord and by mail. I mail a code to that address, and you send it back from here."""
    if case.message.sender.channel == "terminal":
        raise Refusal("Only a Discord account or a mail address can be linked.")
    claimed = people_in(case, address)[0].address
    if claimed in case.person.addresses:
        raise Refusal("That address is yours already.")
    count_invitation(case)
    owner = case.draft.person(claimed)
    sent = [at for at in CODES_SENT.get(owner) if at > case.now - DAY]
    if len(sent) >= CODES_A_DAY:
        raise Refusal(f"I send one address {CODES_A_DAY} codes a day. Please try again tomorrow.")
    CODES_SENT.set(owner, [*sent, case.now])
    groups = [f"{secrets.randbelow(10_000):04}" for _ in range(3)]
    CLAIM.set(case.person, Claim(claimed, "".join(groups), case.now + DAY, GUESSES))
    where = "in Discord" if case.sender.channel == "discord" else "at another mail address"
    letter = Letter().add(
        f"Somebody called {case.name} {where} says that this address is theirs. If that is you, send me this from "
        "there, within a day:",
        Orders((f"link {'-'.join(groups)}",)),
        Aside("If it is not you, do nothing, and show the code to nobody: with it they could play in your name."),
    )
    # Outside any game, so that its reply address opens none.
    if not send(replace(case, game_id=None), claimed, "invitation", letter, "Your code to link this address"):
        raise Refusal(
            "I may not write to that address unasked. Mail me `rejoin` from it, answer my reply, and try again."
        )
    case.reply("I have mailed a code to that address. Send it to me from here within a day, as `link CODE`.")


@command(r"link (?:code:? )?(?P<code>\d[\d -]{2,20}\d)", "Myself", "link 1234-5678-9012", who="anyone", private=True)
def confirm_link(case: Case, code: str) -> None:
    """Give the code, from the account that asked for it."""
    person, claim = case.person, CLAIM.get(case.person)
    if claim.address is None or claim.until < case.now or not claim.guesses:
        raise Refusal(
            "No code is open for you here. A code lasts a day, and must be sent from the account that asked for it. "
            "For a new one, send `link` and your mail address."
        )
    if not secrets.compare_digest("".join(filter(str.isdigit, code)).encode(), claim.code.encode()):
        # A refusal would forget that a guess was used.
        claim.guesses -= 1
        CLAIM.set(person, claim)
        left = f"Tries left: {claim.guesses}." if claim.guesses else "It is now void: ask for a new one."
        case.reply(f"That is not the code, so nothing is linked. {left}")
        return
    other = case.draft.person(claim.address)
    _check_apart(case, person, other)
    other.contact(claim.address).confirmed = True
    person.kept = other.kept | person.kept
    person.follows = other.follows if person.follows == "own turn" else person.follows
    case.draft.merge(person, other)
    CLAIM.drop(person)
    keep(case, person, HABITS.get(person))
    case.reply(
        "Linked. You can play all your games from either side. Each game's notices go where you joined it; "
        "`notices by mail` or `notices by discord` moves them."
    )


@command(
    rf"unlink(?: (?:from )?(?:my )?(?:{_ADDRESS}|(?:e-?)?(?P<channel>mail|discord)))?",
    "Myself",
    "unlink",
    "unlink ann@example.org",
    who="anyone",
    private=True,
)
def unlink(case: Case, address: str = "", channel: str = "") -> None:
    """Part a linked address from you again. Each game stays with the address that gets its notices."""
    parting = _to_part(case, address, channel.lower())
    staying = next(each for each in case.person.addresses if each != parting)
    case.draft.split(case.person, parting)
    for each in (parting, staying):
        person = case.draft.person(each)
        person.questions = {}
        CLAIM.drop(person)
        if (last := digest.DIGEST.get(person)).to not in (None, *person.addresses):
            digest.DIGEST.set(person, digest.Digest(each, last.last))
        keep(case, person, HABITS.get(person))
    other = staying if parting == case.sender else parting
    elsewhere = [table.label for table in case.tables_of([other], *ACTIVE)]
    case.reply("Unlinked. Each side keeps your settings, and the games whose notices go to it.")
    if elsewhere:
        case.reply(f"These are now played only from the other side: {listed(elsewhere)}.")
    told = Letter().add("This address is no longer linked to another of yours. It keeps its games and its settings.")
    send(replace(case, game_id=None), other, "report", told, "Your addresses are unlinked")


def _to_part(case: Case, address: str, channel: str) -> Address:
    mine = case.person.addresses
    if not mine[1:]:
        raise Refusal("No other address is linked to this one.")
    if address:
        fitting = [each for each in mine if each == people_in(case, address)[0].address]
    elif channel:
        fitting = [each for each in mine if each.channel == channel]
    else:
        fitting = [each for each in mine if each != case.sender]
    if len(fitting) != 1:
        forms = (f"unlink {each.id if each.channel == 'mail' else each.channel}" for each in mine)
        raise Refusal("Say which of your addresses:", Orders(tuple(dict.fromkeys(forms))))
    return fitting[0]


def _check_apart(case: Case, person: Person, other: Person) -> None:
    for table in case.tables_of(person.addresses, *ACTIVE):
        seated = {seat.address for seat in table.table.seats}
        if other is not person and seated & set(person.addresses) and seated & set(other.addresses):
            raise Refusal(f"Both have a seat in {table.label}, and one person holds one seat.")


@command(
    r"(?:notices?|notify me) (?:by|in|on|via) (?:e-?)?(?P<channel>mail|discord)",
    "Myself",
    "notices by mail",
    "notices by discord",
    who="anyone",
    private=True,
)
def move_notices(case: Case, channel: str) -> None:
    """Once you are linked, choose where the notices of your present games go."""
    mine = case.person.addresses
    to = next((address for address in [case.sender, *mine[::-1]] if address.channel == channel.lower()), None)
    if to is None:
        raise Refusal("You have no such address yet. In Discord, send me `link` and your mail address.")
    for table in (each.table for each in case.tables_of(mine, *ACTIVE)):
        table.host = to if table.host in mine else table.host
        for seat in table.seats:
            seat.address, seat.deputy = (to if address in mine else address for address in (seat.address, seat.deputy))
        for proposal in table.proposals:
            proposal.waiting = [to if address in mine else address for address in proposal.waiting]
    digest.DIGEST.set(case.person, digest.Digest(to, digest.DIGEST.get(case.person).last))
    digest.book(case, case.person)
    case.reply(f"The notices of your present games now come {'by mail' if to.channel == 'mail' else 'in Discord'}.")
