"""1837's corners, and the rules that no record reaches."""

import pytest

from engine.game import Game
from engine.moves import (
    Bankrupt,
    Bid,
    BuyShare,
    BuyTrain,
    Discard,
    Dividend,
    LayTile,
    Par,
    Pass,
    PlaceStation,
    Route,
    Run,
    SellShares,
)
from engine.state import Round
from engine.titles.t1837.auction import sell
from engine.titles.t1837.building import lose_italy
from engine.titles.t1837.joining import form, join
from engine.titles.t1837.parts import BuyLeftover, Figures, Join, Own, StayOut, Surrender, feeders
from tests.engine.routes.exhaustive import Exhaustive
from tests.players import NAMES
from tests.positions import (
    company,
    enter_phase,
    give_trains,
    operating_round,
    pass_until,
    play,
    player,
    refusal,
    set_cash,
    stock_round,
    table,
    tiles,
)

ANN, BOB, CY, DI = range(4)


def empire(phase="2", privates=None, **owners):
    """Di has every small company that is not named, and both second halves. The SD has formed if its time has come."""
    game = table("1837", privates=privates)
    game.state.round = Round("SR", 1)
    for name in Figures.of(game).small:
        sell(game, NAMES.index(owners.get(name, "Di")), name, 0)
    Own.of(game).partners.update(UG1=DI, UG3=DI)
    if phase != "2":
        enter_phase(game, phase)
    if phase == "4":
        game.state.depot["4"] = 4
        form_national(game, "SD")
        lose_italy(game)
    return game


def form_national(game, name, most=None):
    form(game, game.companies[name], feeders(game, name)[:most])
    return game.companies[name]


def before_the_5(**owners):
    game = empire("4", **owners)
    game.state.depot |= {"4": 0, "4E": 0, "4+1": 0, "4+2": 0}
    form_national(game, "KK")
    return game


def trains(game, name):
    return sorted(train.name for train in game.companies[name].trains)


def assert_no_money_is_lost(game):
    assert sum(each.cash for each in (game.bank, *game.players, *game.companies.values())) == game.edition.box.bank


def run_best(game):
    pass_until(game, "run")
    return play(game, Run(game.routes.best(game.companies[game.state.operating]).routes))


def buying(game, *order):
    return pass_until(operating_round(game, *order), "trains")


def test_the_auction_goes_on_from_the_winner_and_its_leftovers_come_before_any_share():
    game = play(Game.new("1837", NAMES[:3]), Bid("SD1", 100), Bid("SD1", 107), Pass(), Pass())
    assert game.state.privates["Semmering"].owner == game.companies["SD1"].president == BOB
    assert (player(game, "Bob").cash, game.companies["SD1"].cash, game.step.player) == (623, 90, CY)
    play(game, Pass(), Pass(), Pass())
    assert (game.state.round.label, game.step.player) == ("SR 1", CY)
    assert "leftovers" in refusal(game, CY, Par("BK", 70))
    play(game, BuyLeftover("UG1"), BuyLeftover("UG1"), BuyLeftover("SD5"))
    assert (game.companies["UG1"].president, Own.of(game).partners, game.companies["UG1"].cash) == (CY, {"UG1": 0}, 180)
    assert [station.hex for station in game.board.stations_of("SD5")] == ["L2"]


def test_a_mine_is_never_split():
    game = empire(EKT="Ann")
    tiles(game, "D22 3/2, C23 401/0")
    give_trains(game, "EKT", "1G")
    run_best(operating_round(game, "EKT"))
    assert (player(game, "Ann").cash, game.companies["EKT"].cash) == (555 + 20, 100 + 45)


@pytest.mark.parametrize(("partner", "paid"), [(BOB, [12, 12]), (ANN, [25, 0])])
def test_a_shared_minor_rounds_each_owner_down(partner, paid):
    game = empire(UG3="Ann")
    Own.of(game).partners["UG3"] = partner
    tiles(game, "I23 4/2")
    give_trains(game, "UG3", "2")
    run_best(operating_round(game, "UG3"))
    assert [each.cash - 555 for each in game.players[:2]] == paid
    assert game.companies["UG3"].cash == 180 + 25


