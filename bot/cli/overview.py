"""Every table at once: `turntable games` and `turntable resend`."""

from functools import partial

from msgspec import Struct, to_builtins

from bot.channels.terminal import width
from bot.cli.console import print_json
from bot.cli.games import existing_moderator, reading_moderator
from bot.moderator import operator
from bot.moderator.case import Case
from bot.moderator.durations import lasting
from bot.moderator.registry import ACTIVE
from bot.moderator.table.waits import present_waits
from renderers.text.document import Table
from renderers.text.plain import plain


class Line(Struct):
    game: int
    name: str
    title: str
    stage: str
    paused: bool
    round: str | None
    awaited: list[str]
    waiting_seconds: int | None


def games(everything: bool, as_json: bool) -> None:
    moderator = reading_moderator()
    cases = map(moderator.look, range(1, moderator.store.last_game() + 1))
    lines = [line_of(case) for case in cases if everything or case.table.stage in ACTIVE]
    if as_json:
        print_json(to_builtins(lines))
    elif lines:
        print(listing(lines))
    else:
        print("There is no game." if everything else "No game is forming or being played. --all lists the others.")


def resend(games: list[int]) -> None:
    moderator = existing_moderator()
    for case in [moderator.look(game) for game in games or range(1, moderator.store.last_game() + 1)]:
        if case.table.stage == "playing":
            changes = moderator.act(partial(operator.resend, game=case.table.id))
            print(f"Game {case.table.id}: {len(changes.parcels)} to send")


def line_of(case: Case) -> Line:
    table = case.table
    line = Line(table.id, table.name, table.title, table.stage, table.paused, None, [], None)
    if table.stage == "playing":
        line.round = case.game.state.round.label
        line.awaited = [seat.name for seat in table.awaited]
        if began := [wait.began for wait in present_waits(case) if wait.player is not None]:
            line.waiting_seconds = round(case.now - min(began))
    elif table.stage == "forming":
        line.awaited = [seat.name for seat in table.seats if not seat.joined] or [table.host_name]
        line.waiting_seconds = round(case.now - table.created)
    return line


def listing(lines: list[Line]) -> str:
    return plain([Table(("Game", "Name", "Title", "Round", "Awaited", "For"), tuple(map(_row, lines)))], width())


def _row(line: Line) -> tuple[str, ...]:
    waited = "" if line.waiting_seconds is None else lasting(max(line.waiting_seconds, 0))
    if line.paused:
        waited = "paused"
    return str(line.game), line.name, line.title, line.round or line.stage, ", ".join(line.awaited), waited
