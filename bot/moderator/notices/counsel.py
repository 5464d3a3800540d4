"""What a company's turn notice is given as it leaves: the best run, the ways to build, and whole turns to tap.

It all follows from the position alone, since its searches are bounded by work and not by time. So a number that comes
back is looked up by working the same out again, and nothing has to be stored while a notice is drawn.
"""

from typing import NamedTuple

from bot import orders
from bot.messages import Button
from bot.moderator.case import Case
from bot.moderator.jobs import Drawn
from bot.store.records import Sketch
from engine.assist.plans import may_build
from engine.game import Game
from renderers.text.advice import Advice, advise, lay_notes, numbered_plans
from renderers.text.document import Document, Figure, Moves
from renderers.text.prompts.earnings import best_run, earnings
from renderers.text.wording import capital

ADVICE_SECONDS = 1.0  # the turn notice waits for it
NUMBERED = "numbered"  # what a sketch is `about` if its reader may answer with a number


class Counsel(NamedTuple):
    advice: Advice | None
    ways: list[orders.Way]


def counsel(view: Game, advised: bool) -> Counsel:
    advice = advise(view, ADVICE_SECONDS) if advised else None
    if not may_build(view) or view.step.interrupts or len(view.decisions) != 1:
        return Counsel(advice, [])
    ways = orders.likely_ways(view, view.decisions[0].player, advice.plans if advice else ())
    if advice and advice.plans:  # its figures must not count on a plan that is not offered
        advice = advice._replace(lays=(), plans=tuple(way.plan for way in ways))
    return Counsel(advice, ways)


def counsel_for(case: Case, sketch: Sketch) -> tuple[Drawn, list[orders.Way]]:
    """The words, and the ways to draw. The case is at the sketch's position. Once that turn is over there are none."""
    if not any(seat.since <= sketch.position for seat in case.table.awaited):
        return Drawn(), []
    view, numbered = case.game.view(None), sketch.about == NUMBERED
    advice, ways = counsel(view, advised=sketch.kind == "advice")
    moves = whole_turns(view, ways, numbered)
    words: Document = [*earnings(view, advice), moves]
    if ways and numbered:
        words += numbered_plans(view, [(way.number, way.plan) for way in ways], advice)
    elif advice:
        words += lay_notes(view, advice)
    if ways:
        words.append(Figure(("close-up.png",)))  # the ways have taken its place
    buttons = way_buttons(ways) if numbered else []
    if ways and moves.suggestions:
        buttons.insert(0, Button(capital(moves.suggestions[0].order), moves.suggestions[0].order))
    return Drawn(advice=words + best_run(view, advice), buttons=tuple(buttons)), ways


def whole_turns(view: Game, ways: list[orders.Way], numbered: bool) -> Moves:
    plans = [(way.plan.moves, _note(view, way, numbered)) for way in orders.worth_offering(view, ways)]
    return orders.advised(view, view.decisions[0].player, plans)


def way_buttons(ways: list[orders.Way]) -> list[Button]:
    return [Button(f"{way.number}. {capital(way.order)}", way.order, "Build as in the picture…") for way in ways]


def _note(view: Game, way: orders.Way, numbered: bool) -> str:
    facts = [f"no. {way.number}"] if numbered else []
    if way.plan.revenue is not None and way.plan.gain > 0:
        facts.append(f"runs for {view.money(way.plan.revenue)}")
    if way.plan.cost:
        facts.append(f"costs {view.money(way.plan.cost)}")
    return ", ".join(facts)
