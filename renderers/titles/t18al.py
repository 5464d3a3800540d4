"""18AL's own words: objectives, the coal field and the named trains."""

from collections.abc import Iterator

from engine.game import Game
from engine.state import Company
from engine.titles.t18al import CoalPlaced, ObjectiveReached
from renderers.text.wording import listed, place, sentence
from renderers.titles import Look, Mark


class Look18AL(Look):
    blurb = "A short and gentle game in Alabama."

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        figures, facts = game.edition.figures, {}
        goal = figures.objective[company.id]
        if all(station.hex != goal.hex for station in game.board.stations_of(company.id)):
            facts["Objective"] = f"{goal.hex} ({game.money(goal.bonus)})"
        if game.state.own.named_trains == company.id:
            named = (f"{listed(train.hexes)} +{game.money(train.bonus)}" for train in figures.name_markers)
            facts["Named trains"] = ", ".join(named)
        return facts

    def marks(self, game: Game) -> Iterator[Mark]:
        if coal := game.state.own.coal:
            company, hex = coal
            yield Mark(hex, "coal", f"coal worth {game.money(game.edition.figures.coal_bonus)} to {company}", company)


LOOK = Look18AL()


@sentence.register
def _(event: CoalPlaced, game: Game) -> str:
    return f"{event.company} put its coal marker on {place(game, event.hex)}."


@sentence.register
def _(event: ObjectiveReached, game: Game) -> str:
    return f"{event.company} got {game.money(event.bonus)} for reaching its objective."
