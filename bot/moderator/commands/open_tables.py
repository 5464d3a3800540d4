"""Tables whose hosts are looking for players."""

from bot.moderator.case import Case
from bot.moderator.registry import ACTIVE, command
from bot.moderator.table import lobby
from renderers.text.document import Bullets

MOST_LISTED = 20


@command(
    r"(?:open (?:the |this |my )?table|open (?:the|this|my) game"
    r"|(?:declare|make) (?:the |this |my )?(?:table|game) open)"
    r"(?: to (?:all|anyone|everyone))?|(?P<close>close (?:the |this |my )?table)",
    "The host",
    "open table",
    "close table",
    who="host",
    stages=ACTIVE,
)
def declare_open(case: Case, close: str = "") -> None:
    """Show this game, with your name, to anybody who asks for `open games`, for as long as it has a seat to take."""
    case.table.open = not close
    if close:
        case.announce(f"{case.label} is no longer listed in `open games`.", to=())
    else:
        case.announce(f"{case.label} is listed in `open games` while it has a seat to take.", to=())


@command(
    r"(?:(?:list|show|any|are there any) )?(?:the )?open (?:games|tables)|find (?:me )?a game",
    "Starting",
    "open games",
    who="anyone",
    looks=True,
    unverified=True,
)
def open_games(case: Case) -> None:
    """The tables that their hosts have declared open, and how to take a seat."""
    lines = list(filter(None, (_listing(case.at(game)) for game in case.draft.store.open_games())))
    if not lines:
        case.reply(
            "No table is open just now. `new 1830, open` opens one that others can find here, and `practice` starts a "
            "game against computers."
        )
        return
    case.reply("These tables are looking for players:", Bullets(tuple(lines[:MOST_LISTED])))
    if len(lines) > MOST_LISTED:
        case.reply(f"Those are the newest {MOST_LISTED} of {len(lines)}.")


def _listing(case: Case) -> str:
    """Empty if it has no seat to take."""
    table = case.table
    described = f"{lobby.described(case)}, hosted by {table.host_name}"
    if table.stage == "forming":
        joined, most = sum(seat.joined for seat in table.seats), max(lobby.box_of(case).starting_cash)
        return f"{described}, has {joined} of up to {most} players: `join game {table.id}`" if joined < most else ""
    if seat := next((seat for seat in table.seats if seat.vacant or not seat.address), None):
        return f"{described}, is in {case.game.state.round.label}: `game {table.id}: claim seat {seat.player + 1}`"
    return ""
