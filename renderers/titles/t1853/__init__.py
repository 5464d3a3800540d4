"""1853's own words, and what it adds to the sheet and the map."""

from collections.abc import Iterable
from typing import ClassVar

from engine.game import Game
from engine.state import Company, Player
from engine.titles.t1853.dealing import DealingRound
from engine.titles.t1853.parts import figures, own
from renderers.titles import Area, Look, Mark, Progress
from renderers.titles.t1853 import prompts, sentences
from renderers.titles.t1853.marks import bond_told, bonds, contract_marks, territories

__all__ = ["LOOK", "prompts", "sentences"]


class Look1853(Look):
    words: ClassVar = {"president": "director", "station": "base", "priority": "Elephant", "subsidy": "mail"}
    rounds: ClassVar = {"Contracts": "the contract bids", "Dealing": "the dealing round"}

    def game_facts(self, game: Game) -> dict[str, str]:
        for step in game.agenda:
            if isinstance(step, DealingRound):
                return {"Deck": f"{len(step.deck)} cards", "Available": ", ".join(sorted(step.available)) or "none"}
        return {}

    def player_facts(self, game: Game, player: Player) -> dict[str, str]:
        if player.id not in own(game).contracts:
            return {}
        return {"Bond": bond_told(game, player.id)}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        state, territory = own(game), figures(game).territories[company.id]
        manager = game.shares.runs(company) if company.president is None else None
        facts = {
            "Manager": "" if manager is None else game.name(manager),
            "Debt": game.money(state.debts[company.id]) if company.id in state.debts else "",
            "Builder": state.builders.get(company.id, ""),
            "Shares": "frozen" if state.frozen == company.id else "",
            "Territory": "{}-{}, {}-{}".format(*territory.rows, *territory.columns),
        }
        return {label: value for label, value in facts.items() if value}

    def marks(self, game: Game) -> Iterable[Mark]:
        for hirer, builder in own(game).builders.items():
            yield Mark(figures(game).hiring[hirer], builder, f"{builder} is building here for {hirer}", builder)
        yield from contract_marks(game)

    def areas(self, game: Game) -> Iterable[Area]:
        return territories(game.edition)

    def progress(self, game: Game) -> Iterable[Progress]:
        return bonds(game)


LOOK = Look1853()
