import pytest

from engine.moves import BuyShare, Par, Pass, SellShares
from engine.titles.t1862.events import Fined, FineSettled
from engine.titles.t1862.moves import BuyStations, ParWithStations
from tests.engine.titles.t1862.support import (
    ANN,
    BOB,
    CY,
    DI,
    events,
    found,
    held,
    pass_round,
    play,
    price,
    refusal,
    set_cash,
    stock_round,
    table,
)

TREASURY = BuyShare("WVR", "treasury")


def test_a_company_without_a_charter_keeps_what_is_paid_and_chooses_its_stations():
    game = play(stock_round(table()), Par("WVR", 71), TREASURY, TREASURY)
    assert (game.step.name, game.decisions[0].player) == ("buy stations", ANN)
    assert "2 to 7" in refusal(game, BuyStations(8))
    play(game, BuyStations(4))
    company = game.companies["WVR"]
    assert (company.cash, company.par, len(company.unplaced), game.step.player) == (5 * 71 - 160, 68, 4, DI)


def test_stations_asked_for_on_starting_are_bought_when_it_floats():
    game = play(stock_round(table()), ParWithStations("WVR", 74, 4), TREASURY).copy()
    play(game, TREASURY)
    assert (game.companies["WVR"].cash, len(game.companies["WVR"].unplaced), game.step.player) == (210, 4, DI)


def test_stations_that_it_cannot_pay_for_are_asked_about_again():
    game = play(stock_round(table()), ParWithStations("WVR", 54, 7), TREASURY, TREASURY)
    assert game.step.name == "buy stations"


@pytest.mark.parametrize(
    ("start", "seller", "count", "end"),
    [(275, BOB, 3, 245), (310, ANN, 7, 210), (400, BOB, 2, 400), (36, BOB, 1, 36), (68, BOB, 1, 65)],
)
def test_a_sale_drops_a_cell_a_share_less_the_allowance(start, seller, count, end):
    game = table()
    found(game, "WVR", start, {ANN: 7, BOB: 3}, trains=["2E"])
    game.state.priority = seller
    play(stock_round(game), SellShares("WVR", count))
    assert (price(game, "WVR"), game.players[seller].cash) == (end, 600 + count * start)


def test_an_unfloated_company_fetches_half_and_does_not_drop():
    game = table()
    found(game, "WVR", 65, {ANN: 4}, treasury=6, floated=False)
    play(stock_round(game), SellShares("WVR", 1))
    assert (price(game, "WVR"), game.players[ANN].cash) == (65, 632)


def test_shares_bought_in_the_round_are_locked():
    game = play(stock_round(table()), Par("WVR", 54), Pass(), Pass(), Pass())
    assert "cannot be sold" in refusal(game, SellShares("WVR", 3))


def test_breaking_up_the_certificate_needs_change_in_the_pool():
    for pool, legal in ((1, False), (2, True)):
        game = table()
        found(game, "WVR", 68, {ANN: 3, BOB: 2}, pool=pool)
        stock_round(game)
        assert (SellShares("WVR", 1) in game.choices(ANN)) == legal
        assert SellShares("WVR", 3) in game.choices(ANN)


def test_the_certificate_in_the_pool_is_had_only_by_gathering_three_shares():
    game = table()
    company = found(game, "WVR", 68, {ANN: 2}, pool=3)
    assert "not for sale" in refusal(stock_round(game), BuyShare("WVR", "pool"))
    play(game, BuyShare("WVR", "ipo"))
    assert (company.president, game.shares.on_sale(company, "pool")) == (ANN, 3)


def over_the_limit():
    game = table(8)
    found(game, "WVR", 68, {ANN: 10})
    found(game, "Y&N", 68, {BOB: 5, ANN: 1})
    return game


def test_a_player_over_the_limit_must_sell():
    game = stock_round(over_the_limit())
    assert "must first sell" in refusal(game, Pass())
    assert Pass() in play(game, SellShares("Y&N", 1)).choices(ANN)


def test_after_the_lner_nobody_must_sell_and_sales_move_no_price():
    game = over_the_limit()
    game.state.own.lner_limit = 8
    assert Pass() in stock_round(game).choices(ANN)
    assert price(play(game, SellShares("WVR", 4)), "WVR") == 68


def test_a_sale_down_to_nothing_bankrupts_the_company_and_its_trains_are_gone():
    game = table()
    found(game, "WVR", 14, {ANN: 6, BOB: 2}, cash=90, trains=["2E"])
    play(stock_round(game), SellShares("WVR", 2))
    company = game.companies["WVR"]
    assert (company.started, company.trains, game.state.train_pool, game.state.stations) == (False, [], [], [])
    assert (held(game, "WVR"), game.players[BOB].cash) == ([0, 0, 0, 0], 600)
    assert Par("WVR", 54) in play(game, Pass()).choices(BOB)


def missed_charter(cash, holdings=None):
    game = table()
    found(game, "WVR", 62, holdings or {ANN: 4}, floated=False)
    game.state.own.obligations["WVR"] = ANN
    set_cash(game, ANN, cash)
    return game


@pytest.mark.parametrize(("cash", "left"), [(400, 90), (310, 0), (300, 21), (250, 64)])
def test_a_fine_comes_from_cash_and_then_from_the_failed_certificates(cash, left):
    game = pass_round(stock_round(missed_charter(cash)))
    assert (game.players[ANN].cash, game.companies["WVR"].started, game.state.own.obligations) == (left, False, {})


def test_the_winner_is_fined_whoever_directs_and_other_shares_vanish():
    game = pass_round(stock_round(missed_charter(400, {BOB: 3, CY: 1})))
    assert [player.cash for player in game.players] == [90, 600, 600, 600]
    assert held(game, "WVR") == [0, 0, 0, 0]


def test_sales_for_a_fine_leave_the_priority_alone():
    game = missed_charter(100)
    found(game, "Y&N", 68, {BOB: 5, ANN: 2}, trains=["1F"])
    pass_round(stock_round(game))
    assert events(game, Fined) == [Fined(ANN, "WVR", 310, 124, 86)]
    assert "still owes £86" in refusal(game, Pass())
    play(game, SellShares("Y&N", 1), SellShares("Y&N", 1))
    assert (game.players[ANN].cash, game.state.priority, game.state.round.kind) == (68 + 65 - 86, ANN, "OR")


def test_a_debt_is_forgiven_when_nothing_is_left_to_sell():
    game = pass_round(stock_round(missed_charter(100)))
    assert (events(game, FineSettled), game.players[ANN].cash) == ([FineSettled(ANN, 0, 86)], 0)
