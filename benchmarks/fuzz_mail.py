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
from tests.shared import SHARED

SEEDS: list[bytes] = [
    *(data for data, _ in (*shapes.OTHER_SHAPES.values(), *shapes.IGNORED.values()) if len(data) < 10_000),
    *(shapes.mail(f"pass\n\n{attribution}\n{shapes.MARKED}") for attribution in shapes.ATTRIBUTIONS),
    *(shapes.mail(f"pass\n\n{signature}") for signature in shapes.SIGNATURES),
    *(path.read_bytes() for path in sorted(SHARED.glob("mail/*.eml"))),
]
PIECES = [
    *(bytes([byte]) for byte in b'\0\n\r \t<>()"\\;:=@,-_*&[]a1\xff\xc3'),
    *(b"=?utf-8?b?", b"=?x?q?=FF?=", b"=?utf-7?q?+2AA-?=", b"?=", b"<!--", b"<![", b"<a", b"<div>", b"</div>", b"<br>"),
    *(b"<blockquote>", b"<pre>", b"&#x", b"&#99999999999;"),
    *(b"&#" + b"9" * 5000, b"<a b='", b"x ", b"a\n", b"> a\nb\n", b"-- \n", b"a@b.c ", b"On 1 ", b"12:30 ", b"<a@b\n>"),
    *(b"; name*0*=utf-8''%ff", b"; name*=x'y'z", b"; charset*1=a; charset*=b", b"; charset=idna", b"; charset=hex"),
    *(b"\nContent-Type: message/rfc822\n\n", b"\nContent-Type: multipart/mixed; boundary=b\n\n--b\n", b"\nTo: a:;"),
    *(b"\nContent-Transfer-Encoding: base64", b"\nContent-Transfer-Encoding: x-uuencode", b"\nFrom: a\nTo: b\n"),
    *(text.encode() for text in (shapes.WROTE + "\n", shapes.BLOCK, shapes.NOTICE, "Mira Holt\n", "\u2028", "\ufeff")),
]


def mangled(chance: random.Random) -> bytes:
    data = bytearray(chance.choice(SEEDS))
    for _ in range(chance.randint(1, 6)):
        at = chance.randint(0, len(data))
        match chance.randrange(7):
            case 0:
                data[at : at + 4] = chance.randbytes(chance.randint(1, 8))
            case 1:
                del data[at : at + chance.choice((1, 10, 100, len(data)))]
            case 2:
                data[at:] = chance.choice(SEEDS)[chance.randrange(400) :]
            case 3:
                end = max(data.find(b"\n", at), 0)
                data[end:end] = chance.choice(PIECES)
            case 4:  # a flood of one thing finds what is quadratic
                piece = chance.choice(PIECES)
                size = chance.choices((100, 2000, 15_000, 380_000, 9_000_000), (2000, 400, 60, 10, 1))[0]
                data[at:at] = piece * (size // len(piece) + 1)
            case _:
                data[at:at] = chance.choice(PIECES)
    return bytes(data)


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
