"""The CPU time of a judged replay, start-up aside: python -m benchmarks.replay"""

import statistics
import time

from bot.exchange.importer import import_game
from tests.shared import SHARED

GOALS = {"1830/210011": 0.14, "18EU/74045": 0.15, "1862/180867": 0.29}
TIMES = 15


def main() -> None:
    print(f"{'record':14}{'moves':>6}{'first':>9}{'median':>9}{'best':>9}{'goal':>9}")
    for name, goal in GOALS.items():
        data = (SHARED / "records" / f"{name}.json").read_bytes()
        import_game(data, until=1)  # loads the title
        seconds = []
        for _ in range(TIMES):
            began = time.process_time()
            moves = import_game(data).moves
            seconds.append(time.process_time() - began)
        figures = seconds[0], statistics.median(seconds), min(seconds), goal
        print(f"{name:14}{len(moves):6}" + "".join(f"{figure:7.3f} s" for figure in figures))


if __name__ == "__main__":
    main()
