"""1825 by message."""

import pytest

from bot import orders
from bot.orders.refusals import Refusal
from engine.mechanics.borrowing import BorrowTrain
from engine.moves import BuyTrain, LayTile, Par, PlaceStation, Run, SellShares
from engine.titles.t1825.parts import SellPrivate
from tests.club import Club, text_of
from tests.engine.routes.boards import run
from tests.engine.titles.test_1825 import TO_LONDON, game_of, gwr, receiver
from tests.positions import company, operating_round, pass_until, stock_round


def moves(game, text):
    return list(orders.play(game, game.decisions[0].player, text, wary=True).moves)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("start GWR", Par("GWR", 90)),
        ("buy GWR", Par("GWR", 90)),
        ("buy GWR director", Par("GWR", 90)),
        ("par Cam at 90", Par("Cam", 90)),
        ("sell L&M", SellPrivate("L&M")),
        ("sell L&M to the bank for 180", SellPrivate("L&M")),
        ("sell 2 GER into receivership", SellShares("GER", 2)),
        ("sell all GER, receivership", SellShares("GER", 2)),
    ],
)
def test_a_stock_turn(text, move):
    game = game_of("unit_1", "r1", privates={"L&M": "Ann"})
    company(game, "GER", 76, Ann=2)
    assert moves(stock_round(game), text)[0] == move


def test_a_sale_into_receivership_must_say_so():
    game = game_of("unit_1")
    company(game, "GER", 76, Ann=2)
    with pytest.raises(Refusal, match="receivership"):
        moves(stock_round(game), "sell 2 GER")


@pytest.mark.parametrize("text", ["run", "run 2T+2T V14-V16-V20", "double-head Swindon-Reading-London"])
def test_double_heading(text):
    game = pass_until(gwr(None, ["2", "2"]), "run")
    assert moves(game, text)[0] == Run(run(game, "2 V14 V16 V18 V20"))


def test_a_station_among_the_tiles():
    played = moves(gwr(None, laid=TO_LONDON), "lay 9 at V12 facing E-W, station at Bristol, lay 9 at W15 facing NW-SE")
    assert [type(move) for move in played[:3]] == [LayTile, PlaceStation, LayTile]


@pytest.mark.parametrize("text", ["lease 3", "lease a train"])
def test_a_lease(text):
    assert moves(receiver("2", 100), text)[0] == BorrowTrain("3")


def test_declining_the_station_goes_past_its_own_step():
    game = gwr(None, ["2", "2"])
    assert orders.play(game, 0, "no station, wait").game.step.name == "run"


def test_building_on_credit():
    assert moves(receiver("2", 0), "station at London on credit")[0] == PlaceStation("V20", "c1")


def test_a_tank_engine_is_told_from_a_3_train():
    game = gwr("3", options=["unit_1", "k2", "k3"])
    company(game, "GER", 76, trains=["3", "3T"], Ann=6)
    pass_until(game, "trains")
    assert moves(game, "buy 3T tank")[0] == BuyTrain("3T", "bank", 370)
    assert moves(game, "buy 3-train from GER for 10")[0] == BuyTrain("3", "GER", 10)
    with pytest.raises(orders.Ambiguous):
        moves(game, "buy 3T from GER for 10")


def test_hexes_beyond_z():
    game = game_of("unit_1", "r2")
    company(game, "GWR", 90, Ann=6)
    game.stations.place(game.companies["GWR"], ("AA-1", "c0"), free=True)
    with pytest.raises(orders.Illegal, match="AA-1"):
        moves(operating_round(game, "GWR"), "lay 9 at AA-1 facing E-W")


@pytest.mark.parametrize(
    ("asked", "said"),
    [("", "Unit 2 (the Midlands"), (" with units 1 and 2, wales", "and Unit 2 (the Midlands and the north), with r1")],
)
def test_a_new_game_says_which_unit_it_is(tmp_path, asked, said):
    ann, *_ = Club(tmp_path).start(f"1825{asked}", "Ann", "Bob", "Cy")
    assert said in "".join(map(text_of, ann.notices))
