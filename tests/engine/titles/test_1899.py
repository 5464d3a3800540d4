"""1899: the mail, Inner Mongolia, the ferry and Peking. No record tests these, so each corner of the rules is here."""

import pytest

from engine.box import catalogue
from engine.box.proofreading import check_components
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Dividend, Exchange, LayTile, Pass, PlaceStation, Run
from engine.state import Station
from tests.engine.routes.boards import lay_along, position, run
from tests.engine.routes.test_search import solved
from tests.players import NAMES
from tests.positions import company, operating_round, pass_until, play, refusal, station, stock_round, table, tiles
from tests.typed import refused, say, send

ANN, BOB = 0, 1
FERRY = LayTile("M5", "8", 3, "YSC")


def earned(game, runner, *routes):
    earnings = game.routes.judge(runner, run(game, *routes))
    return earnings.revenue, earnings.subsidy


def test_letters_run_from_east_to_west():
    grid = table("1899").edition.grid
    assert grid.adjacent["T4"][grid.compass.index("E")] == "R4" and "Z8" in grid.adjacent["A7"]


@pytest.mark.parametrize(("kind", "kept"), [("pay", 20), ("withhold", 60)])
def test_the_mail_goes_to_the_treasury_whatever_the_dividend(kind, kept):
    game = table("1899")
    busan = company(game, "B&M", 100, trains=["2"], Ann=6)
    play(pass_until(operating_round(game, "B&M"), "run"), Run(run(game, "2 A7 Z8")), Dividend(kind))
    assert (busan.revenue, busan.cash) == (40, 1000 + kept)


def test_peking_has_no_route_and_no_tile_in_phase_2():
    game = table("1899")
    company(game, "CSB", 100, operated=False, Ann=6)
    assert operating_round(game, "CSB").step.name == "trains" and Pass() in game.choices(ANN)


def test_the_rickshaws_keep_peking_closed():
    game = table("1899", phase="3", privates={"VPR": "Bob"})
    company(game, "CSB", 100, Ann=6)
    with pytest.raises(IllegalMove, match="owns VPR"):
        game.track.check(game.companies["CSB"], LayTile("T4", "994", 0))


def rival_builds_peking():
    game = table("1899", phase="3")
    company(game, "CSB", 100, Bob=6)
    company(game, "SjZ", 100, Ann=6)
    station(game, "SjZ", "S5")
    lay_along(game, "S5 U5 T4")
    return play(operating_round(game, "SjZ"), LayTile("T4", "994", 0))


def test_the_csb_chooses_its_city_whoever_builds_peking():
    game = rival_builds_peking()
    assert game.companies["SjZ"].cash == 920 and game.decisions[0].player == BOB
    play(game, PlaceStation("T4", "c1"), PlaceStation("T4", "c0"))
    assert [game.board.occupants(("T4", city)) for city in ("c0", "c1")] == [["SjZ"], ["CSB"]]


@pytest.mark.parametrize("text", ["station T4 north-west city", "home facing U3"])
def test_its_city_in_words(text):
    assert send(rival_builds_peking(), "Bob", text).moves == [PlaceStation("T4", "c1")]


def test_a_route_may_have_both_ends_in_peking():
    game, csb = position("1899", "5", "CSB", "5", "T4 998/0, S3 7/5, R4 2/0", "T4:c3")
    assert earned(game, csb, "5 T4 S3 R4 T4") == (210, 100)


def shorter_for_mail(**house_rules):
    """A 3-train runs 20, 30, 10 for 60 with 15 of mail, or stops early for 50 with 25."""
    game = table("1899", **house_rules)
    company(game, "XzS", 100, trains=["3"], Ann=6)
    lay_along(game, "R10 P10 O9", "R10 S9 R8")
    station(game, "TT", "R8")
    return pass_until(operating_round(game, "XzS"), "run")


@pytest.mark.parametrize(
    ("text", "revenue", "mail"),
    [("run best", 60, 15), ("run best for mail", 50, 25), ("run for 40 with mail 20", 40, 20)],
)
def test_running_for_mail_in_words(text, revenue, mail):
    xzs = say(shorter_for_mail(), "Ann", text).companies["XzS"]
    assert (xzs.revenue, xzs.cash) == (revenue, 1000 + mail)


