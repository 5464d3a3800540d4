"""What real providers do: blocks, bounces, new ids, withheld mail and spam folders."""

import asyncio
import re
import time

import pytest

from bot.channels.channel import Refused, TryLater, Undeliverable
from bot.channels.mail import inbox, sending
from bot.channels.mail.blame import blame_for
from bot.channels.mail.channel import MailChannel
from bot.channels.mail.reading.automatic import failure
from bot.channels.mail.reading.mime import parse
from bot.channels.mail.trust import is_forged
from bot.store.mail import MailStore
from config.mail import MailSettings
from tests.servers import mail_faults as faults
from tests.servers.mail import BOT, Received, needs_dovecot

pytestmark = pytest.mark.slow


async def texts(bot):
    return [message.text for message in await bot.all_heard()]


@pytest.mark.parametrize(
    ("words", "blame"),
    [
        *((f"550 {status} Nope", "address") for status in ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1")),
        ("550-5.1.1 The email account <spam.limit@example.com> does not exist.", "address"),
        ("550 Unrouteable address", "address"),
        ("550 5.1.1 <bot@example.org>: Sender address rejected: User unknown", "sender"),
        ("550 5.2.1 The user you are trying to contact is receiving mail at a rate that prevents more", "other"),
        ("550 5.1.11 Nope", "other"),
        ("550 Nope", "other"),
        ("450 Mailbox not found, try later", "other"),
        ("552 5.2.2 Mailbox full", "other"),
        ("552 5.3.4 Message too big", "size"),
        (faults.GMAIL_LIMIT, "limit"),
    ],
)
def test_who_is_to_blame(words, blame):
    assert blame_for(words) == blame


async def test_a_block_on_our_account_blames_no_player_and_the_operator_reads_why(sender):
    for command, words in [
        ("DATA", faults.GMAIL_BLOCK),
        ("DATA", faults.OUTLOOK_BLOCK),
        ("DATA", "554 Transaction failed"),
        ("RCPT", faults.BAD_SENDER),
        ("MAIL", "550 5.1.1 Nope"),
    ]:
        notice, sender.servers.blocks = sender.notice(), {command: words}
        with pytest.raises(TryLater) as raised:
            await sender.channel.send(notice, (), False)
        assert not isinstance(raised.value, Refused) and words in sender.health.of("mail", "sending").words
        sender.servers.blocks = {}
        await sender.channel.send(notice, (), True)
        assert sender.health.of("mail", "sending").failing_since is None
    assert len(sender.servers.sent) == 5


async def test_one_recipient_s_trouble_is_not_the_channel_s(sender):
    for words, verdict in ("552 5.2.2 Mailbox full", Refused), ("550 5.1.10 No such user", Undeliverable):
        sender.servers.refusals["ann@example.com"] = words
        with pytest.raises(verdict):
            await sender.tell()
    sender.servers.blocks = {"DATA": "552 5.3.4 Too big"}
    with pytest.raises(Refused):
        await sender.tell("bob@example.com")
    assert sender.health.of("mail", "sending").failing_since is None


@pytest.mark.parametrize("replaces_ids", [False, True])
async def test_what_a_block_sends_back_is_sent_again(bot, monkeypatch, replaces_ids):
    monkeypatch.setattr(sending, "PAUSES_WHILE_BLOCKED", (0,) * 9)
    monkeypatch.setattr(sending, "TICK", 0.02)
    bot.servers.replaces_ids = replaces_ids
    bot.post(bot.notice())
    reasons = [
        faults.BAD_SENDER,
        faults.UNAUTHENTICATED,
        faults.BANNED,
        *([] if replaces_ids else [faults.GMAIL_LIMIT]),
    ]
    for bot.servers.bouncing in reasons:
        await bot.carry()
        await bot.until(bot.outbox.backlog)
        assert bot.servers.bouncing in bot.health.of("mail", "sending").words
        assert [row["delivered"] for row in bot.db["notices"].rows] == [None]
    bot.servers.bouncing = None
    await bot.carry()
    assert (len(bot.ann.mails), bot.desk.paused) == (1, [])
    assert bot.health.of("mail", "sending").failing_since  # that the provider took it proves nothing yet
    monkeypatch.setattr(sending, "BOUNCES_WITHIN", -60)
    await bot.until(lambda: not bot.health.of("mail", "sending").failing_since)


async def test_a_full_mailbox_is_tried_for_a_time_and_the_table_told(bot, monkeypatch, caplog):
    monkeypatch.setattr(sending, "PAUSES", (0, 0))
    monkeypatch.setattr(sending, "TICK", 0.02)
    bot.servers.bouncing = "552 5.2.2 Mailbox full"
    bot.post(notice := bot.notice())
    for _ in range(3):
        await bot.until(bot.outbox.backlog)
        await bot.carry()
    await bot.until(lambda: "Gave up" in caplog.text)
    assert not bot.desk.paused and not bot.outbox.backlog() and bot.desk.shut == [notice] * 2
    assert bot.health.of("mail", "sending").failing_since is None


async def test_a_bounce_finds_its_player_though_the_provider_replaced_the_id(bot):
    bot.servers.replaces_ids, bot.servers.bouncing = True, "550 5.1.1 No such user"
    await bot.channel.send(bot.notice(), (), False)
    await bot.until(lambda: bot.desk.paused)
    assert bot.desk.paused == [("ann@example.com", "mail to it bounced 5.1.1")]


async def test_the_words_of_an_enclosed_notice_are_not_the_server_s(sender):
    mail = await sender.tell()
    mail = Received(mail.recipient, mail.data.replace(b"You have", b"too many spam 5.7.1"))
    for data in (
        faults.bounce(mail, "550 No such user"),
        b"From: postmaster@x.example\r\n\r\n550 No such user\r\n" + mail.data,
    ):
        assert blame_for(failure(parse(data), data).words) == "address"


@pytest.mark.parametrize("plus_addresses", [True, False])
async def test_a_reply_finds_its_notice_though_the_provider_replaced_the_id(launch, plus_addresses):
    bot = await launch(plus_addresses=plus_addresses)
    bot.servers.replaces_ids = True
    for mail in [await bot.tell(position=position) for position in (3, 5, 9)]:
        assert mail.id.endswith("@relay.example>")
        await bot.ann.reply(mail, "pass")
    assert [(m.verified, m.seen) for m in await bot.all_heard()] == [(True, 3), (True, 5), (True, 9)]


@pytest.mark.parametrize("plus_addresses", [True, False])
async def test_a_link_names_its_notice_and_a_notice_that_is_unknown_has_no_position(launch, plus_addresses):
    bot = await launch(plus_addresses=plus_addresses)
    known, lost = await bot.tell(position=3), await bot.tell(position=9)
    bot.db.execute("DELETE FROM mail_sent WHERE message_id = ?", [lost.id])
    for mail in known, lost:
        await bot.ann.write("pass", f"Re: Your turn [ref {mail.id[1:17].upper()}]", mail.reply_to)
    await bot.ann.reply(lost, "pass")
    heard = [(m.verified, m.seen) for m in await bot.all_heard()]
    assert heard == [(True, 3), (True, 0) if plus_addresses else (False, None), (True, 0)]


@pytest.mark.parametrize("answer", [faults.NO_BODY, faults.UNAVAILABLE, faults.HANG_UP])
async def test_a_withheld_mail_is_asked_for_until_it_comes_and_holds_up_no_other(launch, monkeypatch, caplog, answer):
    monkeypatch.setattr(inbox, "PAUSES", (0.6, 0.6) if answer == faults.HANG_UP else (0.01, 0.01))
    bot = await launch(imap="meddled")
    meddler = bot.servers.meddler
    await bot.until(lambda: bot.health.of("mail", "reading").worked)
    meddler.answers["UID FETCH 1 "] = answer
    await bot.ann.write("one")
    await bot.bob.write("two")
    assert (await bot.heard()).text == "two"
    await bot.until(lambda: meddler.meddled > 3 and bot.health.of("mail", "reading").failing_since)
    assert re.search("mail 1 of INBOX|System error", bot.health.of("mail", "reading").words)
    meddler.answers.clear()
    message = await bot.heard()
    assert (message.text, message.refusal) == ("one", "")
    await bot.until(lambda: not bot.health.of("mail", "reading").failing_since)
    assert "Traceback" not in caplog.text


async def test_the_mailbox_is_read_up_to_the_present_only_once_its_mail_is_committed(bot, monkeypatch):
    monkeypatch.setattr("bot.store.health.GRAIN", 0)
    bot.desk.held["run"] = searched = asyncio.Event()
    await bot.ann.reply(await bot.tell(), "run")
    came = time.time()
    assert await texts(bot) == []
    assert (bot.health.of("mail", "reading").worked or 0) < came
    searched.set()
    await bot.until(lambda: (bot.health.of("mail", "reading").worked or 0) > came)
    await bot.servers.stop_imap()
    await bot.until(lambda: "cannot be" in bot.health.of("mail", "reading").words)


async def test_the_spam_folder_is_read_for_mail_with_a_secret(bot):
    needs_dovecot()
    mail = await bot.tell()
    bot.servers.folder = faults.JUNK
    spam = await bot.bob.write("help")
    await bot.ann.reply(mail, "no secret", To=BOT, In_Reply_To=None, References=None)
    reply = await bot.ann.reply(mail, "pass")
    message = await bot.heard()
    assert (message.text, message.verified) == ("pass", True)
    assert f"{faults.JUNK} are read" in (await bot.channel.check())[0].text
    bot.servers.folder = "INBOX"
    for moved in spam, reply:
        await bot.servers.deliver(moved)
    assert await texts(bot) == ["help"]


async def test_mail_from_before_the_first_start_or_a_restore_is_not_read(launch):
    bot = await launch(listen=False)
    mail = await bot.tell()
    await bot.servers.deliver(bot.ann.draft(mail, "old"), came=time.time() - 3600)
    bot.start()
    assert await texts(bot) == []
    await bot.stop()
    await bot.servers.deliver(bot.ann.draft(mail, "before the restore"), came=time.time() - 5)
    MailStore(bot.db).skip_to_now(time.time())
    await bot.ann.reply(mail, "after it")
    bot.start()
    assert await texts(bot) == ["after it"]


async def test_gmail_s_spellings_are_one_sender_and_any_other_mismatch_is_marked(bot):
    mail = await bot.tell("a.b@gmail.com")
    for address in "ab@gmail.com", "a.b+x@googlemail.com", "a.b@example.com":
        await bot.servers.player(address).reply(mail, "pass", Cc="A.B@gmail.com" if "gmail" in address else None)
    await bot.servers.player("AB@gmail.com").write("join game 7")
    await bot.servers.player("a.nn@example.com").reply(await bot.tell(), "pass")
    assert [(m.sender.id, m.verified, m.private, m.misaddressed) for m in await bot.all_heard()] == [
        ("a.b@gmail.com", True, True, False),
        ("a.b@gmail.com", True, True, False),
        ("a.b@example.com", False, True, True),
        ("a.b@gmail.com", False, True, False),
        ("a.nn@example.com", False, True, True),
    ]


async def test_the_doctor_quotes_a_server_and_blames_no_setting_for_its_own_trouble(launch, caplog):
    bot = await launch(imap="meddled", listen=False)

    async def finding():
        return (await MailChannel(MailSettings(**bot.servers.settings()), bot.db).check())[0].text

    for bot.servers.meddler.answers, said in [
        ({"SELECT": faults.NOT_CONNECTED}, "authenticated but not connected"),
        ({"LOGIN": faults.TOO_MANY}, "Too many simultaneous connections"),
        ({"CAPABILITY": "A1 OK to some other command"}, "made no sense"),
    ]:
        assert said in (text := await finding()) and "Check" not in text
    bot.servers.meddler.greeting = "* BYE Too many connections from your address"
    assert "Too many connections from" in await finding()
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize(
    ("headers", "forged"),
    [
        (["mx3.mail.example; x-ptr=pass", "mx3.mail.example; dkim=none; dmarc=fail (p=reject)"], True),
        (["mail.example; dmarc=pass", "mail.example; dmarc=fail"], False),
        (["mail.example; spf=fail smtp.helo=;dmarc=pass; dmarc=fail"], True),
        (["spf=fail (sender IP is 192.0.2.1); dkim=none;dmarc=fail action=oreject"], True),
        (["mail.example; spf=pass", "spf=fail; dmarc=fail", "notmail.example; dmarc=fail"], False),
    ],
)
def test_the_provider_s_verdict_is_found_wherever_it_writes_it(headers, forged):
    mail = parse("".join(f"Authentication-Results: {header}\n" for header in headers).encode() + b"\npass")
    assert is_forged(mail, "mail.example") == forged and not is_forged(mail, "")
