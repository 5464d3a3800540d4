"""The templates. They escape all text, so what reaches a page as markup has come from them or from `svg`."""

from collections.abc import Callable
from functools import cache

from jinja2 import Environment
from markupsafe import Markup

from engine.game import Game
from renderers.templates import environment_of


@cache
def environment() -> Environment:
    return environment_of("renderers.web")


@cache
def part(name: str) -> Callable[..., Markup]:
    """A macro of parts.html."""
    macro: Callable[..., Markup] = getattr(environment().get_template("parts.html").module, name)
    return macro


def chips(game: Game) -> dict[str, Markup]:
    """By company: the button that opens its charter."""
    charters = game.edition.charters.values()
    return {charter.id: part("chip")(charter, index) for index, charter in enumerate(charters)}
