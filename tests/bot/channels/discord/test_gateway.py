import asyncio
import logging

import pytest

from bot.channels.channel import TryLater
from bot.channels.discord import channel, gateway
from bot.store.discord import DiscordStore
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
    server.fail("POST /webhooks.*", status=400)
    await idle_bot.send("Your bond 115 is in.", to=message.sender, reply_via=message.reply_via)
    assert "Discord" in caplog.text
    assert not [secret for secret in (TOKEN, f"token-{asked.id}", "bond 115") if secret in caplog.text]
