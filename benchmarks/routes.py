"""Time the search for the best run: `python -m benchmarks.routes [TITLE...]`.

The positions are those before every run of the records or, for a title with none, of seeded games. Times are processor
time from a freshly loaded game. Each title is measured in a process of its own, so that its memory can be told.
"""

import gc
import resource
import statistics
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from time import process_time

from bot.exchange.importer import open_record
from engine.box import catalogue
from engine.box.edition import Setup
from engine.game import Game
from engine.moves import Move, Run
from engine.rounds.running import RunTrains
from engine.state import Train
from tests.engine.routes.boards import PERMITS
from tests.engine.routes.exhaustive import Exhaustive, TooBig
from tests.players import NAMES, play_out
from tests.shared import SHARED

HARD = {"1837": "4G 5+4 5E", "1849": "16H 16H", "1830": "D D", "18EU": "8 8 P", "1862": "8F 9F 5/6E 6E 5/6L 6L"}
BASELINE_POSITIONS, BASELINE_EFFORT = 40, 20_000

Position = tuple[Setup, bytes, str]  # a game, and the company that runs


def from_record(data: bytes) -> list[Position]:
    reader, found = open_record(data), []

    def before(move: Move) -> None:
        if isinstance(move, Run):
            found.append((reader.game.setup, reader.game.save(), reader.game.state.operating or ""))

    reader.before = before
    reader.read()
    return found


def from_seeds(title: str) -> Iterator[Position]:
    for seed in range(4):
        game = Game.new(title, NAMES[:3], seed)
        for _ in play_out(game, seed, greedy=True):
            if not game.over and isinstance(game.step, RunTrains):
                yield game.setup, game.save(), game.step.company


def made_hard(title: str, last: Position) -> Iterator[Position]:
    """Each company on a game's last board, with the longest trains and, but in 1862, the map to itself."""
    setup, data, _ = last
    for name in dict.fromkeys(station.company for station in Game.load(setup, data).state.stations):
        game = Game.load(setup, data)
        game.companies[name].trains = [Train(train) for train in HARD[title].split()]
        if title == "1862":
            game.state.own.permits[name] = PERMITS
        else:
            game.state.stations[:] = game.board.stations_of(name)
        yield setup, game.save(), name


def spread(times: list[float]) -> str:
    times = sorted(times)
    figures = {"median": statistics.median(times), "p99": times[len(times) * 99 // 100], "worst": times[-1]}
    return ", ".join(f"{name} {seconds * 1000:.2f} ms" for name, seconds in figures.items())


def time_search(positions: list[Position]) -> str:
    times, unproven = [], 0
    for setup, data, name in positions:
        game = Game.load(setup, data)
        began = process_time()
        unproven += not game.routes.best(game.companies[name]).proven
        times.append(process_time() - began)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{len(times)} positions, {spread(times)}, {unproven} unproven, process at most {megabytes} MB"


def time_baseline(positions: list[Position]) -> str:
    """On an even sample. Where brute force gives up, the time until then is counted, which flatters it."""
    times, solved, differing = [], 0, 0
    for setup, data, name in positions[:: len(positions) // BASELINE_POSITIONS + 1]:
        game, most = Game.load(setup, data), None
        began = process_time()
        with suppress(TooBig):
            most = max(Exhaustive(game, game.companies[name], BASELINE_EFFORT).totals())
        times.append(process_time() - began)
        if most:
            solved += 1
            differing += game.routes.best(game.companies[name])[1:3] != most
    return f"{len(times)} positions, {spread(times)}, {len(times) - solved} given up, {differing} differ"


def measure(title: str) -> None:
    games = {path.stem: from_record(path.read_bytes()) for path in sorted(SHARED.glob(f"records/{title}/*.json"))}
    positions = [position for found in games.values() for position in found] or list(from_seeds(title))
    real = [found for name, found in games.items() if found and not name.startswith("gen-")]
    gc.freeze()
    print(f"{title} ({'records' if games else 'seeded games'})\n  search      {time_search(positions)}", flush=True)
    if real:
        print(f"  real games  {time_search([position for found in real for position in found])}", flush=True)
    if real and title in HARD:
        hard = [position for found in real for position in made_hard(title, found[-1])]
        print(f"  hard        {time_search(hard)} ({HARD[title]})", flush=True)
    print(f"  exhaustive  {time_baseline(positions)}", flush=True)


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        list(pool.map(measure, [catalogue.find(name) for name in sys.argv[1:]] or catalogue.names()))
