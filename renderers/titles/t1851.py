"""1851's own words: picking a private, and what floating brings."""

from collections.abc import Iterable
from typing import ClassVar

from engine.game import Game
from engine.state import Company
from engine.titles.t1851.opening import PickPrivate
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.prompts.auction import private_card
from renderers.text.wording import prompt
from renderers.titles import Look, Mark


class Look1851(Look):
    rounds: ClassVar = {"Start": "the sale of the privates"}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        if company.floated or not company.started:
            return {}
        return {"Floats with": game.money(game.shares.capital(company))}

    def marks(self, game: Game) -> Iterable[Mark]:
        for (hex, _), phase in game.board.closed.items():
            yield Mark(hex, "closed", f"closed until phase {phase}")


LOOK = Look1851()


def _private(game: Game, name: str) -> str:
    card = game.edition.privates[name]
    return f"{card.id} ({card.name}), for {game.money(card.price)}. {private_card(game, name)}"


@prompt.register
def _(step: PickPrivate, game: Game, player: int) -> Document:
    cash = game.money(game.players[player].cash)
    return [
        Paragraph(f"You must buy one private, at its price. You have {cash}."),
        Bullets(tuple(_private(game, name) for name in game.privates.unsold())),
    ]
