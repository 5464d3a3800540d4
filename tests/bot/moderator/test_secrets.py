"""Sealed bids, as the moderator handles them."""

import pytest

from bot.messages import Address
from engine.summary import summary
from tests.club import text_of

ANNS = "contract Calcutta EIR, Patna EIR, Delhi NWR, bond 117"
BOBS = "contract Patna EIR, Benares EIR, Nagpur BNR, bond 75"
CYS = "contract Patna EIR, Benares EIR, Dacca BAR, bond 61"


@pytest.fixture
def players(club):
    *players, dee = club.start("1853", "Ann", "Bob", "Cy", "Dee", discord=["Ann"])
    dee.say("contract Patna EIR, Benares EIR, Mysore SIR, bond 62")
    club.channel.unread()
    return players


def seen_by_others(club, owner):
    parcels = [parcel for parcel in club.parcels if parcel.notice.to != owner.address]
    return "".join(text_of(p.notice) + "".join(file.data.decode() for file in p.files) for p in parcels)


def test_everyone_is_asked_in_private_and_once(club, players):
    ann, bob, cy = players
    assert "bond" in text_of(ann.notices[-1])
    seen = cy.notices[-1].position
    ann.say(ANNS), bob.say(BOBS)
    assert cy.unread() == []
    cy.say(CYS, seen=seen)


def test_a_bid_sent_in_public_is_not_kept_and_its_sender_is_told_in_private(club, players):
    ann, bob, _ = players
    assert "secret" in ann.refused(ANNS, private=False)
    assert ann.reply.notice.to == ann.address
    bob.refused(BOBS, private=False)
    assert (club.table.position, club.channel.unread()) == (2, [])


def test_no_command_shows_a_bid_until_the_last_is_in(club, players):
    ann, bob, cy = players
    ann.say(ANNS), bob.say(BOBS)
    for order in ("status", "sheet", "log", "choices", "resend", "report bbcode", "export", "export json", "rules"):
        cy.say(order), ann.say(order, private=False)
    cy.send(f"try {CYS}"), ann.say("undo")
    assert "117" not in seen_by_others(club, ann)
    ann.say("withdraw"), cy.say(CYS)
    assert "117" in seen_by_others(club, ann)
    assert "revealed" in cy.refused("undo")


def test_a_bid_is_replaced_in_answer_to_the_notice_that_asked_for_it(club, players):
    ann, bob, cy = players
    seen = bob.notices[-1].position
    bob.say(BOBS, seen=seen), bob.say(BOBS.replace("75", "80"), seen=seen)
    ann.say(ANNS), cy.say(CYS)
    assert summary(club.game)["players"]["2"]["bond"] == 80


def test_a_game_whose_secrets_were_sent_out_at_its_end_is_not_reopened(club, players):
    ann, bob, _ = players
    ann.refused("end game"), ann.say("confirm"), bob.say("accept")
    assert "cannot be reopened" in club.members[-1].refused("undo")


def test_a_move_typed_in_another_channel_is_answered_in_private(club):
    ann, _ = club.start("1830", "Ann", "Bob", discord=["Ann"])
    ann.say("buy SV", private=False, place=Address("discord", "901", public=True))
    assert ann.reply.notice.to == ann.address
