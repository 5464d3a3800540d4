"""The CPU time of a judged replay, start-up aside: python -m benchmarks.replay [--against DIR]

Each checkout has a process of its own, and they take turns at each record.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median

from platformdirs import user_cache_path

from benchmarks.checkout import HERE, Checkout
from tests.shared import SHARED

RECORDS = ["1830/210011", "18EU/74045", "1862/180867"]
REPLAYER = """
import pathlib, sys, time
from bot.exchange.importer import import_game
for line in sys.stdin:
    data = pathlib.Path(line.strip()).read_bytes()
    began = time.process_time()
    import_game(data)
    print(time.process_time() - began, flush=True)
"""


def seconds(replayer, record):
    print(SHARED / "records" / f"{record}.json", file=replayer.stdin, flush=True)
    return float(replayer.stdout.readline() or sys.exit(f"{record} could not be replayed."))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", nargs="*", default=RECORDS)
    parser.add_argument("--against", type=Path, metavar="DIR", help="another checkout")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--cache", type=Path, default=user_cache_path("turntable") / "replay")
    options = parser.parse_args()
    checkouts = [Checkout(folder, options.cache) for folder in (HERE, options.against) if folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    replayers = [checkout.start("-c", REPLAYER, **pipes) for checkout in checkouts]
    for record in options.records:
        rounds = [[seconds(replayer, record) for replayer in replayers] for _ in range(options.rounds + 1)]
        first, rest = rounds[0], rounds[1:]  # the first loads the title, and fills the caches
        for number, checkout in enumerate(checkouts):
            typical = median(each[number] for each in rest)
            print(f"{record:14}{checkout.commit:9}median {typical:.3f} s, first {first[number]:.3f} s")
        if options.against:
            print(f"{record:14}{median(theirs / ours for ours, theirs in rest):.2f} times as fast")
    for replayer in replayers:
        replayer.communicate()


if __name__ == "__main__":
    main()
