"""Mail that has been damaged at random."""

import random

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
