"""Nationalising, in words."""

from engine.game import Game
from engine.mechanics.nationalising import Nationalise, Nationalised, NationalisingTurn
from renderers.text.document import Document
from renderers.text.prompts.stock import stock_turn
from renderers.text.wording import prompt, sentence, stake


@sentence.register
def _(event: Nationalised, game: Game) -> str:
    taken = f"{event.percent}% of {event.company} from {game.name(event.owner)}"
    return f"{game.name(event.player)} nationalised {taken} for {game.money(event.price)}."


def nationalisations(step: NationalisingTurn, game: Game, player: int) -> list[str]:
    """A line of the prompt for each certificate that could be taken."""
    lines = []
    for move in step.choices(game, player):
        if isinstance(move, Nationalise):
            company = game.companies[move.company]
            taken = f"{stake(game, company, move.size)} {company.id} from {game.name(move.owner)}"
            lines.append(f"Nationalise {taken} for {game.money(step.price(game, company, move.size))}, unasked.")
    return lines


@prompt.register
def _(step: NationalisingTurn, game: Game, player: int) -> Document:
    return stock_turn(step, game, player, nationalisations(step, game, player))
