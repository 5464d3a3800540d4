"""Where am I awaited?"""

from bot.moderator.case import Case
from bot.moderator.durations import lasting
from bot.moderator.registry import ACTIVE, command
from bot.moderator.table.waits import Wait, habits_of, present_waits
from bot.store.records import Person
from renderers.text.document import Bullets
from renderers.text.turn import titled

MOST_LISTED = 50
FINISHED_LISTED = 3


@command(
    r"(?:list |show )?(?:my )?games|where am i awaited", "Starting", "games", who="anyone", looks=True, private=True
)
def games(case: Case) -> None:
    """Your games, beginning with those that wait for you."""
    person, store = case.person, case.draft.store
    active = case.tables_of(person.addresses, *ACTIVE)
    active.sort(key=lambda table: not owed_by(table, person))
    finished = [case.at(game) for game in store.games_of(person.addresses, "over")[-FINISHED_LISTED:]]
    if not (tables := (active + finished)[:MOST_LISTED]):
        case.reply("You are in no game. `titles` lists what there is, and `new 1830` starts one.")
        return
    case.reply(
        Bullets(tuple(f"{titled(table.label, table.table.title)}: {whom_it_awaits(table, person)}" for table in tables))
    )
    if len(active) > 1:
        case.reply(f"To write about one of them, begin with `game {tables[0].table.id}:`.")


def owed_by(case: Case, person: Person) -> list[Wait]:
    return [wait for wait in present_waits(case) if wait.reader in person.addresses]


def whom_it_awaits(case: Case, person: Person) -> str:
    """Whom a game waits for, in a sentence or two."""
    table = case.table
    if table.stage == "forming":
        invited = any(seat.address in person.addresses and not seat.joined for seat in table.seats)
        return "You are invited: send `join` or `decline`." if invited else "Not started."
    if table.stage == "over":
        return "Over."
    said = ["Paused."] if table.paused else []
    said += (f"Waiting for {case.game.name(seat.player)}." for seat in table.awaited if seat.computer)
    for wait in present_waits(case):
        mine, waited = wait.reader in person.addresses, lasting(case.now - wait.began)
        if wait.player is not None:
            seat = table.seats[wait.player]
            who = seat.name if seat.mover else f"{seat.name} (an empty seat)"
            who += _away(case, wait)
            if mine and seat.mover:
                who = f"you, as {seat.name}'s deputy," if seat.deputy else "you"
            said.append(f"Waiting for {who} in {case.game.state.round.label} ({waited} so far).")
        elif mine:
            said.append(f"Proposal {wait.proposal} waits for your answer.")
    return " ".join(said)


def _away(case: Case, wait: Wait) -> str:
    left = habits_of(case, wait).away_until - case.now
    return f", who is away for another {lasting(left)}," if left > 0 else ""
