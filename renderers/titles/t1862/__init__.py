"""1862 in words."""

from typing import ClassVar

from engine.game import Game
from engine.state import Company, Player
from engine.titles.t1862.state import own
from engine.titles.t1862.stations import has_link
from engine.titles.t1862.stock import fine_for
from renderers.text.wording import count
from renderers.titles import Look
from renderers.titles.t1862 import mergers, operating, parliament, sentences

__all__ = ["LOOK", "mergers", "operating", "parliament", "sentences"]


class Look1862(Look):
    words: ClassVar = {"president": "director"}
    rounds: ClassVar = {"PR": "Parliament round"}
    flags: ClassVar = {"lner_forms_after_this_set": "the LNER forms after this set, and the game ends one set later"}
    endings: ClassVar = {"lner": "the LNER has formed"}

    def train_note(self, label: str) -> str:
        warranties = label.count("*")
        return f" with {count(warranties, 'warranty', 'warranties')}" if warranties else ""

    def game_facts(self, game: Game) -> dict[str, str]:
        waiting: dict[str, list[str]] = {}
        for name, phase in own(game).available.items():
            if name in game.companies and not game.companies[name].started:
                label = "Not started" if game.edition.has_come(phase, game.state.phase) else f"From phase {phase}"
                waiting.setdefault(label, []).append(f"{name} ({own(game).dealt[name]})")
        facts = {label: ", ".join(names) for label, names in waiting.items()}
        if own(game).lner:
            facts["LNER"] = "formed, so no track, stations or mergers, and sales do not move prices"
        return facts

    def player_facts(self, game: Game, player: Player) -> dict[str, str]:
        owed = (game.companies[name] for name, winner in own(game).obligations.items() if winner == player.id)
        fines = (f"{c.id} (or be fined {game.money(fine_for(game, c))})" if c.started else c.id for c in owed)
        return {"Must float": ", ".join(fines)}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        status = "chartered" if company.id in own(game).chartered else "unchartered"
        if company.president is None:
            status = "in receivership"
        return {
            "Permits": ", ".join(own(game).permits[company.id]),
            "Status": status if company.started else "",
            "London": "linked" if has_link(game, company.id) else "",
        }


LOOK = Look1862()
