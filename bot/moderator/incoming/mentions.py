"""Reading who is meant: `@Cy`, `Ann <ann@example.org>`, `bob@example.org`, and at the terminal a bare name."""

import re
from itertools import count

from bot.messages import Address, Mention
from bot.moderator.case import LONGEST_NAME, Case, clean_name
from bot.moderator.durations import DAY
from bot.moderator.letter import Refusal
from bot.spellings import GMAIL, as_known, folded, is_gmail
from bot.store.records import Table

_MAIL = r"[a-z0-9][a-z0-9._%+'=-]{0,63}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,8}"
_GAP = re.compile(r"(?:[\s,;&]|and\b|\.(?:\s|$))*", re.IGNORECASE)
_PERSON = re.compile(
    rf"""(?P<bare>{_MAIL})(?:\ ?<mailto:[^>]*>)?(?:\ as\ (?P<alias>[^,;]+?)(?=[,;]|\ and\ |$))?
    | (?:"(?P<quoted>[^"]*)"\ ?|(?P<plain>(?:(?!\ and\ )[^,;<>"@]){{0,100}}?)\ ?)
      [<(\[](?:mailto:)?(?P<mail>{_MAIL})(?:\ ?<mailto:[^>]*>)?[>)\]]
    | (?P<before>(?:(?!\ and\ )[^,;<>"@]){{1,100}}?)\ (?P<after>{_MAIL})
    | "(?P<quoted_name>[^"]+)" | (?P<name>[^,;]+?)(?=[,;]|\ and\ |\.?$)""",
    re.IGNORECASE | re.VERBOSE,
)
MOST = 20  # people in one order


def at_terminal(name: str) -> Address:
    return Address("terminal", clean_name(name).casefold())


def people_in(case: Case, text: str) -> list[Mention]:
    """Everyone in a list, each with the name to seat them under."""
    mentions = sorted(case.message.mentions, key=lambda mention: -len(mention.name))
    people: list[Mention] = []
    while text := _GAP.sub("", text, count=1):
        if len(people) == MOST:
            raise Refusal(f"That is more than {MOST} people.")
        written = ((mention, "@" + " ".join(mention.name.split())) for mention in mentions)
        if named := next(((mention, words) for mention, words in written if text.startswith(words)), None):
            people.append(Mention(clean_name(named[0].name), named[0].address))
            text = text.removeprefix(named[1])
        elif found := _PERSON.match(text):
            people.append(_person(case, found))
            text = text[found.end() :]
    return people


def _person(case: Case, found: re.Match[str]) -> Mention:
    if mail := found["bare"] or found["mail"] or found["after"]:
        if case.settings.mail is None and case.message.sender.channel != "terminal":
            raise Refusal("This bot has no mailbox, so it cannot invite anyone by mail.")
        address = _as_known(case, mail.lower())
        if case.settings.mail and folded(address.id) == folded(case.settings.mail.address):
            raise Refusal("That address is my own.")
        name = found["alias"] or found["quoted"] or found["plain"] or found["before"]
        return Mention(clean_name(name or re.split(r"[@+._]", mail)[0].title()), address)
    name = found["quoted_name"] or found["name"]
    if case.message.sender.channel != "terminal":
        raise Refusal(
            f"I do not know how to reach “{name[:80]}”. Give a mail address, as in `Ann <ann@example.org>`, "
            "or mention them in Discord."
        )
    return Mention(clean_name(name), at_terminal(name))


def _as_known(case: Case, mail: str) -> Address:
    """Somebody whom we know under another of Gmail's spellings stays one person."""
    if is_gmail(mail):
        mail = as_known(mail, [case.sender.id, *case.draft.store.mail_addresses_at(GMAIL)])
    return Address("mail", mail)


def unique_name(table: Table, name: str) -> str:
    taken = {seat.name.casefold() for seat in table.seats}
    numbered = (name if number == 1 else f"{name[: LONGEST_NAME - 3]} {number}" for number in count(1))
    return next(name for name in numbered if name.casefold() not in taken)


def count_invitation(case: Case) -> None:
    """The bot must not be a way to send mail in bulk."""
    if case.message.sender.channel == "terminal":
        return
    person, limit = case.person, case.settings.limits.invitations_per_day
    person.invitations = [at for at in person.invitations if at > case.now - DAY] + [case.now]
    if len(person.invitations) > limit:
        raise Refusal(f"You may invite {limit} people a day. Please try again tomorrow.")
