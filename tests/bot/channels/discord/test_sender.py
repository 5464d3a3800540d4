import asyncio

import pytest
from msgspec.structs import replace

from bot.channels.channel import Refused, TryLater, Undeliverable
from bot.messages import Address, Button, File
from renderers.text.document import Orders, Paragraph, Table
from tests.bot.channels.discord.support import address, table
from tests.servers.discord_world import FORUM, THREAD

MAP = File("map.png", b"png", "The map")


async def test_each_game_has_a_thread_and_only_the_awaited_are_pinged(server, bot, ann, bob):
    ping = (address(ann), Address("mail", "cy@example.org"))
    first = await bot.send(f"@everyone {bob.mention}", ping=ping, files=[MAP])
    second = await bot.send()
    other = await bot.send(game=13, game_name="x" * 150)
    assert first.text.startswith(f"{ann.mention} **Friday**")
    assert (first.pings, first.files) == ({ann.id}, {"map.png": b"png"})
    assert first.body["attachments"][0]["description"] == "The map"
    assert first.channel is second.channel
    assert server.threads == [first.channel, other.channel]
    assert (first.channel.name, first.channel.parent) == ("Friday", server.channel)


async def test_a_game_started_in_a_forum_gets_its_own_post(server, bot, ann):
    forum = server.add_channel("tables", FORUM, needs_tag=True)
    lobby = server.add_channel("Start here", THREAD, parent=forum, person=ann)
    post = await bot.send(to=table(lobby))
    assert (post.channel.name, post.channel.parent) == ("Friday", forum)
    await ann.order("pass", post.channel)
    message = await bot.heard()
    assert (message.game, message.place) == (12, table(lobby))


async def test_a_game_started_in_a_thread_stays_there(server, bot, ann):
    thread = server.add_channel("Ours", THREAD, parent=server.channel, person=ann)
    assert (await bot.send(to=table(thread))).channel is thread


async def test_a_reply_is_shown_where_the_question_was_asked(server, bot, ann):
    thread = (await bot.send()).channel
    inside, outside = await ann.order("help", thread), await ann.order("pass")
    await bot.heard(2)
    via = {message.text: message.reply_via for message in bot.messages}
    assert (await bot.send(kind="reply", game=None, reply_via=via["help"])).reply_to is inside
    pointer = await bot.send("Ann passes.", kind="reply", reply_via=via["pass"])
    assert (pointer.reply_to, pointer.text) == (outside, f"Answered in <#{thread.id}>.")
    assert "Ann passes." in thread.posts[-1].text


@pytest.mark.parametrize("trouble", ["deleted", "locked", "forbidden"])
async def test_a_game_that_loses_its_thread_goes_on_in_the_channel(server, bot, trouble):
    thread = (await bot.send(kind="status")).channel
    thread.locked = thread.archived = trouble == "locked"
    thread.denied = {"send"} if trouble == "forbidden" else set()
    if trouble == "deleted":
        server.delete(thread)
    assert (await bot.send()).channel is server.channel
    status = await bot.send(kind="status")
    assert (status.channel, status.pinned) == (server.channel, True)


async def test_with_only_the_right_to_write_the_words_still_arrive(server, bot, ann):
    server.channel.denied = {"threads", "files", "pin", "history"}
    await ann.order("map")
    post = await bot.send(kind="reply", files=[MAP], reply_via=(await bot.heard()).reply_via)
    assert (post.channel, post.files) == (server.channel, {})
    assert "Your move." in post.text and "Attach Files" in post.text
    status = await bot.send("Round 1", kind="status", files=[MAP])
    await bot.send("Round 2", kind="status", files=[MAP])
    assert "Round 2" in status.text


async def test_a_missing_permission_can_be_mended_but_a_deleted_channel_cannot(server, bot):
    thread = (await bot.send()).channel
    server.channel.denied = {"view"}
    with pytest.raises(TryLater, match="permission"):
        await bot.send()
    server.channel.denied = set()
    assert (await bot.send()).channel is thread
    server.delete(thread)
    server.delete(server.channel)
    with pytest.raises(Undeliverable):
        await bot.send()


