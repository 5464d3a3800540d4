"""The special rules of the Trinidad games, by their numbers, in typed orders."""

import pytest

from engine.game import Game
from tests.engine.titles.t1853.support import awaited, bases, cash, in_turn
from tests.players import NAMES
from tests.positions import company, operating_round, player, set_cash, station, stock_round, table, tiles
from tests.typed import refused, say, talk


def trinidad(phase=None, **privates):
    return table("1876v2", phase=phase, privates=privates)


def price(game, name):
    return game.market.price(game.companies[name])


def trains(game, name):
    return [train.name for train in game.companies[name].trains]


def auctioned():
    return in_turn(Game.new("1876v2", NAMES[:4]), "buy P1", "buy P2", "buy SFPT", "buy SFDS")


def test_1_3_and_3_2_and_5_2_the_strs_two_loose_shares_wait_for_its_president():
    game = auctioned()
    assert (game.companies["STR"].pool, player(game, "Di").shares) == (1, {"STR": 1})
    assert "not been started" in str(refused(game, "Ann", "buy STR from pool"))
    assert "no price yet" in str(refused(stock_round(game, "Di"), "Di", "sell 1 STR"))


def test_5_3_they_count_towards_floating():
    game = in_turn(auctioned(), "par STR at 67", "buy STR from ipo")
    assert not game.companies["STR"].floated
    assert cash(in_turn(game, "buy STR from ipo"), "STR") == [670]


def test_4_2_cream_certificates_count_half():
    game = trinidad()
    company(game, "FTR", 67, cell=(0, 1), Bob=4, Ann=3)
    company(game, "SFR", 100, Ann=6)
    company(game, "PST", 100, Ann=5)
    assert game.shares.certificates(player(game, "Ann")) == 1 + 5 + 4
    assert "would give Ann 11" in str(refused(stock_round(game), "Ann", "buy FTR"))
    assert player(say(game, "Ann", "sell 1 SFR, buy FTR"), "Ann").shares["FTR"] == 4


def test_5_1_sell_before_or_after_buying_but_not_both():
    game = trinidad()
    company(game, "FTR", 100, Bob=4, Ann=2)
    assert cash(say(stock_round(game), "Ann", "buy FTR, sell 3 FTR"), "Ann") == [425 - 100 + 300]
    company(game, "SFR", 100, Bob=4)
    refused(game, "Ann", "sell 1 FTR, buy SFR, sell 1 FTR")


def in_the_pool(shares, cell, held=3):
    game = trinidad()
    company(game, "PST", 100, cell=cell, pool=shares, Bob=2, Ann=held)
    return stock_round(game)


def test_5_4_the_worked_panic_sale():
    game = in_the_pool(4, (0, 4))
    assert "say: panic sell 3 PST" in str(refused(game, "Ann", "sell 3 PST"))
    assert "ordinary sale" in str(refused(game, "Ann", "panic sell 1 PST"))
    game = say(game, "Ann", "panic sell 3 PST")
    assert (cash(game, "Ann"), game.companies["PST"].pool, price(game, "PST")) == ([425 + 218], 7, 66)


def test_5_4_3_only_a_panic_share_moves_the_marker_left():
    game = say(in_the_pool(4, (1, 18)), "Ann", "panic sell 2 PST")
    assert (cash(game, "Ann"), price(game, "PST")) == ([425 + 300 + 280], 280)


def test_5_4_4_no_panic_after_buying():
    game = in_the_pool(5, (0, 4), held=2)
    assert "turn in which you have bought" in str(refused(game, "Ann", "buy PST from ipo, panic sell 1 PST"))


def test_5_4_5_nobody_is_made_to_panic():
    game = trinidad()
    for name in ("FTR", "SFR", "PST"):
        company(game, name, 100, pool=5, Ann=5)
    assert game.shares.certificates(player(game, "Ann")) == 12
    assert awaited(say(stock_round(game), "Ann", "pass")) == "Bob"


def test_7_2_the_mbr_cannot_leave_home_before_green_and_9_3_its_city_and_town_are_a_route():
    game = trinidad()
    company(game, "MBR", 100, trains=["1½"], Ann=6)
    game = say(operating_round(game, "MBR"), "Ann", "lay 371 at E9, run, pay, done")
    assert game.companies["MBR"].revenue == 30
    assert operating_round(game, "MBR").step.name == "run"


def test_8_1_a_company_evicts_the_station_in_its_home():
    game = trinidad()
    company(game, "FTR", 100, Bob=6)
    company(game, "SFR", 100, operated=False, Ann=6)
    tiles(game, "C7 8/3, D8 8/0, E7 58/1, E5 363/4")
    game = say(operating_round(game, "FTR", "SFR"), "Bob", "station at San Fernando, buy 1.5")
    assert (bases(game, "FTR"), bases(game, "SFR"), game.companies["FTR"].unplaced) == (["B8"], ["E5"], [100])


