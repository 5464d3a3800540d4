"""A computer player for every title. It is given one seat's view of a game, and chooses from that seat's choices.

advice = decide(game.view(seat), seat, seed)
game.play(seat, advice.move)
"""

from bot.player.deciding import Level, decide
from bot.player.hints import Advice, Hints

__all__ = ["Advice", "Hints", "Level", "decide"]
