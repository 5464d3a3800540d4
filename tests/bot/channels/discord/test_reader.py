import sqlite3

import pytest

from bot.channels.discord.letters import MOST_BYTES
from bot.messages import File, Mention
from tests.bot.channels.discord.support import address, table


async def test_a_mention_is_an_order_and_other_chat_is_left_alone(server, bot, ann):
    await ann.say("pass")
    await ann.say("!pass")  # Discord hides it without the intent
    await server.person("Other", bot=True).order("pass")
    post = await ann.order("new 1830")
    message = await bot.heard()
    assert bot.texts == ["new 1830"]
    assert (message.id, message.sender, message.name) == (f"discord:{post.id}", address(ann), "Ann")
    assert (message.place, message.game, message.private, message.typed) == (table(server.channel), None, False, True)


async def test_ways_of_calling_the_bot_with_the_intent(server, idle_bot, ann):
    server.content_intent = True
    await idle_bot.start()
    me = server.bot.mention
    typed = {
        "!!! what a move": None,
        "I would pass": None,
        "!pass": "pass",
        "! buy PRR": "buy PRR",
        "!-2 PRR": "-2 PRR",
        f"{me}, done": "done",
        f"undo {me}": "undo",
        f"<@!{server.bot.id}> !map": "map",
        f"<@&{server.bot_role}> status": "status",
        f"{me} ```\nrun\npay\n```": "run\npay",
        f"{me} pass\n>>> buy PRR\nsell NYC": "pass\n> buy PRR\n> sell NYC",
        me: "help",
    }
    for text in typed:
        await ann.say(text)
    expected = [text for text in typed.values() if text]
    await idle_bot.heard(len(expected))
    assert idle_bot.texts == expected


async def test_a_direct_message_is_private_and_has_no_place(bot, ann):
    await ann.tell("autopass")
    message = await bot.heard()
    assert (message.text, message.private, message.place) == ("autopass", True, None)


async def test_a_thread_names_the_game_and_a_reply_the_position(server, bot, ann):
    notice = await bot.send()
    await ann.order("status", notice.channel)
    await ann.say("pass", reply_to=notice)
    await bot.heard(2)
    place = table(server.channel)
    assert [(m.text, m.game, m.seen, m.place) for m in bot.messages] == [
        ("status", 12, None, place),
        ("pass", 12, 7, place),
    ]


async def test_a_reply_that_discord_hides_is_explained(server, bot, ann):
    reply = await ann.say("pass", reply_to=await bot.send(), ping=False)
    assert (await server.expect("nothing was played")).reply_to is reply
    assert not bot.messages


async def test_mentions_become_names_that_cannot_add_an_order(server, bot, ann, bob):
    twin, sly = server.person("bob"), server.person("Zoë; pass")
    await ann.order(f"invite {bob.mention}, {twin.mention}, {sly.mention}")
    message = await bot.heard()
    assert message.text == "invite @Bob, @bob2, @Zoë_pass"
    assert message.mentions == tuple(
        Mention(n, address(p)) for n, p in [("Bob", bob), ("bob2", twin), ("Zoë_pass", sly)]
    )


async def test_files_come_along_up_to_a_limit(server, bot, ann):
    await ann.order("import", files={"huge.json": bytes(MOST_BYTES + 1)})
    await ann.order("import", files={"game.json": b"{}", "cat.PNG": b"picture"})
    assert (await bot.heard()).files == (File("game.json", b"{}"),)
    await server.expect("at most 10 MB")


async def test_an_edit_never_changes_an_order_even_one_still_waiting(server, bot, ann):
    bot.open.clear()
    first, second = await ann.order("buy PRR"), await ann.order("done")
    chat = await ann.say("hello")
    await server.deliver(first, "MESSAGE_UPDATE")  # as for a link's preview
    await ann.edit(second, f"{server.bot.mention} undo")
    await ann.edit(second, f"{server.bot.mention} resign")
    await ann.edit(chat, "hello again")
    bot.open.set()
    await ann.order("status")
    await bot.heard(3)
    assert bot.texts == ["buy PRR", "done", "status"]
    await server.expect("changes nothing")
    assert [(post.reply_to, "changes nothing" in post.text) for post in server.posts] == [(second, True)]


