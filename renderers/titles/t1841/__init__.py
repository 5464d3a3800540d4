"""1841's own words and marks: concessions, borders, frozen companies and the off-board areas."""

from collections.abc import Collection, Iterator
from typing import ClassVar

from engine.board.hexes import Border
from engine.game import Game
from engine.state import Company, Player
from engine.titles.t1841.borders import borders
from engine.titles.t1841.parts import Own, is_frozen, is_minor
from engine.titles.t1841.track import area_of, unreached_areas
from renderers.text.wording import count
from renderers.titles import Look, Mark
from renderers.titles.t1841 import forming, prompts, sentences

__all__ = ["LOOK", "forming", "prompts", "sentences"]


class Look1841(Look):
    words: ClassVar = {"private": "concession"}
    flags: ClassVar = {
        "track_stops_at_borders": "track stops at the borders",
        "ordinary_companies_may_start": "companies without a concession may start",
        "privates_close": "the concessions close",
        "unified": "IRSFF may split, the Tuscan companies merge, historical presidencies can change hands",
        "veneto_apart": "only Veneto is left behind a border",
        "whole_chart": "the right of the market opens",
    }
    endings: ClassVar = {"offboards": "track reaches every off-board area", "bankrupt": "only one player is left"}
    bankruptcy = "You would lose all that you have, and then either borrow and play on, or resign."

    def game_facts(self, game: Game) -> dict[str, str]:
        return {"Off-board areas to reach": str(len(unreached_areas(game)))}

    def player_facts(self, game: Game, player: Player) -> dict[str, str]:
        owed = game.money(player.loans * game.edition.box.loans["player"].at_end)
        return {"Loans": f"{count(player.loans, 'loan')}, {owed}"} if player.loans else {}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        marks = {"minor": is_minor(company), "frozen": company.floated and is_frozen(game, company)}
        return {"Status": ", ".join(mark for mark, holds in marks.items() if holds)}

    def marks(self, game: Game) -> Iterator[Mark]:
        for hex in {area_of(game, hex): hex for hex in Own.of(game).reached}.values():
            yield Mark(hex, "linked", "an off-board area that has been reached")

    def frontiers(self, game: Game) -> Collection[Border]:
        return borders(game)


LOOK = Look1841()
