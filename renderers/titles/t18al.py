"""18AL's own words: objectives, the coal field and the named trains."""

from collections.abc import Iterator

from engine.game import Game
from engine.state import Company
from engine.titles.t18al import CoalPlaced, ObjectiveReached
from engine.titles.t18al.parts import Figures, Own
from renderers.text.wording import listed, place, sentence
from renderers.titles import Look, Mark


class Look18AL(Look):
    flags = {"coal_marker_removed": "the coal marker is removed"}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        figures, facts = Figures.of(game), {}
        goal = figures.objective[company.id]
        if all(station.hex != goal.hex for station in game.board.stations_of(company.id)):
            facts["Objective"] = f"{goal.hex} ({game.money(goal.bonus)})"
        if Own.of(game).named_trains == company.id:
            named = (f"{listed(train.hexes)} +{game.money(train.bonus)}" for train in figures.name_markers)
            facts["Named trains"] = ", ".join(named)
        return facts

    def marks(self, game: Game) -> Iterator[Mark]:
        if coal := Own.of(game).coal:
            company, hex = coal
            yield Mark(hex, "coal", f"coal worth {game.money(Figures.of(game).coal_bonus)} to {company}", company)


LOOK = Look18AL()


@sentence.register
def _(event: CoalPlaced, game: Game) -> str:
    return f"{event.company} put its coal marker on {place(game, event.hex)}."


@sentence.register
def _(event: ObjectiveReached, game: Game) -> str:
    return f"{event.company} got {game.money(event.bonus)} for reaching its objective."
