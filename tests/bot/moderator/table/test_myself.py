import re

import pytest

from tests.bot.moderator.table.support import hours
from tests.club import text_of


def code_for(member):
    return re.search(r"link [\d-]+", member.news())[0]


@pytest.fixture
def chat(club):
    """Ann's Discord account."""
    return club.member("Ann", discord=True)


def test_games_puts_first_where_i_am_awaited(club):
    _, bob, _ = club.start("1830", "Ann", "Bob", "Cy")
    club.start("18EU", "Bob", "Ann", "Cy")
    club.wait(hours=3)
    first, second, *_ = bob.say("games", game=None).splitlines()
    assert "#2" in first and "Waiting for you" in first and "3 hours" in first
    assert "#1" in second and "Waiting for Ann" in second
    assert "no game" in club.member("Dee").say("my games", game=None)
    bob.refused("games", verified=False)


def test_a_note_is_not_played_comes_back_once_and_reaches_nobody_else(club, trio):
    ann, bob, cy = trio
    bob.say("Note: swordfish,\nand mind the CS")
    ann.say("buy SV")
    assert "Your note: swordfish, and mind the CS" in bob.news()
    assert "swordfish" in bob.say("notes")
    for other in (ann, cy):
        other.say("log; notes; games")
        assert not any("swordfish" in text_of(notice) for notice in other.notices)
    bob.say("note second")
    bob.say("delete note 1")
    assert bob.say("notes").strip() == "1. second"
    assert "2,000" in bob.refused("note " + "x" * 2001)


def test_a_note_in_public_is_not_kept(club):
    ann, *_ = club.start("1830", "Ann", "Bob", "Cy", discord=["Ann"])
    assert "secret" in ann.refused("note swordfish", private=False)
    assert "no notes" in ann.say("notes", private=False) and not club.channel.unread()


def test_time_taken(club, trio):
    ann, bob, cy = trio
    for player, waited in ((ann, 2), (bob, 10), (cy, 1), (ann, 4)):
        club.wait(hours=waited)
        player.say(f"bid {165 + 5 * club.table.position} on CA")
    club.restart()
    assert re.search(r"Ann +2 +6 hours +3 hours +4 hours", cy.say("time taken"))


def test_a_linked_person_plays_from_either_side_with_one_set_of_habits(club, trio, chat):
    ann = trio[0]
    ann.say("remind every 5h")
    said = chat.say("link Ann@Example.org", game=None, place=None)
    code = code_for(ann)
    assert code.split()[1] not in said
    club.restart()
    assert "Linked" in chat.say(code, game=None, place=None)
    assert "Waiting for you" in chat.say("games", game=None, place=None)
    chat.say("notices by discord", game=None, place=None)
    assert hours(club, chat, hours=6) == [5] and not ann.unread()
    assert "Played" in chat.say("buy SV", game=None, place=None)
    assert "No code is open" in chat.refused(code)


def test_a_code_counts_only_from_the_account_that_asked(club, trio, chat):
    ann, bob, _ = trio
    chat.say("link ann@example.org", place=None, game=None)
    code = code_for(ann)
    for other in (ann, bob):
        assert "No code is open" in other.refused(code)
    assert "not in game" in chat.refused("buy SV", place=None)


def test_forged_mail_links_nothing(club, trio):
    ann, eve = trio[0], club.member("Eve")
    ann.refused("link eve@example.org", verified=False)
    assert not eve.unread()
    ann.say("link eve@example.org")
    ann.refused(code_for(eve), verified=False)
    assert club.store.person(ann.address)[0].addresses == [ann.address]


def test_guesses_and_codes_run_out(club, trio, chat):
    ann = trio[0]
    chat.say("link ann@example.org")
    code = code_for(ann)
    for _ in range(5):
        assert "not the code" in chat.say("link 1111")
    chat.refused(code)
    chat.say("link ann@example.org")
    chat.say("link ann@example.org")
    assert "3 codes a day" in chat.refused("link ann@example.org")
    code = re.search(r"link [\d-]+", text_of(ann.notices[-1]))[0]
    club.wait(hours=25)
    chat.refused(code)


def test_two_seats_of_one_game_cannot_be_linked(club, trio):
    ann, bob, _ = trio
    ann.say("link bob@example.org")
    assert "one person holds one seat" in ann.refused(code_for(bob))
