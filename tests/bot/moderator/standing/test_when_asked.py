"""Answers given beforehand to questions that fall in somebody else's turn."""

import pytest

from engine.state import Private
from tests.bot.moderator.standing.tables import arrange, awaited, played, standing, stock_round
from tests.positions import company, enter_phase, operating_round


def before_the_first_4(club):
    """Ann's NYC is about to buy it, and Bob's C&O has four 3-trains."""

    def change(game):
        enter_phase(game, "3")
        company(game, "NYC", 100, trains=["3"], Ann=6)
        company(game, "C&O", 67, trains=["3"] * 4, Bob=6)
        operating_round(game, "NYC", "C&O")

    members = stock_round(club)
    arrange(club, change)
    return members


def test_a_discard_is_made_without_waiting(club):
    ann, bob, _ = before_the_first_4(club)
    assert "Standing order" in bob.say("when asked: discard 2T, else discard 3T")
    ann.say("buy 4T, wait")
    assert played(club, bob)[-1] == "discard 3T"
    assert (awaited(club), standing(club, bob)) == ("Ann", [])


def test_an_answer_that_cannot_be_played_stops_and_says_why(club):
    ann, bob, _ = before_the_first_4(club)
    bob.say("when asked: discard 2T")
    ann.say("buy 4T, wait")
    assert awaited(club) == "Bob" and "has stopped" in bob.news()


def test_an_ordinary_turn_is_no_question(club):
    ann, _, _ = before_the_first_4(club)
    ann.say("when asked: lay 57 at E19 facing E-W")
    assert not club.game.state.tiles and standing(club, ann)


def test_an_exchange_is_made_when_the_game_next_waits_for_its_owner(club):
    ann, bob, cy = stock_round(club)
    ann.say("par NYC at 67")
    ann.say("when asked: exchange MH for NYC from ipo")
    assert "MH" in club.game.state.privates
    bob.say("pass")
    cy.say("pass")
    assert club.game.players[0].shares == {"NYC": 3} and awaited(club) == "Ann"


@pytest.mark.parametrize(
    "text", ["buy 1 PRR", "discard 3T, else lay 9 at H14", "frobnicate", ", else ".join(["discard 3T"] * 7)]
)
def test_what_is_no_such_answer_is_not_kept(club, text):
    _, bob, _ = stock_round(club)
    assert "othing was kept" in bob.refused(f"when asked: {text}")
    assert standing(club, bob) == []


def test_the_seller_of_a_private_leaves_the_tile_that_it_brings(club):
    def change(game):
        enter_phase(game, "3")
        game.state.privates = {"ER": Private("ER", 1), "MF": Private("MF", 1)}
        company(game, "TR", 100, Ann=5)
        operating_round(game, "TR")

    ann, bob, _ = club.start("1889", "Ann", "Bob", "Cy")
    arrange(club, change)
    bob.say("when asked: lay 14 at C4 facing SW-NW-NE-SE")
    ann.say("buy ER for 80")
    bob.say("accept")
    assert club.game.state.tiles["C4"][0] == "14" and awaited(club) == "Ann"
