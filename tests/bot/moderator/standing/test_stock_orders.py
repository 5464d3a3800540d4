import pytest

from tests.bot.moderator.standing.tables import (
    arrange,
    awaited,
    operating_round,
    played,
    second_stock_round,
    send_in_turn,
    standing,
    stock_round,
)
from tests.club import text_of


def test_autopass_passes_for_the_rest_of_the_round_only(club):
    _ann, bob, _cy = stock_round(club)
    reply = bob.say("autopass")
    for stop in ("sells a company that you hold", "presidency of yours is threatened", "starts a company"):
        assert stop in reply
    send_in_turn(club, "pass", "buy B&O", "pass", "pass", "pass")
    assert played(club, bob)[-2:] == ["pass", "pass"]
    assert (club.game.state.round.label, standing(club, bob)) == ("SR 2", [])
    assert awaited(club) == "Bob"


def test_autopass_stops_when_a_company_is_started(club):
    ann, bob, _cy = stock_round(club)
    bob.say("autopass")
    bob.unread()
    ann.say("par NYC at 67")
    (notice,) = bob.unread()
    assert notice.kind == "turn" and "`autopass` has stopped: Ann started NYC" in text_of(notice)
    assert (awaited(club), standing(club, bob)) == ("Bob", [])


def test_autopass_stops_when_a_company_that_i_hold_is_sold(club):
    ann, bob, cy = second_stock_round(club)
    bob.say("autopass")
    cy.say("autopass")
    ann.say("sell 1 PRR, done")
    assert "Ann sold 10% of PRR" in bob.news()
    assert (awaited(club), standing(club, cy)) == ("Bob", ["autopass"])


def test_autopass_stops_when_my_presidency_is_threatened(club):
    ann, bob, cy = stock_round(club)
    bob.say("autopass")
    cy.say("autopass")
    ann.say("buy B&O")
    assert awaited(club) == "Ann"
    ann.say("buy B&O")
    assert awaited(club) == "Cy"
    assert "presidency of B&O is threatened, as Ann holds 20% to your 20%" in cy.news()


def test_pass_unless_has_only_its_own_stops(club):
    ann, bob, cy = second_stock_round(club)
    reply = bob.say("pass unless someone sells B&O")
    assert "someone sells B&O" in reply and "starts a company" not in reply
    ann.say("sell 2 PRR, par NYC at 67")
    cy.say("sell 1 B&O, done")
    ann.say("pass")
    assert awaited(club) == "Bob" and played(club, bob)[-1] == "pass"
    assert "has stopped: Cy sold B&O" in bob.news()


@pytest.mark.parametrize(
    ("unless", "stops"),
    [
        ("anyone sells B&O or PRR", True),
        ("Ann dumps the Pennsylvania", True),
        ("Cy sells PRR", False),
        ("PRR is sold", True),
        ("somebody sells", True),
        ("someone buys PRR, or NYC floats", False),
        ("someone sells B&O or starts a company", True),
        ("someone pars NYC", True),
        ("PRR is in the pool", True),
        ("B&O is in the pool", False),
        ("PRR drops below 67", True),
        ("PRR is at 40 or less", False),
    ],
)
def test_what_pass_unless_can_wait_for(club, unless, stops):
    ann, bob, _cy = second_stock_round(club)
    bob.say(f"pass unless {unless}")
    (canonical,) = standing(club, bob)
    bob.say(canonical)
    assert standing(club, bob) == [canonical]
    ann.say("sell 2 PRR, par NYC at 67")
    assert awaited(club) == ("Bob" if stops else "Cy")


def test_buy_until_it_floats_then_pass(club):
    ann, bob, _cy = stock_round(club)
    ann.say("par PRR at 67\nbuy PRR until it floats, then pass")
    bob.say("autopass")
    send_in_turn(club, "pass", "pass", "pass", "pass")
    assert played(club, ann)[-4:] == [*["buy 1 PRR from ipo"] * 3, "pass"]
    assert club.game.companies["PRR"].floated


def test_buy_up_to_a_holding_and_then_ask(club):
    ann, bob, cy = stock_round(club)
    ann.say("par NYC at 67")
    bob.say("autopass")
    cy.say("autopass")
    ann.say("buy NYC up to 50%")
    assert club.game.players[0].shares == {"NYC": 5}
    assert (awaited(club), standing(club, ann)) == ("Ann", [])


