"""Advice on a company's turn: its best run, and what the best few lays would add. A host may switch it off."""

from typing import NamedTuple

from engine.assist.advice import Gain, best_lays
from engine.game import Game
from engine.rounds.building import LayTrack
from engine.rounds.running import RunTrains
from engine.routes.earnings import Best
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.prompts.operating import dividends
from renderers.text.runs import route_lines, unproven
from renderers.text.track import facing
from renderers.text.wording import place


class Advice(NamedTuple):
    company: str
    best: Best | None  # unless it cannot run as things stand
    lays: tuple[Gain, ...] | None  # unless it has done building, or has no train
    complete: bool = True  # every lay was tried in the time allowed


def advise(game: Game, seconds: float = 2.0, hex: str | None = None, company: str | None = None) -> Advice | None:
    """For the company whose turn it is, unless another is named. This searches, so keep it off the event loop."""
    name = company or game.state.operating
    if game.over or name not in game.companies or (game.step.interrupts and not hex):
        return None
    subject = game.companies[name]
    to_come = [step for step in game.agenda if step.acts_for() == name]
    if not subject.trains or not (hex or any(isinstance(step, RunTrains) for step in to_come)):
        return None
    best = game.routes.best(subject, seconds / 2) if game.routes.can_run(subject) else None
    if not hex and not any(isinstance(step, LayTrack) and step.may_lay(game) for step in to_come):
        return Advice(name, best, None)
    found = best_lays(game, subject, hex, None if hex else 3, seconds / 2)
    return Advice(name, best, tuple(found.lays), found.complete)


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
    hurried = "" if advice.complete else " (there was no time to try them all)"
    if not (useful := [tile for tile in advice.lays if tile.gain > 0]):
        return [Paragraph(f"No single tile{where} would add to the run of {game.name(advice.company)} now{hurried}.")]
    items = tuple(
        f"Tile {tile.lay.tile} at {place(game, tile.lay.hex)} facing {facing(game, tile.lay)}: "
        f"+{game.money(tile.gain)}, for a run of {game.money(tile.revenue)}"
        + (f" (costs {game.money(tile.cost)})" if tile.cost else "")
        for tile in useful
    )
    return [
        Paragraph(f"The tiles that would add most to the run of {game.name(advice.company)}{hurried}:"),
        Bullets(items),
    ]