@pytest.mark.parametrize(
    ("order", "homes", "cost"),
    [
        ("home at Point Fortin", ["G3"], 0),
        ("home at Debe and Basse Terre", ["F6", "G9"], 40),
        ("homes at Debe, G3 and G9", ["G3", "F6", "G9"], 140),
    ],
)
def test_8_2_the_str_takes_any_of_its_homes_and_evicts_only_there(order, homes, cost):
    game = trinidad(SFDS="Cy")
    company(game, "FTR", 100, Bob=6)
    station(game, "FTR", "F6")
    company(game, "STR", 100, operated=False, Ann=6)
    assert "choose its home" in str(refused(operating_round(game, "STR"), "Ann", "done"))
    game = say(game, "Ann", order)
    assert (bases(game, "STR"), cash(game, "STR"), "F6" in bases(game, "FTR")) == (
        homes,
        [1000 - cost],
        "F6" not in homes,
    )
    if "F6" in homes:
        assert "Cy owns SFDS" in str(refused(game, "Ann", "lay 57 at Debe rotation 1"))
        assert say(game, "Ann", "lay 57 at G9 rotation 1").step.name == "trains"


def from_arima(*owned):
    """Arima (30), a town (10), Port of Spain (20), which the PST fills, and its port (30)."""
    game = trinidad()
    company(game, "PST", 100, Bob=6)
    company(game, "FTR", 100, trains=owned, Ann=6)
    tiles(game, "C7 7/2, B6 58/5, B4 363/4")
    return operating_round(game, "FTR")


@pytest.mark.parametrize(("train", "revenue"), [("1½", 40), ("2½", 60), ("3½", 90)])
def test_9_1_a_town_is_half_a_stop_and_9_2_a_port_is_open_through_a_full_city(train, revenue):
    assert say(from_arima(train), "Ann", "run, pay, done").companies["FTR"].revenue == revenue


def test_9_4_only_one_train_reaches_a_port():
    game = trinidad()
    company(game, "PST", 100, trains=["2½", "2½"], Ann=6)
    tiles(game, "B4 363/4")
    assert say(operating_round(game, "PST"), "Ann", "run, pay, done").companies["PST"].revenue == 50


def test_9_5_the_best_revenue_must_be_run():
    assert "which must be run, earns $60" in str(refused(from_arima("2½"), "Ann", "run 2½ Arima-Tunapuna"))


def test_11_1_diesels_are_outside_the_limit_and_11_2_take_a_trade_in():
    game = trinidad("6½")
    company(game, "MBR", 100, cash=1900, trains=["5½", "6½"], Ann=6)
    operating_round(game, "MBR")
    assert "train limit" in str(refused(game, "Ann", "buy 6 1/2"))
    game = say(game, "Ann", "buy D, trade in my 5.5 for a diesel")
    assert (trains(game, "MBR"), cash(game, "MBR")) == (["6½", "D", "D"], [0])


def sfr_needs_a_train(treasury=65, trains=(), **holdings):
    game = trinidad("4½")
    company(game, "SFR", 100, cash=treasury, trains=trains, **(holdings or {"Cy": 4, "Ann": 3, "Bob": 2}))
    return operating_round(game, "SFR")


def test_11_6_the_worked_assisted_purchase():
    game = sfr_needs_a_train()
    assert "must buy a train" in str(refused(game, "Cy", "done"))  # though it has no route
    assert "with help" in str(refused(game, "Cy", "buy 4½ with my cash"))
    game = say(game, "Cy", refused(game, "Cy", "buy 4.5").fix)
    assert "must contribute $23" in str(refused(game, "Ann", "pass"))
    game = talk(game, "Ann: contribute\nBob: sell 1 SFR, contribute")
    assert cash(game, "Ann", "Bob", "Cy", "SFR") == [425 - 69, 425 + 90 - 23, 425 - 143, 0]
    assert trains(game, "SFR") == ["4½"]


def test_11_6_4_help_is_voluntary_only_if_the_president_could_pay_it_all():
    game = sfr_needs_a_train(trains=["3½"])
    assert awaited(say(game, "Cy", "buy 4 1/2 with help")) == "Ann"
    set_cash(game, "Cy", 234)
    assert "costs $235" in str(refused(game, "Cy", "buy 4½ with help"))


def test_11_6_6_a_shareholder_may_sell_out_or_sell_others_but_no_more_than_needed():
    game = sfr_needs_a_train()
    company(game, "FTR", 100, Di=4, Ann=2)
    set_cash(game, "Ann", 0)
    game = say(game, "Cy", "buy 4½ with help")
    assert "Ann has $0" in str(refused(game, "Ann", "contribute"))
    assert "fewer FTR" in str(refused(game, "Ann", "sell 2 FTR, contribute"))
    game = talk(game, "Ann: sell 1 FTR, contribute\nBob: sell all SFR")
    assert cash(game, "Ann", "Cy") == [31, 425 - 166]


