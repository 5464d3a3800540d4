"""What `serve` notices about itself: its lock, its file, and trouble that the operator should hear of."""

import asyncio
import logging
import shutil
import sqlite3
import time
from contextlib import ExitStack, closing

import pytest

from bot.channels.mail.channel import MailChannel
from bot.service import watchdog
from bot.service.alerts import Alerts
from bot.service.lock import is_served, only_server, wait_for_turn
from bot.service.logs import start_logging
from bot.service.watchdog import DatabaseLost, Watchdog
from bot.store.backup import back_up
from bot.store.database import open_database
from bot.store.health import Health
from bot.store.restore import Bookmark, start_serving
from config.settings import Settings
from tests.club import Club
from tests.servers.mail import MailServers


async def test_a_second_serve_waits_for_the_first_to_stop(tmp_path):
    with ExitStack() as first:
        first.enter_context(only_server(tmp_path / "games.db"))
        second = asyncio.create_task(wait_for_turn(tmp_path / "games.db", 60, asyncio.Event()))
        await asyncio.sleep(0.05)
        assert is_served(tmp_path / "games.db") and not second.done()
    await asyncio.wait_for(second, 30)
    assert not is_served(tmp_path / "games.db")


SWAPS = {
    "moved over": lambda copy, path: copy.replace(path),
    "copied over": shutil.copy,
    "deleted": lambda _, path: path.unlink(),
    "emptied": lambda _, path: path.write_bytes(b""),
    "garbled": lambda _, path: path.write_bytes(b"x" * 9000),
}


@pytest.mark.parametrize("swap", SWAPS)
async def test_a_swapped_database_is_noticed(tmp_path, monkeypatch, swap):
    monkeypatch.setattr(watchdog, "LOOK_EVERY", 0.01)
    club = Club(tmp_path)
    db, path = club.store.db, club.settings.db
    watching = asyncio.create_task(Watchdog(db, path, Bookmark(db, path), time.time).run())
    club.start("1830", "Ann", "Bob")
    await asyncio.sleep(0.03)
    back_up(path, tmp_path / "copy.db")
    assert not watching.done()
    SWAPS[swap](tmp_path / "copy.db", path)
    with pytest.raises(DatabaseLost, match="turntable restore"):
        await asyncio.wait_for(watching, 30)


def test_only_a_copy_that_has_lost_something_counts_as_restored(tmp_path):
    club = Club(tmp_path)
    db, path = club.store.db, club.settings.db
    ann, _ = club.start("1830", "Ann", "Bob")
    bookmark = Bookmark(db, path)
    assert not bookmark.has_gone_back()  # as when the first release's database is first served
    start_serving(db, 0)
    back_up(path, tmp_path / "older.db")
    ann.say("buy SV")
    bookmark.place()
    back_up(path, tmp_path / "whole.db")
    ann.say("status")  # from the command line, while `serve` is stopped
    assert not bookmark.has_gone_back()
    with closing(open_database(tmp_path / "older.db")) as older, closing(open_database(tmp_path / "whole.db")) as whole:
        assert Bookmark(older, path).has_gone_back() and not Bookmark(whole, path).has_gone_back()
        assert Bookmark(whole, tmp_path / "elsewhere.db").has_gone_back()


@pytest.mark.slow
async def test_the_operator_is_told_once_when_trouble_begins_and_once_when_it_ends(tmp_path):
    async with MailServers() as mail:
        settings = Settings(
            db=tmp_path / "games.db",
            mail=mail.settings(),
            operator=["80351110224678912", "op@example.com"],
            patience_minutes=0,
            backup={"every_hours": 0},
        )
        with closing(open_database(settings.db)) as db, only_server(settings.db):
            channel, health, operator = MailChannel(settings.mail, db), Health(db), mail.player("op@example.com")

            async def news(alerts):
                before = len(operator.mails)
                assert await alerts.look() and await alerts.look()
                return [each.text for each in operator.mails[before:]]

            alerts = Alerts(db, settings, {"mail": channel}, time.time)
            assert await news(alerts) == []
            health.failed("mail", "reading", "the password was refused")
            (begun,) = await news(alerts)
            assert "needs you" in begun and "password was refused" in " ".join(begun.split())
            alerts = Alerts(db, settings, {"mail": channel}, time.time)  # a restart
            assert await news(alerts) == []
            health.worked("mail", "reading")
            (ended,) = await news(alerts)
            assert "well again" in ended

            await mail.stop_smtp()
            health.failed("mail", "reading", "no route")
            assert not await alerts.look()
            health.worked("mail", "reading")
            await mail.start_smtp()
            health.worked("mail", "sending")
            (missed,) = await news(alerts)
            assert "could not reach you" in missed
            await channel.close()


def test_a_full_disk_is_one_line_in_the_log(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    start_logging(Settings())
    log = logging.getLogger("bot")
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("PRAGMA max_page_count = 1")
        for _ in range(3):
            try:
                db.execute("CREATE TABLE more (room)")
            except sqlite3.OperationalError as error:
                log.exception("Reading mail failed")
                log.error("Cannot store it yet: %s", error)
    log.error("Something else")
    first, second = capsys.readouterr().err.splitlines()
    assert "The disk is full" in first and "Something else" in second
