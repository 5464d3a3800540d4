"""What `help` says about 1835's own moves, and when they are not suggested."""

from engine.game import Game
from engine.moves import Move
from engine.titles.t1835.shares import TakeSmall

HELP = {
    "packet": ("Buy one item that is on offer, at its price, or pass.", ("buy NF", "buy minor 2", "buy BY presidency")),
    "certificates": (
        "The IPO sells only its next certificate, whatever its size. In a sale, say which if there is a choice. "
        "On losing a presidency you get one large certificate if there is one, and may then ask for two small ones.",
        (
            "start BA",
            "buy 5% PR from pool",
            "sell 20% HE as one certificate",
            "sell 10% PR as 5+5",
            "swap for two 10s",
        ),
    ),
    "nationalise": (
        "With 55% of a corporation, your purchase may be another player's certificate, at half as much again.",
        ("nationalise 20% HE", "nationalise SX"),
    ),
    "powers": (
        "A corporation may use its president's privates for a free extra tile or station. Each must be named.",
        ("lay 4 at M15 using OBB", "lay 211 at L6 using PfB", "station at L14 using NF"),
    ),
    "prussian": (
        "From the first 4-train, minor 2 may become the Prussian. The other minors, BB and HB may then go into it.",
        ("form Prussian", "don't form", "exchange minor 3, HB", "exchange all", "exchange none"),
    ),
}


def is_unwise(move: Move, game: Game, player: int) -> bool:
    return isinstance(move, TakeSmall)