def test_a_run_that_cannot_be_had_is_answered_with_the_best():
    assert "best earns $60 with $15" in str(refused(shorter_for_mail(), "Ann", "run for 60 with mail 25"))


def test_where_the_best_must_be_run_less_is_allowed_only_for_more_mail():
    game = shorter_for_mail(must_claim_best_revenue="yes")
    assert "as much mail" in refusal(game, ANN, Run(run(game, "3 R10 P10")))
    assert play(game, Run(run(game, "3 R8 S9 R10"))).companies["XzS"].revenue == 50


def test_the_van_need_not_be_on_the_richest_train():
    game, xzs = position("1899", "2", "XzS", "2 3", stations="R10 R8")
    lay_along(game, "R10 P10 N10", "R10 S9 R8")
    assert earned(game, xzs, "3 R10 P10 N10", "2 R10 S9 R8") == (130, 35)
    assert earned(game, xzs, "2 R10 P10", "3 R10 S9 R8") == (90, 25)


def test_the_best_for_mail_agrees_with_brute_force():
    for game, runner, totals in solved("1899", 6):
        best = game.routes.best_for_mail(runner)
        assert (best.subsidy, best.revenue) == max((mail, revenue) for revenue, mail in totals)


def to_mongolia(phase="3", rivals=""):
    """From Peking by T2 to a fork on U1, which leads to both W1 and V2."""
    game, csb = position("1899", phase, "CSB", "3", "T4 994/1", "T4:c1", rivals)
    lay_along(game, "T4 S3 T2 U1 W1")
    return game, csb


def fork(game):
    (face,) = (face for face in game.track.ways("U1") if face.exits == {0, 1, 5} and len(face.leads[5]) == 2)
    game.board.lay("U1", face)


def test_two_links_through_one_fork():
    game, csb = to_mongolia()
    assert earned(game, csb, "3 T4 S3 T2 U1 W1") == (70 + 30, 50)
    fork(game)
    assert earned(game, csb, "3 T4 S3 T2 U1 W1") == (70 + 50, 60)


def test_a_station_in_mongolia_shuts_the_others_out():
    game, csb = to_mongolia(rivals="T0")
    with pytest.raises(IllegalMove, match="nobody else may run there"):
        earned(game, csb, "3 T4 S3 T2 U1 W1")
    assert not game.routes.can_run(csb) and game.routes.best(csb).revenue == 0


@pytest.mark.parametrize("text", ["station at Inner Mongolia", "token Mongolia", "station at V2"])
def test_its_station_is_reached_by_any_entry_and_serves_them_all(text):
    game = table("1899", phase="3")
    csb = company(game, "CSB", 100, trains=["3"], home=False, Ann=6)
    game.state.homes.remove(Station("CSB", "T4", ""))
    tiles(game, "T4 994/1")
    station(game, "CSB", "T4", "c1")
    lay_along(game, "T4 S3 T2 U1 W1", "V2 U3 V4")
    game = say(operating_round(game, "CSB"), "Ann", text)
    assert game.board.occupants(("T0", "c0")) == ["CSB"]
    assert earned(game, csb, "3 V2 U3")[0] == 30 + 10


def test_port_arthur_is_shut_from_the_sea_only():
    game, tsingtau = position("1899", "3", "TT", "3", "M5 8/3", "M7 H0", rivals="L4")
    lay_along(game, "M7 K7", "H0 I1 J2 K3 L4")
    assert earned(game, tsingtau, "3 H0 I1 J2 K3 L4") == (70, 35)
    with pytest.raises(IllegalMove, match="ferry may not land"):
        earned(game, tsingtau, "3 M7 K7 L6 M5 L4")


def with_the_ferry(owner="TT"):
    game = table("1899", phase="3", privates={"YSC": owner})
    company(game, "TT", 100, Ann=6)
    return operating_round(game, "TT")


def test_port_arthur_takes_no_station_before_the_ferry():
    game = with_the_ferry("Bob")
    with pytest.raises(IllegalMove, match="closed to stations"):
        game.stations.check_space(game.companies["TT"], ("L4", "c0"))
    game.privates.close("YSC")
    game.stations.check_space(game.companies["TT"], ("L4", "c0"))


