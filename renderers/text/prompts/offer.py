"""An offer that waits for an answer."""

from engine.errors import IllegalMove
from engine.game import Game
from engine.game.offers import Offer
from engine.moves import Accept, LayTile
from renderers.text.consequences import consequences
from renderers.text.document import Document, Paragraph
from renderers.text.sentences import proposal
from renderers.text.track import facing
from renderers.text.wording import foreseen, place, prompt


def terms(game: Game, offer: Offer) -> str:
    with game.without(offer):
        company = game.step.acts_for()
    return proposal(game.codec.move(offer.move), game, company, offer.by)


@foreseen.register
def _(move: LayTile, game: Game, player: int) -> Document:
    hex = place(game, move.hex)
    told = f"The track at {hex} will face {facing(game, move)}."
    for name in game.companies:
        if move.hex in game.edition.charters[name].protects:
            told += f" You are asked because that hex is kept for {game.name(name)}."
    return [Paragraph(told)]


@prompt.register
def _(step: Offer, game: Game, player: int) -> Document:
    asked = Paragraph(f"{game.name(step.by)} asks you to accept or decline offer {step.number}: {terms(game, step)}.")
    try:
        step.check(game, player, Accept(step.number))
    except IllegalMove as refusal:
        return [asked, Paragraph(f"It can no longer be accepted. {refusal}")]
    with game.without(step):
        changes = foreseen(game.codec.move(step.move), game, step.by)
    changes = changes or consequences(game, player, Accept(step.number))
    return [asked, Paragraph("If you accept:"), *changes] if changes else [asked]
