"""A turn notice as mail and Discord carry it: the decision, its picture and its moves come first."""

import re
from email import message_from_bytes, policy

import pytest
from msgspec.structs import replace

from bot.channels.discord.layout import lay_out
from bot.channels.mail.offline import compose_mail
from bot.messages import Address, File, Notice
from bot.moderator.jobs import Drawn, enclose
from bot.store.records import Parcel, Sketch
from renderers.text.document import Moves, Paragraph, Suggestion
from tests.club import Club, text_of
from tests.renderers.words import AUCTION, FLOATING_NYNH, PASSES

PICTURES = [File(name, name.encode()) for name in ("close-up.png", "map.png", "market.png", "sheet.png")]


def play_opening(club):
    """Until Ann is to move for NYNH."""
    players = {player.name: player for player in club.start('1830 "Friday"', "Ann", "Bob", "Cy")}
    for line in filter(str.strip, (AUCTION + FLOATING_NYNH + PASSES).splitlines()):
        name, orders = line.strip().split(": ")
        players[name].say(orders)
    return players


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return play_opening(Club(tmp_path_factory.mktemp("club")))


def mail_of(notice, files=PICTURES):
    mail = message_from_bytes(compose_mail(notice, files), policy=policy.default)
    return mail, mail.get_body(("plain",)).get_content(), mail.get_body(("html",)).get_content()


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_the_subject_and_the_first_line_say_whose_turn_it_is(table):
    mail, plain, html = mail_of(table["Ann"].notices[-1])
    assert mail["Subject"] == "[Friday] Your turn: NYNH, OR 1.1"
    assert plain.startswith("[Turntable] Your turn: NYNH, OR 1.1\r\n\r\nNYNH has $670")
    assert " ".join(re.sub("<[^>]*>", "", html.partition("<body")[2].partition(">")[2]).split()).startswith(
        "[Turntable] Your turn: NYNH, OR 1.1 NYNH has $670"
    )
    assert mail_of(table["Bob"].notices[-1])[0]["Subject"] == "[Friday] Ann's turn: NYNH, OR 1.1"


def test_the_table_comes_last_and_only_once(table):
    _, plain, html = mail_of(table["Ann"].notices[-1])
    assert in_order(plain, "NYNH has", "buy 2T from bank", "Since your last move", "The table", "NYNH at $67")
    assert in_order(html, "NYNH has", 'alt="close-up.png"', "mailto:", "Since your last move", 'alt="sheet.png"')
    assert "NYNH at $67" not in html and html.count("<img") == 4 and "Phase 2" not in plain
    assert "NYNH at $67" in mail_of(table["Ann"].notices[-1], files=[])[2]


def test_discord_has_the_same_order(table):
    first, second = lay_out(table["Ann"].notices[-1], PICTURES, "key")
    assert in_order(first.text, "NYNH has", "`buy 2T from bank`") and first.files == PICTURES[:1]
    assert "Since your last move" in second.text and "NYNH at" not in second.text
    assert [file.name for file in second.files] == ["sheet.png", "map.png", "market.png"]


def test_advice_joins_the_decision_and_its_moves_replace_the_guesses(table):
    advice = [Paragraph("It earns $50."), Moves((Suggestion("run, pay"),)), Paragraph("Stop by stop.")]
    parcel = table["Ann"].parcels[-1]
    drawings = [Drawn(advice=advice if sketch.kind == "advice" else []) for sketch in parcel.sketches]
    said = text_of(enclose(parcel, drawings).notice)
    assert in_order(said, "NYNH has", "It earns $50.", "    run, pay", "Stop by stop.", "Since your last move")
    assert "buy 2T from bank" not in said


def test_no_link_is_sent_to_a_list_or_for_what_must_be_typed(table):
    moves = Moves((Suggestion("sell 1 B&O"), Suggestion("buy 4T with my cash", typed=True)))
    notice = replace(table["Ann"].notices[-1], body=[moves])
    html = mail_of(notice)[2]
    assert re.findall(r'body=([^"]*)', html) == ["sell%201%20B%26O"] and "buy 4T with my cash" in html
    assert "mailto:" not in mail_of(replace(notice, to=Address("mail", "club@example.org", public=True)))[2]
    assert "mailto:" not in mail_of(replace(notice, game=None, position=None))[2]


def test_a_notice_of_the_first_release_is_sent_as_it_was():
    old = Notice("n", Address("mail", "ann@example.org"), "turn", "SR 1: Ann", [Paragraph("Buy.")], 3, "Friday", 9)
    parcel = enclose(Parcel(old, (Sketch("advice", 3, 9),)), [Drawn(advice=[Paragraph("Advice.")])])
    mail, _, html = mail_of(parcel.notice)
    assert mail["Subject"] == "[Friday] Turntable game 3" and in_order(html, "Buy.", "Advice.", "<img")


def test_the_announcement_follows_the_first_decision_and_keeps_to_the_options_in_play(tmp_path):
    ann, *_ = Club(tmp_path).start("1853 with port", "Ann", "Bob", "Cy")
    said = text_of(ann.notices[-1])
    assert in_order(said, "sealed contract bid", "    contract ", "has begun", "Port: a home is reached")
    assert "Random Draw:" not in said and "MIK 2 prices:" not in said


def test_the_terms_of_a_standing_order_are_said_once_and_when_asked_for(tmp_path):
    _, bob, _ = Club(tmp_path).start("1830", "Ann", "Bob", "Cy")
    assert "It stops if:" in (first := bob.say("next: buy CS")) and "Only you see this" in first
    assert "It stops if:" not in (again := bob.say("next: buy SV")) and "Only you see this" not in again
    assert "It stops if:" in bob.say("orders")


def test_every_entry_of_the_log_says_what_happened(tmp_path):
    players = play_opening(Club(tmp_path))
    players["Ann"].say("buy 2T, wait")
    players["Ann"].say("done")
    entries = re.findall(r"\[\d+\] (.*)", players["Bob"].say("log 50"))
    assert len(entries) > 15 and all(entries) and "Nothing to show." not in entries
