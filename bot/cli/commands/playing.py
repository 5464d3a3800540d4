"""Playing at the command line."""

from typing import Annotated

from typer import Argument, Option, Typer

from bot.cli.commands.arguments import AsJson, Components, GameId, Pictures, Player

commands = Typer()


@commands.command()
def demo(out: Pictures = None) -> None:
    """Play a short example game. It needs no account."""
    from bot.cli import example

    example.demo(out)


@commands.command()
def new(
    title: Annotated[str, Argument(metavar="TITLE")],
    player: Annotated[list[str], Option(metavar="NAME", help="Repeat it for each seat, in order.")],
    seed: Annotated[int | None, Option(metavar="N", help="For the same chance events again.")] = None,
    option: Annotated[list[str] | None, Option(metavar="NAME", help="Or a house rule: 'bank 9000'.")] = None,
    components: Components = None,
    computers: Annotated[int, Option(metavar="N", min=0, max=99, help="Seat so many after the players.")] = 0,
) -> None:
    """Start a local game, and print its number."""
    from bot.cli import games

    games.new(title, player, seed, option or [], components, computers)


# Orders such as `-2 PRR` are not flags.
@commands.command(context_settings={"ignore_unknown_options": True})
def say(
    game: GameId,
    text: Annotated[list[str], Argument(metavar="TEXT", help="The message; - reads it from standard input.")],
    name: Player,
    out: Pictures = None,
) -> None:
    """Hand the moderator one message, and print the reply."""
    from bot.cli import table

    table.say(game, name, " ".join(text), out)


@commands.command()
def inbox(game: GameId, name: Player, as_json: AsJson = False, out: Pictures = None) -> None:
    """Print every notice that a player has been sent. With --out, also save each as a mail (.eml)."""
    from bot.cli import table

    table.inbox(game, name, as_json, out)


@commands.command()
def play(
    game: Annotated[int | None, Argument(metavar="[GAME]", help="Without it, begin with a `new` line.")] = None,
    out: Pictures = None,
    components: Components = None,
) -> None:
    """The table in a terminal. Piped input is a transcript of `Name: orders` lines."""
    from bot.cli import table

    table.play(game, out, components)
