"""Records of 18xx.games, and logs of Rails."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from bot.cli.commands.arguments import AsJson

commands = Typer()


@commands.command("import")
def import_(
    file: Annotated[Path, Argument(metavar="FILE")],
    until: Annotated[int | None, Option(metavar="ACTION_ID", min=0, help="Stop after this action.")] = None,
) -> None:
    """Take over an 18xx.games export or a log of moves (not a .rails file), and print the new game's number."""
    from bot.cli import games

    games.take_over(file, until)


@commands.command()
def replay(
    file: Annotated[Path, Argument(metavar="FILE")],
    as_json: AsJson = False,
    choices: Annotated[bool, Option("--choices", help="Add the legal moves at each position.")] = False,
    best: Annotated[bool, Option("--best", help="Add the best revenue at each run.")] = False,
) -> None:
    """Judge every move of an 18xx.games export or a log of moves, and store nothing."""
    from bot.cli import records

    records.replay(file, as_json, choices, best)
