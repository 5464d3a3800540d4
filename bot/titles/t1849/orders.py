"""1849's last certificate, its privates, failure, and the moves of its options."""

from bot.orders.phrases import shares
from bot.orders.phrases.shares import BUY, FROM, START
from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found
from bot.orders.words import Speaker, Words
from engine.board.faces import face_of
from engine.errors import IllegalMove
from engine.game import Game
from engine.mechanics.loans import RepayLoans, TakeLoan
from engine.moves import Bankrupt, BuyShare, LayTile, Move, Redeem, SellShares, Source
from engine.routes.graph import crossings
from engine.titles.t1849.options import Electrify
from engine.titles.t1849.parts import LAST, BuyLicence, CloseSMS, PlacePortMarker, TakeCertificates
from engine.titles.t1849.privates import AskAboutSMS, ports

WORDS = Words()
COUNTS_ARE_SINGLES = True

_LAST = "last cert|certificate|share"
_AT = "[at|for | @] <price:number>"

WORDS.shorthand(f"{START} next [company|corporation|corp|one] {_AT}", "par at {price}")
WORDS.shorthand(
    f"{START} <company> {_AT} [,] [with] [home] (in|at|on) <place>", "par {company} at {price}, home at {place}"
)
WORDS.shorthand(f"{START} <company> (in|at|on) <place> {_AT}", "par {company} at {price}, home at {place}")


# The last certificate


@WORDS.slot("made_of")
def made_of(line: Line, at: int) -> Found[tuple[int, ...] | None]:
    yield from shares.made_of(line, at)
    at += line.word(at) in ("the", "my", "its")
    if line.word(at) == "last" and line.word(at + 1) in ("cert", "certificate", "share"):
        yield at + 2, (20,)


@WORDS.phrase(BuyShare, f"{BUY} ({_LAST} [of|in] <company> | <company> {_LAST}) [{FROM}]")
def buy_last(seat: Speaker, company: str, source: Source | None = None, bank: bool = False) -> list[Move]:
    lies_in_pool = seat.game.shares.large(seat.game.company(company), "pool")
    return [BuyShare(company, source or ("pool" if bank or lies_in_pool else "treasury"), LAST)]


@WORDS.phrase(SellShares, f"sell|dump ({_LAST} [of|in] <company> | <company> {_LAST})")
def sell_last(seat: Speaker, company: str) -> list[Move]:
    return [SellShares(company, LAST, (LAST,))]


@WORDS.phrase(Redeem, f"(redeem | buy back) ({_LAST} | double [cert|certificate|share])")
def redeem_last(seat: Speaker) -> list[Move]:
    return [Redeem(LAST, (LAST,))]


WORDS.means(
    TakeCertificates(last=True),
    "take last certificate",
    f"[take] ({_LAST} | double [cert|certificate|share] | [one] 20 % [cert|certificate|share])",
)
WORDS.means(
    TakeCertificates(last=False),
    "take two singles",
    "[take] [two | 2] singles|tens",
    "[take] (two | 2) 10 % [cert|certs|certificate|certificates|share|shares]",
)

# Track and trains


@WORDS.phrase(LayTile, "[lay|build] <gauge> [track] from <first:hex> to <last:hex>")
def lay_between(seat: Speaker, gauge: str, first: str, last: str) -> list[Move]:
    """On the one hex that lies between them."""
    game, moves = seat.game, list[Move]()
    for move in seat.choices(LayTile):
        around = game.edition.grid.adjacent[move.hex]
        if first in around and last in around and last not in game.edition.grid.adjacent[first]:
            ways = crossings(face_of(game.edition.tiles[move.tile], move.rotation), gauge)
            ends = set(ways.get(around.index(first), ()))
            ends.update(*(ways[stop] for stop in ends if isinstance(stop, str)))
            if around.index(last) in ends:
                moves.append(move)
    if not moves:
        raise IllegalMove(f"No one tile that may be laid now joins {first} to {last} in that gauge.")
    return moves


def _without_h(line: Line, at: int) -> Found[str]:
    """`6` and `R6`, for the 6H and the R6H."""
    for length in (1, 2):
        words = line.words[at : at + length]
        for end, name in line.names.trains.at([*words, "h"], 0):
            if end == length + 1 == len(words) + 1:
                yield at + length + (line.word(at + length) in ("t", "train", "trains")), name


WORDS.slot("train")(lambda line, at: [*slots.train(line, at), *_without_h(line, at)])
WORDS.slot("trains")(lambda line, at: [*slots.trains(line, at), *_without_h(line, at)])

# The privates

WORDS.means(CloseSMS(), "close sms", "use sms")
WORDS.skip(CloseSMS, "keep sms [open]")
WORDS.question(AskAboutSMS, yes="close SMS", no="keep SMS")
WORDS.label(CloseSMS, "close SMS,", "sms")


@WORDS.spelling(CloseSMS)
def spell_close(game: Game, move: CloseSMS) -> str:
    return "close SMS"


@WORDS.phrase(
    PlacePortMarker,
    "[place|put] (port marker|token | cnm [marker|token] | marker) [[at|on|in] <hex> [port]]",
    "(use|close) cnm [[at|on|in|for] [port [of|at]] <hex> [port]]",
)
def mark_port(seat: Speaker, hex: str = "") -> list[Move]:
    """A port has no name, so it may go by that of the place which it serves."""
    every, grid = ports(seat.game), seat.game.edition.grid
    if not hex:
        return [PlacePortMarker(port) for port in every]
    served = [port for port in every if grid.hexes.get(hex) and grid.hexes[hex].name and port in grid.adjacent[hex]]
    return [PlacePortMarker(port) for port in served or [hex]]


@WORDS.spelling(PlacePortMarker)
def spell_marker(game: Game, move: PlacePortMarker) -> str:
    return f"port marker at {move.hex}"


# Failure


@WORDS.phrase(Bankrupt, "close <company>", "give up", hurts=True)
def close_company(seat: Speaker, company: str = "") -> list[Move]:
    if company not in ("", seat.company):
        raise IllegalMove(f"{company} is not the corporation that must find money.")
    return [Bankrupt()]


# The options


WORDS.means(BuyLicence(), "buy licence", "buy [electric] licence|license", "buy e [-] token", "electrify")
WORDS.skip(BuyLicence, "no|skip licence|license")
WORDS.question(Electrify, yes="buy licence", no="no licence")
WORDS.means(TakeLoan(), "take bond", "(take [out] | get|issue) bond")
WORDS.means(RepayLoans(), "repay bond", "(redeem | pay off|back | payoff) bond")
WORDS.skip(TakeLoan, "no|skip|keep bond")
WORDS.signal("courtesy", "pay interest [[,] <with_cash>]")  # it is paid unasked
