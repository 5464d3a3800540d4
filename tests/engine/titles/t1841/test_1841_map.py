import pytest

from engine.choices import example_of
from engine.errors import IllegalMove
from engine.mechanics.station_trade import BuyPlacedStation
from engine.moves import LayTile, Par, Pass, PlaceStation, Route
from engine.state import Station
from engine.titles.t1841.bases import price_at
from engine.titles.t1841.parts import Own
from tests.engine.titles.t1841.support import at_step, firm, hexes_of, italy
from tests.positions import operating_round, play, refusal, stock_round, tiles


def route(train, *hexes):
    return Route(train, tuple((hex.partition(":")[0], hex.partition(":")[2] or "c0") for hex in hexes))


def test_only_one_train_may_use_yellow_milano():
    game = italy()
    tiles(game, "D8 5/0, E9 201/0")
    irsff = firm(game, "IRSFF", 100, "F8 F16", trains="22", Ann=2)
    with pytest.raises(IllegalMove, match="only one train"):
        game.routes.judge(irsff, [route("2", "F8", "D8"), route("2", "F8", "E9")])
    assert game.routes.best(irsff).revenue == 90


def over_the_pass(phase, trains):
    game = italy(phase)
    tiles(game, "J6 57/2, K7 614/0, M7 612/0")
    return game, firm(game, "AFI", 100, "J6", trains=trains, Ann=2)


def test_a_pass_counts_as_a_stop_but_not_as_one_of_the_two_that_a_route_needs():
    game, afi = over_the_pass("4", "2")
    with pytest.raises(IllegalMove, match="two stops"):
        game.routes.judge(afi, [route("2", "J6", "K7")])
    assert game.routes.has_route(afi)
    assert not game.routes.can_run(afi)
    game, afi = over_the_pass("4", "3")
    assert game.routes.best(afi).revenue == 20 + 0 + 40 + 70


def test_a_station_in_a_pass_is_no_base_but_blocks_others():
    game, afi = over_the_pass("4", "3")
    cts = firm(game, "CTS", 100, "K15 K7", trains="3", Bob=2)
    assert not game.routes.has_route(afi)
    assert not game.routes.has_route(cts)
    assert at_step(game, "CTS", "track").step.yellow_lays(game) == 1


def test_each_tile_needs_a_base_of_its_own():
    game = italy("3")
    firm(game, "AFI", 100, "K11 K15", cash=100, Ann=2)
    operating_round(game, "AFI")
    play(game, LayTile("K11", "57", 2))
    assert "base of its own" in refusal(game, 0, LayTile("L12", "57", 2))
    play(game, LayTile("K15", "57", 0))
    assert game.step.name != "track"


@pytest.mark.parametrize(("options", "is_legal"), [((), True), (("first_base_serves",), False)])
def test_the_bases_are_shared_out_so_that_all_the_tiles_fit(options, is_legal):
    """Both bases reach L12, but only Parma, the first, reaches J10."""
    game = italy("3", options=options)
    tiles(game, "K11 57/2, K13 57/1")
    firm(game, "AFI", 100, "K11 K13", cash=100, Ann=2)
    firm(game, "CTS", 100, "L12", Bob=2)
    operating_round(game, "AFI")
    play(game, LayTile("L12", "6", 2))
    assert (LayTile("J10", "9", 2) in game.choices(0)) is is_legal


@pytest.mark.parametrize(("options", "is_legal"), [((), False), (("loop_upgrades",), True)])
def test_a_branch_that_only_a_loop_leads_back_to_is_of_no_use(options, is_legal):
    """From Parma over J12 to Modena, round by Reggio and M13, and back over J12."""
    game = italy("5", options=options)
    tiles(game, "K11 57/1, J12 8/5, K13 63/0, L12 5/4, M13 7/2")
    firm(game, "AFI", 100, "K11", cash=100, Ann=2)
    assert (LayTile("J12", "25", 5) in operating_round(game, "AFI").choices(0)) is is_legal


def test_a_border_stops_track_in_phase_2_and_stations_always():
    game = italy()
    tiles(game, "K11 57/0")
    afi = firm(game, "AFI", 100, "K11", cash=100, Ann=2)
    with pytest.raises(IllegalMove, match="no track that leads"):
        game.track.check(afi, LayTile("I11", "9", 0))
    game.state.phase = "3"
    game.track.check(afi, LayTile("I11", "9", 0))
    tiles(game, "I11 8/0, H10 57/2")
    with pytest.raises(IllegalMove, match="across a border"):
        game.stations.check(afi, ("H10", "c0"))
    game.state.phase = "4"
    game.stations.check(afi, ("H10", "c0"))


def test_the_port_beside_genova_is_not_track_until_a_tile_meets_it():
    game = italy("3")
    assert price_at(game, "M7") == 25
    tiles(game, "J6 57/0")
    assert price_at(game, "M7") == 50


def test_a_company_too_poor_for_its_first_station_sells_its_own_shares():
    game = italy("3")
    tiles(game, "K11 57/0")
    stock_round(game)
    play(game, Par("FTP", 68))
    assert "as great as" in refusal(game, 0, PlaceStation("L14"))
    assert "before phase 4" in refusal(game, 0, PlaceStation("H8"))
    play(game, PlaceStation("K11"))
    ftp = game.companies["FTP"]
    assert (ftp.cash, ftp.pool, ftp.cell) == (4, 2, (6, 2))


def test_a_second_base_lies_on_the_same_side_of_the_borders():
    game = stock_round(italy("3"))
    play(game, Par("AFI", 100), Pass(), PlaceStation("K11"))
    assert "border" in refusal(game, 0, PlaceStation("M7"))


def test_a_placed_station_can_be_bought_unless_it_is_the_last_base():
    game = italy("4")
    tiles(game, "K11 57/2, L12 57/2")
    firm(game, "AFI", 100, "K11", cash=100, Ann=2)
    cts = firm(game, "CTS", 100, "L12", Ann=2)
    game.board.add(spare := Station("CTS", "K15", "c0"))
    at_step(game, "AFI", "station trade")
    game.board.remove(spare)
    assert "last base" in refusal(game, 0, BuyPlacedStation("L12", "CTS", 40))
    game.board.add(spare)
    play(game, BuyPlacedStation("L12", "CTS", 40))
    assert (hexes_of(game, "AFI"), cts.cash, len(cts.unplaced)) == (["K11", "L12"], 40, 2)


def test_the_game_ends_with_the_turn_that_reaches_the_last_off_board_area():
    game = italy("4")
    Own.of(game).reached = ["a4", "A7", "C13", "E1", "O17", "Q3", "V12"]
    tiles(game, "F16 601/0")
    firm(game, "AFI", 100, "F16", cash=0, trains="4", turns=0, Ann=2)
    firm(game, "CTS", 68, "K11", Bob=2)
    operating_round(game, "AFI", "CTS")
    play(game, LayTile("F16", "602", 1))
    while not game.over:
        assert game.state.operating == "AFI"
        play(game, example_of(game.choices(0)[-1]))
    assert game.state.result.reason == "offboards"
