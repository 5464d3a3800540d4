"""1889: its privates, its beginner game, and the corners that players have reported."""

import pytest

from engine.game import Game
from engine.game.rulings import AlwaysAsk
from engine.moves import (
    Accept,
    BuyPrivate,
    BuyShare,
    BuyTrain,
    Discard,
    Exchange,
    LayTile,
    Pass,
    PlaceStation,
    SellShares,
)
from tests.engine.routes.boards import lay_along, position, run
from tests.players import NAMES
from tests.positions import company, operating_round, pass_until, play, refusal, set_cash, stock_round, table, tiles
from tests.typed import assert_reads_back, refused, say, send

ANN, BOB, CY = 0, 1, 2
PORT = LayTile("G10", "437", 0, "MF")
DOUGO = Exchange("DR", "IR", "ipo")


def port_for(game, player):
    return next(move for move in game.choices(player) if getattr(move, "using", "") == "MF" and move.hex == "G10")


@pytest.mark.parametrize(("players", "privates"), [(2, 5), (3, 6), (4, 7)])
def test_fewer_players_have_fewer_privates(players, privates):
    assert len(Game.new("1889", NAMES[:players]).state.privates) == privates


def test_the_port_waits_for_the_end_of_the_auction():
    game = play(Game.new("1889", NAMES[:3]), BuyPrivate("TR", 20), BuyPrivate("MF", 30))
    assert not any(isinstance(move, LayTile) for move in game.choices(BOB))


def test_the_port_does_not_replace_a_town():
    game = stock_round(table("1889", privates={"MF": "Bob"}))
    tiles(game, "G10 58/1")
    assert "has a tile already" in refusal(game, BOB, PORT)


def test_the_port_is_laid_in_anybodys_stock_turn_by_a_president_of_nothing():
    game = stock_round(table("1889", privates={"MF": "Bob"}))
    game.play(BOB, port_for(game, BOB))
    assert game.state.tiles["G10"][0] == "437" and game.decisions[0].player == ANN
    assert "MF" in game.state.privates and game.choices(BOB) == []


def test_only_its_owner_lays_the_port_and_not_within_anothers_turn():
    game = table("1889", privates={"MF": "Bob"})
    company(game, "TR", 100, Ann=5)
    port = port_for(operating_round(game, "TR"), BOB)
    assert "does not own MF" in refusal(game, ANN, port)
    assert "between two operating turns" in refusal(play(game, Pass()), BOB, port)


def test_the_track_step_waits_for_its_presidents_port():
    game = table("1889", privates={"MF": "Ann"})
    company(game, "TR", 100, Ann=5)
    operating_round(game, "TR")
    play(game, next(move for move in game.choices(ANN) if move.hex == "E8"))
    assert game.step.name == "track"
    assert play(game, port_for(game, ANN)).step.name != "track"


def test_a_player_without_cash_floats_the_iyo_with_the_dougo():
    game = table("1889", privates={"DR": "Bob"})
    iyo = company(game, "IR", 100, Bob=4)
    set_cash(game, "Bob", 0)
    stock_round(game, number=1).play(BOB, AlwaysAsk(True))
    assert play(game, Pass()).decisions[0].player == BOB
    play(game, DOUGO)
    assert iyo.floated and iyo.cash == 1000 and "DR" not in game.state.privates


def test_the_dougo_stops_at_60_per_cent_but_for_the_orange_zone():
    game = table("1889", privates={"DR": "Bob"})
    iyo = company(game, "IR", 65, Bob=6, pool=1)
    assert "60%" in refusal(stock_round(game), BOB, DOUGO)
    assert "from the pool" in refusal(game, BOB, Exchange("DR", "IR", "pool"))
    game.market.place(iyo, (8, 0))
    game.play(BOB, DOUGO)
    assert game.players[BOB].shares["IR"] == 7


def test_a_turn_sells_each_company_once_and_a_purchase_after_a_sale_ends_it():
    game = table("1889")
    company(game, "KO", 100, Ann=5)
    company(game, "AR", 70, Bob=2)
    play(stock_round(game), SellShares("KO", 1))
    assert "KO" in refusal(game, ANN, SellShares("KO", 1))
    assert play(game, BuyShare("AR", "ipo")).decisions[0].player == BOB


