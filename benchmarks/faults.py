"""Whole games through a `turntable serve` that keeps being killed: `python -m benchmarks.faults [KILLS] [SEED]`.

tests/end_to_end/faults.py says what goes wrong, and what must hold all the same.
"""

import asyncio
import logging
import sys
import tempfile
import time
from pathlib import Path

from tests.end_to_end.faults import run


def main(kills=200, seed=0):
    logging.getLogger("mail.log").disabled = True  # the test server's
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        tally = asyncio.run(run(Path(folder), kills, seed))
    print(", ".join(f"{number:,} {what}" for what, number in tally.items()), f"in {time.monotonic() - began:.0f} s")
    print("Every result is right: no order lost, none played twice, no notice missing.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
