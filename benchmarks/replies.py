"""The time from a message to its committed reply, early and late in a game, without and with pictures.

python -m benchmarks.replies [EXPORT.json]   (by default 1830/210011 of the reference material)
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

from bot import orders
from bot.channels.terminal import message_from
from bot.exchange.importer import import_game
from bot.moderator.moderator import Moderator
from bot.moderator.notices.attachments import draw
from bot.store.database import open_database
from bot.store.store import Store
from config.settings import Settings
from tests.shared import SHARED

T = TypeVar("T")
RECORD = SHARED / "records/1830/210011.json"
AROUND = 10  # messages in each of the two windows


class Took(NamedTuple):
    cpu: float
    wall: float


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, Took]:
    cpu, wall = time.process_time(), time.perf_counter()
    result = work(*arguments)
    return result, Took((time.process_time() - cpu) * 1000, (time.perf_counter() - wall) * 1000)


def play(record: Path, folder: Path) -> tuple[list[Took], list[Took], int]:
    """For each message, the time to its commit, and the time until its notices' pictures and advice are made too."""
    setup, moves, _ = import_game(record.read_bytes())
    store, settings = Store(open_database(folder / "games.db")), Settings.model_construct()
    moderator = Moderator(store, settings)
    options, players = "".join(f" with {o}," for o in setup.options), ", ".join(f'"{p}"' for p in setup.players)
    moderator.handle(message_from("", f"new {setup.title}{options} seed {setup.seed}, players {players}"))
    draw(store, settings, moderator.look(1).sketch("turn"))  # a running bot has its fonts and tiles ready
    texts, pictures = [], []
    for player, text in orders.transcript(setup, moves):
        changes, took = timed(moderator.handle, message_from(setup.players[player], text, 1))
        if changes is None or changes.refused:
            sys.exit(f"Refused: {text}")
        sketches = {sketch for parcel in changes.parcels for sketch in parcel.sketches}
        drawing = [timed(draw, store, settings, sketch)[1] for sketch in sketches]
        texts.append(took)
        pictures.append(Took(*map(sum, zip(took, *drawing, strict=True))))
    return texts, pictures, len(moves)


def main() -> None:
    record = Path(sys.argv[1]) if sys.argv[1:] else RECORD
    if not record.exists():
        sys.exit("Name an 18xx.games export of a whole game.")
    with tempfile.TemporaryDirectory() as folder:
        texts, pictures, moves = play(record, Path(folder))
    print(f"{record.name}: {moves} moves in {len(texts)} messages. Milliseconds of CPU (and by the clock).")
    for name, times in (("Text reply", texts), ("With pictures", pictures)):
        for part, window in ((f"first {AROUND}", times[:AROUND]), (f"last {AROUND}", times[-AROUND:]), ("all", times)):
            cpu, wall = zip(*window, strict=True)
            print(f"{name:14} {part:9} median {median(cpu):6.1f} ({median(wall):6.1f})")
        cpu = tuple(took.cpu for took in times)
        print(f"{name:14} {'all':9} 95%    {quantiles(cpu, n=20)[-1]:6.1f}, worst {max(cpu):.1f}")


if __name__ == "__main__":
    main()
