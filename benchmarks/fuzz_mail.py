"""Feed the mail reader mangled mail: `python -m benchmarks.fuzz_mail [COUNT] [SEED]`.

It fails if any input crashes the reader, or takes it more than a second.
"""

import random
import statistics
import sys
import time
import traceback

from bot.channels.mail.reading.automatic import hard_bounce
from bot.channels.mail.reading.mime import parse
from bot.channels.mail.reading.reader import read
from tests.bot.channels.mail import shapes
from tests.bot.channels.mail.mangling import mangled


def main(count: int = 100_000, seed: int = 0) -> int:
    times, faults = [], 0
    for number in range(count):
        data = mangled(random.Random(f"{seed} {number}"))
        start = time.process_time()
        try:
            mail = parse(data)
            reading = read(mail, shapes.BOT, shapes.NOTICE)
            if reading.ignore == "bounce":
                hard_bounce(mail, data)
            # Whatever reaches the database must be whole characters.
            "".join([reading.text, *mail.author, *mail.ids("in-reply-to"), *(f.name for f in mail.files)]).encode()
        except Exception:
            faults += 1
            print(f"input {number} crashed: {traceback.format_exc(-2)}")
        times.append(time.process_time() - start)
        if times[-1] > 1:
            faults += 1
            print(f"input {number} took {times[-1]:.1f} s")
    median, slowest = statistics.median(times) * 1000, max(times) * 1000
    print(f"{count:,} mails, {faults} faults; CPU time: median {median:.2f} ms, slowest {slowest:.0f} ms")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
