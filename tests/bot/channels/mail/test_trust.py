import re

import pytest

from bot.messages import Address, File
from tests.servers.mail import BOT, CLIENTS


async def test_a_reply_from_any_program_is_the_seat_s_order(bot):
    for client in CLIENTS:
        ann = bot.servers.player("ann@example.com", "Zoë", client)
        mail = await bot.tell(position=41)
        await ann.reply(mail, "sell 2 NYC\npass")
        message = await bot.heard()
        assert (message.sender, message.name) == (Address("mail", "ann@example.com"), "Zoë")
        assert (message.text, message.game, message.seen) == ("sell 2 NYC\npass", 7, 41)
        assert message.verified and message.private


async def test_a_late_reply_names_the_position_that_it_saw(bot):
    old, _ = await bot.tell(position=3), await bot.tell(position=9)
    await bot.ann.reply(old, "pass", To=old.reply_to.upper(), From="ANN@Example.com")
    await bot.ann.reply(old, "pass", In_Reply_To="<her-own@example.com>")
    await bot.ann.write("pass", to=old.reply_to)
    assert [(m.verified, m.seen) for m in await bot.all_heard()] == [(True, 3), (True, 3), (True, None)]


async def test_a_stranger_is_confirmed_by_a_round_trip(bot):
    await bot.ann.write("", subject="new 1830", files={"game.json": b"{}"}, Message_ID="<first@example.com>")
    first = await bot.heard()
    assert (first.text, first.verified, first.files) == ("new 1830", False, (File("game.json", b"{}"),))
    answer = await bot.tell(kind="reply", game=None, reply_via=first.reply_via)
    assert answer.message["In-Reply-To"] == "<first@example.com>"
    await bot.ann.reply(answer, "confirm")
    second = await bot.heard()
    assert (second.verified, second.game) == (True, None)


async def test_neither_the_sender_nor_the_secret_is_enough_alone(bot):
    mail, _ = await bot.tell(), await bot.tell("bob@example.com")
    await bot.ann.reply(mail, "no secret", To=BOT)
    await bot.ann.reply(mail, "a guess", To="bot+aaaaaaaaaaaaaaaa@example.org")
    await bot.bob.reply(mail, "her secret", Reply_To="ann@example.com")
    await bot.bob.reply(mail, "her name", From='"ann@example.com" <bob@example.com>')
    await bot.bob.reply(mail, "two senders", From="ann@example.com, bob@example.com")
    heard = await bot.all_heard()
    assert [m.sender.id[:3] for m in heard] == ["ann", "ann", "bob", "bob"]
    assert {(m.verified, m.game, m.seen) for m in heard} == {(False, None, None)}


async def test_a_secret_used_by_another_sender_is_phased_out(bot):
    old = await bot.tell()
    await bot.bob.reply(old, "stolen")
    await bot.ann.reply(old, "still hers")
    assert [m.verified for m in await bot.all_heard()] == [False, True]
    new = await bot.tell()
    await bot.ann.reply(new, "the new one")
    await bot.ann.reply(old, "the old one")
    assert [m.verified for m in await bot.all_heard()] == [True, False]


@pytest.mark.slow
async def test_a_secret_shown_to_others_is_replaced(bot):
    old = await bot.tell(position=5)
    bot.desk.faults["pass"] = [RuntimeError()]  # its second try must count as well
    await bot.ann.reply(old, "pass", Cc="bob@example.com")
    shown = await bot.heard()
    assert shown.verified and not shown.private
    new = await bot.tell(kind="reply", reply_via=shown.reply_via)
    assert new.reply_to != old.reply_to and "replaced" in new.text

    await bot.ann.reply(old, "sell 2 NYC")
    late = await bot.heard()
    assert not late.verified
    answer = await bot.tell(kind="reply", game=None, reply_via=late.reply_via)
    assert (answer.reply_to, answer.subject) == (new.reply_to, new.subject)
    await bot.ann.reply(answer, f"say write to {new.reply_to}")
    again = await bot.heard()
    assert (again.verified, again.game, again.seen, again.text) == (True, 7, 5, f"say write to {BOT}")


