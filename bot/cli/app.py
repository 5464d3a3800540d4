"""The `turntable` program, put together from the groups in `commands`, whose released names it also offers."""

from typing import Annotated

from typer import Exit, Option, Typer

from bot.cli.commands import computers, hosting, looking, people, playing, records, reference
from bot.cli.commands.arguments import AsJson, Components, GameId, Pictures, Player  # noqa: F401
from bot.cli.commands.hosting import backup, doctor, init, serve, verify  # noqa: F401
from bot.cli.commands.looking import FORMATS, Format, export, render, routes, show  # noqa: F401
from bot.cli.commands.playing import demo, inbox, new, play, say  # noqa: F401
from bot.cli.commands.records import import_, replay  # noqa: F401
from bot.cli.commands.reference import mail, mail_read, rules, title, title_check, title_export, titles  # noqa: F401

app = Typer(
    help="Turntable moderates slow games of 18xx, by email and in Discord.",
    epilog="TURNTABLE_DB names the database, and TURNTABLE_CONFIG the settings file.",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    add_completion=False,
    no_args_is_help=True,
)
for group in (hosting, people, playing, computers, looking, records, reference):
    app.add_typer(group.commands)
    for command in group.commands.registered_commands:
        command.short_help = command.callback.__doc__  # which `--help` wraps, and would otherwise cut off


def _print_version(asked: bool) -> None:
    if asked:
        from bot.version import VERSION

        print(f"Turntable {VERSION}")
        raise Exit


@app.callback()
def _options(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass
