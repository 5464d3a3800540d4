"""Games with and among computers."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option, Typer

from bot.cli.commands.arguments import AsJson, Pictures

commands = Typer()


class Opponent(StrEnum):
    greedy = "greedy"


@commands.command()
def practice(
    title: Annotated[str, Argument(metavar="[TITLE]", help="Without it, the best to learn on.")] = "",
    player: Annotated[str, Option(metavar="NAME", help="What you are called.")] = "",
    easy: Annotated[bool, Option("--easy", help="The computers move almost by chance.")] = False,
    out: Pictures = None,
) -> None:
    """Play against computers in the terminal, with hints, and with each kind of decision explained."""
    from bot.cli import table

    table.practise(title, player, easy, out)


@commands.command()
def selfplay(
    title: Annotated[str, Argument(metavar="TITLE")],
    players: Annotated[int | None, Option(metavar="N", help="Without it, four or the nearest that it takes.")] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed plays the same game.")] = 0,
    against: Annotated[Opponent | None, Option(metavar="greedy", help="The easy level in all seats but one.")] = None,
    option: Annotated[list[str] | None, Option(metavar="NAME", help="An option of the title.")] = None,
    moves: Annotated[bool, Option("--moves", help="Print each move with its reason, as it is made.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play one game of computers, print how it ended, and store nothing."""
    from bot.cli import computers

    computers.selfplay(title, players, seed, against is not None, option or [], moves, as_json)
