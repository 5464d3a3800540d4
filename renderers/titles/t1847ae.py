"""1847AE's own words and marks: the draft, the zones, the locomotive works and the bonuses."""

from collections.abc import Iterator
from typing import ClassVar

from engine.game import Game
from engine.state import Company
from engine.titles.t1847ae.draft import DraftTurn
from engine.titles.t1847ae.parts import WORKS, Figures, Own, WorksPaid
from renderers.geometry.palette import CRIMSON
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.prompts.auction import cash_of_others, private_card
from renderers.text.terms import private_name
from renderers.text.wording import listed, prompt, sentence
from renderers.titles import Area, Look, Mark


class Look1847(Look):
    rounds: ClassVar = {"Draft": "draft round"}
    flags: ClassVar = {
        "zones_confine_building": "each company builds only in its zone, but lays two tiles",
        "rammelsbach_opens": "E9 takes a tile",
        "investors_must_exchange": "investors are exchanged at the next stock round",
        "quarries_close": "K, H and W close",
    }

    def game_facts(self, game: Game) -> dict[str, str]:
        if game.over or game.state.round.kind != "OR" or not game.companies[WORKS].started:
            return {}
        return {WORKS: "has had its order" if Own.of(game).works_busy else "falls unless a new train is bought"}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        zone = Figures.of(game).zone_of.get(company.id)
        return {"Zone": zone} if zone and "zones_confine_building" in game.phase.flags else {}

    def areas(self, game: Game) -> Iterator[Area]:
        figures = Figures.of(game)
        for name, zone in figures.zone_of.items() if "zones_confine_building" in game.phase.flags else ():
            yield Area(name, frozenset(figures.zones[zone]), "zone")

    def marks(self, game: Game) -> Iterator[Mark]:
        figures = Figures.of(game)
        if "rammelsbach_opens" not in game.phase.flags:
            yield Mark(figures.rammelsbach, "closed", "takes no tile before phase 5", colour=CRIMSON)
        for traffic in figures.bonuses:
            way = f"for a route from {listed(traffic.ends, 'or')} that reaches {listed(traffic.visits, 'or')}"
            but = f", but not a {listed(traffic.not_for, 'or')}" if traffic.not_for else ""
            for hex in (*traffic.ends, *traffic.visits):
                yield Mark(hex, f"+{traffic.amount}", f"{traffic.name}, {way}{but}")


LOOK = Look1847()


@sentence.register
def _(event: WorksPaid, game: Game) -> str:
    return f"The {WORKS} paid {game.name(event.player)} {game.money(event.amount)} for building it."


@prompt.register
def _(step: DraftTurn, game: Game, player: int) -> Document:
    cash = f"You have {game.money(game.players[player].cash)} ({cash_of_others(game, player)})."
    items = (
        f"{private_name(game, name)}, {game.money(game.edition.privates[name].price)}. {private_card(game, name)}"
        for name in game.privates.unsold()
    )
    return [
        Paragraph(f"You may buy any one item at its price, or pass. {cash}"),
        Paragraph("For sale:"),
        Bullets(tuple(items)),
        Paragraph("If everybody passes, a short operating round is played and the draft goes on. Prices never fall."),
    ]