async def test_the_pinned_status_is_edited_even_when_archived_and_replaced_when_deleted(server, bot, ann):
    status = await bot.send("Round 1", kind="status", ping=(address(ann),))
    status.channel.archived = True
    await bot.send("Round 2", kind="status", position=9)
    assert server.posts == [status]
    assert (status.pinned, status.pings, "Round 2" in status.text) == (True, set(), True)
    await ann.say("pass", reply_to=status)
    assert (await bot.heard()).seen == 9
    status.channel.posts.remove(status)
    fresh = await bot.send("Round 3", kind="status")
    assert fresh is not status and fresh.pinned


async def test_a_long_status_stays_one_message(server, bot):
    rows = [Paragraph(f"Line {n} " + "x" * 90) for n in range(100)]
    status = await bot.send(kind="status", body=rows)
    more = status.body["embeds"][0]["description"]
    assert "Line 50 " in more and more.endswith("shows the rest.")
    await bot.send("Short", kind="status")
    assert server.posts == [status] and not status.body["embeds"]


async def test_closed_direct_messages_give_nothing_away(server, bot, ann):
    assert (await bot.send("Your bid is 115.", to=address(ann))).channel is ann.direct
    ann.dms_open = False
    notice = bot.notice("Your bid is 120.", to=address(ann), subject="Secret", fallback=table(server.channel))
    for retry in (False, True):
        with pytest.raises(Undeliverable):
            await bot.channel.send(notice, [MAP], retry)
    (knock,) = server.posts[1:]
    assert (knock.channel.name, knock.pings, knock.files) == ("Friday", {ann.id}, {})
    assert "could not write to you" in knock.text and "bid" not in knock.text and "Secret" not in knock.text


async def test_a_notice_beyond_every_limit_arrives_whole(server, bot):
    players = [server.person(f"Player{n}") for n in range(8)]
    sheet = Table(("Company", *(p.name for p in players)), tuple((f"Line{n}", *["30%"] * 8) for n in range(40)))
    orders = tuple(f"lay {n} at E19 facing NE-SW" for n in range(200))
    buttons = [Button(f"{n} " + "🚂" * 90, f"run {'I15-' * 40}{n}", "m" * 200 * (n % 2)) for n in range(140)]
    files = [File(f"{n}.png", b"png", "alt " * 400) for n in range(12)]
    files += [File(f"big{n}.json", bytes(size * 2**20)) for n, size in enumerate((9, 9, 9, 11))]
    body = [sheet, Orders(orders), Paragraph("*" * 3000)]
    await bot.send(body=body, buttons=tuple(buttons), files=files, ping=tuple(map(address, players)))
    text = "\n".join(post.text for post in server.posts)
    assert all(order in text for order in orders) and "Line39" in text and text.count("\\*") == 3000
    assert "big3.json is too large" in text
    assert sum(len(post.files) for post in server.posts) == 15
    assert sum(len(post.buttons) for post in server.posts) == 140
    assert [len(post.pings) for post in server.posts if post.pings] == [8]
    last = server.posts[-1]
    await players[7].press(last, list(last.buttons)[-1])
    assert (await bot.heard()).text == buttons[138].order


@pytest.mark.parametrize("nonce_seconds", [120, 0])
async def test_a_post_whose_answer_was_lost_is_not_sent_twice(server, idle_bot, nonce_seconds):
    server.gateway_up = False  # or the bot would see its post there
    server.nonce_seconds = nonce_seconds
    server.channel.denied = {"history"} if nonce_seconds else set()
    await idle_bot.start(wait=False)
    notice = idle_bot.notice("word " * 500)
    server.fail(afterwards=True)
    with pytest.raises(TryLater):
        await idle_bot.channel.send(notice, [MAP], retry=False)
    await idle_bot.stop()
    await idle_bot.start(wait=False)
    for _ in range(2):
        await idle_bot.channel.send(notice, [MAP], retry=True)
    assert sum(post.text.count("word") for post in server.posts) == 500
    assert [list(post.files) for post in server.posts] == [[], ["map.png"]]


