from itertools import count

import pytest

from engine.events import TrainBought, TrainsRan
from engine.moves import Bankrupt, BuyTrain, Dividend, Pass, Redeem, Run
from engine.routes import budget
from engine.titles.t1862.moves import KeepOption, Refinance, SellOption, SellTreasuryShares
from tests.engine.titles.t1862.support import (
    ANN,
    BOB,
    COAST,
    CY,
    events,
    found,
    held,
    labels,
    operating_round,
    play,
    price,
    refusal,
    skip_to,
    table,
)


def at_dividend(start, revenue, cash=100, trains=("2E",), phase="A"):
    game = table(phase=phase, tiles=COAST)
    company = found(game, "WVR", start, {ANN: 5}, cash=cash, trains=trains, treasury=2, pool=1)
    skip_to(operating_round(game), "dividend")
    company.revenue = revenue
    return game


def at_trains(start=68, holdings=None, phase="C", others=(), **company):
    """WVR at its train step, where it stands at `start` after earning nothing."""
    game = table(phase=phase, tiles={"G8": ("57", 1)})
    prices = [cell.price for cell in game.edition.cells.values()]
    found(game, "WVR", prices[prices.index(start) + 2], holdings or {ANN: 5}, **company)
    for name, owners, trains in others:
        found(game, name, 40, owners, trains=trains, pool=10 - sum(owners.values()))
    return skip_to(operating_round(game), "trains")


