"""`replay`, which needs neither settings nor a database."""

from pathlib import Path

from bot.cli.console import print_json, read_file, with_progress
from bot.exchange import replay as exchange


def replay(file: Path, as_json: bool, choices: bool, best: bool) -> None:
    for line in with_progress(exchange.replay(read_file(file).data, choices, best), "Replaying"):
        if as_json:
            print_json(line)
        elif line["kind"] == "round_end":
            print(f"{line['round']}: every move is legal")
        elif line["kind"] == "run" and best:
            print(f"  move {line['n']} ran for {line['total']}; the best run earns {line['best']}")
        elif line["kind"] == "result":
            print("Worth:", ", ".join(f"seat {seat} {worth}" for seat, worth in line["net_worth"].items()))
