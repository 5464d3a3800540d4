"""The engine against a folder of 18xx.games exports: `python -m benchmarks.records FOLDER [--best]`.

Every move of every export under the folder is judged. Each run must earn the revenue that the export stores, and a
finished game must end with the stored result. With --best, the best run is also searched for before each run: it must
be proven, and no run that was made may beat it. Title by title it prints the counts, and it fails on any difference.
"""

import argparse
import sys
from collections import Counter, defaultdict
from pathlib import Path

from bot.exchange.record import BadRecord, Record, read_record
from bot.exchange.replay import replay
from engine.errors import TurntableError


def stored_result(record: Record) -> dict[str, int]:
    """By seat. An export has it by the players' ids, or an old one by their names."""
    result = record.result if isinstance(record.result, dict) else {}
    keys = [str(seat.name if seat.id is None else seat.id) for seat in record.players]
    return {str(seat): result[key] for seat, key in enumerate(keys, 1) if key in result}


def differences(data: bytes, record: Record, best: bool, tally: Counter[str]) -> list[str]:
    try:
        *lines, result = replay(data, best=best)
    except TurntableError as error:
        return [str(error)]
    runs = [line for line in lines if line["kind"] == "run"]
    tally["runs"] += len(runs)
    found = []
    if (stored := stored_result(record)) and stored != result["net_worth"]:
        found.append(f"the result is {result['net_worth']}, and the export has {stored}")
    tally["results"] += bool(stored)
    for run in runs if best else ():
        tally["bettered"] += run["best"] > run["total"]
        if not run["proven"] or run["best"] < run["total"]:
            found.append(f"move {run['n']} earns {run['total']}; the best is {run['best']}, proven: {run['proven']}")
    return found


def main(folder: Path, best: bool) -> bool:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(folder.rglob("*.json")):
        data = path.read_bytes()
        try:
            record = read_record(data)
        except BadRecord:
            print(f"{path}: not an export")
            continue
        tally = tallies[record.title]
        found = differences(data, record, best, tally)
        tally.update(games=1, exact=not found)
        for difference in found:
            print(f"{path}: {difference}", flush=True)
    for title, tally in tallies.items():
        counts = f"{tally['exact']} of {tally['games']} exact; {tally['results']} results, {tally['runs']:,} runs"
        print(f"{title}: {counts}, {tally['bettered']:,} bettered" if best else f"{title}: {counts}")
    return bool(tallies) and all(tally["exact"] == tally["games"] for tally in tallies.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--best", action="store_true")
    sys.exit(not main(**vars(parser.parse_args())))
