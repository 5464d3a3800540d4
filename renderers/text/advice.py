"""Advice on a company's turn: its best run, and what the best few ways to build would add. A host may switch it off."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.assist.advice import Gain, best_lays
from engine.assist.plans import (
    Building,
    Plan,
    best_within,
    may_build,
    next_moves,
    position_after,
    shortlist,
    value_plans,
)
from engine.game import Game
from engine.moves import LayTile
from engine.rounds.running import RunTrains
from engine.routes.budget import Work
from engine.routes.earnings import Best
from renderers.text.document import Bullets, Document, Figure, Paragraph
from renderers.text.prompts.operating import city_name, dividends
from renderers.text.runs import route_lines, unproven
from renderers.text.track import facing
from renderers.text.wording import capital, place, tile_name, word

MOST_PLANS = 4


class Advice(NamedTuple):
    company: str
    best: Best | None  # unless it cannot run as things stand
    lays: tuple[Gain, ...] | None  # unless it has done building, or has no train
    complete: bool = True  # every lay was tried in the time allowed
    plans: tuple[Plan, ...] = ()  # lays, stations and both together, the best first


def advise(game: Game, seconds: float = 2.0, hex: str | None = None, company: str | None = None) -> Advice | None:
    """For the company whose turn it is, unless another is named. This searches, so keep it off the event loop."""
    name = company or game.state.operating
    if game.over or name not in game.companies or (game.step.interrupts and not hex):
        return None
    subject = game.companies[name]
    to_come = [step for step in game.agenda if step.acts_for() == name]
    if not subject.trains or not (hex or any(isinstance(step, RunTrains) for step in to_come)):
        return None
    now = best_within(game, name, Work.lasting(seconds / 2))
    best = now if game.routes.can_run(subject) else None
    if name == game.state.operating and may_build(game) and not game.step.interrupts and _has_moves(game, hex):
        plans, complete = value_plans(game, now, seconds / 2, hex)
        if not hex:
            plans = tuple(shortlist(plans, MOST_PLANS))
        return Advice(name, best, _lone_lays(plans), complete, plans)
    if not hex:
        return Advice(name, best, None)
    found = best_lays(game, subject, hex, None, seconds / 2)
    return Advice(name, best, found.lays, found.complete)


def _has_moves(game: Game, hex: str | None) -> bool:
    return any(hex in (None, move.hex) for _, move in next_moves(game))


def _lone_lays(plans: tuple[Plan, ...]) -> tuple[Gain, ...]:
    return tuple(
        Gain(plan.moves[0], plan.revenue or 0, plan.gain, plan.cost)
        for plan in plans
        if len(plan.moves) == 1 and isinstance(plan.moves[0], LayTile)
    )


def advice_notes(game: Game, advice: Advice | None) -> Document:
    if advice is None or advice.company not in game.companies:
        return []
    company, best = game.companies[advice.company], advice.best
    notes: Document = []
    if best and best.routes:
        notes.append(Paragraph(f"Its best run as things stand earns {game.money(best.revenue)}{unproven(best)}:"))
        notes.append(Bullets(tuple(route_lines(game, company, best.routes))))
        player = game.shares.runs(company)
        if player is not None and (ways := tuple(dividends(game, player, company.id, best.revenue))):
            notes += [Paragraph("With that run:"), Bullets(ways)]
    return notes + lay_notes(game, advice)


def lay_notes(game: Game, advice: Advice, where: str = "") -> Document:
    if advice.lays is None:
        return []
    name = game.name(advice.company)
    hurried = "" if advice.complete else " (there was no time to try everything)"
    plans = advice.plans or [Plan((tile.lay,), tile.cost, tile.revenue, tile.gain) for tile in advice.lays]
    if not (useful := [plan for plan in plans if plan.gain > 0]):
        return [Paragraph(f"Nothing that {name} can build{where} in this turn would add to its run{hurried}.")]
    lines = tuple(plan_line(game, plan) for plan in useful)
    return [Paragraph(f"What would add most to the run of {name}{hurried}:"), Bullets(lines)]


def numbered_plans(game: Game, plans: Sequence[tuple[int, Plan]], advice: Advice | None = None) -> Document:
    """How to answer the picture of them. Where that is not shown, they are listed."""
    lead = "To build one of the numbered ways, send its number"
    if game.companies[game.state.operating or ""].trains:
        lead += f", alone or as in `{plans[0][0]}, run`"
    lines = tuple(f"No. {number}: {plan_line(game, plan)}" for number, plan in plans)
    notes: Document = [Paragraph(f"{lead}."), Figure(("lays.png",), (Bullets(lines),))]
    if advice and advice.lays is not None and not advice.complete:
        notes.append(Paragraph("There was no time to try every way."))
    elif advice and advice.lays is not None and not any(plan.gain > 0 for plan in advice.plans):
        notes.append(Paragraph("None of them adds to the run in this turn."))
    return notes


def plan_line(game: Game, plan: Plan) -> str:
    """Such as "Tile 57 at Lancaster (H16) facing E-W: +$20, for a run of $60"."""
    steps = [_step(position_after(game, plan.moves[:done]), move) for done, move in enumerate(plan.moves)]
    line = capital(", then ".join(steps))
    if plan.revenue is not None and plan.gain > 0:
        line += f": +{game.money(plan.gain)}, for a run of {game.money(plan.revenue)}"
    if plan.cost:
        line += f" (costs {game.money(plan.cost)})"
    return line


def _step(game: Game, move: Building) -> str:
    if isinstance(move, LayTile):
        return f"tile {tile_name(game, move.tile)} at {place(game, move.hex)} facing {facing(game, move)}"
    return f"a {word(game, 'station')} at {city_name(game, (move.hex, move.city))}"
