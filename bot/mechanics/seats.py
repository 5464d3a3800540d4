"""The sealed bids for seats."""

from collections.abc import Iterator

from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.words import Speaker, Words
from engine.game import Game
from engine.mechanics.seats import BidForSeats
from engine.moves import Move

WORDS = Words()

Bids = tuple[tuple[int, int], ...]


def _one_bid(line: Line, at: int) -> Iterator[tuple[int, tuple[int, int]]]:
    """`20 on seat 1`, or `seat 1 for 20`."""
    for end, amount in slots.number(line, at):
        if line.word(end) in ("on", "for") and line.word(end + 1) == "seat":
            yield from ((last, (seat, amount)) for last, seat in slots.count(line, end + 2))
    for end, seat in slots.count(line, at + 1) if line.word(at) == "seat" else ():
        amounts = slots.number(line, end + (line.word(end) in ("at", "for", ":")))
        yield from ((last, (seat, amount)) for last, amount in amounts)


@WORDS.slot("seat_bids")
def seat_bids(line: Line, at: int) -> Iterator[tuple[int, Bids]]:
    bids: Bids = ()
    while len(bids) < 9 and (found := max(_one_bid(line, at), default=None)):
        at, bids = found[0], (*bids, found[1])
        yield at, bids
        while line.word(at) in (",", "and", "bid"):
            at += 1


@WORDS.phrase(BidForSeats, "bid <seat_bids>", "bid nothing [for|on seat]", "no [seat] bid")
def bid_for_seats(seat: Speaker, seat_bids: Bids = ()) -> list[Move]:
    return [BidForSeats(seat_bids)]


@WORDS.spelling(BidForSeats)
def spell_bids(game: Game, move: BidForSeats) -> str:
    return f"bid {', '.join(f'{amount} on seat {seat}' for seat, amount in move.bids) or 'nothing'}"
