"""Running the bot, and looking after its database."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

commands = Typer()


@commands.command()
def init() -> None:
    """Answer a few questions, to write the settings."""
    from bot.cli import interview

    interview.init()


@commands.command()
def serve() -> None:
    """Run the bot: every configured channel, the outbox and the timers."""
    from bot.cli import hosting

    hosting.serve()


@commands.command()
def doctor() -> None:
    """Check the settings, the database and every configured service."""
    from bot.cli import hosting

    hosting.doctor()


@commands.command()
def backup(
    to: Annotated[Path | None, Argument(metavar="[TO]", help="A new file or a folder; or the usual folder.")] = None,
) -> None:
    """Copy the database. It is safe while the bot runs."""
    from bot.cli import hosting

    hosting.backup(to)


@commands.command()
def verify(games: Annotated[list[int] | None, Argument(metavar="[GAME]...", help="By default, all.")] = None) -> None:
    """Replay the histories by today's rules, and report any drift."""
    from bot.cli import games as stored

    stored.verify(games or [])
