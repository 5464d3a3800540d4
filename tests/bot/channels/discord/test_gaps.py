"""Catching up: all that was sent while the bot was away is read, and little else is asked for."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.channels.discord import reader
from bot.store.discord import Cursor, DiscordStore
from bot.store.records import Plan, Seat, Table
from bot.store.store import Changes, Store
from tests.bot.channels.discord.support import address
from tests.servers.discord_world import FORUM, THREAD


def thread_of(server, parent=None, **details):
    return server.add_channel("A game", THREAD, parent=parent or server.channel, person=server.bot, **details)


def histories(server):
    return [int(call.split("/")[2]) for call in server.calls if call.startswith("GET") and call.endswith("/messages")]


async def go_offline(bot, ann):
    hello = await ann.order("hello")
    await bot.heard()
    await bot.settled()
    await bot.stop()
    DiscordStore(bot.db).save_heard([bot.server.guild], hello.id)  # as it would have done within a minute
    bot.messages.clear()
    bot.db.execute("DELETE FROM channel_health")
    bot.server.calls.clear()


async def test_of_many_archived_threads_only_those_that_changed_are_read(server, bot, ann):
    await go_offline(bot, ann)
    threads = [thread_of(server) for _ in range(600)]
    for age, thread in enumerate(threads, 1):
        last = await ann.say("chat", thread)
        DiscordStore(bot.db).watch(Cursor(thread.id, last.id, direct=False))
        thread.archived_at = (datetime.now(UTC) - timedelta(hours=age)).isoformat(timespec="microseconds")
    changed = [threads[-1], thread_of(server, server.add_channel("tables", FORUM)), thread_of(server, private=True)]
    for thread in changed:
        await ann.order("pass", thread)
        thread.archived = True
    for thread in threads[:150]:  # archived later still, so that the one that changed is not on the first page
        thread.archived = True
    await bot.start()
    await bot.settled()
    assert bot.texts == ["pass"] * 3
    assert sorted(histories(server)) == [thread.id for thread in changed]
    assert len([call for call in server.calls if "/archived/" in call]) == 5


async def test_threads_that_discord_will_not_list_are_each_asked_about(server, bot, ann):
    thread = (await bot.send()).channel
    await go_offline(bot, ann)
    await ann.order("pass", thread)
    thread.archived, server.missing = True, "GET .*/archived/.*"
    await bot.start()
    assert (await bot.heard()).text == "pass"


@pytest.mark.slow
@pytest.mark.parametrize("restarts", [0, 1])
async def test_a_server_that_arrives_late_is_read_from_before_the_outage(server, bot, ann, bob, restarts):
    await go_offline(bot, ann)
    await ann.order("new 1830", server.add_channel("made-meanwhile"))
    server.guild_delay = 30 if restarts else 0.5
    await bot.start()
    await bob.tell("games")
    await bot.heard()
    if restarts:
        await asyncio.sleep(0.2)
        assert bot.health.of("discord", "reading").worked is None
        await bot.stop()
        server.guild_delay = 0
        await bot.start()
    await bot.heard(2)
    assert sorted(bot.texts) == ["games", "new 1830"]


async def test_a_block_while_catching_up_loses_no_order(server, bot, ann):
    await go_offline(bot, ann)
    await ann.order("pass")
    server.fail("GET /channels/.*/messages", 403, 40333)
    server.fail("GET /channels/.*/messages", 403, 0)
    await bot.start()
    assert (await bot.heard()).text == "pass"


async def test_what_a_game_waits_for_is_read_first(server, bot, ann, monkeypatch):
    monkeypatch.setattr(reader, "AT_ONCE", 1)
    people = [server.person(name) for name in ("Bob", "Cy", "Dee")]
    directs = [(await bot.send(to=address(person))).channel for person in people]
    threads = [(await bot.send(game=game)).channel for game in (1, 2, 3)]
    seats = [Seat(each.name, address(each), turn="SR 1" if each.name == "Cy" else "") for each in people]
    table = Table(2, "Friday", "1830", address(ann), "Ann", 0, Plan(), seats, stage="playing")
    Store(bot.db).commit(Changes(0, tables=[table], versions={("games", 2): 0}))
    await go_offline(bot, ann)
    for channel in *directs, *threads:
        await ann.order("pass", channel)
    await bot.start()
    await bot.heard(6)
    for channels in directs, threads:
        assert next(each for each in histories(server) if server.channels[each] in channels) == channels[1].id
