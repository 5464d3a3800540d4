"""What `help` says about 1841's own moves, and when they are not suggested."""

from engine.game import Game
from engine.mechanics.station_trade import BuyPlacedStation
from engine.moves import BuyShare, Issue, Move, Par, SellShares
from engine.titles.t1841.investing import Invest
from engine.titles.t1841.secession import AnotherRound
from engine.titles.t1841.stock import BuyFromPlayer

HELP = {
    "auction": (
        "Put a concession up with a bid, or raise. In version 1 the bids are sealed, and all go in one order.",
        ("auction SFTG at 20", "bid 45", "bids Bayard 25, SFTG 60"),
    ),
    "concession": (
        "Its owner alone may start that company. From the second stock round the bank sells those that it has.",
        ("buy concession SFTC",),
    ),
    "par": (
        "Start a company, buy up to 40% of it, place its bases, and buy all the stations that it will ever have.",
        ("par SFTG at 144, buy 2 more, buy 4 stations", "start CTDA at 216 in Parma and Modena with 4 stations"),
    ),
    "invest": (
        "After its trains a company takes a stock turn of its own. Those are its trades, never yours.",
        ("issue 3", "sell 2 SFTG", "buy 1 AFI from pool", "buy president's certificate of SFL from pool"),
    ),
    "trade": (
        "After its dividend a company may buy a station that another has placed, if that one's player agrees.",
        ("buy station at L14 from ATFA for 40",),
    ),
    "emergency": (
        "Each company up the chain gives its cash and sells at half price, and last of all you do.",
        ("emergency sell 2 ATFA", "buy 5T with help", "bankrupt and borrow", "bankrupt and resign"),
    ),
    "merge": (
        "At the end of its turn a company may merge with one of its size, and a minor may become a major.",
        ("merge with SFTG into AFI", "transform into CTS", "price 276", "remove station F8", "keep the rest"),
    ),
    "exchange": (
        "When companies merge or split, you may be asked what you take for old shares, and be offered new ones.",
        ("take presidency", "take a share", "take cash", "take SB", "buy it", "another round", "no more rounds"),
    ),
}


def is_unwise(move: Move, game: Game, player: int) -> bool:
    """A company's money is not spent or raised on shares unless it must be, and no price is made up for a bargain."""
    if isinstance(game.step, Invest) and isinstance(move, BuyShare | Par | Issue | SellShares):
        return not game.step.duty(game, player)
    return isinstance(move, BuyPlacedStation | BuyFromPlayer | AnotherRound)
