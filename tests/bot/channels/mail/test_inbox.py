import asyncio
import logging
import sqlite3

import pytest

from bot.channels.mail import inbox
from tests.servers.mail import PASSWORD, needs_dovecot


async def texts(bot):
    return [message.text for message in await bot.all_heard()]


@pytest.mark.slow
@pytest.mark.parametrize("imap", ["tls", "starttls"])
async def test_idle_brings_mail_long_before_the_next_poll(launch, imap):
    needs_dovecot()  # pymap holds back some of its pushes
    bot = await launch(imap=imap, poll_seconds=600)
    for text in "one", "two":
        await bot.ann.write(text)
        assert (await bot.heard()).text == text


async def test_a_server_without_idle_is_polled(launch):
    bot = await launch(idle=False)
    assert "polled" in (await bot.channel.check())[0].text
    await bot.ann.write("one")
    assert await texts(bot) == ["one"]


@pytest.mark.slow
async def test_a_mail_is_handed_in_once_through_copies_restarts_and_renumbering(bot, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    data = await bot.ann.write("one")
    nameless = await bot.ann.write("two", Message_ID=None)
    for copy in data, nameless:
        await bot.servers.deliver(b"Received: by another road\r\n" + copy)
    assert await texts(bot) == ["one", "two"]
    await bot.stop()
    await bot.ann.write("while the bot was down")
    bot.start()
    assert await texts(bot) == ["while the bot was down"]
    await bot.servers.renumber()
    await bot.ann.write("after renumbering")
    assert await texts(bot) == ["after renumbering"]
    assert "renumbered" in caplog.text


async def test_a_dead_connection_is_noticed_during_idle(launch):
    bot = await launch(poll_seconds=600)
    assert await texts(bot) == []
    await bot.servers.restart()
    await bot.ann.write("one")
    assert await texts(bot) == ["one"]


@pytest.mark.slow
async def test_a_silent_server_is_given_up_on(launch, caplog):
    bot = await launch(timeout_seconds=1)
    assert await texts(bot) == []
    async with bot.servers.imap_frozen():
        await bot.until(lambda: "no answer in time" in caplog.text)
    await bot.ann.write("one")
    assert await texts(bot) == ["one"]


async def test_a_malformed_mail_does_not_block_the_next(bot):
    for data in b"\xff\xfe\x01", b"From: a@\r\nMessage-ID: <>\r\n\r\nx", b"From: " + b"(" * 9000 + b"\r\n\r\nx":
        await bot.servers.deliver(data)
    await bot.ann.write("one")
    assert await texts(bot) == ["one"]


async def test_a_mail_that_always_fails_holds_up_nobody_and_its_sender_is_told(bot, monkeypatch):
    monkeypatch.setattr(inbox, "PAUSES", (0.05, 0.05))
    bot.desk.faults["poison"] = [RuntimeError()] * 99
    await bot.ann.write("poison")
    await bot.bob.write("one")
    heard = {message.sender.id[:3]: message for message in (await bot.heard(), await bot.heard())}
    assert heard["bob"].text == "one" and "something went wrong on my side" in heard["ann"].refusal


async def test_a_failed_mail_is_tried_again_after_a_restart(bot, monkeypatch):
    monkeypatch.setattr(inbox, "PAUSES", (600,))
    bot.desk.faults["one"] = [RuntimeError()]
    await bot.ann.write("one")
    await bot.bob.write("two")
    assert await texts(bot) == ["two"]
    await bot.stop()
    bot.start()
    assert await texts(bot) == ["one"]


@pytest.mark.slow
async def test_a_full_disk_loses_nothing_and_keeps_the_order(bot):
    bot.desk.faults["one"] = [sqlite3.OperationalError("database or disk is full")]
    await bot.ann.write("one")
    await bot.ann.write("two")
    assert await texts(bot) == ["one", "two"]


@pytest.mark.slow
async def test_a_mail_past_the_limit_is_refused_with_the_limit(bot):
    mail = await bot.tell()
    await bot.servers.deliver(bot.ann.draft(mail, "pass") + (b"x" * 998 + b"\r\n") * 10_100)
    [message] = await bot.all_heard()
    assert (message.text, message.game) == ("", 7) and "larger than 10 MB" in message.refusal


async def test_logs_hold_no_secret(bot, caplog):
    caplog.set_level(logging.DEBUG)
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # the test server's own
    mail = await bot.tell()
    await bot.ann.reply(mail, "a sealed bid")
    await bot.ann.reply(mail, "away", Auto_Submitted="auto-replied")
    assert await texts(bot) == ["a sealed bid"]
    assert "auto_reply" in caplog.text
    assert not any(secret in caplog.text for secret in (PASSWORD, mail.reply_to[4:20], "sealed bid", "ann@"))


@pytest.mark.slow
async def test_a_slow_mail_holds_up_only_its_own_game(bot):
    slow, other = await bot.tell(), await bot.tell("bob@example.com", game=8)
    bot.desk.held["run"] = searched = asyncio.Event()
    copy = await bot.ann.reply(slow, "run")
    await bot.servers.deliver(copy)
    await bot.ann.reply(slow, "pay")
    await bot.bob.reply(other, "pass")
    assert await texts(bot) == ["pass"]
    await bot.stop()  # the cursor has not gone past the unfinished ones
    bot.start()
    assert await texts(bot) == []
    searched.set()
    assert [(await bot.heard()).text for _ in range(2)] == ["run", "pay"]
    assert await texts(bot) == []
