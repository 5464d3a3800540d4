"""What a ruined player may do, in words."""

from engine.game import Game
from engine.mechanics.loans import terms
from engine.mechanics.ruin import BorrowOrLeave, PlayerLeft
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.wording import prompt, sentence


@sentence.register
def _(event: PlayerLeft, game: Game) -> str:
    return f"{game.name(event.player)} left the game."


@prompt.register
def _(step: BorrowOrLeave, game: Game, player: int) -> Document:
    loan = terms(game, game.players[player])
    lent, owed = game.money(loan.amount), game.money(loan.at_end)
    ways = (
        f"`borrow`: the bank pays you {lent}, and {owed} is taken off your score at the end.",
        "`leave the game`: you take no more turns.",
    )
    return [Paragraph("You have no cash and no share left. Do you borrow, or leave the game?"), Bullets(ways)]
