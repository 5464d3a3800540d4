"""1899's own words and marks: Inner Mongolia, and the closed Port Arthur."""

from collections.abc import Iterator
from typing import ClassVar

from engine.game import Game
from engine.state import Company
from engine.titles.t1899.parts import Figures
from engine.titles.t1899.routes import Routes1899
from renderers.geometry.palette import CRIMSON
from renderers.titles import Look, Mark


class Look1899(Look):
    words: ClassVar = {"subsidy": "mail"}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        links = Routes1899(game).links(company)
        return {"Links to Mongolia": str(links)} if links else {}

    def marks(self, game: Game) -> Iterator[Mark]:
        routes = Routes1899(game)
        values = routes.mongolia_values()
        meaning = f"Inner Mongolia pays {' / '.join(map(str, values))} for 1 to {len(values)} links"
        yield Mark(routes.mongolia()[-1][0], f"{values[0]}–{values[-1]}", meaning)
        ferry = game.state.privates.get("YSC")
        if ferry and not ferry.used:
            meaning = "closed to stations until the ferry is laid, or YSC closes"
            yield Mark(Figures.of(game).port_arthur, "closed", meaning, colour=CRIMSON)


LOOK = Look1899()
