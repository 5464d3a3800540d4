"""1856's own facts and marks: loans, escrow, destinations and markers."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from engine.game import Game
from engine.state import Company, Player
from engine.titles.t1856.building import awaits_connection
from engine.titles.t1856.loans import loan_limit
from engine.titles.t1856.markers import markers_left, markers_of
from engine.titles.t1856.parts import Figures, Own, loans_are_due, terms_now
from engine.titles.t1856.shares import half_president
from engine.titles.t1856.trains import is_fledgling
from renderers.text.wording import capital, listed
from renderers.titles import Look, Mark
from renderers.titles.t1856 import prompts, sentences

__all__ = ["LOOK", "prompts", "sentences"]


class Look1856(Look):
    flags: ClassVar[Mapping[str, str]] = {
        "loans_fall_due": "all loans fall due",
        "towns_may_be_replaced": "towns may be replaced",
        "port_removed": "the port goes",
    }

    def game_facts(self, game: Game) -> dict[str, str]:
        terms = terms_now(game)
        facts = {"Sold to operate": f"{terms.percent}%", "Funding of a new company": terms.funding}
        for kind in Figures.of(game).markers:
            if (left := markers_left(game, kind)) is not None:
                facts[f"{capital(kind)} markers left"] = str(left)
        return facts

    def player_facts(self, game: Game, player: Player) -> dict[str, str]:
        return {"Must buy": "a CGR share"} if half_president(game) == player.id else {}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        own, facts = Own.of(game), {}
        if company.floated and (company.loans or not loans_are_due(game)):
            facts["Loans"] = f"{company.loans} of {loan_limit(game, company)}"
        if escrow := own.escrow.get(company.id):
            facts["Escrow"] = game.money(escrow)
        if awaits_connection(game, company):
            goal = Figures.of(game).destinations[company.id]
            facts["Destination"] = f"{goal.start} to {listed(goal.ends, 'or')}"
        if markers := markers_of(game, company.id):
            facts["Markers"] = ", ".join(markers)
        if is_fledgling(game, company.id):
            facts["Price fixed"] = "until a permanent train"
        return facts

    def marks(self, game: Game) -> Iterator[Mark]:
        figures = Figures.of(game)
        for company in game.companies.values():
            if company.started and awaits_connection(game, company):
                for hex in figures.destinations[company.id].ends:
                    meaning = f"{company.id}'s destination"
                    yield Mark(hex, f"{company.id} goal", meaning, company.id, key="a company's destination")
        for name, kind in figures.markers.items():
            if Own.of(game).markers.get(name):
                yield Mark(kind.hexes[0], name, f"{game.money(kind.bonus)} more with a {name} marker")
        if port := Own.of(game).port:
            yield Mark(port[1], "port", f"a port worth {game.money(figures.port.bonus)} to {port[0]}", port[0])


LOOK = Look1856()
