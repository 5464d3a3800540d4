"""What is stored about a person: handing it to them, and erasing it."""

from datetime import UTC, datetime
from typing import Any

import msgspec

from bot.messages import Address, File
from bot.moderator.case import Case
from bot.moderator.commands.myself.linking import CLAIM
from bot.moderator.durations import HOUR
from bot.moderator.letter import Refusal
from bot.moderator.registry import command, timer
from bot.moderator.table.leaving import leave_every_table
from bot.store.people import People
from bot.store.records import Person, Timer, as_text
from renderers.text.plain import plain

LOOK_AGAIN = 2  # seconds
LONGEST_GOODBYE = HOUR


@command(
    r"(?:(?:show|send|export)(?: me)? )?my (?:personal )?data",
    "Myself",
    "my data",
    who="anyone",
    looks=True,
    private=True,
)
def my_data(case: Case) -> None:
    """A file of what I keep about you: addresses, preferences, seats, notes, standing orders and what you said."""
    data = msgspec.json.format(msgspec.json.encode(all_about(case, case.person)))
    case.answer.files.append(File("my-data.json", data))
    case.reply("The attached file has what I keep about you. `forget me` erases it.")


def all_about(case: Case, person: Person) -> dict[str, Any]:
    """Without reply addresses and link codes, which would let a reader of the file act in their name."""
    people = People(case.draft.store.db)
    kept = msgspec.structs.replace(person, kept=dict(person.kept))
    CLAIM.drop(kept)
    return {
        "number": people.number(person.addresses[0]),
        "name": person.name,
        "addresses": [
            {
                "channel": each.address.channel,
                "id": each.address.id,
                "confirmed": each.confirmed,
                "blocked": each.blocked,
            }
            for each in person.contacts
        ],
        "banned": person.banned,
        "follows": person.follows,
        "preferences": _opened(kept.kept),
        "games": [_in_game(case, person, game, names) for game, names in sorted(people.names(person).items())],
        "messages_received": [_date(at) for at in people.wrote_at(person)],
        "notices_sent": [{"at": _date(at), "game": game} for at, game in people.written_to(person)],
    }


def _in_game(case: Case, person: Person, game: int, names: set[str]) -> dict[str, Any]:
    store, table = case.draft.store, case.draft.table(game)
    assert table
    seat = next((seat for seat in table.seats if seat.address in person.addresses), None)
    notices = [
        parcel.notice for parcel in store.outbox.addressed_to(filter(None, {*table.addresses, table.place}), game)
    ]
    lines = (line for notice in notices for line in plain(notice.body, 100_000).splitlines())
    said = tuple(f"{name} {verb}: " for name in names for verb in ("says", "says to you alone"))
    return {
        "game": game,
        "name": table.name,
        "title": table.title,
        "stage": table.stage,
        "known_as": sorted(names),
        "host": table.host in person.addresses,
        "seat": seat and {"name": seat.name, "vacant": seat.vacant, **_opened(seat.kept)},
        "said": list(dict.fromkeys(line for line in lines if line.startswith(said))),
    }


def _opened(kept: dict[str, str]) -> dict[str, Any]:
    return {name: msgspec.json.decode(data) for name, data in kept.items()}


def _date(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


@command(
    r"(?:forget me|(?:erase|delete) (?:all )?my (?:personal )?(?:data|account))(?=(?:,? please)?[ .!]*(?:\n|$))",
    "Myself",
    "forget me",
    who="anyone",
    private=True,
)
def forget_me(case: Case) -> None:
    """Erase your addresses, notes and table talk. Your seats are held for a replacement, under a placeholder name."""
    if case.message.sender.channel == "terminal" and not case.message.sender.id:
        raise Refusal("Name the player, or use `turntable person erase`.")
    case.ask_to_confirm(
        "This erases your name, addresses, notes and table talk, and cannot be undone. You leave every game: "
        "your moves stay under a placeholder name, and your seats are held for a replacement."
    )
    case.reply("I am erasing what I keep about you, and this is the last that you will hear from me. Goodbye.")
    if case.message.sender.channel == "terminal":
        erase(case, case.person)
    else:  # the goodbye needs the address
        waiting = as_text((case.message.sender, case.now + LONGEST_GOODBYE))
        case.draft.set_timer(Timer("erase", 0, case.person.id, case.now, waiting))


@timer("erase")
def erase_after_goodbye(case: Case, due: Timer) -> None:
    address, latest = msgspec.json.decode(due.data, type=tuple[Address, float])
    if case.now < latest and People(case.draft.store.db).has_notices_waiting(address):
        case.draft.set_timer(msgspec.structs.replace(due, due=case.now + LOOK_AGAIN))
    else:
        erase(case, case.draft.person(address))


def erase(case: Case, person: Person) -> None:
    leave_every_table(case, person, "A player has asked to be forgotten.", for_good=True)
    case.draft.erase(person)