def test_a_president_does_not_help_a_company_that_has_a_train():
    game = table("1889", phase="6")
    company(game, "AR", 100, cash=349, trains=["4"], Ann=5)
    company(game, "KO", 100, trains=["5"], Bob=5)
    set_cash(game, "Ann", 2000)
    pass_until(operating_round(game, "AR"), "trains")
    refusal(game, ANN, BuyTrain("D", "bank", 800, "4", with_cash=True))
    refusal(game, ANN, BuyTrain("D", "bank", 1100, with_cash=True))


def test_a_diesel_is_not_handed_in():
    game = table("1889", phase="D")
    company(game, "AR", 100, cash=1100, trains=["D"], Ann=5)
    refusal(pass_until(operating_round(game, "AR"), "trains"), ANN, BuyTrain("D", "bank", 800, "D"))


def short_of_a_train(cash, options=(), **holdings):
    """Ann's TR has a route, and needs a 4-train."""
    game = table("1889", phase="4", options=options)
    company(game, "TR", 100, cash=0, Ann=2, Cy=2, Di=1)
    company(game, "KO", 100, trains=["3"], **holdings)
    tiles(game, "G10 58/2")
    set_cash(game, "Ann", cash)
    return pass_until(operating_round(game, "TR"), "trains")


def test_raising_money_loses_no_presidency():
    game = short_of_a_train(200, Ann=4, Bob=3)
    assert [move for move in game.choices(ANN) if isinstance(move, SellShares)] == [SellShares("KO", 1)]
    refusal(game, ANN, BuyTrain("3", "KO", 100, with_cash=True))


def test_a_block_too_small_for_the_train_is_only_for_imports():
    refusal(short_of_a_train(0, Ann=6), ANN, SellShares("KO", 1))
    game = play(short_of_a_train(0, ["short_emergency_sales"], Ann=6), SellShares("KO", 1))
    assert game.players[ANN].cash == 100


@pytest.mark.parametrize(("cash", "is_asked"), [(39, False), (40, True)])
def test_the_station_step_needs_the_price(cash, is_asked):
    game = table("1889")
    company(game, "IR", 100, cash=cash, trains=["2"], Ann=5)
    tiles(game, "E2 57/2, F3 57/2")
    assert (PlaceStation("F3") in play(operating_round(game, "IR"), Pass()).choices(ANN)) == is_asked


@pytest.mark.parametrize(
    ("hex", "before", "paid"),
    [("G8", "", 0), ("H5", "", 80), ("I4", "", 80), ("I4", "I4 438/0", 80), ("I4", "I4 439/0", 80)],
)
def test_the_mines_railway_pays_for_all_but_plain_mountains(hex, before, paid):
    game = table("1889", phase="5", privates={"SMR": "TR"})
    tosa = company(game, "TR", 100, Ann=5)
    if before:
        tiles(game, before)
    face = next(iter(operating_round(game, "TR").track.ways(hex)))
    game.track.lay(tosa, LayTile(hex, face.tile.id, face.rotation))
    assert tosa.cash == 1000 - paid


@pytest.mark.parametrize(("train", "imabari"), [("5", 60), ("D", 100)])
def test_a_diesel_earns_more_off_the_board(train, imabari):
    game, iyo = position("1889", "D", "IR", train, stations="E2")
    lay_along(game, "E2 F1")
    assert game.routes.judge(iyo, run(game, f"{train} E2 F1")).revenue == 20 + imabari


def test_a_new_home_is_there_from_the_start_of_the_round():
    game = table("1889")
    company(game, "KO", 100, Ann=5)
    company(game, "SR", 65, operated=False, Bob=5)
    play(stock_round(game), *[Pass()] * 4)
    assert game.state.operating == "KO" and game.board.occupants(("I2", "c0")) == ["SR"]


def before_the_ehime_is_sold(owner):
    game = table("1889", phase="3", privates={"ER": owner})
    company(game, "TR", 100, Ann=5)
    return operating_round(game, "TR")


