import pytest

from engine.game import Game
from engine.mechanics.claims import ClaimRevenue
from engine.moves import BuyPrivate, BuyShare, Dividend, Issue, LayTile, Par, PlaceStation, Redeem
from engine.rounds.running import PayDividend, RunTrains
from engine.titles.t1851.operating import IssueOrRedeem1851
from tests.engine.titles.test_1851 import at, board, floated
from tests.players import NAMES
from tests.positions import operating_round, station, stock_round, tiles
from tests.typed import refused, say, send


def moves(game, text):
    return send(game, "Ann", text).moves


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("buy L&O", [BuyPrivate("L&O", 200)]),
        ("take Memphis & Charleston", [BuyPrivate("M&C", 50)]),
        ("I'll take the ET&WNC", [BuyPrivate("ET&WNC", 80)]),
        ("pick M&C", [BuyPrivate("M&C", 50)]),
        ("buy L&O, par L&N 82", [BuyPrivate("L&O", 200), Par("L&N", 82)]),
    ],
)
def test_picking_a_private(text, meant):
    assert moves(Game.new("1851", NAMES[:3], 1, ["choose-privates"]), text) == meant


@pytest.mark.parametrize("text", ["buy 1 Dixie from treasury", "buy Dixie", "buy Dixie from ipo", "buy NC&StL"])
def test_the_ipo_of_a_floated_company_is_its_treasury(text):
    game = board()
    floated(game, "Dixie")
    assert moves(stock_round(game), text) == [BuyShare("Dixie", "treasury")]


def test_two_sources_need_a_word():
    game = board()
    floated(game, "TC", pool=1, Ann=4)
    assert "2 legal moves" in str(refused(stock_round(game), "Ann", "buy TC"))


def test_two_tiles_and_a_station_in_louisville():
    game = board("3")
    floated(game, "TC", home=False)
    tiles(game, "D14 57/0")
    station(game, "TC", "D14")
    played = moves(operating_round(game, "TC"), "lay 9 at C15, lay 9 at E13, station at Louisville south-west city")
    assert played == [LayTile("C15", "9", 0), LayTile("E13", "9", 0), PlaceStation("B16", "c1")]
    text = "lay 9 at C15, station at Louisville north-east city"
    assert "kept for L&N" in str(refused(game, "Ann", text))


@pytest.mark.parametrize("text", ["run 2T B16.1-B16.2", "2T: Louisville-Louisville", "run"])
def test_a_run_within_louisville(text):
    game = board()
    floated(game, "L&N", trains=["2"])
    (run,) = moves(at(game, "L&N", RunTrains), text)
    assert sorted(run.routes[0].path) == [("B16", "c0"), ("B16", "c1")]


@pytest.mark.parametrize("text", ["run 2T B16-Z18", "run 2T B16-@18", "run 2T Louisville-Cincinnati"])
def test_cincinnati_has_three_names(text):
    game = board("3")
    floated(game, "L&N", trains=["2"])
    tiles(game, "B16 511/1, A17 9/0")
    assert moves(at(game, "L&N", RunTrains), text)[0].routes[0].path[-1] == ("Z18", "o0")


@pytest.mark.parametrize("text", ["half", "half pay", "split"])
def test_half(text):
    game = board()
    tc = floated(game, "TC")
    at(game, "TC", PayDividend)
    tc.revenue = 100
    assert moves(game, text) == [Dividend("half")]


@pytest.mark.parametrize(
    ("text", "meant"),
    [("issue 2", Issue(2)), ("sell 2 treasury shares", Issue(2)), ("redeem 1", Redeem(1)), ("buy back 1", Redeem(1))],
)
def test_own_shares(text, meant):
    game = board()
    floated(game, "TC", pool=1).turns = 2
    assert moves(at(game, "TC", IssueOrRedeem1851), text) == [meant]


def test_a_revenue_is_declared_only_with_the_option():
    plain, lenient = board(), board(options=["claimed-revenue"])
    for game in plain, lenient:
        floated(game, "L&N", trains=["2"])
        at(game, "L&N", RunTrains)
    assert "needs its routes" in str(refused(plain, "Ann", "declare 30"))
    assert "multiple of $10" in str(refused(lenient, "Ann", "declare 35"))
    assert moves(lenient, "declare revenue 30") == [ClaimRevenue(30)]
    assert say(lenient, "Ann", "declare 30").companies["L&N"].revenue == 30
