import pytest

from bot.channels.channel import TryLater
from bot.channels.discord import interactions
from bot.messages import Address, Button, File, Mention
from tests.bot.channels.discord.support import address, table

BUTTONS = (Button("Pass", "pass"), Button("PRR", "buy 1 PRR", "Buy"), Button("NYC", "buy 1 NYC", "Buy"))


async def test_do_is_private_and_is_answered_privately(server, bot, ann, bob):
    asked = await ann.slash("do", orders=f"deputy {bob.mention}", files={"game.json": b"{}"})
    message = await bot.heard()
    assert (message.text, message.private, message.typed) == ("deputy @Bob", True, True)
    assert (message.place, message.mentions) == (table(server.channel), (Mention("Bob", address(bob)),))
    assert message.files == (File("game.json", b"{}"),)
    picture = File("map.png", b"png")
    await bot.send("word " * 500, to=message.sender, reply_via=message.reply_via, files=[picture], buttons=BUTTONS)
    assert [post.only_for for post in asked.answers] == [ann, ann]
    assert asked.answers[1].files == {"map.png": b"png"}
    await ann.press(asked.answers[1], "Pass")
    assert (await bot.heard(2)).text == "pass"


async def test_other_commands_are_spellings(bot, ann):
    await ann.slash("buy", what="1 PRR")
    await ann.slash("buy", what="Buy NYC")
    await ann.slash("map")
    await ann.slash("pass", ann.direct)
    assert (await bot.heard(4)).place is None
    assert bot.texts == ["buy 1 PRR", "buy NYC", "map", "pass"]


async def test_a_public_result_also_ends_the_wait(server, bot, ann):
    asked = await ann.slash("pass")
    await bot.send("Ann passes.", kind="reply", reply_via=(await bot.heard()).reply_via)
    result, note = server.posts
    assert (result.only_for, "Ann passes." in result.text) == (None, True)
    assert asked.answers == [note] and note.only_for is ann


async def test_a_table_that_refuses_the_result_is_explained(server, bot, ann):
    server.channel.denied = {"send", "threads"}
    asked = await ann.slash("pass")
    with pytest.raises(TryLater):
        await bot.send(kind="reply", reply_via=(await bot.heard()).reply_via)
    assert "permissions" in (await asked.answer()).text


async def test_a_late_answer_comes_as_a_direct_message(server, bot, ann, monkeypatch):
    monkeypatch.setattr(interactions, "PATIENCE_SECONDS", 0.01)
    asked = await ann.slash("status")
    assert "delayed" in (await asked.answer()).text
    asked.expired = True
    assert (await bot.send(to=address(ann), reply_via=bot.messages[0].reply_via)).channel is ann.direct


async def test_buttons_and_menus_work_after_a_restart_and_only_for_the_awaited(bot, ann, bob):
    notice = await bot.send(buttons=BUTTONS, ping=(address(ann),))
    await bot.stop()
    await bot.start()
    refusal = await (await bob.press(notice, "Pass")).answer()
    assert refusal.only_for is bob and "another player" in refusal.text
    await ann.press(notice, "NYC")
    await ann.press(notice, "Pass")
    await bot.heard(2)
    assert [(m.text, m.game, m.seen, m.typed) for m in bot.messages] == [
        ("buy 1 NYC", 12, 7, False),
        ("pass", 12, 7, False),
    ]


async def test_who_may_press_when_nobody_in_discord_is_awaited(bot, ann):
    for_mail = await bot.send(buttons=BUTTONS, ping=(Address("mail", "cy@example.org"),))
    assert "another player" in (await (await ann.press(for_mail, "Pass")).answer()).text
    await ann.press(await bot.send(buttons=(Button("Join", "join"),)), "Join")
    assert (await bot.heard()).text == "join"


async def test_a_button_newer_than_a_restored_backup_says_so(bot, ann):
    notice = await bot.send(buttons=BUTTONS)
    bot.db.execute("DELETE FROM discord_notices")
    assert "no longer works" in (await (await ann.press(notice, "Pass")).answer()).text


async def test_autocomplete_offers_the_legal_orders_that_fit(bot, ann):
    thread = (await bot.send()).channel
    bot.legal = ["pass", "buy 1 PRR", "run " + "I15-" * 30, *(f"bid {n}" for n in range(40))]
    assert await ann.complete("buy", thread, what="P") == ["1 PRR"]
    assert await ann.complete("do", orders="") == ["pass", "buy 1 PRR", *(f"bid {n}" for n in range(23))]
    assert bot.asked == ["game 12: buy P", ""]


async def test_what_discord_showed_as_failed_is_not_played(server, bot, ann):
    server.deadline = 0
    await ann.slash("pass")
    await server.until(lambda: any(call.endswith("/callback") for call in server.calls))
    server.deadline = 3
    await ann.slash("status")
    assert (await bot.heard()).text == "status"


async def test_what_discord_shows_as_thinking_is_played_though_its_word_was_lost(server, bot, ann):
    server.fail("POST .*/callback", status=408, afterwards=True)
    await ann.slash("pass")
    assert (await bot.heard()).text == "pass"


async def test_a_command_acknowledged_just_before_a_crash_is_played_and_answered(server, bot, ann):
    bot.open.clear()
    asked = await ann.slash("do", orders="buy PRR")
    await bot.stop()
    bot.open.set()
    await bot.start()
    message = await bot.heard()
    await bot.send("Bought.", to=message.sender, reply_via=message.reply_via)
    assert message.text == "buy PRR" and "Bought." in (await asked.answer()).text
    assert b"buy PRR" not in repr(list(bot.db["discord_interactions"].rows)).encode()


@pytest.mark.parametrize("public", [False, True])
async def test_thinking_is_ended_by_editing_the_original_response(server, bot, ann, public):
    asked = await ann.slash("pass")
    message = await bot.heard()
    assert asked.thinking
    await bot.send("word " * 500, to=None if public else message.sender, reply_via=message.reply_via)
    assert not asked.thinking
    assert sum(post.text.count("word") for post in server.posts) == 500
