"""What needs no game: titles, rules, components and the mail reader."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from bot.cli.commands.arguments import AsJson

commands = Typer()
mail = Typer(help="Try the mail reader.", no_args_is_help=True)
title = Typer(help="A title's components as a file that you can correct.", no_args_is_help=True)
commands.add_typer(mail, name="mail")
commands.add_typer(title, name="title")


@commands.command()
def titles() -> None:
    """List the titles that can be played, and their options."""
    from bot.cli import reference

    reference.titles()


@commands.command()
def rules(titles: Annotated[list[str], Argument(metavar="TITLE...")], as_json: AsJson = False) -> None:
    """Print one title's rules, or how several differ."""
    from bot.cli import reference

    reference.rules(titles, as_json)


@mail.command("read")
def mail_read(
    file: Annotated[Path, Argument(metavar="FILE.eml")],
    notice: Annotated[Path | None, Option(metavar="FILE", help="The notice that it answers.")] = None,
    address: Annotated[str, Option("--address", metavar="ADDRESS", help="The bot's own.")] = "",
    as_json: AsJson = False,
) -> None:
    """Print what the bot reads as newly written in a mail, or why it ignores it."""
    from bot.channels.mail.offline import read_mail
    from bot.cli.console import print_json

    read = read_mail(file.read_bytes(), notice.read_bytes() if notice else "", address)
    if as_json:
        print_json(read)
    else:
        print(read["text"] if "text" in read else f"Ignored: {read['ignore']}")


@title.command("export")
def title_export(title: Annotated[str, Argument(metavar="TITLE")]) -> None:
    """Print a title's components as TOML."""
    from engine.box import catalogue

    print(catalogue.components_text(catalogue.find(title)), end="")


@title.command("check")
def title_check(file: Annotated[Path, Argument(metavar="FILE")]) -> None:
    """Name every mistake in a file of components."""
    from bot.cli import reference

    reference.check_components(file)
