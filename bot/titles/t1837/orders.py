"""1837's auction and its leftovers, exchanges, and surrendering a train."""

from collections.abc import Iterable

from bot.orders.phrases.shares import BUY, SHARE, WANT
from bot.orders.phrases.trains import spell_train
from bot.orders.reading.slots import Place
from bot.orders.words import Meant, Speaker, Words
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Bid, Move, PlaceStation
from engine.titles.t1837.auction import ChooseHome, unsold
from engine.titles.t1837.joining import Invitation
from engine.titles.t1837.parts import BuyLeftover, Figures, Join, StayOut, Surrender
from engine.titles.t1837.stock import leftovers

WORDS = Words()
_PRICE = "[[at|for | @] <price:number>]"
_HALF = f"([other|second|remaining] (half | {SHARE}))"


@WORDS.phrase(
    Bid,
    "(auction|nominate|open|offer | put up | open (auction|bidding) on|for) <lot> [for auction]"
    " [[,] [at|for|with | @ | [with] bid [of]] <number>]",
    "put <lot> up [for auction|sale] [(at|for | @) <number>]",
)
def open_bidding(seat: Speaker, lot: str, number: int | None = None) -> list[Move]:
    return [Bid(lot, unsold(seat.game).get(lot, 0) if number is None else number)]


@WORDS.phrase(BuyLeftover, f"({BUY} | {WANT}) <item:minor> {_PRICE}", f"({BUY} | {WANT}) <item:private> {_PRICE}")
def buy_leftover(seat: Speaker, item: str, price: int | None = None) -> list[Move]:
    listed = leftovers(seat.game).get(item, price)
    if listed is not None and price not in (None, listed):
        raise IllegalMove(f"{item} costs {seat.game.money(listed)}, and no other price can be paid.")
    return [BuyLeftover(item)]


@WORDS.phrase(BuyLeftover, f"({BUY} | {WANT}) (<item:minor> {_HALF} | {_HALF} [of|in] <item:minor>) {_PRICE}")
def buy_half(seat: Speaker, item: str, price: int | None = None) -> list[Move]:
    if item in unsold(seat.game):
        raise IllegalMove(f"{item} itself is still unsold. To buy it, say `buy {item}`.")
    return buy_leftover(seat, item, price)


@WORDS.spelling(BuyLeftover)
def spell_leftover(game: Game, move: BuyLeftover) -> str:
    return f"buy {move.item}" if move.item in unsold(game) else f"buy {move.item} share"


@WORDS.phrase(PlaceStation, "<place>")
def choose_home(seat: Speaker, place: Place) -> Iterable[Meant]:
    if not isinstance(seat.game.step, ChooseHome):
        raise IllegalMove(f"Say what is to be done at {place.hexes[0]}.")
    return [PlaceStation(hex) for hex in place.hexes]


@WORDS.spelling(PlaceStation)
def spell_home(game: Game, move: PlaceStation) -> str | None:
    return f"home at {move.hex}" if isinstance(game.step, ChooseHome) else None


def _asked(seat: Speaker, minor: str, company: str) -> str:
    """The small company that is meant, which must go with any major or national that is named."""
    if not (minor or isinstance(seat.game.step, Invitation)):
        raise IllegalMove("Nobody is being asked about an exchange now.")
    minor = minor or seat.company
    if company not in ("", parent := Figures.of(seat.game).small[minor].joins):
        raise IllegalMove(f"{minor} can join only {parent}.")
    return minor


_JOIN = "(exchange|convert|merge|swap | fold in)"
_INTO = f"[(for|into|with|to) [{SHARE} of] <company> [{SHARE}]]"


@WORDS.phrase(
    Join,
    f"{_JOIN} (<minor> | it) {_INTO}",
    f"fold (<minor> | it) (in | into <company>) | {_JOIN} {_INTO}",
    "[<minor>] (join|joins) [<company>]",
    "form (<company> | it)",
)
def join(seat: Speaker, minor: str = "", company: str = "") -> list[Move]:
    return [Join(_asked(seat, minor, company))]


@WORDS.phrase(
    StayOut,
    "keep (<minor> | it) [out | for now]",
    "[<minor>] (stay|stays) out",
    f"(dont | do not) {_JOIN} [<minor> | it] [yet]",
    "(dont | do not) (form|join) [<company> | it] [yet]",
    "no exchange",
)
def stay_out(seat: Speaker, minor: str = "", company: str = "") -> list[Move]:
    return [StayOut(_asked(seat, minor, company))]


@WORDS.spelling(Join)
def spell_join(game: Game, move: Join) -> str:
    step, parent = game.step, Figures.of(game).small[move.company].joins
    if isinstance(step, Invitation) and step.company == move.company and step.founds(game):
        return f"form {parent}"
    return f"fold in {move.company}" if parent in Figures.of(game).nationals else f"exchange {move.company}"


@WORDS.spelling(StayOut)
def spell_stay_out(game: Game, move: StayOut) -> str:
    return f"keep {move.company}"


WORDS.question(Invitation, yes="exchange it", no="keep it")


@WORDS.phrase(Surrender, "(surrender|scrap|return | give up | hand in) <train>")
def surrender(seat: Speaker, train: str) -> list[Move]:
    return [Surrender(train)]


@WORDS.spelling(Surrender)
def spell_surrender(game: Game, move: Surrender) -> str:
    return f"surrender {spell_train(move.train)}"
