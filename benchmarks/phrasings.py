"""How well loose wording is understood: `python -m benchmarks.phrasings [--quiet] [FILE…]`.

Each phrasing is sent to the real moderator, in its position, and ends in one of four ways:

    right    the position is that of the clean text, or unchanged where nothing may be played
    asked    nothing was played, and a following `yes` gave the position of the clean text
    refused  nothing was played, and `yes` did not lead there
    WRONG    something else was played

It also prints the CPU time of the replies that asked. It fails if any phrasing is wrong.
"""

import sqlite3
import sys
import time
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sqlite_utils import Database

from bot.channels.terminal import message_from, speaker_of
from bot.moderator.moderator import Moderator
from bot.store.database import open_database
from bot.store.store import Store
from config.settings import Settings
from engine.summary import summary
from renderers.text.plain import plain

DATA = Path(__file__).parent / "data"
OUTCOMES = ("right", "asked", "refused", "WRONG")


class Table:
    """Game 1 of a database in memory."""

    def __init__(self, source: sqlite3.Connection) -> None:
        self.connection = sqlite3.connect(":memory:")
        source.backup(self.connection)
        self.moderator = Moderator(Store(Database(self.connection, execute_plugins=False)), Settings())
        self.reply, self.refused = "", False

    def copy(self) -> "Table":
        return Table(self.connection)

    def position(self) -> Any:
        return summary(self.moderator.look(1).game.view(None))

    def after(self, sender: str, text: str) -> Any:
        changes = self.moderator.handle(message_from(sender, text, self.moderator.store.last_game() or None))
        assert changes
        reply = next(parcel.notice for parcel in changes.parcels if parcel.notice.kind == "reply")
        self.reply, self.refused = plain(reply.body, 1000), changes.refused
        return self.position()


class Result(NamedTuple):
    outcome: str
    say: str
    reply: str
    seconds: float


def set_up(blank: sqlite3.Connection, transcript: str) -> Table:
    table = Table(blank)
    for line in transcript.splitlines():
        table.after(*speaker_of(line, ()))
        if table.refused:
            raise SystemExit(f"A set-up stops at {line!r}: {table.reply}")
    return table


def result_of(start: Table, sender: str, say: str, means: str | None) -> Result:
    before = wanted = start.position()
    if means:
        clean = start.copy()
        wanted = clean.after(sender, means)
        if clean.refused:
            raise SystemExit(f"The clean text {means!r} does not play: {clean.reply}")
    table, began = start.copy(), time.process_time()
    got = table.after(sender, say)
    seconds, reply = time.process_time() - began, table.reply
    if got == wanted and not (means and table.refused):
        outcome = "right"
    elif got != before:
        outcome = "WRONG"
    elif table.after(sender, "yes") == wanted and not table.refused:
        outcome = "asked"
    else:
        outcome = "refused"
    return Result(outcome, say, reply, seconds)


def blank_database() -> sqlite3.Connection:
    with TemporaryDirectory() as folder:
        stored = open_database(Path(folder, "blank.db"))
        blank = Table(stored.conn).connection
        stored.close()
    return blank


def positions_in(file: Path) -> list[dict[str, Any]]:
    """One without a transcript is the position of that name in phrasings.toml."""
    return list(tomllib.loads(file.read_text())["positions"])


def results_of(file: Path) -> Iterator[Result]:
    blank = blank_database()
    known = {position["name"]: position for position in positions_in(DATA / "phrasings.toml")}
    for given in positions_in(file):
        position = known.get(given["name"], {}) | given
        start = set_up(blank, position["transcript"])
        for phrasing in position["phrasings"]:
            yield result_of(start, position["sender"], phrasing["say"], phrasing.get("means"))


def report(name: str, results: list[Result], quiet: bool) -> bool:
    for result in results:
        if result.outcome != "right" and not quiet:
            print(f"{result.outcome:8}{result.say!r}\n{'':8}{' '.join(result.reply.split())[:240]}")
    count = Counter(result.outcome for result in results)
    print(f"{name}: {len(results)} phrasings,", ", ".join(f"{count[outcome]} {outcome}" for outcome in OUTCOMES))
    if times := [1000 * result.seconds for result in results if result.outcome == "asked"]:
        print(f"A question took {median(times):.0f} ms at the median, and {max(times):.0f} ms at most.")
    return not count["WRONG"]


def main(arguments: list[str]) -> bool:
    files = [Path(name) for name in arguments if name != "--quiet"] or sorted(DATA.glob("phrasings*.toml"))
    passed = [report(file.name, list(results_of(file)), "--quiet" in arguments) for file in files]
    return all(passed)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
