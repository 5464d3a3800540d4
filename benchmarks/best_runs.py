"""The search for the best run beside another checkout's: python -m benchmarks.best_runs TITLE --against DIR

The positions are those of `routes`. Each checkout has a process of its own, and they take turns at each position.
"""

import argparse
import json
import subprocess
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.checkout import HERE, Checkout
from benchmarks.routes import spread

SEARCHER = """
import gc, json, sys, time
from benchmarks.routes import HARD, SHARED, Game, from_record, made_hard
title = sys.argv[1]
games = {path.stem: from_record(path.read_bytes()) for path in sorted(SHARED.glob(f"records/{title}/*.json"))}
positions = [("recorded", position) for found in games.values() for position in found]
for name, found in games.items():
    if found and title in HARD and not name.startswith("gen-"):
        positions += [("hard", position) for position in made_hard(title, found[-1])]
gc.freeze()
print(len(positions), flush=True)
for (kind, (setup, data, name)), _ in zip(positions, sys.stdin):
    game = Game.load(setup, data)
    began = time.process_time()
    best = game.routes.best(game.companies[name])
    print(json.dumps([kind, time.process_time() - began, best.proven, best.revenue, best.subsidy]), flush=True)
"""


def search(searcher):
    print(file=searcher.stdin, flush=True)
    return json.loads(searcher.stdout.readline())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("title")
    parser.add_argument("--against", type=Path, metavar="DIR", required=True, help="another checkout")
    parser.add_argument("--cache", type=Path, default=user_cache_path("turntable") / "routes")
    options = parser.parse_args()
    checkouts = [Checkout(folder, options.cache) for folder in (HERE, options.against)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    searchers = [checkout.start("-c", SEARCHER, options.title, **pipes) for checkout in checkouts]
    (count,) = {int(searcher.stdout.readline()) for searcher in searchers}
    pairs = [[search(searcher) for searcher in searchers] for _ in range(count)]
    for kind in dict.fromkeys(ours[0] for ours, _ in pairs):
        for number, checkout in enumerate(checkouts):
            _, times, proven, _, _ = zip(*(pair[number] for pair in pairs if pair[0][0] == kind), strict=True)
            print(f"{kind:9}{checkout.commit:9}{len(times)} positions, {spread(times)}, {proven.count(False)} unproven")
    print(f"{sum(ours[3:] != theirs[3:] for ours, theirs in pairs)} differ in revenue or subsidy")
    for searcher in searchers:
        searcher.communicate()


if __name__ == "__main__":
    main()
