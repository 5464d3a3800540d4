"""A public address that gets each turn's report: a mailing list, or a forum's post-by-mail address."""

from secrets import token_hex

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.incoming.mentions import count_invitation, people_in
from bot.moderator.letter import Letter, Refusal
from bot.moderator.notices.addressing import send
from bot.moderator.registry import ACTIVE, command
from bot.store.records import Kept
from renderers.text.document import Orders

# A list cannot reply, so it is confirmed by a code that the host reads there.
_CODES = Kept("report codes", dict[str, str])


@command(
    r"(?:send |post )?reports? (?:to (?P<address>\S+@\S+?)(?=\.?$|[,; ])|off)",
    "The host",
    "reports to list@example.org",
    "reports off",
    who="host",
    stages=ACTIVE,
)
def report_to(case: Case, address: str = "") -> None:
    """Post each turn's report, and never a secret, to a mailing list or a forum's address. I first send it a code."""
    if not address:
        case.table.report_to = None
        case.announce(f"{case.name} has stopped the public reports.")
        return
    to = people_in(case, address.strip("<>"))[0].address
    contact = case.draft.person(to).contact(to)
    if to.channel != "mail" or contact.blocked:
        raise Refusal("I may not write to that address.")
    if case.message.sender.channel == "terminal":
        _begin(case, to.id)
        return
    if contact.invited and not contact.confirmed:
        raise Refusal("I have written to that address before, and may not again until its code has been sent back.")
    count_invitation(case)
    contact.invited, code = True, token_hex(4)
    _CODES.set(case.table, {code: to.id})
    letter = Letter().add(
        f"{case.name} would like the reports of {case.label} to be posted here. Nothing more will come, "
        "unless the game's host sends me this:",
        Orders((f"reports code {code}",)),
    )
    send(case, Address("mail", to.id, public=True), "invitation", letter)
    case.reply("I have sent a code to that address. The reports begin when you send me `reports code` and the code.")


@command(r"reports? code (?P<code>\w+)", "The host", "reports code 1a2b3c4d", who="host", stages=ACTIVE)
def confirm_reports(case: Case, code: str) -> None:
    """Show that you read the public address, so that the reports begin."""
    if (mail := _CODES.get(case.table).get(code.lower())) is None:
        raise Refusal("That is not the code that I sent.")
    _CODES.drop(case.table)
    case.draft.person(address := Address("mail", mail)).contact(address).invited = False
    _begin(case, mail)


def _begin(case: Case, mail: str) -> None:
    case.table.report_to = Address("mail", mail, public=True)
    case.announce(f"{case.name} has asked for each turn's report to be posted to a public address.")