def test_the_seller_of_the_ehime_chooses_ohzus_tile():
    game = play(before_the_ehime_is_sold("Bob"), BuyPrivate("ER", 80), Accept(1))
    assert game.decisions[0].player == BOB and game.choices(ANN) == []
    assert {move.tile for move in game.choices(BOB)[:-1]} == {"12", "13", "14", "15", "205", "206"}
    play(game, game.choices(BOB)[0])
    assert "C4" in game.state.tiles and game.companies["TR"].cash == 920
    assert game.step.name == "track" and game.step.laid == []


@pytest.mark.parametrize(("owner", "lasts"), [("Bob", True), ("TR", False)])
def test_a_players_ferry_outlasts_phase_5(owner, lasts):
    game = table("1889", phase="4", privates={"UTF": owner, "SIR": "Bob"})
    company(game, "TR", 100, Ann=5)
    game.state.depot["4"] = 0
    play(pass_until(operating_round(game, "TR"), "trains"), BuyTrain("5", "bank", 450))
    assert list(game.state.privates) == (["UTF"] if lasts else [])
    assert not lasts or game.privates.income("UTF") == 50


@pytest.mark.parametrize("players", range(2, 7))
def test_a_beginner_is_dealt_one_private_that_has_no_power(players):
    game = Game.new("1889", NAMES[:players], 7, ["beginner_game"])
    assert game.state.round.label == "SR 1" and game.track.left("6") == 4
    for player in game.players:
        (private,) = game.privates.of(player.id)
        assert player.cash + game.edition.privates[private.id].price == (420 if players < 5 else 390)
        assert not any(isinstance(move, LayTile | Exchange) for move in game.choices(player.id))


@pytest.mark.parametrize(
    "text",
    ["port at Nangoku facing S-NW", "lay the port tile on G10 facing NW-S", "lay 437 at G10 facing S-NW using MF"],
)
def test_the_port_in_words_and_out_of_turn(text):
    game = stock_round(table("1889", privates={"MF": "Bob"}))
    assert send(game, "Bob", text).game.state.tiles["G10"][0] == "437"


def test_ohzu_in_words():
    game = say(before_the_ehime_is_sold("Ann"), "Ann", "buy ER for 80, lay 14 at C4 facing SW-NW-NE-SE")
    assert game.state.tiles["C4"][0] == "14" and game.step.name == "track"
    game = say(say(before_the_ehime_is_sold("Bob"), "Ann", "buy Ehime for ¥80"), "Bob", "accept")
    assert send(game, "Bob", "no tile").moves == [Pass()]


@pytest.mark.parametrize("text", ["swap Dougo", "trade in the Dougo for an Iyo share", "exchange DR for IR"])
def test_the_dougo_in_words(text):
    assert send(stock_round(table("1889", privates={"DR": "Bob"})), "Bob", text).moves == [DOUGO]


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("buy TR", "buy TR"),
        ("bid 35 on B", "bid 35 on MF"),
        ("bid Y55 on Sumitomo", "bid 55 on SMR"),
        ("bid 85 yen on South Iyo", "bid 85 on SIR"),
        ("bid $155 on Uno", "bid 155 on UTF"),
    ],
)
def test_the_auction_in_words(text, played):
    assert send(Game.new("1889", NAMES[:4]), "Ann", text).text == played


def test_two_sales_of_one_company_are_offered_as_one():
    game = table("1889")
    company(game, "KO", 100, Ann=6)
    assert "sell 3 KO" in refused(stock_round(game), "Ann", "sell 1 KO, sell 2 KO").fix


def test_companies_that_must_all_discard_do_so_in_any_order():
    game = table("1889", phase="4")
    for name, holder in ("AR", "Ann"), ("SR", "Bob"), ("UR", "Cy"):
        company(game, name, 100, trains=[] if name == "AR" else ["3", "3", "4"], **{holder: 5})
    game.state.depot["4"] = 0
    play(pass_until(operating_round(game, "AR"), "trains"), BuyTrain("5", "bank", 450))
    assert_reads_back(game)
    assert "SR that is to discard" in refusal(game, CY, Discard("3"))
    assert "SR that is to discard" in refusal(game, BOB, Discard("3", "UR"))
    game = say(say(game, "Cy", "discard 3T from UR"), "Bob", "discard 4T from SR")
    assert [train.name for train in game.state.train_pool] == ["3", "4"] and game.step.name == "trains"