def test_shares_got_before_a_major_starts_do_not_make_a_president_or_float_it():
    game = empire(EPP="Ann", RGTE="Ann")
    for coal in feeders(game, "BK"):
        join(game, coal)
    major = game.companies["BK"]
    assert (major.president, major.cash) == (None, 200)
    play(stock_round(game, "Bob"), Par("BK", 70), BuyShare("BK", "ipo"), Pass(), BuyShare("BK", "ipo"))
    assert (major.president, major.floated) == (BOB, False)
    play(game, BuyShare("BK", "ipo"))
    assert (major.floated, major.cash) == (True, 200 + 8 * 70)


def test_only_two_majors_start_at_one_price():
    game = play(stock_round(empire()), Par("BK", 70), Par("MS", 70))
    assert "cannot start at 70K" in refusal(game, CY, Par("GT", 70))


def test_each_half_gets_a_share_and_a_tie_goes_to_the_first_minor():
    game = empire("4", UG1="Bob", UG2="Ann", UG3="Cy")
    Own.of(game).partners.update(UG1=ANN, UG3=BOB)
    national = form_national(game, "UG")
    assert [each.shares.get("UG") for each in game.players] == [2, 2, 1, None]
    assert (national.president, national.cash) == (BOB, 875 + 180 + 90 + 180)


def test_a_national_forms_when_all_have_answered_and_the_rest_are_asked_again():
    game = stock_round(empire("4", KK1="Ann", KK2="Bob", KK3="Cy"))
    play(game, Join("KK1"), StayOut("KK2"))
    assert not game.companies["KK"].floated
    assert "whether KK3 joins KK" in refusal(game, CY, Pass())
    play(game, StayOut("KK3"))
    assert game.companies["KK"].floated and game.step.name == "stock turn"
    play(stock_round(game), Join("KK2"), Join("KK3"))
    assert len(game.board.stations_of("KK")) == 3


@pytest.mark.parametrize(("cities", "towns", "fits"), [(2, 2, True), (3, 1, True), (4, 0, False)])
def test_a_plus_train_counts_its_cities(cities, towns, fits):
    stops = [("C11", "c0")] * cities + [("A11", "t0")] * towns
    assert empire().routes.is_within_reach("3+1", stops) == fits


def test_goods_trains_need_a_mine_and_expresses_two_cities():
    game = empire("4")
    major = company(game, "BK", 70, trains=["2G", "4E", "3"], Ann=5)
    assert not game.routes.can_run(major)
    tiles(game, "C11 57/0, D10 58/3")
    best = game.routes.best(major)
    assert (best.revenue, best.subsidy) == max(Exhaustive(game, major, 10**6).totals()) == (30, 20)
    pass_until(operating_round(game, "BK"), "run")
    to_mine, to_town = (("C11", "c0"), ("D10", "t0"), ("E11", "c0")), (("C11", "c0"), ("D10", "t0"))
    assert "Only a goods train" in refusal(game, ANN, Run((Route("3", to_mine),)))
    assert "exactly one mine" in refusal(game, ANN, Run((Route("2G", to_town),)))
    assert "two cities" in refusal(game, ANN, Run((Route("4E", to_town),)))


def test_the_hungarian_minors_keep_two_trains():
    game = empire("3+1")
    assert [game.depot.limit(game.companies[name]) for name in ("EPP", "KK1", "UG2", "BK", "SD")] == [1, 1, 2, 3, 4]


@pytest.mark.parametrize(("owned", "pool"), [(["2G", "2G"], []), (["2G", "2G", "3G"], ["2G"])])
def test_a_train_that_joins_at_the_limit_goes_to_the_pool_unasked(owned, pool):
    game = before_the_5()
    form_national(game, "UG", 2)
    give_trains(game, "UG", *owned)
    give_trains(game, "UG3", "2G")
    company(game, "GT", 104, Ann=5)
    play(buying(game, "GT"), BuyTrain("5", "bank", 800))
    assert len(trains(game, "UG")) == 3 and [train.name for train in game.state.train_pool] == pool
    assert not any(each.minor for each in game.companies.values())
    assert_no_money_is_lost(game)


