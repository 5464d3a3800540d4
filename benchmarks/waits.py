"""How often seven real games wait for a person, without standing orders and with them.

`python -m benchmarks.waits [RECORD ...]`. tests/bot/moderator/standing/foresight.py has the method.
"""

import sys
from collections.abc import Sequence

from tests.bot.moderator.standing.foresight import Record, waits
from tests.shared import SHARED

RECORDS = ("1830/210011", "1830/26855", "1830/29133", "18EU/74045", "1862/180867", "1862/211227", "1862/46925")
# "basic" is autopass, buy up to, bid up to, take, pass on, always run and always keep option, in their plainest forms.
HELP = ("none", "basic", "all")


def main(names: Sequence[str]) -> None:
    print(f"{'Waits':<14}{'no help':>10}{'basic orders':>14}{'all orders':>12}")
    totals = [0] * len(HELP)
    for name in names:
        record = Record(SHARED / "records" / f"{name}.json")
        counts = [waits(record, help) for help in HELP]
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        print(f"{name:<14}{counts[0]:>10}{counts[1]:>14}{counts[2]:>12}", flush=True)
    print(f"{'Total':<14}{totals[0]:>10}{totals[1]:>14}{totals[2]:>12}")
    print("Every move and every result is as in the records.")


if __name__ == "__main__":
    main(sys.argv[1:] or RECORDS)
