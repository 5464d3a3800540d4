import asyncio
import io
import random
import time

import pytest
import time_machine
from msgspec import structs
from PIL import Image

from bot.channels.channel import TryLater, Undeliverable
from bot.channels.mail.offline import compose_mail, read_mail
from bot.messages import Address, File, Notice
from renderers.text.document import Paragraph
from tests.servers.mail import BOT, Received


def noise(side, seed=0):
    Image.frombytes("L", (side, side), random.Random(seed).randbytes(side * side)).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


async def test_a_notice_has_plain_text_and_html_with_its_pictures_inline(sender):
    files = [File("map.png", noise(20), "The map"), File("game.json", b"{}")]
    mail = await sender.tell(files=files)
    assert mail.text.startswith("[Turntable] Friday, SR 1: Ann\n\nYou have $400")
    assert mail.files == {file.name: file.data for file in files}
    related = mail.message.get_body(("related",))
    assert f'src="cid:{related.get_payload(1)["Content-ID"][1:-1]}" alt="The map"' in mail.html
    assert (mail.message["Auto-Submitted"], mail.data.isascii()) == ("auto-generated", True)
    assert mail.data.count(mail.reply_to.encode()) == 1


async def test_each_seat_has_its_own_secret_and_thread(sender):
    one, two, three = [await sender.tell() for _ in range(3)]
    others = [await sender.tell(game=8), await sender.tell(game=None), await sender.tell("bob@example.com")]
    assert len({mail.reply_to for mail in (one, two, three)}) == len({m.subject for m in (one, two, three)}) == 1
    assert (three.message["References"], three.message["In-Reply-To"]) == (f"{one.id} {two.id} {three.id}", two.id)
    assert len({mail.reply_to for mail in (one, *others)}) == 4
    assert all(mail.message["References"] == mail.id for mail in others)


async def test_a_long_message_id_still_threads(sender):
    parent = f"<{'A' * 120}@outlook.example>"
    mail = await sender.tell(kind="reply", reply_via=f'{{"parent": "{parent}"}}')
    assert f"In-Reply-To: {parent}\r\n".encode() in mail.data


async def test_a_public_address_gets_no_secret(sender):
    mail = await sender.tell("list@example.com", kind="report", public=True)
    assert mail.reply_to == BOT and b"bot+" not in mail.data and sender.db["mail_tokens"].count == 0


async def test_a_retry_keeps_its_message_id_and_one_known_to_have_gone_is_not_repeated(sender):
    notice = sender.notice()
    sender.servers.data_answers = ["451 4.3.0 Try again"]
    with pytest.raises(TryLater):
        await sender.channel.send(notice, (), False)
    [row] = sender.db["mail_sent"].rows
    for _ in range(2):
        await sender.channel.send(notice, (), True)
    assert [mail.id for mail in sender.servers.sent] == [row["message_id"]]


async def test_only_a_lasting_fault_of_the_recipient_is_undeliverable(sender):
    for answer, verdict in {
        "450 4.2.0 Greylisted": TryLater,
        "550 5.1.1 <ann@example.com> No such user": Undeliverable,
        "552 5.2.2 Mailbox full": TryLater,
        "554 5.7.1 Relay access denied": TryLater,
        "550 5.4.5 Daily user sending limit exceeded": TryLater,
    }.items():
        sender.servers.refusals["ann@example.com"] = answer
        with pytest.raises(verdict, match=answer[:9]) as raised:
            await sender.tell()
        assert "ann@" not in str(raised.value)
        assert (await sender.tell("bob@example.com")).recipient == "bob@example.com"


async def test_an_address_that_cannot_be_written_to_is_undeliverable(sender):
    for address in "ann", "a b@example.com", "ann@example.com\r\nBcc: x@example.com", "a@b..c", BOT:
        with pytest.raises(Undeliverable):
            await sender.tell(address)
    assert (await sender.tell("ann@bücher.example")).recipient == "ann@xn--bcher-kva.example"


async def test_a_mail_too_large_for_the_server_goes_without_its_pictures(sender):
    sender.servers.data_answers = ["552 5.3.4 Too big"]
    mail = await sender.tell(files=[File("map.png", noise(20))])
    assert not mail.files and "would not take" in mail.text


async def test_sending_outlives_a_restart_of_the_server(sender):
    await sender.tell()
    await sender.servers.stop_smtp()
    with pytest.raises(TryLater, match="cannot be reached"):
        await sender.tell()
    await sender.servers.start_smtp()
    await asyncio.gather(*(sender.tell() for _ in range(8)))
    assert len(sender.servers.sent) == 9 and len(sender.servers.logins) <= 4


async def test_the_end_of_the_quota_is_kept_for_turns(launch):
    bot = await launch(imap=None, daily_quota=10)
    for kind, allowed in ("report", 8), ("reply", 1), ("turn", 1):
        for _ in range(allowed):
            await bot.tell(kind=kind)
        with pytest.raises(TryLater) as raised:
            await bot.tell(kind=kind)
        assert raised.value.seconds == pytest.approx(86400, abs=100)
    with time_machine.travel(time.time() + 86401):
        await bot.tell(kind="report")
    assert len(bot.servers.sent) == 11


NOTICE = Notice("1", Address("terminal", "Zoë Q"), "turn", "Your turn", [Paragraph("Hello")], 3, "Friday")


def test_pictures_shrink_to_keep_a_mail_under_a_megabyte():
    data = compose_mail(NOTICE, [File(f"{n}.png", noise(680, n)) for n in range(4)])
    assert 500_000 < len(data) < 1_000_000
    assert len(Received("", data).pictures) == 4


@pytest.mark.parametrize(
    "name", ["x\r\nBcc: eve@example.com", "=?utf-8?q?=0ABcc:_e?=", "Zoë <b>", "w" * 80, "a\u2028b"]
)
def test_a_name_stays_text_in_headers(name):
    data = compose_mail(structs.replace(NOTICE, game_name=name, subject=name), [File(f"{name}.csv", b"1")])
    mail = Received("", data)
    assert not mail.message["Bcc"] and not mail.message.defects and "<b>" not in mail.html
    assert mail.subject.replace(" ", "") == f"[{''.join(name.split())}]Turntablegame3"
    assert read_mail(data, address="turntable@example.org") == {"ignore": "own_message"}
