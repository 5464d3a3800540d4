"""A `next:` order that depends on what others do first."""

import pytest

from tests.bot.moderator.standing.tables import played, second_stock_round, standing


@pytest.mark.parametrize(
    ("condition", "kept", "holds"),
    [
        ("Ann sells PRR", "Ann sells PRR", True),
        ("anyone has sold the Pennsy", "someone sells PRR", True),
        ("PRR is sold", "someone sells PRR", True),
        ("Ann buys B&O or sells PRR", "Ann buys B&O or Ann sells PRR", True),
        ("Ann sells B&O or PRR", "Ann sells B&O or Ann sells PRR", True),
        ("Ann sells PRR and I have at least 5000", "Ann sells PRR and my cash is at least $5,000", False),
        ("Cy sells PRR", "Cy sells PRR", False),
        ("nobody sells PRR", "nobody sells PRR", False),
        ("Ann doesn't buy B&O", "Ann does not buy B&O", True),
        ("Ann passes", "Ann passes", False),
        ("NYC floats", "NYC floats", False),
    ],
)
def test_the_branch_follows_what_was_done(club, condition, kept, holds):
    ann, bob, _ = second_stock_round(club)
    bob.say(f"next: if {condition}, buy PRR from ipo, else buy B&O")
    assert standing(club, bob) == [f"next: if {kept} then buy PRR from ipo, else buy B&O"]
    club.restart()
    ann.say("sell 1 PRR, done")
    assert played(club, bob)[-1] == f"buy 1 {'PRR' if holds else 'B&O'} from ipo"


def test_a_sale_in_answer_to_a_sale_is_made_though_the_price_has_fallen(club):
    ann, bob, _ = second_stock_round(club)
    bob.say("next: if Ann sells PRR then sell 1 PRR, else pass")
    ann.say("sell 1 PRR, done")
    assert played(club, bob)[-1].startswith("sell 1 PRR")


def test_what_is_taken_back_has_not_happened(club):
    ann, bob, _ = second_stock_round(club)
    bob.say("next: if Ann sells PRR, sell 1 PRR, else buy B&O")
    ann.say("sell 1 PRR, wait")
    ann.say("undo")
    ann.say("pass")
    assert played(club, bob)[-1] == "buy 1 B&O from ipo"


def test_a_move_that_crossed_with_the_mail_counts(club):
    ann, bob, cy = second_stock_round(club)
    seen = club.table.position
    ann.say("sell 1 PRR, done")
    assert "this has happened: Ann sells PRR" in cy.say(
        "next: if Ann sells PRR, buy PRR from pool, else pass", seen=seen
    )
    bob.say("pass")
    assert played(club, cy)[-1] == "buy 1 PRR from pool"


def test_in_ones_own_turn_it_is_for_the_turn_after(club):
    ann, _, _ = second_stock_round(club)
    position = club.table.position
    ann.refused("if Bob sells PRR, sell 1 PRR, else buy B&O")
    ann.say("next: if Bob sells PRR, sell 1 PRR, else buy B&O")
    assert club.table.position == position
    assert "two ways" in ann.refused("next: if nobody sells PRR or B&O, buy PRR")
