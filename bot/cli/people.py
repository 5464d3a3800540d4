"""`turntable person`"""

import re
import sys
from collections.abc import Callable
from email.utils import parseaddr
from typing import Any

import typer

from bot.cli.console import busy, print_json
from bot.cli.games import existing_moderator, reading_moderator
from bot.messages import Address, tidy
from bot.moderator import operator
from bot.moderator.case import Case
from bot.moderator.commands.myself import my_data
from bot.moderator.moderator import Moderator
from bot.store.draft import Draft
from bot.store.people import People
from bot.store.records import Person
from bot.store.upkeep import Upkeep
from engine.errors import TurntableError


class Unknown(TurntableError):
    pass


def find(moderator: Moderator, who: str) -> tuple[int, Person]:
    """An address or number names one person. A name must happen to."""
    people = People(moderator.store.db)
    everyone, plain = people.everyone(), _plain(who)
    ways: tuple[Callable[[int, Person], bool], ...] = (
        lambda number, person: any(a.id == plain and a.channel != "terminal" for a in person.addresses),
        lambda number, person: plain.removeprefix("person ").removeprefix("#") == str(number),
        lambda number, person: plain in _names(people, person),
    )
    for is_meant in ways:
        found = [(number, person) for number, person in everyone.items() if plain and is_meant(number, person)]
        if len(found) == 1:
            return found[0]
        if found:
            raise TurntableError(f"“{who}” could be {' or '.join(_label(*each) for each in found)}. Give the number.")
    raise Unknown(f"I know nobody by “{who}”. Give a mail address, a Discord id, a name or a number from the log.")


def _plain(who: str) -> str:
    who = re.sub(r"^<@!?(\d+)>$", r"\1", tidy(who))
    if "@" in who:
        who = parseaddr(who)[1]
    return re.sub("^(?:mail|mailto|discord|terminal):", "", who.casefold())


def _names(people: People, person: Person) -> set[str]:
    names = [person.name, *(name for names in people.names(person).values() for name in names)]
    names += (address.id for address in person.addresses if address.channel == "terminal")
    return {name.casefold() for name in names}


def _label(number: int, person: Person) -> str:
    return f"person {number} ({', '.join(address.id for address in person.addresses)})"


def _all_about(who: str) -> dict[str, Any]:
    moderator = reading_moderator()
    _, person = find(moderator, who)
    return my_data.all_about(Case(Draft(moderator.store, moderator.clock()), moderator.settings), person)


def export(who: str) -> None:
    print_json(_all_about(who))


def show(who: str, as_json: bool) -> None:
    """Without their notes and standing orders, since the operator may be playing against them."""
    data = _all_about(who)
    games = [
        {key: game[key] for key in ("game", "name", "title", "stage", "known_as", "host")} for game in data["games"]
    ]
    shown = {key: data[key] for key in ("number", "name", "addresses", "banned")} | {
        "games": games,
        "last_wrote": max(data["messages_received"], default=None),
        "last_written_to": max((notice["at"] for notice in data["notices_sent"]), default=None),
    }
    if as_json:
        print_json(shown)
        return
    print(f"Person {data['number']}: {data['name'] or 'no name'}")
    if data["banned"]:
        print("Banned: their messages are ignored.")
    for address in data["addresses"]:
        remarks = ["confirmed" if address["confirmed"] else "not confirmed"]
        if address["blocked"]:
            remarks.append(f"blocked ({address['blocked']})")
        print(f"{address['channel'].title()}: {address['id']}, {', '.join(remarks)}")
    for game in games:
        known_as = f", as {' and '.join(game['known_as'])}" if game["known_as"] else ""
        print(f"Game {game['game']}: {game['name']} ({game['title']}), {game['stage']}{known_as}")
    print(f"Last message from them: {shown['last_wrote'] or 'never'}")
    print(f"Last notice for them: {shown['last_written_to'] or 'none kept'}")


def ban(who: str) -> None:
    moderator = existing_moderator()
    try:
        address = find(moderator, who)[1].addresses[0]
    except Unknown:  # a nuisance need not have written yet
        if not re.fullmatch(r"\d{15,20}|[^\s@*]+@[^\s@*]+", plain := _plain(who)):
            raise
        address = Address("mail" if "@" in plain else "discord", plain)
    moderator.act(lambda case: operator.ban(case, address))
    print(f"Banned {_label(*find(moderator, who))}. Their seats are held for a replacement.")


def unban(who: str) -> None:
    moderator = existing_moderator()
    number, person = find(moderator, who)
    moderator.act(lambda case: operator.unban(case, person.addresses[0]))
    print(f"Lifted the ban on {_label(number, person)}. With `rejoin` they take back any seat that is still held.")


def unblock(who: str) -> None:
    moderator = existing_moderator()
    number, person = find(moderator, who)
    moderator.act(lambda case: operator.unblock(case, person.addresses[0]))
    print(f"Notices go to {_label(number, person)} again.")


def erase(who: str, yes: bool) -> None:
    moderator = existing_moderator()
    number, person = find(moderator, who)
    if sys.stdin.isatty() and not yes:
        typer.confirm(f"Erase {_label(number, person)} for good?", abort=True)
    with busy("Erasing"):
        moderator.act(lambda case: my_data.erase(case, case.draft.person(person.addresses[0])))
    print(f"Erased person {number}. Earlier backups, the mailbox and Discord still have what they had.")
    if Upkeep(moderator.store.db).when("erased") is not None:
        print("The file could not be swept of deleted rows just now. `turntable serve` will do that.")
