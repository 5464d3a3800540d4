"""The stations that a merger has left over, in words."""

from engine.game import Game
from engine.mechanics.mergers import RemoveStation, ShedStations
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.prompts.operating import city_name
from renderers.text.prompts.pictures import CLOSE_UP, picture_for
from renderers.text.wording import place, prompt


@prompt.register
def _(step: ShedStations, game: Game, player: int) -> Document:
    moves = [move for move in step.choices(game, player) if isinstance(move, RemoveStation)]
    places = (city_name(game, (move.hex, move.city)) if move.city else place(game, move.hex) for move in moves)
    return [Paragraph(f"{step.duty(game, player)} Any of these may go:"), Bullets(tuple(places))]


picture_for.register(ShedStations, lambda step: CLOSE_UP)
