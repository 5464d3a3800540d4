"""How long `turntable show` and `say` take from start to exit: python -m benchmarks.startup [--against DIR]

The game is 1830/210011 of the reference material, in its seventh stock round. Checkouts take turns.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from subprocess import DEVNULL

from platformdirs import user_cache_path

from benchmarks.checkout import HERE, Checkout
from tests.shared import SHARED

RECORD = SHARED / "records/1830/210011.json"
IMPORT = ("import", RECORD, "--until", 400)
COMMANDS = {"show": ("show", 1), "say": ("say", 1, "--as", "Player 3", "pass")}


def turntable(checkout, database, arguments):
    """Seconds by the clock, and of CPU."""
    began = time.perf_counter()
    process = checkout.start("-m", "bot.cli", *arguments, settings={"TURNTABLE_DB": str(database)}, stdout=DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`turntable {arguments[0]}` failed in {checkout.folder}.")
    return time.perf_counter() - began, used.ru_utime + used.ru_stime


def measure(checkouts, folder, rounds):
    for number, checkout in enumerate(checkouts):
        turntable(checkout, folder / f"{number}.db", IMPORT)
    for name, arguments in COMMANDS.items():
        times = [[] for _ in checkouts]
        for _ in range(rounds + 1):
            for number, checkout in enumerate(checkouts):
                database = shutil.copy(folder / f"{number}.db", folder / "played.db")
                times[number].append(turntable(checkout, database, arguments))
        figures = [[median(column) for column in zip(*each[1:], strict=True)] for each in times]  # the first compiles
        for checkout, (clock, cpu) in zip(checkouts, figures, strict=True):
            print(f"{name:5}{checkout.commit:9}{clock:6.3f} s by the clock, {cpu:.3f} s of CPU")
        if len(checkouts) > 1:
            clock, cpu = (ours / theirs for ours, theirs in zip(*figures, strict=True))
            print(f"{name:5}{'ratio':9}{clock:6.2f}   by the clock, {cpu:.2f} of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="DIR", help="another checkout")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--cache", type=Path, default=user_cache_path("turntable") / "startup")
    options = parser.parse_args()
    checkouts = [Checkout(folder, options.cache) for folder in (HERE, options.against) if folder]
    with tempfile.TemporaryDirectory() as folder:
        measure(checkouts, Path(folder), options.rounds)


if __name__ == "__main__":
    main()
