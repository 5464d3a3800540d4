"""What `help` says about 1837's own moves, and when they are not suggested."""

from engine.game import Game
from engine.moves import Move
from engine.titles.t1837.parts import Surrender

HELP = {
    "auction": (
        "Open the bidding on any unsold item. The others raise by 5 or more, or drop out.",
        ("auction SPB at 40", "open SD2", "bid 55"),
    ),
    "leftovers": (
        "What the auction left, and the second halves of UG1 and UG3, must be bought before any share.",
        ("buy Tauern", "buy UG1 share"),
    ),
    "exchange": (
        "Before a round, a coal company may join its major for a share, and a minor its national.",
        ("exchange EPP", "keep EPP", "form KK", "fold in KK2"),
    ),
    "home": ("SD5 chooses Milan or Venice before the first operating round.", ("home at Milan",)),
    "surrender": (
        "A company at its train limit may pay half a train's price to give it up, and must then buy another.",
        ("surrender 1G, buy 2G",),
    ),
}


def is_unwise(move: Move, game: Game, player: int) -> bool:
    return isinstance(move, Surrender)
