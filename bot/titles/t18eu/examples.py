"""What `help` says about 18EU's own moves, and when they are not suggested."""

from engine.game import Game
from engine.moves import Move
from engine.titles.t18eu.parts import MergeMinor

HELP = {
    "auction": (
        "Put a minor up for sale, with a bid or without. If nobody bids, its price falls until somebody buys it.",
        ("auction minor 7", "bid 100 on minor 7", "buy minor 7 at 80"),
    ),
    "bid": ("Bid on the minor that is up, in fives.", ("bid 100 on minor 7", "bid 105")),
    "par": (
        "Start a corporation from one of your minors or, once the minors have gone, in any free city.",
        ("start BNR at 90 with minor 2", "start AIRS at 100 in Berlin"),
    ),
    "merge": (
        "Give a minor to a connected corporation for a share. The corporation may take over its station.",
        ("merge minor 4 into DR", "take over station", "drop station", "close minor 7"),
    ),
    "issue": ("A corporation may sell its own shares to the pool, or buy them back.", ("issue 2", "redeem 1")),
    "pullman": (
        "A Pullman earns one stop of a run a second time.",
        ("buy a pullman", "run, pullman at Paris", "discard pullman"),
    ),
}


def is_unwise(move: Move, game: Game, player: int) -> bool:
    """A minor is not given up unasked, and least of all for a share from the pool, which loses all that it has."""
    if not isinstance(move, MergeMinor):
        return False
    return not game.step.duty(game, player) or not game.companies[move.company].treasury
