"""When a turn ends, what is skipped, and what waits for another player."""

import pickle

import pytest

from bot.orders import OutOfTurn
from engine.game.offers import Offer
from tests.bot.orders import tables
from tests.bot.orders.tables import at_trains, awaited
from tests.typed import refused, say, send


def test_steps_that_a_message_goes_past_are_skipped_and_the_run_is_the_best():
    played = send(tables.baltimore(), "Bob", "pay")
    assert played.text == "run 2T I15-J14, pay"
    assert played.notes == ["Skipped: track, station.", "You gave no run for B&O, so I ran its best."]
    assert played.left == ["trains"]


@pytest.mark.parametrize("text", ["done", "buy 2T", "pass, pass, pass, pass"])
def test_the_dividend_is_never_assumed(text):
    refusal = refused(tables.baltimore(), "Bob", text)
    assert "$50: pay or withhold" in str(refusal) and "pay, " in refusal.fix


def test_a_run_or_dividend_with_no_choice_in_it_does_no_harm():
    played = send(tables.first_turns(), "Bob", "run, pay, buy 2T")
    assert played.text == "buy 2T from bank" and "There was no run for B&O to make." in played.notes


def test_pass_skips_a_step_and_done_ends_the_turn():
    assert send(tables.baltimore(), "Bob", "pass").left == ["station", "run", "dividend", "trains"]
    assert send(tables.baltimore(), "Bob", "no lay, no token").left == ["run", "dividend", "trains"]
    assert awaited(say(tables.baltimore(), "Bob", "pay, done")) == "Cy"


def test_in_an_auction_only_pass_declines():
    assert refused(tables.auction(), "Ann", "done").fix == "pass"


@pytest.mark.parametrize(
    ("text", "typed", "next_up"),
    [("buy NYC", True, "Ann"), ("buy NYC, wait", True, "Di"), ("buy NYC", False, "Di"), ("sell 1 PRR", True, "Di")],
)
def test_a_typed_purchase_ends_a_stock_turn(text, typed, next_up):
    assert awaited(send(tables.second_stock_round(), "Di", text, typed).game) == next_up


def test_a_sale_may_follow_the_purchase_in_the_same_message():
    assert awaited(say(tables.second_stock_round(), "Di", "buy NYC, sell 1 PRR")) == "Ann"


def test_a_typed_train_ends_an_operating_turn():
    assert awaited(say(tables.baltimore(), "Bob", "pay, buy 2T")) == "Cy"
    assert send(tables.baltimore(), "Bob", "pay, buy 2T, wait").left == ["trains"]
    assert send(tables.baltimore(), "Bob", "pay, buy 2T", typed=False).text.endswith(", wait")


@pytest.mark.parametrize(("cash", "next_up"), [(79, "Cy"), (80, "Bob")])
def test_a_dividend_ends_the_turn_of_a_company_that_cannot_buy_the_next_train(cash, next_up):
    game = tables.baltimore()
    game.companies["B&O"].cash = cash
    assert awaited(say(game, "Bob", "run, pay")) == next_up
    assert awaited(send(game, "Bob", "run, pay", typed=False).game) == "Bob"


def test_what_the_rules_demand_keeps_the_turn_open():
    played = send(at_trains(900, next_train="4", trains=["3", "3", "3"]), "Bob", "buy 4T")
    assert played.left[0] == "discard"


def test_a_spare_done_does_nothing():
    game = tables.first_stock_round()
    assert send(game, "Cy", "buy B&O, done").moves == send(game, "Cy", "buy B&O").moves
    assert send(say(game, "Cy", "buy B&O"), "Cy", "done").moves == []


def two_companies():
    game = tables.baltimore()
    game.companies["NYC"].president = 1
    return game


def test_orders_never_spill_into_another_turn():
    game = two_companies()
    refusal = refused(game, "Bob", "pay, done, lay 9 at F18")
    assert refusal.fix == "pay, done, NYC: lay 9 at F18"
    assert say(game, "Bob", refusal.fix).state.tiles["F18"] == ("9", 0)
    assert send(game, "Bob", "pay, buy 2T. NYC: done").text == "run 2T I15-J14, pay, buy 2T from bank, NYC: done"
    assert refused(game, "Bob", "pay. NYC: done").fix == "pay, done, NYC: done"


def test_the_next_stock_turn_is_entered_only_by_name():
    game = tables.first_stock_round()
    for player in (0, 1, 3):
        game.players[player].cash = 0
    assert refused(game, "Cy", "buy B&O, buy B&O").fix == "buy B&O, next turn: buy B&O"
    assert say(game, "Cy", "buy B&O. Next turn: buy B&O").players[2].shares["B&O"] == 2


def test_the_company_named_must_be_right():
    refusal = refused(tables.baltimore(), "Bob", "NYC: run, pay")
    assert (str(refusal), refusal.fix) == ("It is B&O's turn, not NYC's.", "B&O: run, pay")


def test_out_of_turn_the_standing_form_is_offered():
    refusal = refused(tables.baltimore(), "Ann", "PRR: lay 9 H14, run, pay")
    assert isinstance(refusal, OutOfTurn) and refusal.fix == "next PRR: lay 9 H14, run, pay"
    assert refused(tables.second_stock_round(), "Ann", "buy NYC").fix == "next: buy NYC"


def offered():
    return send(tables.baltimore(), "Bob", "run, pay, buy 2T from NYC for 10, buy 2T, done")


def test_a_message_is_played_up_to_where_another_player_must_decide():
    played = offered()
    assert isinstance(played.game.step, Offer) and (played.rest, played.left) == ("buy 2T, done", [])


def test_an_offer_is_accepted_declined_or_withdrawn():
    game = offered().game
    assert len(say(game, "Cy", "accept").companies["B&O"].trains) == 3
    assert "offer 1 is" in str(refused(game, "Cy", "accept 2"))
    assert "for Cy to answer" in str(refused(game, "Ann", "accept"))
    assert "accept or decline" in str(refused(game, "Cy", "pass"))
    declined = send(game, "Cy", "decline, $200 would do. Or sell me a share?")
    assert (declined.text, declined.words) == ("decline 1", "$200 would do. Or sell me a share?")
    for after in (declined.game, say(game, "Bob", "withdraw")):
        assert awaited(after) == "Bob" and len(after.companies["B&O"].trains) == 2
    assert send(game, "Bob", "buy 2T").text == "withdraw 1, buy 2T from bank"


def test_ones_own_companies_need_no_consent():
    assert len(say(two_companies(), "Bob", "pay, buy 2T from NYC for 1").companies["B&O"].trains) == 3


def test_results_and_refusals_can_be_sent_between_processes():
    assert pickle.loads(pickle.dumps(offered())).rest == "buy 2T, done"
    unclear = pickle.loads(pickle.dumps(refused(tables.auction(), "Ann", "bid 80")))
    assert [option.message for option in unclear.options] == ["bid 80 on CS", "bid 80 on DH"]
