"""What `help` says about 1853's own moves, and which of them are never suggested."""

from engine.game import Game
from engine.moves import Move
from engine.titles.t1853.port import DismissBuilder, HireBuilder

HELP = {
    "par": None,
    "contract": (
        "A contract bid is sealed, so send it privately. Name each city, and after it the company whose share you want "
        "for it; then the bond, which is at least the sum of the cities' values. It is repaid when track joins "
        "the cities. Until the last bid is in, a new one replaces yours.",
        ("contract Calcutta EIR, Patna EIR, Delhi NWR, bond 115",),
    ),
    "draw": (
        "In Random Draw's dealing round, draw a card, and then buy that share or put it up for anybody to buy.",
        ("draw", "buy it", "put it up", "draw, buy if EIR or GIP", "buy EIR from available"),
    ),
    "elephant": (
        "The holder of the Elephant may offer it to one player, and may call an extra operating round.",
        ("keep Elephant", "extra OR", "no extra OR"),
    ),
    "hire": (
        "In the Port variant, a company with an inland home may hire another to build to it.",
        ("hire MSM", "dismiss builder"),
    ),
    "train": (
        "A train keeps to its gauge: T is broad and M is metre, and I never guess which. The director's own cash, or a "
        "manager's credit, is used only if you say so.",
        ("buy 3T", "buy 2M", "buy 3T from {company} for {cost}", "buy 3T with my cash", "buy 3T on credit"),
    ),
}


def is_unwise(move: Move, game: Game, player: int) -> bool:
    return isinstance(move, HireBuilder | DismissBuilder)
