"""A claimed revenue, in words."""

from engine.game import Game
from engine.mechanics.claims import RevenueClaimed
from renderers.text.wording import sentence


@sentence.register
def _(event: RevenueClaimed, game: Game) -> str:
    return f"{game.name(event.company)} declared {game.money(event.revenue)}, counted by hand."
