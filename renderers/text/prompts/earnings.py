"""What a company's run would earn. It is part of the advice, which is worked out as a notice leaves."""

from engine.game import Game
from renderers.text.advice import Advice
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.prompts.operating import dividend_table
from renderers.text.runs import route_lines, unproven
from renderers.text.wording import word


def earnings(game: Game, advice: Advice | None) -> Document:
    """For the first screen: the best run, and what paying or withholding it would do."""
    if advice is None or advice.company not in game.companies:
        return []
    now = advice.best.revenue if advice.best else 0
    built = max((plan.revenue or 0 for plan in advice.plans or advice.lays or ()), default=0)
    if built <= now:
        text = f"Its best run earns {game.money(now)}." if now else "It has no run as things stand."
    elif now:
        text = f"Best run: {game.money(now)}, or {game.money(built)} after building."
    else:
        text = f"After building it can run for {game.money(built)}."
    player = game.shares.runs(game.companies[advice.company])
    if player is None:
        return [Paragraph(text)]
    return [Paragraph(text), *dividend_table(game, player, advice.company, max(now, built))]


def best_run(game: Game, advice: Advice | None) -> Document:
    """Stop by stop."""
    if advice is None or advice.company not in game.companies or not (advice.best and advice.best.routes):
        return []
    run = route_lines(game, game.companies[advice.company], advice.best.routes)
    subsidy = f", with {game.money(advice.best.subsidy)} in {word(game, 'subsidy')}" if advice.best.subsidy else ""
    return [Paragraph(f"Its best run as things stand{subsidy}{unproven(advice.best)}:"), Bullets(tuple(run))]