def test_a_purchase_never_starts_a_company_but_may_follow_next(club):
    ann, bob, cy = stock_round(club)
    bob.say("next: par NYC at 67\nbuy NYC up to 30%")
    cy.say("buy PRR until it floats")
    ann.say("pass")
    assert "PRR has not been started" in cy.news()
    send_in_turn(club, "pass", "pass")
    assert club.game.players[1].shares["NYC"] == 3


def test_purchases_follow_one_another_and_a_later_message_replaces(club):
    ann, bob, cy = stock_round(club)
    ann.say("par NYC at 67")
    cy.say("buy NYC up to 40%")
    assert "replaces `buy NYC up to 40%`" in cy.say("buy NYC up to 10%, buy B&O up to 30%, buy NYC up to 20%")
    ann.say("autopass")
    bob.say("autopass")
    assert played(club, cy)[-3:] == [f"buy 1 {name} from ipo" for name in ("NYC", "B&O", "NYC")]


def test_a_purchase_above_the_price_stops_and_takes_autopass_with_it(club):
    ann, bob, _cy = stock_round(club)
    bob.say("buy B&O up to 20% at $60 or less, then pass")
    ann.say("pass")
    assert "a share of B&O costs $67" in bob.news()
    assert (awaited(club), standing(club, bob)) == ("Bob", [])


def test_a_purchase_that_cannot_be_paid_for_stops(club):
    ann, bob, _cy = second_stock_round(club)
    arrange(club, lambda game: game.pay(game.players[1], game.bank, game.players[1].cash - 5))
    bob.say("buy B&O up to 20%, autopass")
    ann.say("pass")
    assert "Bob has $5" in bob.news() and awaited(club) == "Bob"


def test_orders_given_in_an_operating_round_are_for_the_next_stock_round(club):
    ann, bob, cy = operating_round(club)
    bob.say("buy B&O up to 10%\nautopass")
    ann.say("buy 2T")
    assert awaited(club) == "Cy"
    cy.say("buy 2T, autopass")
    send_in_turn(club, "pass", "pass")
    assert played(club, bob)[-2:] == ["buy 1 B&O from ipo", "pass"]


def test_next_stock_turn(club):
    ann, bob, _cy = second_stock_round(club)
    bob.say("next: sell 1 PRR, buy NYC")
    ann.say("par NYC at 67")
    assert played(club, bob)[-1] == "sell 1 PRR, buy 1 NYC from ipo"
    assert (awaited(club), standing(club, bob)) == ("Cy", [])


def test_next_that_is_illegal_by_then_plays_nothing_not_even_autopass(club):
    ann, bob, _cy = second_stock_round(club)
    bob.say("next: sell 1 PRR, buy NYC\nautopass\n\nThanks,\nBob")
    assert standing(club, bob) == ["next: sell 1 PRR, buy NYC", "autopass"]
    ann.say("pass")
    assert "NYC has not been started" in bob.news()
    assert awaited(club) == "Bob" and club.game.players[1].shares == {"PRR": 1}


@pytest.mark.parametrize(("ending", "then"), [("", "Cy"), (", wait", "Bob")])
def test_next_ends_the_turn_unless_it_waits(club, ending, then):
    ann, bob, _cy = second_stock_round(club)
    bob.say(f"autopass\nnext: sell 1 PRR{ending}")
    ann.say("pass")
    assert club.game.players[1].shares == {} and awaited(club) == then


def test_next_given_in_a_turn_that_is_begun_is_for_the_one_after(club):
    ann, _bob, _cy = second_stock_round(club)
    ann.say("sell 1 PRR\nnext: buy B&O")
    assert awaited(club) == "Ann" and "B&O" not in club.game.players[0].shares
    send_in_turn(club, "done", "pass", "pass")
    assert club.game.players[0].shares["B&O"] == 1


def test_next_stops_when_the_presidency_has_changed(club):
    ann, bob, _cy = stock_round(club)
    send_in_turn(club, *["buy B&O", "pass", "pass"] * 2)
    bob.say("next: buy B&O")
    ann.say("buy B&O")
    assert "B&O has a new president" in bob.news() and awaited(club) == "Bob"