@pytest.mark.parametrize(
    "text",
    [
        "lay ferry, station at Port Arthur",
        "build the ferry, token L4",
        "lay 8 at M5 using YSC, station at L4 using YSC",
    ],
)
def test_the_ferry_brings_a_free_station_and_leaves_the_turns_tile(text):
    game = say(with_the_ferry(), "Ann", text)
    assert game.board.occupants(("L4", "c0")) == ["TT"] and game.companies["TT"].cash == 1000
    assert game.step.name == "track" and game.step.may_lay(game)


def test_no_free_station_follows_the_turns_own():
    game = with_the_ferry()
    lay_along(game, "M7 O7 Q7")
    play(pass_until(game, "station"), next(move for move in game.choices(ANN) if isinstance(move, PlaceStation)), FERRY)
    assert game.step.name == "trains"


def test_the_ferry_needs_a_tile_8():
    game = with_the_ferry()
    plain = [hex for hex in game.edition.grid.hexes if "8" in game.track.successors(hex)]
    tiles(game, ", ".join(f"{hex} 8/0" for hex in plain[: game.track.left("8")]))
    assert "no tile 8 left" in refusal(game, ANN, FERRY)


def test_the_yellow_river_is_free_as_the_turns_tile():
    game = table("1899", phase="3", privates={"FGF": "TT"})
    company(game, "TT", 100, Ann=6)
    game = say(operating_round(game, "TT"), "Ann", "lay 9 at R6 facing NW-SE using FGF")
    assert game.companies["TT"].cash == 1000 and game.step.name != "track" and "FGF" in game.state.privates


def test_only_green_costs_more_on_a_high_mountain():
    game = table("1899", phase="5")
    tsingtau, paid = company(game, "TT", 100, Ann=6), []
    for tile in ("8", "24", "43"):
        face = next(face for face in game.track.ways("T2") if face.tile.id == tile)
        game.track.lay(tsingtau, LayTile("T2", tile, face.rotation))
        paid.append(1000 - tsingtau.cash - sum(paid))
    assert paid == [120, 80, 0]


@pytest.mark.parametrize(("hex", "tile", "upgrades"), [("D6", "3", ()), ("D6", "58", ("981", "991")), ("T6", "58", ())])
def test_only_one_town_has_an_upgrade(hex, tile, upgrades):
    game = table("1899")
    tiles(game, f"{hex} {tile}/0")
    assert game.track.successors(hex) == upgrades


def test_the_exchange_is_taken_out_of_turn():
    game = stock_round(table("1899", privates={"BMP": "Bob"}))
    assert send(game, "Bob", "exchange BMP for B&M from ipo").moves == [Exchange("BMP", "B&M", "ipo")]


@pytest.mark.parametrize(
    ("text", "played"),
    [("buy rickshaws", "buy VPR"), ("bid 225 on XzS", "bid 225 on XS"), ("bid 45 on Fahren", "bid 45 on FGF")],
)
def test_the_privates_names(text, played):
    assert send(Game.new("1899", NAMES[:3]), "Ann", text).text == played


def test_the_companies_names():
    game = stock_round(table("1899"))
    assert send(game, "Ann", "par First Southern at 67").text == "par 1st at 67"
    assert len(refused(game, "Ann", "par FS at 67").options) == 2


def test_an_owner_of_the_box_corrects_the_guesses():
    text = (
        catalogue.components_text("1899")
        .replace("2 = [10, 30,", "2 = [15, 35,")
        .replace('share = "FsR"', 'share = "TT"')
    )
    game = Game.new("1899", NAMES[:3], components=text)
    assert game.routes.mongolia_values()[:2] == (15, 35) and game.edition.privates["ASC"].share == "TT"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('mongolia = "T0"', 'mongolia = "T9"'),
        ('ferry = "M5"', 'ferry = "sea"'),
        ("\n3 = [30,", "\n7 = [30,"),
        ('mongolia = "T0"', 'mongolia = "T2"'),
    ],
)
def test_a_slip_in_its_figures_is_named(right, wrong):
    assert "figures" in str(check_components(catalogue.components_text("1899").replace(right, wrong)))
