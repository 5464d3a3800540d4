"""Deadlines and outages, through the whole service on a clock that the test moves."""

import asyncio
import time

import pytest

from bot.moderator import history
from bot.moderator.commands.reminders.deadlines import LATEST_LOOK
from bot.moderator.table.waits import WAITS
from bot.service.serve import serve
from tests.club import Club
from tests.servers.mail import MailServers, needs_dovecot

HOUR = 3600


@pytest.mark.slow
async def test_a_deadline_waits_for_smtp_and_for_imap_and_then_falls(tmp_path):
    needs_dovecot()
    async with MailServers() as servers:
        club = Club(tmp_path, mail=servers.settings(poll_seconds=0.1), workers=1, backup={"every_hours": 0})
        club.start("1830", "Ann", "Bob", "Cy")[0].say("deadline 48h then pass")
        club.store.db.execute("DELETE FROM outbox")
        ann, bob = (servers.player(f"{name}@example.org") for name in ("ann", "bob"))
        ahead, stop = club.now.timestamp() - time.time(), asyncio.Event()

        async def later(seconds, holds):
            nonlocal ahead
            ahead += seconds
            async with asyncio.timeout(60):
                while not holds(WAITS.get(club.table)[0]):
                    assert not service.done()
                    await asyncio.sleep(0.05)

        await servers.stop_smtp()
        service = asyncio.create_task(serve(club.settings, stop, lambda: time.time() + ahead))
        try:
            await later(37 * HOUR, lambda wait: wait.warned)
            await later(13 * HOUR, lambda wait: wait.held_since)
            await servers.start_smtp()
            await later(LATEST_LOOK, lambda _: ann.mails)
            await later(LATEST_LOOK, lambda wait: wait.reached)
            await servers.stop_imap()
            order = asyncio.create_task(ann.reply(await ann.next("The deadline is in"), "buy SV"))
            await later(12 * HOUR, lambda wait: wait.held_since > wait.reached)
            assert club.table.seats[0].turn
            await servers.start_imap()
            await order
            await later(0, lambda wait: wait.player == 1)
            assert next(history.line_of_play(club.case)).text == "buy SV"

            await later(37 * HOUR, lambda _: any("The deadline is in" in mail.text for mail in bob.mails))
            await later(0, lambda _: not club.store.outbox.backlog())
            await later(12 * HOUR + 1, lambda wait: wait.player == 2 or wait.held_since)
            await asyncio.sleep(0.3)  # for a look at the mailbox
            await later(60, lambda wait: wait.player == 2)
        finally:
            stop.set()
            await service
