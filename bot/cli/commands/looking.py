"""Looking at a stored game."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from bot.cli.commands.arguments import AsJson, GameId

commands = Typer()

FORMATS = Option(metavar="FORMAT", help="orders (which `play` reads), 18xx.games, json, csv or html.")


class Format(StrEnum):
    orders = "orders"
    site = "18xx.games"
    json = "json"
    csv = "csv"
    html = "html"


@commands.command()
def show(game: GameId, as_json: AsJson = False) -> None:
    """Print the position."""
    from bot.cli import games

    games.show(game, as_json)


@commands.command()
def view(
    game: Annotated[int | None, Argument(metavar="[GAME]", help="By default, all.")] = None,
    port: Annotated[int, Option(metavar="NUMBER", min=0, max=65535, help="By default, any that is free.")] = 0,
) -> None:
    """Serve the board to a browser on this machine."""
    from bot.cli import view

    view.view(game, port)


@commands.command()
def render(game: GameId, out: Annotated[Path, Option(metavar="DIR", help="The folder to write to.")]) -> None:
    """Write map.png, market.png and the other pictures."""
    from bot.cli import games

    games.render(game, out)


@commands.command()
def routes(
    game: GameId,
    company: Annotated[str, Argument(metavar="[COMPANY]", help="By default, the one whose turn it is.")] = "",
    as_json: AsJson = False,
) -> None:
    """Find a company's best run."""
    from bot.cli import games

    games.routes(game, company, as_json)


@commands.command()
def export(game: GameId, format: Annotated[Format, FORMATS] = Format.orders) -> None:
    """Print a game with its seed as `orders`, `18xx.games` or `json`, its sheet as `csv`, or its page as `html`."""
    from bot.cli import games

    games.export(game, format.value)
