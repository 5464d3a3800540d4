import asyncio
import logging

import pytest

from bot.channels.channel import TryLater
from bot.channels.discord import channel, gateway, poster
from bot.store.discord import DiscordStore
from tests.bot.channels.discord.support import table
from tests.servers.discord import TOKEN


async def test_it_waits_for_a_server_that_is_down_at_the_start_and_outlives_a_restart(
    server, idle_bot, ann, monkeypatch
):
    monkeypatch.setattr(channel, "LOGIN_SECONDS", 0.05)
    await server.stop()
    await idle_bot.start(wait=False)
    with pytest.raises(TryLater):
        await idle_bot.send()
    await server.start()
    await idle_bot.settled()
    await server.stop()
    await ann.order("pass")
    with pytest.raises(TryLater):
        await idle_bot.send()
    await server.start()
    assert (await idle_bot.heard()).text == "pass"
    assert "Your move." in (await idle_bot.send()).text


async def test_notices_go_out_while_the_gateway_is_down(server, idle_bot):
    server.gateway_up = False
    await idle_bot.start(wait=False)
    assert "Your move." in (await idle_bot.send()).text
    server.gateway_up = True
    await server.connected()


async def test_an_intent_that_is_taken_away_is_done_without(server, idle_bot, ann):
    server.content_intent = True
    await idle_bot.start()
    await idle_bot.settled()
    server.content_intent = False
    await server.drop(resumable=False, code=4014)
    await ann.order("pass")
    assert (await idle_bot.heard()).text == "pass"


async def test_a_crash_loop_slows_down_before_discord_resets_the_token(server, idle_bot, caplog):
    store = DiscordStore(idle_bot.db)
    for _ in range(gateway.MANY_SESSIONS - 1):
        store.count_session()
    await idle_bot.start()
    await idle_bot.stop()
    await idle_bot.start(wait=False)
    await server.until(lambda: "waiting five minutes" in caplog.text)
    await asyncio.sleep(0.1)
    assert server.sessions == 1


async def test_no_secret_is_logged(server, idle_bot, ann, caplog):
    caplog.set_level(logging.DEBUG)
    await idle_bot.start()
    await idle_bot.settled()
    asked = await ann.slash("do", orders="bond 115")
    message = await idle_bot.heard()
    server.fail("PATCH /webhooks.*", status=400)
    await idle_bot.send("Your bond 115 is in.", to=message.sender, reply_via=message.reply_via)
    assert "Discord" in caplog.text
    assert not [secret for secret in (TOKEN, f"token-{asked.id}", "bond 115") if secret in caplog.text]


@pytest.mark.slow
async def test_a_gateway_that_accepts_and_closes_is_not_resumed_in_a_storm(server, bot, ann, monkeypatch):
    monkeypatch.setattr(gateway, "SESSION_PAUSE", 0.5)
    await bot.settled()
    server.gateway_drops = True
    await server.drop()
    await server.until(lambda: "keeps closing" in bot.health.of("discord", "reading").words)
    await ann.order("pass")
    await asyncio.sleep(0.3)
    assert server.connections <= 2 * gateway.MOST_DROPS
    server.gateway_drops = False
    assert (await bot.heard()).text == "pass"
    await server.until(lambda: bot.health.of("discord", "reading").failing_since is None)


async def test_a_timeout_during_a_global_rate_limit_does_not_stop_later_requests(server, bot, monkeypatch):
    await bot.send()
    server.fail(status=429, retry_after=20, everywhere=True)
    with monkeypatch.context() as patch, pytest.raises(TryLater):
        patch.setattr(poster, "SEND_SECONDS", 0.3)
        await bot.send()
    assert bot.health.of("discord", "sending").failing_since
    assert "Again" in (await asyncio.wait_for(bot.send("Again"), 10)).text
    assert bot.health.of("discord", "sending").failing_since is None


@pytest.mark.slow
async def test_a_backlog_keeps_under_the_limit_on_all_requests(server, bot):
    channels = [server.add_channel(f"c{n}") for n in range(60)]
    await asyncio.gather(*(bot.send(to=table(each), game=None) for each in channels))
    times = sorted(post.made for post in server.posts)
    assert len(times) == 60 and times[-1] - times[0] > 0.5


async def test_discord_counts_as_read_only_once_what_was_missed_is_handed_in(server, bot, ann):
    await bot.settled()
    await bot.stop()
    await ann.order("pass")
    bot.db.execute("DELETE FROM channel_health")
    bot.open.clear()
    await bot.start()
    await asyncio.sleep(0.2)
    assert bot.health.of("discord", "reading").worked is None
    bot.open.set()
    await server.until(lambda: bot.health.of("discord", "reading").worked)
    assert bot.texts == ["pass"]
