import pytest

from engine.events import TrainsRan
from engine.moves import Decline, Pass
from engine.titles.t1862.moves import Acquire, KeepOption, MergeWith, RemoveStation, SellOption
from tests.engine.titles.t1862.support import (
    ANN,
    BOB,
    COAST,
    CY,
    DI,
    events,
    found,
    held,
    labels,
    operating_round,
    play,
    price,
    refusal,
    set_cash,
    skip_to,
    table,
)

WVR_SURVIVES, YN_SURVIVES = MergeWith("WVR", "WVR"), MergeWith("WVR", "Y&N")


def pair(first, second, prices=(110, 95), yn=None, wvr=None, **setting):
    """Y&N, whose turn it is, and its neighbour WVR."""
    game = table(**{"tiles": COAST} | setting)
    found(game, "Y&N", prices[0], first, **{"trains": ["1F"], "cash": 10} | (yn or {}))
    found(game, "WVR", prices[1], second, **{"trains": ["2E"], "cash": 20} | (wvr or {}))
    return operating_round(game)


def test_an_acquisition_share_by_share():
    game = pair({BOB: 5, DI: 4, ANN: 1}, {BOB: 6}, (122, 95), wvr={"treasury": 4}, yn={"trains": ["2L"]})
    set_cash(game, ANN, 41)
    play(skip_to(game, "acquire"), Acquire("WVR", "Y&N"))
    assert (game.step.player, game.step.cost, game.step.value) == (BOB, 75, 75)
    company = play(game.copy(), KeepOption()).companies["Y&N"]
    assert (company.treasury, company.pool, company.par, company.cash) == (2, 0, 100, 30)
    play(game, KeepOption())
    assert (held(game, "Y&N"), price(game, "Y&N")) == ([0, 6, 0, 2], 150)
    assert [player.cash for player in game.players] == [116, 525, 600, 600]
    assert game.state.own.permits["Y&N"] == ["freight", "express"]
    assert (game.companies["WVR"].started, game.state.own.permits["WVR"]) == (False, ["express"])
    assert game.state.round.kind == "PR"


def test_the_partners_director_must_agree():
    game = pair({ANN: 6}, {BOB: 6})
    game.play(ANN, YN_SURVIVES)
    game.play(BOB, Decline(1))
    assert (game.step.name, held(game, "WVR")) == ("merge", [0, 6, 0, 0])


def test_no_merger_with_a_company_in_receivership_or_out_of_reach():
    game = pair({ANN: 6}, {BOB: 2}, wvr={"pool": 3})
    found(game, "ENR", 54, {CY: 5}, stations=["F3"])
    merge = type(pair({ANN: 6}, {BOB: 6}).step)("Y&N")
    game.push(merge)
    assert "receivership" in refusal(game, YN_SURVIVES)
    assert "reaches no city" in refusal(game, MergeWith("ENR", "ENR"))


def test_the_survivor_runs_the_others_trains_in_this_turn_and_has_no_second():
    game = play(pair({ANN: 6}, {ANN: 6}, (110, 95), yn={"trains": ["2E"]}, wvr={"trains": []}), WVR_SURVIVES)
    assert (game.step.name, game.step.company, price(game, "WVR")) == ("track", "WVR", 100)
    skip_to(game, "dividend")
    assert game.companies["WVR"].revenue > 0
    assert not game.state.agenda[0].waiting


def test_a_merger_with_a_company_that_has_operated_ends_the_turn():
    game = pair({ANN: 6}, {ANN: 6}, yn={"trains": ["2L"]}, wvr={"trains": ["2E*"]})
    play(skip_to(game, "acquire"), Pass(), MergeWith("Y&N", "WVR"))
    assert (game.state.round.kind, labels(game, "WVR")) == ("PR", ["2E*", "2L"])


def test_the_survivor_keeps_and_runs_trains_over_the_limit():
    game = pair({ANN: 6}, {ANN: 6}, phase="G", yn={"trains": ["6F", "7F"]}, wvr={"trains": ["4/5E", "5E"]})
    play(game, YN_SURVIVES)
    assert game.routes.runners(game.companies["Y&N"]) == ["6F", "7F", "4/5E", "5E"]
    assert game.step.name == "track"


def test_the_largest_holder_takes_the_certificate_from_another_player():
    game = play(pair({ANN: 6, BOB: 2}, {BOB: 8}), YN_SURVIVES)
    assert (held(game, "Y&N"), game.companies["Y&N"].president) == ([3, 5, 0, 0], BOB)


def test_a_tie_goes_to_the_earlier_holder_even_against_the_former_director():
    game = play(pair({ANN: 6}, {BOB: 6}), WVR_SURVIVES)
    assert (held(game, "WVR"), game.companies["WVR"].president) == ([3, 3, 0, 0], ANN)


def no_change():
    """Nothing is in the pool, so Ann cannot break up her certificate."""
    return pair({ANN: 4, BOB: 3, CY: 3}, {DI: 6, BOB: 1, CY: 3})


def test_without_change_the_certificate_is_the_option():
    game = play(no_change(), YN_SURVIVES)
    assert (game.step.shares, game.step.cost, game.step.value) == (3, 150, 300)
    assert held(play(game.copy(), KeepOption()), "Y&N")[ANN] == 3
    play(game, SellOption())
    assert (held(game, "Y&N")[ANN], game.players[ANN].cash) == (0, 900)


def test_an_option_on_the_absorbed_certificate_is_swapped_for_the_survivors():
    game = play(no_change(), WVR_SURVIVES, KeepOption())
    assert (held(game, "WVR")[ANN], game.companies["WVR"].president, game.players[ANN].cash) == (3, ANN, 450)


def test_a_share_for_which_there_is_no_exchange_is_paid_for():
    game = pair({ANN: 9, BOB: 1}, {ANN: 8, CY: 2})
    play(game, YN_SURVIVES, KeepOption(), KeepOption())
    assert (held(game, "Y&N"), game.players[CY].cash) == ([9, 1, 0, 0], 750)


@pytest.mark.parametrize(("options", "excess"), [((), 2), (["eight_tokens"], 1)])
def test_stations_over_the_ceiling_are_removed_but_not_the_home(options, excess):
    yn, wvr = ["H5", "F7", "E8", "D5", "B15"], ["G8", "E4", "C10", "B7", "D15"]
    game = play(pair({ANN: 6}, {ANN: 6}, yn={"stations": yn}, wvr={"stations": wvr}, options=options), YN_SURVIVES)
    assert "home" in refusal(game, RemoveStation("H5"))
    assert "no station on D15" in refusal(game, RemoveStation("D15"))
    play(game, *map(RemoveStation, ["B15", "G8"][:excess]))
    assert (game.step.name, len(game.state.stations), game.companies["Y&N"].unplaced) == ("track", 9 - excess, [])


def test_a_merger_that_lands_on_the_top_of_the_market_ends_the_game():
    game = play(pair({ANN: 6}, {ANN: 6}, (700, 655)), YN_SURVIVES)
    assert (price(game, "Y&N"), game.state.ending.reason) == (1000, "stock_market")


def test_a_merger_that_lands_on_nothing_bankrupts_the_survivor():
    game = play(pair({ANN: 6}, {ANN: 6}, (7, 7), yn={"trains": []}, wvr={"trains": []}), YN_SURVIVES)
    assert not any(company.started for company in game.companies.values())


def test_a_survivor_left_in_receivership_still_runs():
    game = play(pair({ANN: 4}, {BOB: 4}), YN_SURVIVES)
    assert game.companies["Y&N"].president is None
    assert [run.revenue > 0 for run in events(game, TrainsRan)] == [True]
