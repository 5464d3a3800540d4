"""What `help` says about 1856's own moves, and when they are not suggested."""

from engine.game import Game
from engine.mechanics.loans import TakeLoan
from engine.moves import Move
from engine.titles.t1856.markers import BuyMarker

HELP = {
    "loan": (
        "Until the first 6-train a company may take one $100 loan a turn, at $10 interest, or repay after its trains.",
        ("take loan", "repay 1 loan", "repay all loans"),
    ),
    "marker": (
        "A bridge marker adds $10 to each route to Buffalo, and a tunnel marker to Sarnia. Each costs $50.",
        ("buy bridge marker", "buy tunnel marker"),
    ),
    "port": ("The company that owns the GLSC may put its port on a hex with an anchor.", ("port at C14",)),
    "merge": (
        "At the first 6-train, a company that still has loans merges into the CGR, unless its president repays them.",
        ("merge into CGR", "repay with my cash", "remove station N3", "discard 4T", "keep trains"),
    ),
    "borrow": (
        "Until it has had a permanent train, the CGR may run a borrowed diesel whenever it has no train.",
        ("borrow diesel", "no borrow"),
    ),
}


def is_unwise(move: Move, game: Game, player: int) -> bool:
    return isinstance(move, TakeLoan | BuyMarker)