async def test_what_was_sent_while_offline_is_read_in_order_before_anything_new(server, bot, ann, bob):
    thread = (await bot.send()).channel
    await bot.send(to=address(bob))
    await bot.settled()
    await bot.stop()
    missed = [f"note {n}" for n in range(120)]
    for text in missed:
        await ann.order(text, thread)
    thread.archived = True
    await bob.tell("autopass")
    await bob.order("new 1830", server.add_channel("made-meanwhile"))
    server.fail("GET /channels/.*/messages", times=2)
    await bot.start()
    await ann.order("live", thread)
    await bot.heard(123)
    assert [message.text for message in bot.messages if message.game == 12] == [*missed, "live"]
    assert {(m.text, m.private) for m in bot.messages if not m.game} == {("autopass", True), ("new 1830", False)}


async def test_the_first_run_plays_nothing_from_the_past(server, idle_bot, ann):
    await ann.order("new 1830")
    await idle_bot.start()
    await idle_bot.settled()
    await ann.order("games")
    assert (await idle_bot.heard()).text == "games"


async def test_an_order_not_yet_committed_survives_a_restart(server, bot, ann):
    await bot.settled()
    bot.open.clear()
    await ann.order("pass")
    await bot.stop()
    bot.open.set()
    await bot.start()
    assert (await bot.heard()).text == "pass"


async def test_quiet_channels_cost_no_request_at_a_restart(server, bot, ann):
    await ann.order("pass", (await bot.send()).channel)
    await ann.order("games")
    await bot.heard(2)
    await bot.stop()
    busy = server.add_channel("busy")
    await ann.order("help", busy)
    server.calls.clear()
    await bot.start()
    await bot.heard(3)
    assert [call for call in server.calls if call.endswith("/messages")] == [f"GET /channels/{busy.id}/messages"]


@pytest.mark.slow
async def test_a_full_disk_is_waited_out(bot, ann):
    bot.failures = [sqlite3.OperationalError("database or disk is full")] * 6
    await ann.order("buy PRR")
    await ann.order("done")
    await bot.heard(2)
    assert bot.texts == ["buy PRR", "done"]


async def test_a_message_that_always_fails_does_not_block_the_next(server, bot, ann):
    bot.failures = [ValueError("a bug")] * 5
    await ann.order("odd")
    await ann.order("pass")
    assert (await bot.heard()).text == "pass"
    await server.expect("was not played")


@pytest.mark.parametrize(("resumable", "sessions"), [(True, 1), (False, 2)])
async def test_nothing_is_lost_when_the_gateway_drops(server, bot, ann, resumable, sessions):
    await bot.settled()
    await server.drop(resumable)
    await ann.order("pass")
    assert (await bot.heard()).text == "pass"
    assert server.sessions == sessions


@pytest.mark.slow
@pytest.mark.parametrize("offline", [False, True])
async def test_picking_the_role_without_the_intent_is_explained_once_in_a_flood(server, bot, ann, bob, offline):
    await bot.settled()
    if offline:
        await bot.stop()
    await ann.say(f"<@&{server.guild}> who is playing?")
    asked = [await person.say(f"<@&{server.bot_role}> pass") for person in [ann] * 30 + [bob]]
    await ann.order("status")
    if offline:
        await bot.start()
    assert (await bot.heard()).text == "status"
    assert [post.reply_to for post in server.posts] == [asked[0], asked[-1]]
    assert "You picked my role" in server.posts[0].text


async def test_a_reply_to_a_post_that_is_newer_than_a_restored_backup_is_outdated(bot, ann):
    notice = await bot.send()
    await ann.say("status", reply_to=notice)
    await bot.heard()
    bot.db.execute("DELETE FROM discord_posts")
    await ann.say("pass", reply_to=notice)
    assert (await bot.heard(2)).seen == 0
