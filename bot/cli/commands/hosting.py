"""Running the bot, and looking after its database."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from bot.cli.commands.arguments import AsJson

commands = Typer()


@commands.command()
def init() -> None:
    """Answer a few questions, to write the settings."""
    from bot.cli import interview

    interview.init()


@commands.command()
def serve(
    wait: Annotated[float, Option(metavar="SECONDS", min=0, help="How long to wait for another `serve` to stop.")] = 15,
) -> None:
    """Run the bot: every configured channel, the outbox and the timers."""
    from bot.cli import hosting

    hosting.serve(wait)


@commands.command()
def status(as_json: AsJson = False) -> None:
    """Say how the bot is doing. Exit with 1 if it needs a person."""
    from bot.cli import hosting

    hosting.status(as_json)


@commands.command()
def doctor() -> None:
    """Check the settings, the database and every configured service."""
    from bot.cli import hosting

    hosting.doctor()


@commands.command()
def backup(
    to: Annotated[str | None, Argument(metavar="[TO]", help="A new file or a folder; or the usual folder.")] = None,
) -> None:
    """Copy the database. It is safe while the bot runs."""
    from bot.cli import hosting

    hosting.backup(Path(to) if to else None, is_folder=str(to).endswith("/"))


@commands.command()
def restore(file: Annotated[Path, Argument(metavar="FILE", help="A backup.")]) -> None:
    """Go back to a backup, and tell each table where it stands. Stop `serve` first."""
    from bot.cli import restoring

    restoring.restore(file)


@commands.command()
def games(
    everything: Annotated[bool, Option("--all", help="Finished and cancelled ones too.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the games, with who is awaited and for how long."""
    from bot.cli import overview

    overview.games(everything, as_json)


@commands.command()
def resend(games: Annotated[list[int] | None, Argument(metavar="[GAME]...", help="By default, all.")] = None) -> None:
    """Send a fresh turn notice to everyone who is awaited."""
    from bot.cli import overview

    overview.resend(games or [])


@commands.command()
def verify(games: Annotated[list[int] | None, Argument(metavar="[GAME]...", help="By default, all.")] = None) -> None:
    """Replay the histories by today's rules, and report any drift."""
    from bot.cli import games as stored

    stored.verify(games or [])
