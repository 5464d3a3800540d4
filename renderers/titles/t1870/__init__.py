"""1870's own facts and marks: destinations, unsettled sales, the cattle and the port."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from engine.game import Game
from engine.state import Company
from engine.titles.t1870.parts import Figures, Own
from engine.titles.t1870.river import BRIDGE, is_unbridged
from renderers.titles import Look, Mark
from renderers.titles.t1870 import prompts, sentences

__all__ = ["LOOK", "prompts", "sentences"]


class Look1870(Look):
    flags: ClassVar[Mapping[str, str]] = {"markers_removed": "the port and the cattle go"}

    def game_facts(self, game: Game) -> dict[str, str]:
        facts = {}
        if is_unbridged(game):
            facts["River"] = f"closed until a company owns {BRIDGE}"
        if sales := Own.of(game).unsettled:
            facts["Unsettled sales"] = ", ".join(f"{sale.count} {sale.company}" for sale in sales)
        return facts

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        own, hex = Own.of(game), Figures.of(game).destinations[company.id]
        reached = {"map": f"{hex} (doubled)", "charter": "reached"}
        facts = {"Destination": reached.get(own.connected.get(company.id, ""), hex)}
        if company.ipo and company.id in own.reissued:
            facts["Reissued"] = f"at {game.money(company.par or 0)}"
        return facts

    def marks(self, game: Game) -> Iterator[Mark]:
        own, figures = Own.of(game), Figures.of(game)
        for name in (company.id for company in game.companies.values() if company.started):
            hex = figures.destinations[name]
            if name not in own.connected:
                yield Mark(hex, f"{name} goal", f"{name}'s destination", name, key="a destination still to be reached")
            elif own.connected[name] == "map":
                key = "a destination station: a route that ends there earns it twice"
                yield Mark(hex, f"{name} ×2", f"{name}'s destination station", name, key=key)
        if own.cattle:
            name, hex = own.cattle
            yield Mark(hex, "cattle", f"cattle worth {game.money(figures.cattle.bonus)} to {name}", name)
        if own.port:
            name, hex = own.port
            others = f" and {game.money(figures.open_port_bonus)} to others" if own.port_is_open else ""
            yield Mark(hex, "port", f"a port worth {game.money(figures.port.bonus)} to {name}{others}", name)


LOOK = Look1870()
