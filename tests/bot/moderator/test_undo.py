import pytest

from bot.moderator.table.verify import first_drift


@pytest.fixture
def players(club):
    return club.start("1830", "Ann", "Bob", "Cy")


def cash(club):
    return [player.cash for player in club.game.players]


def test_undo_is_free_until_another_has_moved_and_everyone_sees_it(club, players):
    ann, bob, cy = players
    ann.say("buy SV")
    assert "Your turn" in ann.say("oops, undo that")
    assert cash(club) == [800, 800, 800]
    assert "Ann took back entry 2 (buy SV)" in cy.news()
    assert "[2] (taken back) Ann bought" in bob.say("log")
    assert "no move to take back" in ann.refused("undo")


def test_undo_and_the_better_move_in_one_message(club, players):
    players[0].say("buy SV")
    players[0].say("undo\nbid 165 on CA", seen=2)
    assert cash(club) == [800, 800, 800]
    assert [seat.name for seat in club.table.awaited] == ["Bob"]
    assert "Ann bid $165" in players[1].news()


def test_those_whose_moves_are_taken_back_must_all_accept(club, players):
    ann, bob, cy = players
    ann.say("buy SV"), bob.say("buy CS"), cy.say("buy DH")
    assert "Bob and Cy" in ann.say("undo")
    ann.refused("accept")
    bob.say("accept")
    club.restart()
    assert cash(club) == [780, 760, 730]
    cy.say("Accept, thanks")
    assert cash(club) == [800, 800, 800]
    assert ann.notices[-1].kind == "turn"
    assert "Bob bought" not in ann.news().rpartition("took back")[2]


def test_one_refusal_ends_it_and_passes_the_words_on(club, players):
    ann, bob, _ = players
    ann.say("buy SV"), bob.say("buy CS"), ann.say("undo")
    bob.say("decline, I need that one")
    assert "I need that one" in ann.news()
    assert (cash(club), club.table.proposals) == ([780, 760, 800], [])


def test_a_request_lapses_with_the_next_move_or_is_withdrawn(club, players):
    ann, bob, cy = players
    ann.say("buy SV"), bob.say("buy CS"), ann.say("undo"), ann.say("withdraw"), ann.say("undo"), cy.say("buy DH")
    assert "not open" in bob.refused("accept proposal 2")
    bob.refused("accept")
    assert cash(club) == [780, 760, 730]


def test_accept_binds_only_to_what_was_shown(club, players):
    ann, bob, _ = players
    ann.say("buy SV"), bob.say("buy CS"), ann.say("undo")
    assert "accept proposal 1" in bob.refused("accept", seen=2)


def test_a_correction_needs_another_player_and_stands_in_the_way_of_undo(club, players):
    ann, bob, cy = players
    cy.refused("correct Cy cash +20 because I say so")
    ann.say("buy SV"), ann.say("correct Bob cash -20 because of a side bet")
    assert cash(club) == [780, 800, 800]
    cy.say("accept")
    assert cash(club) == [780, 780, 800]
    assert "ruling" in ann.refused("undo")
    assert "earlier notice" in bob.refused("pass", seen=2)


def test_a_new_name_and_a_preference_hold_through_an_undo(club, players):
    ann, bob, cy = players
    ann.say("buy SV"), bob.say("always ask me"), cy.say("stop")
    club.member("Dee").say("claim seat 3"), ann.say("accept"), ann.say("undo")
    assert cash(club) == [800, 800, 800]
    assert (club.game.players[1].always_ask, club.game.name(2)) == (True, "Dee")
    assert first_drift(club.case) == ""
