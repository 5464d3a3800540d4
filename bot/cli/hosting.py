"""Running the bot, checking it, and copying its database."""

import asyncio
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from typer import Exit

from bot.channels.channel import Channel, Finding
from bot.cli.console import busy
from bot.service import serve as service
from bot.service.logs import start_logging
from bot.store.backup import back_up, back_up_dated, backups
from bot.store.database import BadDatabase, open_database
from bot.store.store import Store
from config.settings import BadSettings, Settings, load_settings, settings_path

LOW_DISK = 200  # megabytes
CHECK_TIMEOUT = 120  # seconds


def _no_channel() -> str:
    return f"Setting discord.token or mail.address is missing: put one in {settings_path()}, or run `turntable init`."


def serve() -> None:
    settings = load_settings()
    if not (settings.discord or settings.mail):
        raise BadSettings(_no_channel())
    start_logging(settings)
    asyncio.run(service.serve_until_signal(settings))


def backup(to: Path | None) -> None:
    settings = load_settings()
    if not settings.db.exists():
        raise BadDatabase(f"There is no database at {settings.db}.")
    if to and to.is_file():
        raise BadDatabase(f"{to} exists already. Name a new file, or a folder.")
    with busy("Copying"):
        if to is None or to.is_dir():
            to = back_up_dated(settings.db, to or settings.backup_folder, settings.backup.keep, time.time())
        else:
            back_up(settings.db, to)
    print(to)


def doctor() -> None:
    settings = load_settings()
    start_logging(settings)
    store = Store(open_database(settings.db))
    findings = list(map(_print, _check_storage(settings, store)))
    channels = service.open_channels(settings, store.db)
    for name, channel in channels.items():
        findings += map(_print, asyncio.run(_check_channel(name, channel)))
    if not channels:
        findings.append(_print(Finding(False, _no_channel())))
    raise Exit(int(not all(finding.ok for finding in findings)))


def _print(finding: Finding) -> Finding:
    print("ok " if finding.ok else "FIX", finding.text, flush=True)
    return finding


async def _check_channel(name: str, channel: Channel) -> list[Finding]:
    try:
        return await asyncio.wait_for(channel.check(), CHECK_TIMEOUT)
    except TimeoutError:
        return [Finding(False, f"{name.title()}: no answer in {CHECK_TIMEOUT} seconds. Check its hosts and ports.")]


def _check_storage(settings: Settings, store: Store) -> Iterator[Finding]:
    path = settings_path()
    yield Finding(True, f"Settings: {path if path.exists() else 'from the environment alone'}")
    if (verdict := store.db.execute("PRAGMA quick_check(1)").fetchone()[0]) == "ok":
        yield Finding(True, f"Database: {settings.db}, with {store.last_game()} games")
    else:
        yield Finding(False, f"Database: {settings.db} is damaged ({verdict}). Restore a backup.")
    free = shutil.disk_usage(settings.db.parent).free // 2**20
    yield Finding(free >= LOW_DISK, f"Disk: {free:,} MB free" + ". Make room." * (free < LOW_DISK))
    made = backups(settings.db, settings.backup_folder)
    yield Finding(True, f"Backups: {made[-1] if made else f'none yet in {settings.backup_folder}'}")
    if "*" in settings.hosts:
        yield Finding(True, "Anyone may start games. To choose who, set `hosts`.")
    for channel, count, error in store.outbox.backlog():
        if getattr(settings, channel) is None:
            yield Finding(False, f"Outbox: {count} notices wait for {channel}, which is not set up.")
        else:
            yield Finding(True, f"Outbox: {count} notices wait for {channel}" + f" ({error})" * bool(error))
