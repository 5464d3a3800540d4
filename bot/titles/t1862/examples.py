"""What `help` says about 1862's own moves, and when they are not suggested."""

from bot.orders.sensible import can_float
from engine.game import Game
from engine.moves import Bid, Move
from engine.titles.t1862.moves import Acquire, AddTown, MergeWith, OfferCharter
from engine.titles.t1862.state import own

HELP = {
    "parliament": (
        "Offer a company's charter for auction, with an opening bid. The winner is fined unless it has "
        "floated by the end of the stock round.",
        ("offer ECR in parliament, bid 0", "bid 15", "par 68 and float it"),
    ),
    "bid": ("Raise the bid for the charter that is up, in fives.", ("bid 15",)),
    "par": (
        "Start a company, and buy the director's certificate. One without a charter buys its stations when it floats.",
        ("par {company} at {price}", "start {company} at 74 with 4 stations", "buy 3 stations"),
    ),
    "link": ("A link to London takes a station and the whole of a turn's track.", ("link London",)),
    "town": ("Add a town to plain track, as an upgrade.", ("add town at E10 on NE-SW",)),
    "dividend": (
        "Pay the revenue out, or keep it. With `hudson` the company adds its own cash, to move the price further.",
        ("pay", "withhold", "pay with hudson"),
    ),
    "train": (
        "A train is freight (F), local (L) or express (E), and needs that permit. The director cannot help: a "
        "company that cannot pay sells its treasury shares, or refinances.",
        ("buy 2F", "buy a 2F with one warranty", "buy 2F from {company}", "sell treasury shares", "refinance"),
    ),
    "merge": (
        "Merge at the start of a turn, or acquire at its end. Two old shares make one new, and an odd share becomes "
        "an option.",
        (
            "merge with ECR, ECR survives",
            "acquire ECR, ECR survives",
            "keep option",
            "sell option",
            "remove station G8",
        ),
    ),
    "redeem": ("A company may buy one of its own shares from the pool.", ("redeem 1",)),
}


def is_unwise(move: Move, game: Game, player: int) -> bool:
    match move:
        case OfferCharter(bid=bid) | Bid(amount=bid):
            return _risks_a_fine(game, player, bid)
        case AddTown():  # it takes the whole turn, and would leave the home without a tile
            return game.step.duty(game, player) is not None
    return isinstance(move, MergeWith | Acquire)


def _risks_a_fine(game: Game, player: int, bid: int) -> bool:
    owes = any(winner == player and not game.companies[name].floated for name, winner in own(game).obligations.items())
    return owes or not can_float(game, player, min(game.edition.pars), spent=bid)
