"""Every command with its arguments. The imports are inside the functions, so that `--help` is quick."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

app = Typer(
    help="Turntable moderates slow games of 18xx, by email and in Discord.",
    epilog="TURNTABLE_DB names the database, and TURNTABLE_CONFIG the settings file.",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    add_completion=False,
    no_args_is_help=True,
)
mail = Typer(help="Try the mail reader.", no_args_is_help=True)
title = Typer(help="A title's components as a file that you can correct.", no_args_is_help=True)
app.add_typer(mail, name="mail")
app.add_typer(title, name="title")

GameId = Annotated[int, Argument(metavar="GAME", help="The game's number.")]
Player = Annotated[str, Option("--as", metavar="NAME", help="The player's name in that game.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
Pictures = Annotated[Path | None, Option(metavar="DIR", help="Save pictures and files in this folder.")]
Components = Annotated[Path | None, Option(metavar="FILE", help="Play on these components: see `title export`.")]


FORMATS = Option(metavar="FORMAT", help="orders (which `play` reads), 18xx.games, json or csv.")


class Format(StrEnum):
    orders = "orders"
    site = "18xx.games"
    json = "json"
    csv = "csv"


@app.command()
def serve() -> None:
    """Run the bot: every configured channel, the outbox and the timers."""
    from bot.cli import hosting

    hosting.serve()


@app.command()
def demo(out: Pictures = None) -> None:
    """Play a short example game. It needs no account."""
    from bot.cli import example

    example.demo(out)


@app.command()
def init() -> None:
    """Answer a few questions, to write the settings."""
    from bot.cli import interview

    interview.init()


@app.command()
def titles() -> None:
    """List the titles that can be played, and their options."""
    from bot.cli import reference

    reference.titles()


@app.command()
def new(
    title: Annotated[str, Argument(metavar="TITLE")],
    player: Annotated[list[str], Option(metavar="NAME", help="Repeat it for each seat, in order.")],
    seed: Annotated[int | None, Option(metavar="N", help="For the same chance events again.")] = None,
    option: Annotated[list[str] | None, Option(metavar="NAME", help="Or a house rule: 'bank 9000'.")] = None,
    components: Components = None,
) -> None:
    """Start a local game, and print its number."""
    from bot.cli import games

    games.new(title, player, seed, option or [], components)


# Orders such as `-2 PRR` are not flags.
@app.command(context_settings={"ignore_unknown_options": True})
def say(
    game: GameId,
    text: Annotated[list[str], Argument(metavar="TEXT", help="The message; - reads it from standard input.")],
    name: Player,
    out: Pictures = None,
) -> None:
    """Hand the moderator one message, and print the reply."""
    from bot.cli import table

    table.say(game, name, " ".join(text), out)


@app.command()
def inbox(game: GameId, name: Player, as_json: AsJson = False, out: Pictures = None) -> None:
    """Print every notice that a player has been sent."""
    from bot.cli import table

    table.inbox(game, name, as_json, out)


@app.command()
def play(
    game: Annotated[int | None, Argument(metavar="[GAME]", help="Without it, begin with a `new` line.")] = None,
    out: Pictures = None,
    components: Components = None,
) -> None:
    """The table in a terminal. Piped input is a transcript of `Name: orders` lines."""
    from bot.cli import table

    table.play(game, out, components)


@app.command()
def show(game: GameId, as_json: AsJson = False) -> None:
    """Print the position."""
    from bot.cli import games

    games.show(game, as_json)


@app.command()
def render(game: GameId, out: Annotated[Path, Option(metavar="DIR", help="The folder to write to.")]) -> None:
    """Write map.png, market.png and the other pictures."""
    from bot.cli import games

    games.render(game, out)


@app.command("import")
def import_(
    file: Annotated[Path, Argument(metavar="FILE")],
    until: Annotated[int | None, Option(metavar="ACTION_ID", min=0, help="Stop after this action.")] = None,
) -> None:
    """Take over an 18xx.games export, and print the new game's number."""
    from bot.cli import games

    games.take_over(file, until)


@app.command()
def export(game: GameId, format: Annotated[Format, FORMATS] = Format.orders) -> None:
    """Print a whole game with its seed, as `orders`, `18xx.games` or `json`; or its sheet as `csv`."""
    from bot.cli import games

    games.export(game, format.value)


@app.command()
def replay(
    file: Annotated[Path, Argument(metavar="FILE")],
    as_json: AsJson = False,
    choices: Annotated[bool, Option("--choices", help="Add the legal moves at each position.")] = False,
    best: Annotated[bool, Option("--best", help="Add the best revenue at each run.")] = False,
) -> None:
    """Judge every move of an 18xx.games export, and store nothing."""
    from bot.cli import records

    records.replay(file, as_json, choices, best)


@app.command()
def routes(
    game: GameId,
    company: Annotated[str, Argument(metavar="[COMPANY]", help="By default, the one whose turn it is.")] = "",
    as_json: AsJson = False,
) -> None:
    """Find a company's best run."""
    from bot.cli import games

    games.routes(game, company, as_json)


@app.command()
def rules(titles: Annotated[list[str], Argument(metavar="TITLE...")], as_json: AsJson = False) -> None:
    """Print one title's rules, or how several differ."""
    from bot.cli import reference

    reference.rules(titles, as_json)


@app.command()
def doctor() -> None:
    """Check the settings, the database and every configured service."""
    from bot.cli import hosting

    hosting.doctor()


@app.command()
def backup(
    to: Annotated[Path | None, Argument(metavar="[TO]", help="A new file or a folder; or the usual folder.")] = None,
) -> None:
    """Copy the database. It is safe while the bot runs."""
    from bot.cli import hosting

    hosting.backup(to)


@app.command()
def verify(games: Annotated[list[int] | None, Argument(metavar="[GAME]...", help="By default, all.")] = None) -> None:
    """Replay the histories by today's rules, and report any drift."""
    from bot.cli import games as stored

    stored.verify(games or [])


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
