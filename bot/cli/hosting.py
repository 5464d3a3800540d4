"""Running the bot, checking it, and copying its database."""

import asyncio
import gc
import os
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec
from sqlite_utils import Database
from typer import Exit

from bot.channels.channel import Channel, Finding
from bot.cli.console import busy, print_json
from bot.service import serve as service
from bot.service.logs import start_logging
from bot.service.status import LOW_DISK as LOW_DISK
from bot.service.status import check, has_been_served, status_of
from bot.store.backup import back_up, check_not_lost, dated_name
from bot.store.database import BadDatabase, blank_database, check_whole, missing, open_database
from bot.store.store import Store
from config.settings import BadSettings, Settings, load_settings, settings_path

CHECK_TIMEOUT = 120  # seconds


def _no_channel() -> str:
    return f"Setting discord.token or mail.address is missing: put one in {settings_path()}, or run `turntable init`."


def serve(wait: float = 0) -> None:
    settings = load_settings()
    if not (settings.discord or settings.mail):
        raise BadSettings(_no_channel())
    start_logging(settings)
    gc.set_threshold(700)  # little and often, as is usual, so that the event loop is not held
    asyncio.run(service.serve_until_signal(settings, wait))


def backup(to: Path | None, is_folder: bool = False) -> None:
    """It never deletes a copy: only the schedule rotates, and only its own."""
    settings = load_settings()
    check_not_lost(settings.db, settings.backup_folder)
    if not settings.db.exists():
        raise missing(settings.db)
    if to and to.is_file():
        raise BadDatabase(f"{to} exists already. Name a new file, or a folder.")
    if to is None or is_folder or to.is_dir():
        to = (to or settings.backup_folder) / dated_name(settings.db, time.time(), "manual")
    with busy("Copying"):
        back_up(settings.db, to)
    print(to)


def status(as_json: bool) -> None:
    found = check(load_settings(), time.time())
    if as_json:
        print_json(msgspec.to_builtins(found))
    else:
        for each in found.checks:
            _print(Finding(each.ok, each.text))
    raise Exit(int(not found.ok))


def doctor(expect_serve: bool = True) -> None:
    settings = load_settings()
    start_logging(settings)
    path = settings_path()
    findings = [_print(Finding(True, f"Settings: {path if path.exists() else 'from the environment alone'}"))]
    try:
        db = _sound_database(settings)
        findings += map(_print, _check_storage(settings, db, expect_serve))
    except BadDatabase as error:
        db = blank_database()
        findings.append(_print(Finding(False, str(error))))
    with closing(db):
        channels = service.open_channels(settings, db)
        findings += map(_print, _check_people(settings))
        for name, channel in channels.items():
            findings += map(_print, asyncio.run(_check_channel(name, channel)))
    if not channels:
        findings.append(_print(Finding(False, _no_channel())))
    raise Exit(int(not all(finding.ok for finding in findings)))


def _sound_database(settings: Settings) -> Database:
    """One that is not there yet is left for `serve` to make."""
    check_not_lost(settings.db, settings.backup_folder)
    if not settings.db.exists():
        return blank_database()
    db = open_database(settings.db)  # trying a login may bring a new OAuth token, which must be kept
    check_whole(db, settings.db)
    return db


def _print(finding: Finding) -> Finding:
    print("ok " if finding.ok else "FIX", finding.text, flush=True)
    return finding


async def _check_channel(name: str, channel: Channel) -> list[Finding]:
    try:
        return await asyncio.wait_for(channel.check(), CHECK_TIMEOUT)
    except TimeoutError:
        return [Finding(False, f"{name.title()}: no answer in {CHECK_TIMEOUT} seconds. Check its hosts and ports.")]


def _check_storage(settings: Settings, db: Database, expect_serve: bool) -> Iterator[Finding]:
    folder = next(folder for folder in settings.db.resolve().parents if folder.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        yield Finding(False, f"Database: {settings.db} needs {folder} to be a folder that you may write to.")
    elif settings.db.exists():
        yield Finding(True, f"Database: {settings.db}, with {Store(db).last_game()} games")
    else:
        yield Finding(True, f"Database: none yet; `turntable serve` will make {settings.db}")
    served = has_been_served(db, settings)
    for each in status_of(db, settings, time.time()).checks:
        if each.topic != "serve" or each.ok or (served and expect_serve):
            yield Finding(each.ok, each.text)


def _check_people(settings: Settings) -> Iterator[Finding]:
    if web := settings.web:
        yield Finding(True, f"Pages: `serve` listens on {web.listen}. Players must be able to reach {web.url}.")
    if "*" in settings.hosts:
        yield Finding(True, "Anyone may start games. To choose who, set `hosts`.")
    if not settings.operator:
        yield Finding(True, "Nobody is told of trouble. To be told, set `operator`.")
    elif not any(settings.mail if "@" in who else settings.discord for who in settings.operator):
        yield Finding(False, "The `operator` cannot be told of trouble: their channel is not set up.")
