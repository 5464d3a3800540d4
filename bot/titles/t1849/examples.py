"""What `help` says about 1849's own moves, and when they are not suggested."""

from engine.game import Game
from engine.mechanics.loans import TakeLoan
from engine.moves import Issue, Move
from engine.titles.t1849.parts import BuyLicence, CloseSMS

HELP = {
    "par": (
        "Start the corporation that is first in the queue. You may buy two of its singles in the same turn.",
        ("par RCS at 100 and buy 2 more", "start AFG at 100 in Terranova"),
    ),
    "certificate": (
        "Each corporation's last certificate is 20%, and is sold when no single lies with it. "
        "An outgoing president may be asked what to take for the president's certificate.",
        ("buy last certificate of IFT", "sell 30% IFT with last certificate", "take two singles"),
    ),
    "lay": (
        "Lay one tile. Narrow gauge pays a quarter of the terrain, but each hex of it counts double for most trains.",
        ("lay 78 at L12 facing SE-N", "lay narrow gentle at L12 to M11", "lay 653 at Catania"),
    ),
    "issue": (
        "After its trains, a corporation may sell its own shares to the pool, or buy one certificate back.",
        ("issue 2", "issue 3 with last certificate", "redeem 1"),
    ),
    "sms": (
        "The owner of the SMS may close it, to build and place a station in one coastal city without a connection.",
        ("close SMS, lay 653 at Catania, station at Catania", "keep SMS"),
    ),
    "port": ("The owner of the CNM may close it, to earn more at one port.", ("port marker at L14",)),
    "bankrupt": (
        "If you cannot pay for a train, its corporation closes. With no share left, you then borrow or leave.",
        ("bankrupt", "borrow 500", "leave the game"),
    ),
    "bond": (
        "With their options, a corporation may have a bond, buy another's station, and buy an electric licence.",
        ("take bond", "repay bond", "buy station at M9 from SFA for 50", "buy licence"),
    ),
}


def is_unwise(move: Move, game: Game, player: int) -> bool:
    return isinstance(move, CloseSMS | TakeLoan | BuyLicence | Issue)