async def test_a_retry_is_not_mistaken_for_an_earlier_notice_with_the_same_words(server, bot):
    notice = bot.notice()
    await bot.channel.send(notice, [], retry=False)
    await bot.channel.send(replace(notice, id="another"), [], retry=True)
    assert len(server.posts) == 2


async def test_a_thread_whose_answer_was_lost_is_not_made_twice(server, bot):
    server.fail("POST .*/threads", afterwards=True)
    with pytest.raises(TryLater):
        await bot.send()
    assert [(await bot.send()).channel] == server.threads


async def test_a_short_rate_limit_is_waited_out_and_a_long_one_left_to_the_outbox(server, bot):
    server.fail(status=429)
    assert (await bot.send(files=[MAP])).files == {"map.png": b"png"}
    server.fail(status=429, retry_after=600)
    with pytest.raises(TryLater) as later:
        await bot.send()
    assert later.value.seconds == 600


async def test_a_server_with_few_routes_is_enough(server, idle_bot, ann):
    server.missing = "GET /channels.*|GET /guilds.*|PUT .*|PATCH .*|POST .*/threads"
    await idle_bot.start()
    for kind in ("status", "status", "turn"):
        await idle_bot.channel.send(idle_bot.notice(kind=kind), [], retry=True)
    await ann.say("pass", reply_to=server.channel.posts[2])
    assert (await idle_bot.heard()).game == 12


REFUSALS = [(403, 40004), (403, 40333), (400, 240000), (400, 50035), (403, 0), (400, 12345)]


@pytest.mark.slow
@pytest.mark.parametrize(("status", "code"), REFUSALS)
async def test_one_refusal_loses_no_notice_thread_summary_or_player(server, bot, ann, status, code):
    summary = await bot.send(kind="status")
    for notice in bot.notice(), bot.notice(kind="status"), bot.notice(to=address(ann), fallback=table(server.channel)):
        server.fail("(POST|PATCH) /channels/.*/messages.*", status, code)
        with pytest.raises(Refused):
            await bot.channel.send(notice, [], retry=False)
        await bot.channel.send(notice, [], retry=True)
    assert [post.channel for post in server.posts] == [summary.channel, summary.channel, ann.direct]
    assert summary.edited


async def test_a_block_while_the_thread_is_made_does_not_cost_the_game_its_thread(server, bot):
    server.fail("POST .*/threads", 403, 40333)
    with pytest.raises(Refused):
        await bot.send()
    assert [(await bot.send()).channel] == server.threads


async def test_while_a_server_has_no_room_for_threads_the_channel_is_borrowed(server, bot):
    thread = (await bot.send()).channel
    thread.archived = server.threads_full = True
    assert [(await bot.send(game=game)).channel for game in (12, 13)] == [server.channel] * 2
    server.threads_full = False
    assert [(await bot.send(game=game)).channel for game in (12, 13)] == server.threads


async def test_a_notice_that_discord_always_blocks_still_calls_the_player(server, bot, ann):
    server.harmful = "evil.example"
    notice = bot.notice("Bob says: see evil.example", ping=(address(ann),))
    with pytest.raises(Refused):
        await bot.channel.send(notice, [MAP], retry=False)
    await bot.channel.send(notice, [MAP], retry=True)
    (post,) = server.posts
    assert post.pings == {ann.id} and "would not take" in post.text


async def test_an_order_in_a_thread_that_works_again_brings_its_game_back(server, bot, ann):
    thread = (await bot.send()).channel
    thread.locked = True
    assert (await bot.send()).channel is server.channel
    thread.locked = False
    assert (await bot.send()).channel is server.channel
    await ann.slash("do", thread, orders="move here")
    await bot.heard()
    assert [(await bot.send()).channel for _ in range(2)] == [thread, thread]


async def test_games_that_share_a_channel_do_not_mix_their_parts(server, bot, ann):
    await asyncio.gather(*(bot.send(f"{word} " * 900, to=address(ann)) for word in ("one", "two")))
    words = [post.text.split()[-1] for post in server.posts]
    assert len(words) > 2 and words in (sorted(words), sorted(words, reverse=True))
