"""Sections 17 and 20.1 of the rules, by their numbers, in typed orders."""

from collections import Counter

import pytest

from engine.game import Game
from engine.titles.t1853.dealing import DealingRound
from tests.engine.titles.t1853.support import awaited, cash, dealing, in_turn
from tests.players import NAMES
from tests.positions import player, set_cash
from tests.typed import refused, say, send

BUY, PUT_UP = "draw, buy if EIR or GIP or BAR", "draw, buy if MSM"


def available(game):
    return game.find(DealingRound).available


def test_17_1_the_deck_has_five_of_each_and_the_rest_cannot_be_bought():
    game = dealing()
    deck = game.find(DealingRound).deck
    assert Counter(deck) == dict.fromkeys(game.companies, 5)
    assert deck != Game.new("1853", NAMES[:4], 2, ["random-draw"]).find(DealingRound).deck
    assert "drawn, or bought from those available" in str(refused(game, "Ann", "buy EIR from ipo"))


def test_17_2_and_17_3_the_first_seat_has_the_elephant_and_turns_go_round():
    game, order = dealing(cards="EIR " * 5), []
    assert game.state.priority == 0
    for _ in range(5):
        order.append(awaited(game))
        game = in_turn(game, PUT_UP)
    assert order == ["Ann", "Bob", "Cy", "Di", "Ann"]


def test_17_4_sales_come_first_at_five_under_par():
    game = in_turn(dealing(cards="EIR GIP GIP GIP BAR BAR"), BUY, BUY, BUY, BUY)
    game = say(game, "Ann", "sell 1 EIR, draw")
    assert cash(game, "Ann") == [570 - 100 + 95] and game.companies["EIR"].pool == 1
    assert "must first buy the share that you drew" in str(refused(game, "Ann", "sell 1 EIR"))


def test_17_5_draw_or_buy_what_is_available_or_in_the_pool_but_do_not_pass():
    game = dealing(cards="EIR GIP BAR BAR BAR")
    assert "while the deck lasts" in str(refused(game, "Ann", "pass"))
    game = in_turn(game, "draw", "buy it", "draw", "put it up", "buy GIP from available", PUT_UP)
    game = in_turn(game, "sell 1 EIR, buy BAR", "buy EIR from pool")
    assert cash(game, "Ann", "Bob", "Cy", "Di") == [570 - 100 + 95 - 70, 470, 474, 570]


def test_17_6_who_has_sold_a_company_cannot_buy_it():
    game = in_turn(dealing(cards="EIR EIR BAR BAR BAR"), BUY, PUT_UP, PUT_UP, PUT_UP)
    assert "have sold EIR" in str(refused(game, "Ann", "sell 1 EIR, buy EIR from available"))


def test_17_7_the_poor_still_draw_and_once_the_deck_is_empty_whoever_can_buy_must():
    game = dealing(cards="EIR")
    set_cash(game, "Ann", 99)
    game = say(game, "Ann", "draw")
    assert available(game) == ["EIR"] and awaited(game) == "Bob"
    assert "must buy one" in str(refused(game, "Bob", "pass"))


def test_17_8_a_card_over_the_limit_goes_up_unasked_and_nobody_must_sell():
    game = dealing(6, cards="EIR BAR")
    game.shares.hand(player(game, "Ann"), game.companies["EIR"], "ipo", 4)
    played = send(game, "Ann", "draw")
    assert available(played.game) == ["EIR"] and any(event.reveals for event in played.events)
    for name in NAMES[:6]:
        set_cash(played.game, name, 0)
    game = in_turn(played.game, "draw")
    assert available(game) == ["EIR", "BAR"] and not say(game, "Ann", "pass").companies["EIR"].pool


def test_17_9_and_17_10_the_round_ends_when_all_pass_even_after_selling():
    game = dealing(cards="BAR EIR")
    for name in NAMES[:4]:
        set_cash(game, name, 70 if name == "Ann" else 0)
    game = in_turn(game, BUY, "draw", "sell 1 BAR, pass")
    assert game.step.name == "Elephant"
    assert (game.companies["EIR"].ipo, game.companies["BAR"].pool, cash(game, "Ann")) == (10, 1, [65])


def deal_out(players, cards):
    game = dealing(players, cards)
    game = in_turn(game, *[BUY] * len(cards.split()))
    assert not any(company.floated for company in game.companies.values())
    while game.step.name == "dealing turn":
        game = in_turn(game, "pass")
    return game


def test_17_11_companies_float_only_at_the_end_under_a_director_or_a_manager():
    game = deal_out(5, "EIR EIR EIR EIR EIR GIP GIP GIP GIP BAR GIP")
    eir, gip = game.companies["EIR"], game.companies["GIP"]
    assert cash(game, "EIR", "GIP", "BAR") == [1000, 960, 0]
    assert (eir.president, game.shares.runs(eir), gip.president) == (None, 0, 0)


@pytest.mark.parametrize(("players", "needed"), [(3, 5), (4, 5), (5, 5), (6, 4)])
def test_17_12_and_17_13_fewer_shares_float_a_company(players, needed):
    game = deal_out(players, "EIR " * needed + "GIP " * (needed - 1))
    assert game.companies["EIR"].floated and not game.companies["GIP"].floated


def test_17_14_and_17_15_the_elephant_moves_and_may_be_sold_then_all_is_on_sale():
    game = deal_out(4, "EIR EIR EIR EIR EIR GIP GIP GIP GIP")
    assert awaited(game) == "Bob"
    game = in_turn(game, "sell Elephant to Di for 20", "accept")
    assert (game.state.round.label, game.state.priority, cash(game, "Bob")) == ("OR 1.1", 3, [394])
    game = in_turn(game, "done", "no extra OR")
    assert "until it has operated" in str(refused(game, "Di", "sell 1 GIP"))
    game = in_turn(game, "buy GIP", "buy BAR")
    assert game.companies["GIP"].floated and game.companies["BAR"].ipo == 9


def test_20_1_each_of_four_starts_with_750():
    game = say(dealing(cards="EIR BAR", options=["cash-750"]), "Ann", BUY)
    assert cash(game, "Ann", "Bob") == [650, 750] and game.bank.cash == 12500 - 3000 + 100
