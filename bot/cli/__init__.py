"""The command line. `app` declares the commands, and loads what each needs only when it runs."""

import atexit
import gc
import io
import os
import sqlite3
import sys


def _leave_quickly() -> None:
    gc.collect()  # which closes the database
    gc.freeze()


def main() -> None:
    """Exit with 0 when done, 1 when refused, and 2 on wrong usage."""
    # Most of a command's time goes on loading code, which makes no garbage and need not be taken apart at the end.
    gc.set_threshold(200_000)
    atexit.register(_leave_quickly)
    from bot.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        app(prog_name="turntable")
    except Exception as error:
        from bot.store.database import BadDatabase, is_damage
        from config.settings import BadSettings
        from engine.errors import TurntableError

        if isinstance(error, OSError):
            sys.exit(f"Cannot use {os.fspath(error.filename or 'a file')}: {error.strerror or error}.")
        if is_damage(error):
            sys.exit(f"The database is damaged ({error}). `turntable restore FILE` brings back a sound backup.")
        if isinstance(error, sqlite3.Error):
            sys.exit(f"The database failed, and nothing was changed: {error}.")
        if isinstance(error, TurntableError | BadSettings | BadDatabase):
            sys.exit(str(error))
        raise
