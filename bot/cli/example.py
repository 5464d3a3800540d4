"""`turntable demo`: an example game through the real moderator, in a database of its own."""

import sys
import tempfile
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.channels.mail.offline import compose_mail
from bot.channels.terminal import speaker_of
from bot.cli.console import save_files
from bot.cli.table import Terminal
from bot.messages import File
from bot.moderator.moderator import Moderator
from bot.moderator.notices import pages
from bot.moderator.notices.attachments import draw
from bot.store.database import open_database
from bot.store.records import Parcel
from bot.store.store import Store
from config.settings import Settings
from engine.errors import TurntableError

HERO = "Ann"  # the replies to her are shown in full
MAILS = 3  # her last turn notices are saved as mails


def demo(out: Path | None) -> None:
    out = out or Path(tempfile.mkdtemp(prefix="turntable-demo-"))
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, closing(open_database(Path(folder) / "demo.db")) as db:
        terminal = Terminal(Moderator(Store(db), Settings.model_construct()), None, None)
        notices = _play_example(terminal)
        terminal.out = out
        _save(terminal, notices[-MAILS:], out)
        if sys.stdin.isatty() and sys.stdout.isatty():
            print("\nThe table is yours.")
            terminal.converse(offer="New to 18xx? Type `practice` for a game against computers that explains itself.")


def _play_example(terminal: Terminal) -> list[Parcel]:
    """Print the conversation, and return the turn notices that the hero was sent."""
    notices: list[Parcel] = []
    for line in files("bot.cli").joinpath("example.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            print(f"\n{line}")
            continue
        name, orders = speaker_of(line, terminal.names())
        changes = terminal.send(name, orders)
        print(f"\n> {line}")
        if name == HERO or not name or changes.refused:
            terminal.show_reply(changes)
        if changes.refused:
            raise TurntableError("The example game was refused.")
        notices += (p for p in changes.parcels if p.notice.kind == "turn" and p.notice.to.id == HERO.casefold())
    return notices


def _save(terminal: Terminal, notices: list[Parcel], out: Path) -> None:
    assert terminal.game
    case = terminal.moderator.look(terminal.game)
    pictures = draw(case.draft.store, case.settings, case.sketch("all")).files
    mails = [
        File(f"notice-{number}.eml", compose_mail(drawn.notice, drawn.files))
        for number, drawn in enumerate(map(terminal.drawn, notices), 1)
    ]
    print(
        f"\nThe pictures, and {HERO}'s last turn notices as mails:", *save_files([*pictures, *mails], out), sep="\n  "
    )
    (page,) = save_files([pages.as_file(case)], out)
    print(f"\nThe whole game as a page. Open it in a browser:\n  {page}")
