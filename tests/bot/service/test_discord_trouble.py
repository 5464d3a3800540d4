"""The whole service, in this process, against a Discord that gives trouble."""

import asyncio

import pytest

from bot.service import courier
from bot.service.serve import serve
from config.settings import Settings
from tests.servers.discord import DiscordServer


@pytest.fixture
async def discord(tmp_path):
    async with DiscordServer() as discord:
        stop = asyncio.Event()
        settings = Settings(db=tmp_path / "games.db", workers=1, discord=discord.settings)
        serving = asyncio.create_task(serve(settings, stop))
        await discord.connected()
        yield discord
        stop.set()
        await serving


async def ask(person, text, channel, wanted):
    return await person.server.expect(wanted, after=await person.order(text, channel), timeout=60)


@pytest.mark.slow
async def test_a_game_gets_past_a_rate_limit_on_another_and_a_channel_that_shuts_it_out(discord, monkeypatch):
    monkeypatch.setattr(courier, "PATIENCE", 0)
    ann, bob, channel = discord.person("Ann"), discord.person("Bob"), discord.channel
    other = (await ask(ann, 'new 1830 "Other"', channel, "Other")).channel
    thread = (await ask(ann, 'new 1830 "Friday"', channel, "Friday")).channel
    discord.fail(f"POST /channels/{other.id}/messages", status=429, retry_after=600)
    await bob.order("join", other)
    await ask(bob, "join", thread, "Bob has joined #2")
    await ask(ann, "start seats Ann, Bob", thread, lambda post: ann.id in post.pings)
    assert not any("Bob has joined" in post.text for post in other.posts)

    channel.denied = {"send"}
    await ask(ann, "buy SV", thread, lambda post: post.channel is bob.direct and "does not let me post" in post.text)
    await discord.expect(lambda post: post.channel is ann.direct and "`game 2: move here`" in post.text)

    elsewhere = discord.add_channel("elsewhere")
    called = await ask(ann, "game 2: move here", elsewhere, lambda post: bob.id in post.pings)
    assert called.channel.parent is elsewhere
    await ask(bob, "buy CS", called.channel, lambda post: post.channel is called.channel and ann.id in post.pings)
