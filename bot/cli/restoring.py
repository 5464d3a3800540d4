"""`turntable restore`"""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.cli.console import busy
from bot.cli.overview import Line, line_of, listing
from bot.moderator.moderator import Moderator
from bot.service.lock import AlreadyServed, only_server
from bot.store.backup import back_up
from bot.store.database import BadDatabase, beside, check_whole, open_database, read_database
from bot.store.restore import Bookmark, go_on_from_now, set_aside, untold_tables
from bot.store.store import Store
from config.settings import Settings, load_settings


def restore(file: Path) -> None:
    settings = load_settings()
    with busy("Checking the copy"):
        _check(file)
    try:
        with only_server(settings.db), busy("Restoring"):
            lines, kept = _replace(settings, file)
    except AlreadyServed:
        raise BadDatabase(
            f"`turntable serve` is running on {settings.db}. Stop it first. Nothing was changed."
        ) from None
    print(f"Restored {settings.db} from {file}.")
    if kept:
        print(f"The database that was there is kept as {kept}.")
        _name_lost_games(settings, kept)
    if lines:
        print(f"\n{listing(lines)}")
    print("Start `turntable serve`. It tells each table where it stands, and reads nothing that was sent before.")


def _check(file: Path) -> None:
    if not file.is_file():
        raise BadDatabase(f"There is no file {file}. Name one backup.")
    try:
        with closing(read_database(file)) as copy:
            check_whole(copy, file)
    except BadDatabase as error:
        raise BadDatabase(f"Nothing was restored. {error}") from None


def _replace(settings: Settings, file: Path) -> tuple[list[Line], Path | None]:
    """The new database is made ready beside the old one, so a failure leaves that as it was."""
    ready, now = beside(settings.db, ".restoring"), time.time()
    _remove(ready)
    try:
        back_up(file, ready)
        with closing(open_database(ready)) as db:
            go_on_from_now(db, now)
            moderator, tables = Moderator(Store(db), settings), untold_tables(db)
            for timer in tables:
                moderator.handle(timer)
            lines = [line_of(moderator.look(timer.game)) for timer in tables]
        kept = set_aside(settings.db, now)
        ready.rename(settings.db.resolve())
    finally:
        _remove(ready)
    with closing(open_database(settings.db)) as db:
        Bookmark(db, settings.db).place()
    return lines, kept


def _remove(database: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        beside(database, ending).unlink(missing_ok=True)


def _name_lost_games(settings: Settings, kept: Path) -> None:
    """The bot cannot tell the players of a game that the copy has never heard of."""
    with (
        suppress(BadDatabase, sqlite3.Error),
        closing(read_database(kept)) as old,
        closing(read_database(settings.db)) as new,
    ):
        first, last = Store(new).last_game() + 1, Store(old).last_game()
        if first <= last:
            games = f"Game {first} is" if first == last else f"Games {first} to {last} are"
            print(f"{games} only in that file. Tell the players yourself, or move them over with `export` and `play`.")
