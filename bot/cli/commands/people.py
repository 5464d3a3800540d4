"""Looking after one person."""

from typing import Annotated

from typer import Argument, Option, Typer

from bot.cli.commands.arguments import AsJson

commands = Typer()
person = Typer(help="Look up, bar or erase one person.", no_args_is_help=True)
commands.add_typer(person, name="person")

Who = Annotated[str, Argument(metavar="WHO", help="A mail address, Discord id, name, or their number in the log.")]


@person.command()
def show(who: Who, as_json: AsJson = False) -> None:
    """Print a person's number, addresses and games, and when they last wrote and were written to."""
    from bot.cli import people

    people.show(who, as_json)


@person.command()
def ban(who: Who) -> None:
    """Ignore a person, and hold their seats for a replacement."""
    from bot.cli import people

    people.ban(who)


@person.command()
def unban(who: Who) -> None:
    """Lift a ban."""
    from bot.cli import people

    people.unban(who)


@person.command()
def unblock(who: Who) -> None:
    """Write to a person again after a bounce or `stop`."""
    from bot.cli import people

    people.unblock(who)


@person.command()
def export(who: Who) -> None:
    """Print what is kept about a person, as JSON."""
    from bot.cli import people

    people.export(who)


@person.command()
def erase(
    who: Who, yes: Annotated[bool, Option("--yes", help="Do not ask first, as it does at a terminal.")] = False
) -> None:
    """Erase a person for good. Their games go on, with a placeholder name."""
    from bot.cli import people

    people.erase(who, yes)
