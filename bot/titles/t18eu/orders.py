"""18EU's minors and Pullmans."""

from collections.abc import Iterable

from bot.orders.phrases import trains
from bot.orders.phrases.shares import BUY, PRICE, START
from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.words import Meant, Speaker, Words
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Bid, BuyTrain, Discard, Move, Pass, PlaceStation
from engine.titles.t18eu.minors import TakeOverStation, minors_of
from engine.titles.t18eu.parts import PULLMAN, AuctionMinor, BuyMinor, CloseMinors, MergeMinor
from engine.titles.t18eu.stock import ChooseHome
from engine.titles.t18eu.trains import GiveUpPullman

WORDS = Words()

_AUCTION = "(auction|nominate|select|choose|pick|offer|open | put up)"
_AT = "[at|for | @] <price:number>"


@WORDS.phrase(
    AuctionMinor,
    f"{_AUCTION} [number | no [.]] <minor> [for auction|sale] [[,] [with] no [opening] bid | without bid]",
    "put <minor> up [for auction]",
    "minor|m <minor> [[please] , no [opening] bid]",
)
def auction(seat: Speaker, minor: str) -> list[Move]:
    return [AuctionMinor(minor)]


@WORDS.phrase(
    Bid,
    f"{_AUCTION} <minor> (at|for | @ | [,] [and] [i] [with] [opening] bid [of]) <number>",
    "bid <number> on|for <minor>",
    "minor|m <minor> , [ill | i] (open at|with | [opening] bid) <number>",
    "(open|start) (auction|bidding) on|for <minor> (at|for|with | @) <number>",
)
def open_with_bid(seat: Speaker, minor: str, number: int) -> list[Move]:
    return [Bid(minor, number)]


@WORDS.spelling(AuctionMinor)
def spell_auction(game: Game, move: AuctionMinor) -> str:
    return f"auction minor {move.minor}"


@WORDS.phrase(BuyMinor, f"{BUY} (<minor> | it | minor) [{PRICE}]", f"buy|take [{PRICE}]")
def buy_minor(seat: Speaker, minor: str = "", price: int | None = None) -> list[Meant]:
    offered = [move for move in seat.game.step.candidates(seat.game, seat.player) if isinstance(move, BuyMinor)]
    return [BuyMinor(minor or move.minor, move.price if price is None else price) for move in offered]


@WORDS.spelling(BuyMinor)
def spell_buy_minor(game: Game, move: BuyMinor) -> str:
    return f"buy minor {move.minor} at {move.price}"


WORDS.shorthand(
    f"{START} <company> {_AT} [,] (with|from|using) <minor>", "par {company} at {price}, merge {minor} into {company}"
)
WORDS.shorthand(
    f"{START} <company> (with|from|using) <minor> {_AT}", "par {company} at {price}, merge {minor} into {company}"
)
WORDS.shorthand(
    f"{START} <company> {_AT} [,] [with] [home] (in|at|on) <place>", "par {company} at {price}, home at {place}"
)
WORDS.shorthand(f"{START} <company> (in|at|on) <place> {_AT}", "par {company} at {price}, home at {place}")


@WORDS.phrase(
    MergeMinor,
    "merge|exchange|convert|fold|join|swap|trade <minor> [(into|with|to|for|in) [share of] <company> [share]]",
    "<minor> into <company>",
)
def merge(seat: Speaker, minor: str, company: str = "") -> list[Move]:
    if isinstance(seat.game.step, ChooseHome):
        company = company or seat.company
    started = [firm.id for firm in seat.game.companies.values() if firm.started]
    return [MergeMinor(minor, name) for name in ([company] if company else started)]


@WORDS.phrase(MergeMinor, "merge|exchange|convert|swap it [(into|with|for) [share of] <company> [share]]")
def merge_it(seat: Speaker, company: str = "") -> list[Move]:
    return [move for firm in minors_of(seat.game, seat.player) for move in merge(seat, firm.id, company)]


