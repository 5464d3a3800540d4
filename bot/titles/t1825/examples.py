"""What `help` says about 1825's own moves, and when they are not suggested."""

from bot.titles.t1825.orders import leaves_no_director
from engine.game import Game
from engine.moves import Move, SellShares
from engine.titles.t1825.parts import SellPrivate

HELP = {
    "par": (
        "Start a company that is on sale. A major's price is fixed. You choose a minor's, and pay four times it.",
        ("start {company}", "par {other} at {price}"),
    ),
    "private": (
        "Buy a private from the bank at its price, or sell one to the bank for £30 less.",
        ("buy {lot}", "sell {lot} to the bank"),
    ),
    "receivership": (
        "You may sell a director's certificate that nobody can take over, but must say so. "
        "Whoever then runs the company may lease a train for each turn, and build on credit.",
        ("sell 2 {company} into receivership", "lease 5"),
    ),
    "lay": (
        "Lay two tiles that do not touch, or one upgrade. The turn's station may come before, between or after them.",
        ("{lay}",),
    ),
    "double-head": (
        "Two 2-trains may run together as one 3-train, as in `double-head Swindon-Reading-London` or "
        "`run 2T+2T V14-V16-V20`. The best run considers that.",
        ("run",),
    ),
    "tank": (
        "Where there are tank engines, `3T` may be asked about: `buy 3T tank` is one of them, and this the other kind.",
        ("buy 3-train",),
    ),
}


def is_unwise(move: Move, game: Game, player: int) -> bool:
    return isinstance(move, SellPrivate) or (isinstance(move, SellShares) and leaves_no_director(game, move))
