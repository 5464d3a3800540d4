"""A borrowed train, in words."""

from engine.game import Game
from engine.mechanics.borrowing import Borrow, TrainBorrowed
from renderers.text.document import Document, Paragraph
from renderers.text.prompts.operating import company_figures, outlook
from renderers.text.terms import price_of
from renderers.text.wording import listed, prompt, sentence, train, word


@sentence.register
def _(event: TrainBorrowed, game: Game) -> str:
    fee = f" for {game.money(event.fee)}" if event.fee else ""
    return f"{event.company} {word(game, 'borrowed')} {train(event.train, game)}{fee}."


def _offer(step: Borrow, game: Game) -> str:
    trains = listed((train(name, game) for name in step.trains(game)), "or")
    offer = f"It may `{word(game, 'borrow')}` {trains} for this turn's run, for {price_of(game, step.fee(game))}."
    return f"{offer} It will, unless you say `no borrow`." if step.in_passing(game) else offer


@prompt.register
def _(step: Borrow, game: Game, player: int) -> Document:
    return [company_figures(game, game.companies[step.company], player), Paragraph(_offer(step, game))]


@outlook.register
def _(step: Borrow, game: Game, player: int) -> list[str]:
    return [_offer(step, game)] if step.trains(game) else []