@WORDS.phrase(MergeMinor, "(with|from|use|minor|m) <minor>")
def start_from(seat: Speaker, minor: str) -> list[Move]:
    if not isinstance(seat.game.step, ChooseHome):
        raise IllegalMove(f"Say what is to be done with minor {minor}.")
    return merge(seat, minor)


@WORDS.spelling(MergeMinor)
def spell_merge(game: Game, move: MergeMinor) -> str:
    return f"merge minor {move.minor} into {move.company}"


@WORDS.phrase(
    PlaceStation, "(take [over] | keep|replace) station|token [[at|in|on] <hex>]", "[yes] (take it [over] | keep it)"
)
def take_over(seat: Speaker, hex: str = "") -> list[Meant]:
    if not isinstance(seat.game.step, TakeOverStation):
        raise IllegalMove("There is no minor's station to take over.")
    return [move for move in seat.choices(PlaceStation) if hex in ("", move.hex)]


WORDS.skip(PlaceStation, "drop|remove|decline|abandon station|token", "drop|abandon|leave it")
WORDS.question(TakeOverStation, yes="take over station", no="drop station")
WORDS.hints(BuyMinor, "get grab have mine")
WORDS.hints(Bid, "minor")


@WORDS.spelling(PlaceStation)
def spell_take_over(game: Game, move: PlaceStation) -> str | None:
    return "take over station" if isinstance(game.step, TakeOverStation) else None


@WORDS.phrase(CloseMinors, "close <minor>", "close all [of] [minor]", hurts=True)
def close(seat: Speaker, minor: str = "") -> list[Move]:
    return [CloseMinors((minor,) if minor else tuple(firm.id for firm in minors_of(seat.game, seat.player)))]


@WORDS.phrase(CloseMinors, "close it", hurts=True)
def close_it(seat: Speaker) -> list[Move]:
    return [CloseMinors((firm.id,)) for firm in minors_of(seat.game, seat.player)]


@WORDS.phrase(CloseMinors, "close <minor> (and | &) <other:minor>", hurts=True)
def close_two(seat: Speaker, minor: str, other: str) -> list[Move]:
    owned = tuple(firm.id for firm in minors_of(seat.game, seat.player))
    return [CloseMinors(owned if {minor, other} == set(owned) else (minor, other))]


@WORDS.phrase(CloseMinors, "close both [minor]", hurts=True)
def close_both(seat: Speaker) -> list[Move]:
    if len(minors_of(seat.game, seat.player)) != 2:
        raise IllegalMove("Say which minor you close.")
    return close(seat)


@WORDS.spelling(CloseMinors)
def spell_close(game: Game, move: CloseMinors) -> str:
    return "close all minors" if move.minors[1:] else f"close minor {move.minors[0]}"


def _pullman(line: Line, at: int) -> Iterable[tuple[int, str]]:
    if line.word(at) in ("pullman", "pullmans", "pulman"):
        yield at + 1 + (line.word(at + 1) in ("car", "train")), PULLMAN


WORDS.slot("train")(lambda line, at: [*slots.train(line, at), *_pullman(line, at)])
WORDS.slot("trains")(lambda line, at: [*slots.trains(line, at), *_pullman(line, at)])
WORDS.shorthand("[with|use|put] pullman [at|on|in|to | :] <place>", "run pullman at {place}")
WORDS.shorthand("(give up | return) pullman", "discard pullman")
WORDS.skip(Discard, "keep pullman")
WORDS.question(GiveUpPullman, no="keep pullman")


@WORDS.phrase(Discard, "keep it")
def keep_pullman(seat: Speaker) -> list[Move]:
    """No skip, which would give way to the same words for a minor's station."""
    return [Pass()] if isinstance(seat.game.step, GiveUpPullman) else []


@WORDS.spelling(BuyTrain)
def spell_buy_pullman(game: Game, move: BuyTrain) -> str | None:
    return trains.spell_buy(game, move).replace("buy P ", "buy pullman ") if move.train == PULLMAN else None


@WORDS.spelling(Discard)
def spell_discard_pullman(game: Game, move: Discard) -> str | None:
    return "discard pullman" if move.train == PULLMAN else None
