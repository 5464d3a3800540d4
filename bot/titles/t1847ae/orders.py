"""Naming the 20% certificate in a sale."""

from bot.orders.phrases.shares import SHARE
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found
from bot.orders.words import Words

WORDS = Words()


@WORDS.slot("the_double")
def the_double(line: Line, at: int) -> Found[int]:
    """In `sell the 20% of N` it is one certificate."""
    if line.word(at - 1) == "the" and (line.word(at), line.word(at + 1)) == ("20", "%"):
        yield at + 2, 20


WORDS.shorthand(f"sell|dump <the_double> [{SHARE}] [of] <company> [{SHARE}]", "sell 20% {company} as one certificate")
