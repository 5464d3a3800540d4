import json
import random
from html import escape

import pytest

from bot.channels.mail.offline import compose_mail, read_mail
from bot.messages import Address, Notice
from renderers.text.document import Bullets, Heading, Orders, Paragraph, Table
from tests.bot.channels.mail import shapes
from tests.bot.channels.mail.mangling import mangled
from tests.bot.channels.mail.shapes import BLOCK, BOT, MARKED, NOTICE, WROTE, mail, page
from tests.servers.mail import CLIENTS, Received, reply_to
from tests.shared import shared, shared_files


@pytest.mark.parametrize("path", shared_files("mail/*.eml"))
def test_the_samples(path):
    expected = json.loads(shared("mail/expected.json").read_text())[path.name]
    for known in (shared("mail/notice.txt").read_bytes(), "moderator@example.org"), ():
        answer = read_mail(path.read_bytes(), *known)
        assert answer.get("ignore") == expected.get("ignore")
        assert answer.get("text", "").split() == expected.get("text", "").split()
        assert set(expected.get("orders", ())) <= set(answer.get("text", "").splitlines())


@pytest.mark.parametrize("path", shared_files("faults/mail/*.eml"))
def test_the_samples_that_were_once_misread(path):
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    for notice in path.with_name("notice.txt").read_bytes(), "":
        assert read_mail(path.read_bytes(), notice, "games@example.org") == expected


def test_a_reaction_is_no_order_but_words_about_one_are_read():
    for line in "[like]    Mira Holt reacted to your message:", "[heart] Mira Holt hat auf Ihre Nachricht reagiert:":
        for data in mail(f"{line}\n{BLOCK}{NOTICE}"), page(f"<table><tr><td>{line}</td></tr></table>{NOTICE}"):
            assert read_mail(data, NOTICE, BOT) == {"ignore": "auto_reply"}
    assert read_mail(mail(talk := "say Bob reacted to your message\npass"), NOTICE, BOT) == {"text": talk}
    assert read_mail(mail(talk := "pass\nsay Bob reacted to your message"), NOTICE, BOT) == {"text": talk}


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("say Поезда по пятницам", "cp1251", None),
        ("say 金曜日の鉄道ゲーム", "shift_jis", None),
        ("say 金曜日の鉄道ゲーム", "iso-2022-jp", "iso-2022-jp"),
        ("say ① 金曜日", "cp932", "shift_jis"),
        ("say Żółć", "iso-8859-2", "iso-8859-2"),
        ("say “£90”", "cp1252", "iso-8859-1"),
        ("say Zoë → ★ ½", "utf-8", "iso-8859-1"),
        ("say £90", "utf-7", "utf-7"),
        ("pass", "ascii", "hex"),
    ],
)
def test_text_is_read_whatever_its_label(text, encoding, label):
    kind = f"text/plain; charset={label}" if label else "text/plain"
    assert read_mail(mail(text.encode(encoding), kind), NOTICE, BOT) == {"text": text}


def test_damaged_text_is_refused_and_a_damaged_name_is_not():
    assert read_mail(mail("join as Zoë, it".encode() + b"\x92s me"), NOTICE, BOT) == {"ignore": "damaged"}
    assert read_mail(mail("pass").replace(b"Mira", "Zoë".encode() + b"\x92"), NOTICE, BOT) == {"text": "pass"}


@pytest.mark.parametrize("attribution", shapes.ATTRIBUTIONS)
def test_an_attribution_is_known_without_the_notice(attribution):
    for gap in "\n", "\n\n":
        for quote in MARKED, NOTICE:
            body = f"pass{gap}{attribution}\n{quote}"
            assert read_mail(mail(body), "", BOT) == {"text": "pass"}
            assert read_mail(page(escape(body).replace("\n", "<br>")), "", BOT) == {"text": "pass"}
    assert read_mail(mail(f"{attribution}\n{MARKED}\npass"), NOTICE, BOT) == {"text": "pass"}


@pytest.mark.parametrize("signature", shapes.SIGNATURES)
def test_a_signature_is_left_out(signature):
    for body in "pass\n\n{}", f"pass\n\n{{}}\n\n{BLOCK}{NOTICE}", f"pass\n\n{WROTE}\n{MARKED}\n{{}}":
        assert read_mail(mail(body.format(signature)), NOTICE, BOT) == {"text": "pass"}


@pytest.mark.parametrize("text", shapes.TYPED)
def test_what_was_typed_comes_through_whole(text):
    for body in text, f"{text}\n\n{MARKED}", f"{text}\n{WROTE}\n{MARKED}", f"{text}\n{BLOCK}{NOTICE}", MARKED + text:
        assert read_mail(mail(body), NOTICE, BOT) == {"text": text}


@pytest.mark.parametrize("name", shapes.OTHER_SHAPES)
def test_other_shapes(name):
    data, text = shapes.OTHER_SHAPES[name]
    assert read_mail(data, NOTICE, BOT) == {"text": text}


@pytest.mark.parametrize("name", shapes.IGNORED)
def test_what_is_ignored(name):
    data, why = shapes.IGNORED[name]
    assert read_mail(data, NOTICE, BOT) == {"ignore": why}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saved_files_read_the_same(encoding):
    data = mail(f"bid £90\n\n{NOTICE}").decode().replace("\n", "\r\n").encode(encoding)
    assert read_mail(data, NOTICE.replace("\n", "\r\n").encode(encoding), BOT) == {"text": "bid £90"}


OFFERED = ("lay 57 at E19 facing NE-SW", "run best and pay", "buy 3T from bank", "done")
BODY = [
    Heading("Since your last move"),
    Bullets(("Bob: pass", "Exchange MH for 1 NYC share.")),
    Table(("Player", "Cash"), (("Ann", "$40"),)),
    Paragraph("Did you mean this?"),
    Orders(OFFERED),
]
OURS = compose_mail(Notice("1", Address("mail", "ann@example.com"), "turn", "Friday: Ann", BODY, 3), address=BOT)


@pytest.mark.parametrize("client", CLIENTS)
def test_orders_copied_from_our_own_notice_are_played_and_its_quote_is_not(client):
    for known in OURS, "":
        assert read_mail(reply_to(Received("", OURS), "", client=client), known, BOT) == {"ignore": "no_new_text"}
        copied = "\n".join(("exchange MH for 1 NYC share", *OFFERED))
        assert read_mail(reply_to(Received("", OURS), copied, client=client), known, BOT) == {"text": copied}


def test_our_opening_words_end_the_new_text_even_if_the_notice_is_forgotten():
    ours = Received("", OURS)
    assert read_mail(mail(f"pass\n{ours.text}"), "", BOT) == {"text": "pass"}
    assert read_mail(page(f"pass{ours.html}"), "", BOT) == {"text": "pass"}


def test_mangled_mail_always_gets_an_answer():
    chance = random.Random(1)
    answers = [read_mail(mangled(chance), NOTICE, BOT) for _ in range(400)]
    assert {key for answer in answers for key in answer} == {"text", "ignore"}
    assert all(json.dumps(answer, ensure_ascii=False).encode() for answer in answers)
