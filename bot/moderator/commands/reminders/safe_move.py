"""What is played for somebody whose time is up: nothing that buys, sells, lays or agrees."""

from bot import orders
from engine.game import Game
from engine.game.offers import Offer
from engine.moves import Dividend, Run

MOST_STEPS = 30


def safe_turn(game: Game, player: int) -> list[orders.Played]:
    """The steps that end the player's turn. None if it needs a real choice, since half a turn would help nobody."""
    turn, steps = _turn(game, player), list[orders.Played]()
    while _turn(game, player) == turn:
        try:
            played = orders.play(game, player, _safe_order(game), typed=False, advice=False)
        except orders.Refusal:
            return []
        if not played.moves or len(steps) == MOST_STEPS:
            return []
        steps.append(played)
        game = played.game
    return steps


def _turn(game: Game, player: int) -> tuple[int, str | None] | None:
    return next(((game.state.turn, company) for actor, company, _ in game.decisions if actor == player), None)


def _safe_order(game: Game) -> str:
    if isinstance(game.step, Offer):
        return "decline"
    if Run in game.step.takes:
        return "run best"
    return "withhold" if Dividend in game.step.takes else "pass"
