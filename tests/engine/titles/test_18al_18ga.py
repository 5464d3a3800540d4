"""18AL and 18GA: their privates, their options, and the corners that players have reported."""

import pytest

from engine.errors import IllegalMove
from engine.moves import BuyPrivate, BuyTrain, Dividend, LayTile, Pass, PlaceStation, Run
from engine.titles.t18al import PlaceCoal
from tests.positions import company, operating_round, pass_until, play, refusal, station, table, tiles

ANN, BOB = 0, 1


def test_too_poor_for_the_full_price():
    game = table("18AL", phase="4", privates={"NDY": "ABC"})
    abc = company(game, "ABC", 70, cash=222, Ann=6)
    play(pass_until(operating_round(game, "ABC"), "trains"), BuyTrain("4", "bank", 150, using="NDY"))
    assert abc.cash == 72 and "NDY" not in game.state.privates


def test_the_half_price_train_is_the_turns_one_from_the_bank():
    game = table("18AL", phase="3", privates={"NDY": "ABC"})
    company(game, "ABC", 70, Ann=6)
    company(game, "TAG", 70, trains=["3"], Bob=6)
    play(pass_until(operating_round(game, "ABC"), "trains"), BuyTrain("3", "bank", 180))
    assert "one train from the bank" in refusal(game, ANN, BuyTrain("3", "bank", 90, using="NDY"))


@pytest.mark.parametrize(("options", "left"), [((), ["4"]), (("hard_rust_t4",), [])])
def test_a_4_train_runs_once_more_after_the_7(options, left):
    game = table("18AL", phase="6", options=options)
    game.state.depot["6"] = 0
    company(game, "TAG", 105, Bob=6)
    abc = company(game, "ABC", 70, trains=["4"], Ann=6)
    tiles(game, "G6 57/1")
    play(pass_until(operating_round(game, "TAG", "ABC"), "trains"), BuyTrain("7", "bank", 700))
    assert [train.name for train in abc.trains] == left
    if left:
        play(pass_until(game, "run"), Run(game.routes.best(abc).routes), Dividend("pay"))
        assert abc.revenue > 0 and abc.trains == [] and "must buy" in refusal(game, ANN, Pass())


def test_the_coal_outlasts_its_private_until_phase_6():
    game = table("18AL", phase="4", privates={"SNAR": "ABC"})
    abc = company(game, "ABC", 105, cash=1100, trains=["4"], Ann=6)
    tiles(game, "G6 57/1")
    plain = game.routes.best(abc).revenue
    assert "reaches H3" in refusal(operating_round(game, "ABC"), ANN, PlaceCoal("H3"))
    assert play(game, PlaceCoal("G6")).routes.best(abc).revenue == plain + 10
    game.state.depot |= {"4": 0, "5": 1}
    game.depot.buy(abc, BuyTrain("5", "bank", 450))
    assert game.state.privates == {} and game.state.own.coal == ("ABC", "G6")
    game.depot.buy(abc, BuyTrain("6", "bank", 630))
    assert game.state.own.coal is None


def test_an_objective_pays_100():
    game = table("18AL")
    abc = company(game, "ABC", 70, cash=40, Ann=6)
    tiles(game, "G4 441a/0")
    game.stations.place(abc, ("G4", "c0"))
    assert abc.cash == 100


def test_the_lumber_terminal_is_free_and_extra():
    game = table("18AL", phase="3", privates={"BLC": "Ann"})
    abc = company(game, "ABC", 70, Ann=6)
    play(operating_round(game, "ABC"), LayTile("G6", "57", 1), BuyPrivate("BLC", 35), LayTile("N5", "445", 0, "BLC"))
    assert abc.cash == 700 - 35 and set(game.state.tiles) == {"G6", "N5"}


def test_two_yellow_tiles_in_the_first_turn_are_an_option():
    for options, step in (((), "station"), (("double_yellow_first_or",), "track")):
        game = table("18AL", options=options)
        company(game, "ABC", 70, operated=False, Ann=6)
        assert play(operating_round(game, "ABC"), LayTile("G6", "57", 1)).step.name == step


def test_only_the_acl_goes_through_jacksonville():
    game = table("18GA")
    assert game.board.blocks(("J12", "c0"), "SAL") and not game.board.blocks(("J12", "c0"), "ACL")


def test_one_of_atlantas_cities_is_kept_for_the_western_and_atlantic():
    game = table("18GA")
    tiles(game, "D4 451a/0")
    cog, ga, sal = (company(game, name, 70, Ann=6) for name in ("CoG", "GA", "SAL"))
    company(game, "W&A", 70, operated=False, Bob=6)
    game.stations.check_space(cog, ("D4", "c0"))
    station(game, "CoG", "D4", "c0")
    assert operating_round(game.copy(), "W&A").choices(BOB) == [PlaceStation("D4", "c1"), PlaceStation("D4", "c2")]
    game.stations.check_space(ga, ("D4", "c1"))
    station(game, "GA", "D4", "c1")
    with pytest.raises(IllegalMove, match="kept for W&A"):
        game.stations.check_space(sal, ("D4", "c2"))


def test_it_is_the_bought_2_train_that_is_sold():
    game = table("18GA", phase="3", privates={"OSR": "Ann"})
    cog = company(game, "CoG", 70, trains=["2"], Ann=6)
    company(game, "GA", 70, Ann=6)
    play(operating_round(game, "CoG"), BuyPrivate("OSR", 50))
    play(pass_until(operating_round(game, "GA"), "trains"), BuyTrain("2", "CoG", 1))
    assert [train.tradable for train in cog.trains] == [False]
    assert "could sell" in refusal(game, ANN, BuyTrain("2", "CoG", 1))


def test_waycross_is_free_only_with_its_private():
    game = table("18GA", phase="3", privates={"W&SR": "CoG"})
    cog = company(game, "CoG", 70, Ann=6)
    assert "no track" in refusal(pass_until(operating_round(game, "CoG"), "station"), ANN, PlaceStation("I9"))
    play(game, PlaceStation("I9", using="W&SR"))
    assert (cog.cash, cog.unplaced) == (700, [100, 100])


def test_cotton_port_gives_the_georgia_railroad_two_homes():
    game = table("18GA", options=["cotton-port"])
    ga = company(game, "GA", 70, Ann=6)
    assert [each.hex for each in game.board.stations_of("GA")] == ["D10", "E15"] and ga.unplaced == [40, 100]