@pytest.mark.parametrize(("in_pool", "move"), [(True, "buy 1 NYC from pool"), (False, "pass")])
def test_next_with_a_condition(club, in_pool, move):
    _ann, bob, cy = second_stock_round(club)
    send_in_turn(club, "par NYC at 67", "buy NYC", "pass", "pass")
    cy.say("next: if NYC is in the pool buy one, else pass")
    bob.say("sell 1 NYC, done" if in_pool else "pass")
    assert played(club, cy)[-1] == move and awaited(club) != "Cy"


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("B&O is on offer", True),
        ("there is a PRR share in the IPO", True),
        ("B&O is not in the pool", True),
        ("no PRR is available", False),
        ("PRR is at most $67", True),
        ("the price of PRR is under 67", False),
        ("PRR costs 70 or more", False),
        ("I have at least 1,000", False),
        ("my cash is > 100", True),
        ("Cy is still president of B&O", True),
        ("I am president of the Pennsylvania", False),
        ("Ann presides over PRR and the next train is a 2", True),
        ("the next train is a 3T", False),
        ("a diesel is next or I have 5", True),
        ("PRR has more than 2000", False),
        ("PRR is on offer and costs less than 70 and it is above 60", True),
    ],
)
def test_conditions(club, condition, holds):
    ann, bob, _cy = second_stock_round(club)
    bob.say(f"next: if {condition}, buy B&O, otherwise pass")
    (canonical,) = standing(club, bob)
    bob.say(canonical)
    assert standing(club, bob) == [canonical]
    ann.say("pass")
    assert ("B&O" in club.game.players[1].shares) == holds


def test_a_condition_is_looked_at_after_the_moves_before_it(club):
    ann, bob, _cy = second_stock_round(club)
    bob.say("next: sell 1 PRR\nif B&O is in the pool buy one\nelse if PRR is in the pool then buy B&O\nelse pass")
    ann.say("pass")
    assert club.game.players[1].shares == {"B&O": 1}


def test_when_no_condition_holds_the_player_is_asked(club):
    ann, bob, _cy = second_stock_round(club)
    bob.say("next: buy B&O if B&O is in the pool")
    ann.say("pass")
    assert "none of its conditions holds" in bob.news() and awaited(club) == "Bob"


def test_a_move_out_of_turn_is_offered_as_next(club):
    ann, bob, _cy = stock_round(club)
    offered = bob.refused("buy B&O").splitlines()[-1].strip()
    assert offered == "next: buy B&O"
    bob.say(offered)
    ann.say("pass")
    assert played(club, bob)[-1] == "buy 1 B&O from ipo"


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("buy B&O up to 55%", "10%, 20%"),
        ("buy PRRR until it floats", "Did you mean PRR?"),
        ("pass unless it rains", "cannot watch for"),
        ("next: if it rains pass", "cannot read a condition"),
        ("next: by 1 PRR", "next: buy 1 PRR"),
        ("next:", "Put the moves"),
        ("next: buy B&O\nactually, scratch that", "hedges"),
        ("autopass\nactually, scratch that", "hedges"),
        ("autopass?", "autopass"),
        ("next B&O: run, pay", "You do not run B&O"),
        ("next: pass, next turn: pass", "one turn"),
        ("bid on CA up to 200", "Nothing is left to be auctioned"),
        ("always keep option", "no option shares"),
        ("always keep Elephant", "no Elephant"),
        ("minors: always run", "no minors"),
        ("autopass, buy 1 B&O", "not your turn"),
    ],
)
def test_what_cannot_stand_is_refused_and_nothing_is_kept(club, message, cause):
    _ann, bob, _cy = stock_round(club)
    assert cause in bob.refused(message)
    assert standing(club, bob) == []


@pytest.mark.parametrize(
    ("message", "order"),
    [
        ("Auto-pass, please.", "autopass"),
        ("Hi all,\nI'll pass for the rest of the round.\nThanks, Bob", "autopass"),
        ("pass until the end of the round", "autopass"),
        ("BUY b and o UP TO 30 %", "buy B&O up to 30%"),
        ("keep buying the Baltimore & Ohio till it's floated", "buy B&O until it floats"),
        ("- buy BO from the IPO until I have 4 shares at £70 or less", "buy B&O from ipo up to 40% at 70 or less"),
        ("buy up to 30% of the B&O", "buy B&O up to 30%"),
        ("Next:\n1. buy B&O\n2. done", "next: buy B&O, done"),
    ],
)
def test_as_people_type_them(club, message, order):
    _ann, bob, _cy = stock_round(club)
    bob.say(message)
    assert standing(club, bob) == [order]
