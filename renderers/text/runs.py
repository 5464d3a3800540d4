"""A run in words, with the value of each stop."""

from collections.abc import Iterator, Sequence

from engine.game import Game
from engine.moves import Route, Spot
from engine.routes.earnings import Best
from engine.state import Company
from renderers.text.document import Bullets, Document, Heading, Paragraph
from renderers.text.wording import capital, train_noun, word
from renderers.titles import look


def routes(game: Game, company: Company, best: Best) -> Document:
    name = game.name(company.id)
    if not best.routes:
        why = "it has no train" if not company.trains else "its trains have no route"
        return [Paragraph(f"{capital(name)} cannot run: {why}.")]
    subsidy = f", and {game.money(best.subsidy)} in {word(game, 'subsidy')}" if best.subsidy else ""
    last = f" Its last run earned {game.money(company.revenue)}." if company.last_run else ""
    return [
        Heading(f"The best run of {name}"),
        Bullets(tuple(route_lines(game, company, best.routes))),
        Paragraph(f"That is {game.money(best.revenue)} in all{subsidy}{unproven(best)}.{last}"),
    ]


def route_lines(game: Game, company: Company, run: Sequence[Route]) -> Iterator[str]:
    for account in game.routes.itemise(company, run):
        calls = " – ".join(_call(game, spot, value) for spot, value in account.calls)
        bonuses = "".join(
            f", {'less' if amount < 0 else 'plus'} {game.money(abs(amount))} for {name}"
            for name, amount in account.bonuses
        )
        earns = game.money(account.revenue) if account.revenue else "adding nothing by itself"
        train = capital(train_noun(account.route.train, game)) + look(game).route_note(game, account.route)
        yield f"{train}, {earns}: {calls}{bonuses}"


def _call(game: Game, spot: Spot, value: int) -> str:
    """A stop that the train passes, or that another has counted, has no figure."""
    name = game.edition.grid.hexes[spot[0]].name or game.board.stop(spot).area
    return " ".join(filter(None, (name, spot[0], f"({value})" if value else "")))


def unproven(best: Best) -> str:
    return "" if best.proven else " (unproven: the search ran out of time, so there may be a better one)"
