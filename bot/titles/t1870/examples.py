"""What `help` says about 1870's own moves, and when they are not suggested."""

from engine.game import Game
from engine.moves import Move
from engine.titles.t1870.stock import RedeemShare, Reissue

HELP = {
    "protect": (
        "When another player has sold shares of your company, you may buy them all, and the price does not fall.",
        ("protect MP", "no protect"),
    ),
    "redeem": (
        "As your stock turn, a company of yours may buy back one share: the pool's, or that of a player who agrees.",
        ("redeem 1 MP from pool", "redeem 1 MP from me"),
    ),
    "reissue": (
        "As your stock turn, a company with an empty IPO may put its redeemed shares on sale, at a new par.",
        ("reissue MP",),
    ),
    "bridge": (
        "No track crosses the Mississippi until a company owns the MRBC, which makes one river tile $40 cheaper.",
        ("buy MRBC for 40", "lay 5 at C18 using MRBC"),
    ),
    "cattle": ("The company that owns the SCC may put the cattle on a western city.", ("cattle at B11",)),
    "port": (
        "The company that owns the GSC may place a port. An open one pays others too; a closed one closes the GSC.",
        ("open port at M20", "closed port at M20", "close port"),
    ),
    "destination": (
        "When a train could run from its home to its destination, a company gets a station and an extra run.",
        ("destination on map", "destination to charter", "connect, run best and pay"),
    ),
}


def is_unwise(move: Move, game: Game, player: int) -> bool:
    return isinstance(move, RedeemShare | Reissue)
