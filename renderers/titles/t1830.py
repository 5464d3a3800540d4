"""1830's own words."""

from engine.game import Game
from engine.moved import keep_old_names
from engine.titles.t1830 import HudsonStation
from renderers.text.document import Document, Paragraph
from renderers.text.prompts import company_figures
from renderers.text.wording import place, prompt

keep_old_names(__name__, LOOK="renderers.titles:LOOK", Look1830="renderers.titles:Look")


@prompt.register
def _(step: HudsonStation, game: Game, player: int) -> Document:
    offer = f"DH lets it place this turn's station at {place(game, step.hex)} for nothing. If you pass, that is lost."
    return [company_figures(game, game.companies[step.company], player), Paragraph(offer)]