def test_a_discard_comes_from_the_trains_that_joined():
    game = empire("3", EPP="Ann", RGTE="Ann")
    company(game, "BK", 70, trains=["3", "2"], Ann=5)
    give_trains(game, "EPP", "1G", "2G")
    play(stock_round(game), Join("EPP"))
    assert "just joined it: 1G or 2G" in refusal(game, ANN, Discard("2"))
    assert play(game, Discard("1G")).step.company == "RGTE"


def test_a_station_may_lie_behind_a_fork_and_costs_by_distance():
    game = empire("3")
    major = company(game, "MS", 70, trains=["2"], Ann=5)
    tiles(game, "E17 57/1, E15 26/1, F14 9/0, G13 404/0")
    assert ("G13", "c1") not in game.board.reach("MS").stops
    play(pass_until(operating_round(game, "MS"), "station"), PlaceStation("G13", "c1"))
    assert (major.cash, major.unplaced) == (700 - 3 * 20, [40])


def test_a_sale_for_a_dearer_train_rules_out_a_cheaper():
    game = empire("3")
    company(game, "BK", 70, cash=0, Ann=6)
    set_cash(game, "Ann", 130)
    play(buying(game, "BK"), SellShares("BK", 1))
    assert "must cost 130K or more" in refusal(game, ANN, BuyTrain("1G", "bank", 100, with_cash=True))
    play(game, BuyTrain("3", "bank", 180, with_cash=True))
    assert trains(game, "BK") == ["3"]


def test_no_sale_is_made_that_no_train_needs():
    game = empire("3")
    company(game, "BK", 70, cash=0, Ann=6)
    assert "enough money already" in refusal(buying(game, "BK"), ANN, SellShares("BK", 1))


def test_a_surrender_must_be_followed_by_a_purchase_without_help():
    game = empire("3", EPP="Ann")
    give_trains(game, "EPP", "1G", "1G")
    set_cash(game, "EPP", 200)
    play(buying(game, "EPP"), Surrender("1G"))
    assert "must now buy one" in refusal(game, ANN, Pass())
    assert "may not have help" in refusal(game, ANN, BuyTrain("2G", "bank", 230, with_cash=True))
    assert "only goods trains" in refusal(game, ANN, BuyTrain("3", "bank", 180))


def test_a_surrender_lapses_if_only_another_player_could_sell():
    game = empire("3", EPP="Ann")
    give_trains(game, "EPP", "1G", "1G")
    give_trains(game, "EOD", "2G")
    play(buying(game, "EPP", "EOD"), Surrender("1G"), Pass())
    assert (trains(game, "EPP"), game.companies["EPP"].cash, game.state.train_pool) == (["1G", "1G"], 100, [])


def test_brown_vienna_gives_the_kk_two_stations_back():
    game = before_the_5()
    tiles(game, "G17 427/0")
    game.state.phase = "5"
    game.track.lay(game.companies["SD"], LayTile("G17", "436", 5))
    assert (len(game.board.stations_of("KK")), game.companies["KK"].unplaced) == (1, [20, 40])


def test_italy_leaves_with_its_track_and_station():
    game = empire("3+1")
    game.state.depot["3+1"] = 0
    tiles(game, "L2 201/3, K5 57/0")
    company(game, "GT", 104, Ann=5)
    play(buying(game, "GT"), BuyTrain("4", "bank", 470))
    assert game.state.tiles == {"K5": ("426", 2)} and game.track.left("201") == 2
    assert (len(game.board.stations_of("SD")), game.companies["SD"].unplaced) == (4, [20])
    assert "Italy" in refusal(operating_round(game, "SD"), DI, LayTile("J6", "7", 5))