@pytest.mark.parametrize(("revenue", "end"), [(60, 68), (70, 74), (140, 82), (900, 100)])
def test_the_price_jumps_for_each_multiple_up_to_four(revenue, end):
    game = play(at_dividend(68, revenue), Dividend("pay"))
    assert (price(game, "WVR"), game.companies["WVR"].cash) == (end, 100 + revenue // 5)


def test_the_hudson_top_up_is_rounded_up_to_ten():
    game = play(at_dividend(74, 60), Dividend("hudson"))
    assert (price(game, "WVR"), game.players[ANN].cash, game.companies["WVR"].cash) == (82, 640, 100 - 20 + 16)


def test_hudson_needs_a_low_revenue_and_the_cash():
    assert "below the price" in refusal(at_dividend(74, 80), Dividend("hudson"))
    assert "costs £20" in refusal(at_dividend(74, 60, cash=19), Dividend("hudson"))


def test_a_rusted_train_goes_with_its_last_warranty():
    game = play(at_dividend(68, 40, trains=("2E*", "2L**", "2/3E*"), phase="C"), Dividend("pay"))
    assert labels(game, "WVR") == ["2L*", "2/3E"]


def test_warranties_are_bought_with_a_new_train_up_to_three():
    game = at_trains(phase="A", cash=400)
    assert "at most 3" in refusal(game, BuyTrain("2E", "bank", 100, warranties=3))
    play(game, BuyTrain("2E", "bank", 100, warranties=2))
    assert (labels(game, "WVR"), game.companies["WVR"].cash) == (["2E***"], 200)


def test_the_limit_is_per_type_until_phase_g():
    game = at_trains(phase="E", cash=900, trains=["3F", "3F"])
    assert "2 freight trains" in refusal(game, BuyTrain("6F", "bank", 500))
    play(game, BuyTrain("4/5L", "bank", 500))


def test_a_used_train_has_a_fixed_price_and_needs_consent():
    game = at_trains(cash=300, others=[("Y&N", {BOB: 5}, ["2F**", "3F"])])
    assert "£280" in refusal(game, BuyTrain("3F", "Y&N", 140))
    game.play(ANN, BuyTrain("2F**", "Y&N", 100))
    assert (game.step.name, game.step.to) == ("offer", BOB)


def test_a_company_in_receivership_sells_no_train():
    game = at_trains(cash=300, others=[("Y&N", {BOB: 2}, ["2F"])])
    assert "receivership" in refusal(game, BuyTrain("2F", "Y&N", 100))


def test_the_fewest_treasury_shares_are_sold_at_the_full_price():
    game = at_trains(128, cash=212, treasury=5, others=[("Y&N", {BOB: 5}, ["2F"])])
    assert "sell treasury shares or refinance" in refusal(game, Pass())
    assert "not bankrupt" in refusal(game, Bankrupt())
    play(game, SellTreasuryShares())
    assert (game.companies["WVR"].cash, game.companies["WVR"].pool, price(game, "WVR")) == (340, 1, 122)
    assert "must buy that first" in refusal(game, BuyTrain("2F", "Y&N", 100))


def test_it_may_refinance_although_its_shares_would_do():
    game = play(at_trains(128, {ANN: 6}, cash=212, treasury=4), Refinance())
    company = game.companies["WVR"]
    assert (company.cash, company.treasury, company.pool, held(game, "WVR")[ANN]) == (1212, 2, 5, 3)


def test_a_director_of_five_shares_can_keep_the_company_with_the_option():
    game = play(at_trains(62, cash=220, par=62), Refinance(), KeepOption())
    company = game.companies["WVR"]
    assert (company.cash, company.president, company.ipo, company.pool, game.players[ANN].cash) == (840, ANN, 0, 7, 569)


def test_a_company_refinanced_into_receivership_still_buys_its_train():
    game = play(at_trains(62, cash=220, par=62), Refinance(), SellOption())
    assert (game.companies["WVR"].president, labels(game, "WVR"), game.companies["WVR"].cash) == (None, ["3E"], 560)


def test_paying_for_its_own_option_can_leave_it_short_again():
    game = play(at_trains(62, {ANN: 6}, phase="F", cash=60, par=54, treasury=1), Refinance(), KeepOption())
    assert game.companies["WVR"].cash == 569
    assert game.choices(ANN) == [SellTreasuryShares(), Refinance()]


def test_a_company_that_can_raise_too_little_goes_bankrupt_only_when_told():
    game = at_trains(62, {ANN: 5, BOB: 1}, phase="G", cash=20, par=62)
    assert game.choices(ANN) == [Bankrupt()]
    play(game, Bankrupt())
    assert (game.players[ANN].cash, game.players[BOB].cash, game.over) == (755, 631, False)
    assert not game.companies["WVR"].started


def test_one_share_is_redeemed_into_the_treasury():
    game = play(at_trains(cash=420, pool=2), BuyTrain("3E", "bank", 280))
    assert "one share a turn" in refusal(game, Redeem(2))
    company = play(game, Redeem(1)).companies["WVR"]
    assert (company.cash, company.treasury, company.pool, price(game, "WVR")) == (72, 1, 1, 68)


def in_receivership(cash, trains, phase="A", options=()):
    game = table(phase=phase, tiles=COAST, options=options)
    found(game, "WVR", 68, {BOB: 2, CY: 2}, cash=cash, trains=trains, pool=6)
    return operating_round(game)


def test_the_bot_runs_a_receivership_withholds_and_buys_one_train():
    game = in_receivership(300, ["2E"])
    assert [run.revenue for run in events(game, TrainsRan)] == [40]
    assert (game.companies["WVR"].cash, labels(game, "WVR"), price(game, "WVR")) == (240, ["2E", "2E*"], 62)
    assert game.state.round.kind == "PR"


def test_a_receiverships_run_is_the_same_on_a_machine_that_is_always_out_of_time(monkeypatch):
    quick = in_receivership(300, ["2E", "2E"])
    monkeypatch.setattr(budget, "thread_time", count(step=1000).__next__)
    monkeypatch.setattr(budget, "STEPS_BETWEEN_LOOKS", 0)
    assert not quick.routes.best(quick.companies["WVR"], budget.SECONDS).proven
    assert in_receivership(300, ["2E", "2E"]).save() == quick.save()


def test_with_the_option_the_largest_shareholder_enters_the_run():
    game = in_receivership(0, ["2E"], options=["typed-receiver-runs"])
    assert (game.step.name, game.decisions[0].player) == ("run", BOB)
    assert play(game, Run(())).companies["WVR"].cash == 0


def test_a_receiver_keeps_to_three_trains_in_all():
    game = in_receivership(900, ["6F", "7F", "5L"], phase="H")
    assert not events(game, TrainBought)


def test_a_receiver_without_a_train_or_the_money_is_bankrupt():
    game = in_receivership(99, [])
    assert (game.companies["WVR"].started, game.players[BOB].cash) == (False, 662)
