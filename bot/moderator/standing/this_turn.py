"""`if NYC is in the pool buy one, else pass`, in the sender's own turn: the condition is looked at now."""

import re

from bot import orders
from bot.moderator.letter import Refusal
from bot.moderator.standing.plans import read_plan
from engine.game import Game


def decided(game: Game, player: int, text: str) -> str | None:
    """The moves whose condition holds. None unless all of the message reads as moves and conditions."""
    lines = [line for line in text.split("\n") if line and orders.kind_of(line, game) != "talk"]
    if not any(re.search(r"(?i)\bif\b", line) for line in lines) or "?" in text:
        return None
    try:
        plan = read_plan(game, player, lines)
        moves = plan.chosen(game, player)
    except (Refusal, orders.Refusal):
        return None
    if plan.happenings:  # they are for a turn to come
        return None
    if not moves:
        conditions = (condition.text(game) for branch in plan.branches for condition in branch.conditions)
        raise Refusal(f"Your condition does not hold ({'; '.join(conditions)}), so nothing was played.")
    return moves
