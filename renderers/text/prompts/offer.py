"""An offer that waits for an answer."""

from engine.errors import IllegalMove
from engine.game import Game
from engine.game.offers import Offer
from engine.moves import Accept
from renderers.text.consequences import consequences
from renderers.text.document import Document, Paragraph
from renderers.text.wording import foreseen, prompt, proposal


def terms(game: Game, offer: Offer) -> str:
    with game.without(offer):
        company = game.step.acts_for()
    return proposal(game.codec.move(offer.move), game, company, offer.by)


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