async def test_without_plus_addresses_the_message_id_is_the_secret(launch):
    bot = await launch(plus_addresses=False)
    mail = await bot.tell()
    assert mail.reply_to == BOT
    await bot.ann.reply(mail, "pass")
    await bot.bob.reply(mail, "pass")
    await bot.ann.write("pass")
    await bot.ann.write("", subject=re.search("subject=(.*)>", mail.message["List-Unsubscribe"])[1].replace("%20", " "))
    heard = [(m.text, m.verified, m.game) for m in await bot.all_heard()]
    assert heard == [("pass", True, 7), ("pass", False, None), ("pass", False, None), ("stop", True, None)]


async def test_the_provider_s_word_that_a_mail_is_forged_is_taken(launch):
    bot = await launch(authserv_id="mx.example.org")
    mail = await bot.tell()
    passed = bot.ann.draft(mail, "forged", Authentication_Results="mx.example.org; dmarc=pass")
    await bot.servers.deliver(b"Authentication-Results: mx.example.org; spf=pass; dmarc=fail\r\n" + passed)
    await bot.ann.reply(mail, "hers", Authentication_Results="elsewhere.example; dmarc=fail")
    assert [m.text for m in await bot.all_heard()] == ["hers"]


async def test_the_unsubscribe_button_says_stop_and_can_say_nothing_else(bot):
    address = re.search(r"mailto:(.*)\?", (await bot.tell()).message["List-Unsubscribe"])[1]
    await bot.ann.write("sell 2 NYC", "unsubscribe", address, Auto_Submitted="auto-generated")
    await bot.bob.write("", "stop", address)
    heard = [(m.sender.id, m.text, m.verified) for m in await bot.all_heard()]
    assert heard == [("ann@example.com", "stop", True), ("bob@example.com", "stop", False)]


def report(id, action="failed", status="5.1.1"):
    return (
        "From: MAILER-DAEMON@example.com\nContent-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
        "--b\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.com\n\n"
        f"Final-Recipient: rfc822; elsewhere@example.net\nAction: {action}\nStatus: {status}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {id}\n\n--b--\n"
    ).encode()


async def test_only_a_hard_bounce_of_a_real_mail_pauses_an_address(bot):
    ann, bob = await bot.tell(), await bot.tell("bob@example.com")
    public = await bot.tell("list@example.com", public=True)
    for data in report("<made-up@example.org>"), report(ann.id, "delayed", "4.4.1"), report(ann.id, status="5.2.2"):
        await bot.servers.deliver(data)
    await bot.servers.deliver(report(public.id))
    await bot.servers.deliver(ann.data)
    assert (await bot.all_heard(), bot.desk.paused) == ([], [])
    await bot.servers.deliver(report(ann.id))
    await bot.servers.deliver(b"From: postmaster@example.com\r\n\r\n550 mailbox closed\r\n\r\n" + bob.data)
    assert await bot.all_heard() == []
    assert bot.desk.paused == [
        ("ann@example.com", "mail to it bounced 5.1.1"),
        ("bob@example.com", "mail to it bounced 550"),
    ]


@pytest.mark.slow
async def test_an_unmarked_responder_is_cut_off_but_a_player_who_keeps_passing_is_not(bot):
    mail = await bot.tell()
    for _ in range(16):
        await bot.ann.reply(mail, "Thank you for your mail.")
    assert ["look automatic" in message.refusal for message in await bot.all_heard()] == [False] * 12 + [True]
    outside = await bot.tell(game=None)
    for _ in range(14):
        await bot.ann.reply(await bot.tell(), "pass")
        await bot.ann.reply(outside, "game 7: pass")
        assert [(await bot.heard()).text for _ in range(2)] == ["pass", "game 7: pass"]


async def test_forged_mail_is_capped_and_does_not_lock_the_player_out(bot):
    for number in range(23):
        await bot.ann.write(f"ticket {number}")
    await bot.ann.reply(await bot.tell(), "pass")
    assert [m.verified for m in await bot.all_heard()] == [False] * 21 + [True]  # the last of them as a refusal