def test_nothing_earns_twice_in_the_round_of_its_exchange():
    game = before_the_5(MLB="Bob")
    tiles(game, "C31 3/3, C33 202/5, D34 4/2")
    give_trains(game, "MLB", "2G")
    company(game, "CL", 70, trains=["3G"], Ann=5)
    company(game, "GT", 104, Cy=5)
    run_best(operating_round(game, "MLB", "GT", "CL"))
    while game.step.acts_for() != "GT" or game.step.name != "trains":
        play(game, Pass())
    play(game, BuyTrain("5", "bank", 800))
    cash = player(game, "Bob").cash
    run_best(game)
    assert game.routes.runners(game.companies["CL"]) == ["3G"] and trains(game, "CL") == ["2G", "3G"]
    play(game, Dividend("pay"))
    assert player(game, "Bob").shares == {"CL": 1} and player(game, "Bob").cash == cash
    assert player(game, "Ann").cash > 555


def test_a_minor_that_buys_the_train_which_forces_it_in_ends_its_turn():
    game = empire("3+1", SD1="Ann")
    game.state.depot["3+1"] = 0
    set_cash(game, "SD1", 500)
    play(buying(game, "SD1", "SD2", "KK1"), BuyTrain("4", "bank", 470))
    assert (trains(game, "SD"), game.state.operating) == (["4"], "KK1")
    assert_no_money_is_lost(game)


def test_half_a_minor_is_never_sold():
    game = stock_round(empire(UG1="Ann"))
    assert "cannot sell" in refusal(game, ANN, SellShares("UG1", 1))


@pytest.mark.parametrize(("kind", "cell"), [("pay", (2, 3)), ("half", (3, 3)), ("withhold", (2, 1))])
def test_the_marker_moves_over_hexagons(kind, cell):
    game = empire()
    major = company(game, "BK", 91, trains=["2"], Ann=5)
    tiles(game, "B10 8/5")
    play(run_best(operating_round(game, "BK")), Dividend(kind))
    assert major.cell == cell


@pytest.mark.parametrize(("held", "cell"), [(5, (1, 1)), (4, (1, 2))])
def test_a_sold_out_company_rises_by_its_presidents_holding(held, cell):
    game = empire()
    major = company(game, "GT", 91, Ann=held, Bob=4, Cy=6 - held)
    play(stock_round(game), *[Pass()] * 4)
    assert major.cell == cell


def bankrupt():
    game = empire("3", privates={"Tauern": "Ann"}, EPP="Ann", UG1="Ann", KK2="Ann")
    company(game, "GT", 70, cash=0, pool=5, Ann=2, Bob=1)
    company(game, "MS", 70, trains=["3"], pool=5, Ann=2)
    set_cash(game, "Ann", 10)
    return play(buying(game, "GT"), Bankrupt())


def test_a_bankrupts_small_companies_join_or_go_to_the_partner():
    game = bankrupt()
    assert player(game, "Ann").shares == {} and "Tauern" not in game.state.privates
    assert (game.companies["BK"].pool, game.companies["KK"].pool, game.companies["UG1"].president) == (1, 1, DI)
    assert (game.companies["GT"].president, game.companies["GT"].pool) == (None, 7)
    assert_no_money_is_lost(game)


def test_the_bank_lends_for_the_train_and_the_company_then_withholds_and_lays_nothing():
    game = bankrupt()
    assert "lends" in refusal(game, BOB, BuyTrain("3", "MS", 1))
    play(game, BuyTrain("3", "bank", 180))
    assert game.companies["GT"].cash == -170 and not game.depot.stock_of("GT")
    tiles(game, "D36 202/5, E37 4/2")
    assert operating_round(game, "GT", "EOD").step.name == "run"
    assert run_best(game).companies["GT"].cash == -130


def test_a_mountain_railway_builds_free_where_others_may_not():
    game = empire(privates={"Semmering": "Ann"}, SD1="Ann")
    assert "only the owner of Semmering" in refusal(operating_round(game, "SD1"), ANN, LayTile("H16", "9", 0))
    play(game, LayTile("H16", "9", 0, "Semmering"))
    assert game.companies["SD1"].cash == 90 and "Semmering" in game.state.privates
