"""The one legal move that an order means, in the present step."""

from collections.abc import Iterable

from bot.orders.language import spell
from bot.orders.refusals import Mendable
from bot.orders.words import Meant, Sense, Speaker
from engine.choices import Amounts, example_of
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import BuyTrain, Move


class Several(Exception):
    """More than one legal move fits an order."""

    def __init__(self, moves: list[Move], times: int) -> None:
        self.moves, self.times = moves, times


def only_move(seat: Speaker, senses: Iterable[Sense]) -> tuple[Sense, Move]:
    """Raises Several, or the reason against the first move that the words could mean."""
    game, legal, reasons = seat.game, dict[Meant, Sense](), list[IllegalMove]()
    for sense in senses:
        try:
            meanings = sense.moves(seat)
        except IllegalMove as error:
            reasons.append(error)
            continue
        for meant in meanings:
            move = example_of(meant)
            if objection := seat.objection(move):
                reasons.append(Mendable(str(objection), rule=objection.rule, move=move))
            else:
                legal.setdefault(meant if isinstance(meant, Amounts) and meant.low < meant.high else move, sense)
    moves = []
    for meant in legal:
        if isinstance(meant, Amounts):
            span = f"from {game.money(meant.low)} to {game.money(meant.high)}"
            raise Mendable(f"Say how much: it can be {span}.", spell(game, meant.at(meant.low)))
        moves.append(meant)
    if not moves and not reasons:
        raise IllegalMove("No legal move fits that now. 'choices' lists those that there are.")
    if not moves:
        raise min(reasons, key=lambda reason: _is_far_off(game, reason))
    if moves[1:]:
        raise Several(moves, legal[moves[0]].settled_by(game, moves[0]).times)
    return legal[moves[0]], moves[0]


def _is_far_off(game: Game, reason: IllegalMove) -> bool:
    """`a freight` names every size of it, and only the reason against the one on sale is of use."""
    move = reason.move if isinstance(reason, Mendable) else None
    if not isinstance(move, BuyTrain) or move.source not in ("bank", "pool"):
        return False
    return all(form.name != move.train for card in game.depot.on_sale() for form in card.forms)