def test_11_6_6_nobody_is_asked_for_nothing():
    assert cash(say(sfr_needs_a_train(291), "Cy", "buy 4½ with help"), "Cy", "Ann") == [416, 425]


def test_11_7_the_president_sells_to_pay_but_stays_president():
    game = sfr_needs_a_train()
    set_cash(game, "Cy", 50)
    game = in_turn(game, "buy 4½ with help", "contribute", "contribute")
    assert "stay president" in str(refused(game, "Cy", "sell 2 SFR"))
    assert cash(say(game, "Cy", "sell 1 SFR"), "Cy") == [50 + 90 - 120]


def test_12_3_the_sfpt_lays_a_tile_and_closes():
    game = trinidad("3½", SFPT="FTR")
    company(game, "FTR", 100, trains=["3½"], Ann=6)
    game = say(operating_round(game, "FTR"), "Ann", "lay 4 at Princes Town facing E-W using SFPT, wait")
    assert game.state.privates == {} and game.step.name == "track"


def test_13_a_new_president_completes_the_bankrupts_purchase():
    game = sfr_needs_a_train(Cy=3, Ann=3)
    set_cash(game, "Cy", 10)
    game = in_turn(game, "buy 4½ with help", "contribute", "bankrupt")
    assert (awaited(game), game.companies["SFR"].pool, game.shares.worth(player(game, "Cy"))) == ("Ann", 3, 0)
    game = say(game, "Ann", "contribute")
    assert cash(game, "Ann") == [425 - 69 - 156] and trains(game, "SFR") == ["4½"] and not game.over


def test_13_3_a_company_with_no_new_president_closes_for_good():
    game = sfr_needs_a_train(pool=3, Cy=2, Ann=1)
    set_cash(game, "Cy", 0)
    game = in_turn(game, "buy 4½ with help", "contribute", "bankrupt")
    assert "SFR" not in game.companies and player(game, "Ann").shares == {} and game.state.stations == []


def test_13_1_the_last_player_left_wins_and_14_2_so_does_the_last_company_end_it():
    for last_player in (True, False):
        game = sfr_needs_a_train(pool=4, Cy=2)
        set_cash(game, "Cy", 0)
        if last_player:
            player(game, "Ann").bankrupt = player(game, "Bob").bankrupt = True
        else:
            for name in ("FTR", "PST", "MBR", "STR"):
                del game.companies[name]
        assert in_turn(game, "buy 4½ with help", "bankrupt").over


def test_16_the_ftr_builds_at_home_in_spite_of_the_tp_and_buys_one_train_a_turn():
    game = table("1876-30", privates={"TP": "Bob"})
    company(game, "FTR", 100, Ann=6)
    company(game, "SFR", 100, trains=["2"], Bob=6)
    game = say(operating_round(game, "FTR"), "Ann", "lay 57 at Port of Spain facing W-E")
    assert "one train from the bank" in str(refused(game, "Ann", "buy two 2-trains"))
    assert say(game, "Ann", "buy 2T").state.privates == {}


@pytest.mark.parametrize("title", ["1876-30", "1876-35"])
def test_16_8_the_seat_auction_is_paid_for_at_the_end(title):
    game = talk(
        Game.new(title, NAMES[:3], options=["seat-auction"]),
        "Ann: bid 20 on seat 1, 15 on seat 2\nBob: bid nothing\nCy: bid 30 on seat 1",
    )
    assert game.state.seats == [2, 0, 1] and awaited(game) == "Cy"
    assert [game.shares.worth(each) for each in game.players] == [505, 520, 490]


def test_17_fixed_pars_and_money_only_for_the_shares_sold():
    game = Game.new("1876-35", NAMES[:3])
    assert "no bidding" in str(refused(game, "Ann", "bid 45 on DB"))
    game = in_turn(game, "buy CG", "buy DB", "buy PV", "buy TP")
    assert cash(game, "FTR") == [184] and "only at $88" in str(refused(game, "Bob", "par SFR at 92"))
    game = in_turn(game, "buy FTR", "buy FTR", "buy FTR")
    assert (cash(game, "FTR"), bases(game, "FTR")) == ([460], ["B6"])


def test_17_a_sale_drops_one_row_and_may_pass_the_pools_limit_and_stations_cost_by_distance():
    game = table("1876-35")
    ftr = company(game, "FTR", 92, pool=4, Bob=3, Ann=3)
    row = ftr.cell[0]
    game = say(stock_round(game), "Ann", "sell 3 FTR, done")
    assert (game.companies["FTR"].pool, game.companies["FTR"].cell[0]) == (7, row + 1)
    assert "may not go over 50%" in str(refused(game, "Bob", "sell 1 FTR"))
    assert [game.stations.cost(ftr, (hex, "c0")) for hex in ("C5", "D4", "D2", "E7")] == [20, 40, 60, 60]
