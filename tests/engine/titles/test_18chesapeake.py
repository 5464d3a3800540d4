"""18Chesapeake: exports, its privates, the game for two, and the corners that players have reported."""

import pytest

from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Bid, BuyPrivate, BuyShare, BuyTrain, Discard, LayTile, Par, Pass, PlaceStation, SellShares
from engine.titles.t18chesapeake import LayTwoTiles
from engine.titles.t18chesapeake.shares import RemoveShare
from tests.engine.routes.boards import lay_along, position, run
from tests.players import NAMES
from tests.positions import (
    company,
    operating_round,
    pass_until,
    play,
    refusal,
    set_cash,
    station,
    stock_round,
    table,
    tiles,
)
from tests.typed import refused, say, send

TITLE = "18Chesapeake"
ANN, BOB = 0, 1


def test_the_presidency_is_drawn_as_on_the_site():
    assert Game.new(TITLE, NAMES[:5], 1277).privates.presidency("CV") == "SRR"


def test_when_all_pass_in_the_auction_a_train_is_exported():
    game = play(Game.new(TITLE, NAMES[:3]), Pass(), Pass(), Pass())
    assert game.state.depot["2"] == 7
    play(game, BuyPrivate("D&R", 15), Pass(), Pass(), Pass())
    assert game.state.depot["2"] == 6 and game.players[ANN].cash == 790


def test_a_beaten_bid_frees_its_money_and_keeps_its_place():
    game = Game.new(TITLE, NAMES[:3])
    assert "multiple of" in refusal(game, ANN, Bid("CV", 207))
    play(game, Bid("C-P", 700), Bid("C-P", 705), Pass(), Bid("CV", 750), Pass(), BuyPrivate("D&R", 20))
    assert game.state.privates["C-P"].owner == BOB


def test_exporting_the_first_3_lengthens_the_next_set():
    game = table(TITLE)
    company(game, "PRR", 95, Ann=6)
    game.state.depot["2"] = 0
    pass_until(operating_round(game, "PRR", parts=1), "stock turn")
    assert (game.state.phase, game.state.depot["3"]) == ("3", 5)
    assert pass_until(game, "track").state.round.parts == 2


def test_exporting_the_first_4_brings_a_discard_before_the_stock_round():
    game = table(TITLE, phase="3")
    company(game, "PRR", 95, trains=["3"] * 4, Bob=6)
    game.state.depot["3"] = 0
    play(operating_round(game, "PRR", parts=1), Pass())
    assert game.state.round.kind == "SR" and game.decisions[0].player == BOB
    assert play(game, Discard("3")).decisions[0].player == ANN


def test_a_5_train_is_never_exported():
    game = table(TITLE, phase="4")
    game.state.depot["4"] = 0
    assert operating_round(game, parts=1).state.depot["5"] == 3


@pytest.mark.parametrize(("is_its_company", "closes"), [(True, True), (False, False)])
def test_vanderbilt_goes_with_his_companys_first_train(is_its_company, closes):
    game = table(TITLE, privates={"CV": "Bob"})
    name = next(name for name in game.companies if (name == game.privates.presidency("CV")) == is_its_company)
    company(game, name, 95, Ann=6)
    play(pass_until(operating_round(game, name), "trains"), BuyTrain("2", "bank", 80))
    assert ("CV" not in game.state.privates) == closes


def owning(private, cash=None):
    game = table(TITLE, phase="3", privates={private: "PRR"})
    company(game, "PRR", 95, cash=cash, Ann=6)
    return operating_round(game, "PRR")


def test_berlins_station_is_free_to_a_company_with_nothing_left():
    game = play(owning("C&OC", cash=80), LayTile("D2", "57", 1, "C&OC"))
    assert game.companies["PRR"].cash == 0
    assert play(game, PlaceStation("D2")).board.occupants(("D2", "c0")) == ["PRR"]


def test_two_tiles_must_meet_and_leave_the_turns_own():
    game = owning("C-P")
    first, second = LayTile("H2", "9", 2, "C-P"), LayTile("I3", "9", 2, "C-P")
    assert "Give both" in refusal(game, ANN, first)
    assert "join each other" in refusal(game, ANN, LayTwoTiles((first, LayTile("I3", "9", 1, "C-P")), "C-P"))
    play(game, LayTwoTiles((first, second), "C-P"))
    assert set(game.state.tiles) == {"H2", "I3"} and game.step.may_lay(game)


def test_two_tiles_are_for_the_track_step_and_empty_hexes():
    game = owning("B&S")
    pair = next(move for move in game.choices(ANN) if isinstance(move, LayTwoTiles))
    assert "track step" in refusal(play(game.copy(), Pass()), ANN, pair)
    tiles(game, "F4 9/0")
    assert "has a tile already" in refusal(game, ANN, pair)


def test_coal_does_not_run_to_coal():
    game, norfolk = position(TITLE, "5", "N&W", "5", stations="C13")
    tiles(game, "B12 8/5, C13 15/1")
    assert game.routes.judge(norfolk, run(game, "5 C13 B14")).revenue == 90
    with pytest.raises(IllegalMove, match="twice"):
        game.routes.judge(norfolk, run(game, "5 A13 B12 C13 B14"))


def test_raising_money_may_lose_another_presidency():
    game = table(TITLE, phase="D")
    company(game, "LV", 95, cash=0, Ann=6)
    other = company(game, "PRR", 95, Ann=3, Bob=3)
    lay_along(game, "J2 K1")
    play(pass_until(operating_round(game, "LV"), "trains"), SellShares("PRR", 2))
    assert other.president == BOB


def test_both_stations_move_into_the_brown_city():
    game = table(TITLE, phase="5")
    baltimore = company(game, "B&O", 95, Ann=6)
    company(game, "PRR", 95, Bob=6)
    for _ in ("green", "brown"):
        if "H6" in game.state.tiles:
            station(game, "PRR", "H6", next(c for c in ("c0", "c1") if not game.board.occupants(("H6", c))))
        face = next(iter(game.track.ways("H6")))
        game.track.lay(baltimore, LayTile("H6", face.tile.id, face.rotation))
    assert sorted(game.board.occupants(("H6", "c0"))) == ["B&O", "PRR"]


def test_without_a_route_no_train_is_needed():
    game = table(TITLE)
    company(game, "PRR", 95, Ann=6)
    assert Pass() in pass_until(operating_round(game, "PRR"), "trains").choices(ANN)


def test_with_two_a_president_pays_for_three_shares_and_floating_fills_the_pool():
    game = stock_round(table(TITLE, 2))
    play(game, Par("PRR", 70), Pass(), *[BuyShare("PRR", "ipo"), Pass()] * 2, BuyShare("PRR", "ipo"))
    prr = game.companies["PRR"]
    assert (game.players[ANN].cash, prr.cash, prr.ipo, prr.pool) == (1200 - 6 * 70, 700, 0, 4)
    play(game, BuyShare("PRR", "pool"))
    assert (prr.pool, prr.reserved, game.players[BOB].shares) == (2, 1, {"PRR": 1})


def last_share():
    game = table(TITLE, 2)
    company(game, "PRR", 70, Ann=6, Bob=3, pool=1)
    return stock_round(game, "Bob")


def test_the_last_share_of_the_pool_is_removed_for_nothing_and_the_company_is_sold_out():
    game = last_share()
    assert "get nothing" in refusal(game, BOB, BuyShare("PRR", "pool"))
    play(game, RemoveShare("PRR", "pool"), Pass(), Pass())
    assert game.players[BOB].cash == 1200 and game.market.price(game.companies["PRR"]) == 75


def test_it_is_removed_only_by_one_who_could_pay():
    game = last_share()
    set_cash(game, "Bob", 69)
    refusal(game, BOB, RemoveShare("PRR", "pool"))


@pytest.mark.parametrize(("options", "left"), [((), 1), (("ipo_purchases_remove_shares",), 0)])
def test_only_the_site_removes_a_share_for_a_purchase_from_the_ipo(options, left):
    game = table(TITLE, 2, options)
    prr = company(game, "PRR", 70, Ann=3, pool=1)
    play(stock_round(game, "Bob"), BuyShare("PRR", "ipo"))
    assert prr.pool == left


def test_removing_in_words():
    assert send(last_share(), "Bob", "remove 1 PRR").moves == [RemoveShare("PRR", "pool")]
    assert "remove 1 PRR" in refused(last_share(), "Bob", "buy 1 PRR").fix


@pytest.mark.parametrize(
    ("private", "text", "hexes"),
    [
        ("C-P", "lay 9 at H2 facing NW-SE and 9 at I3 facing NW-SE using C-P", {"H2", "I3"}),
        ("B&S", "lay 9 at G5 facing SE-NW rotation 5 and 9 at F4 rotation 5 using B&S", {"F4", "G5"}),
        ("C-P", "use CP: 9 at I3, 9 at H2", {"H2", "I3"}),
        ("B&S", "use B&S: 8 at G5 facing NW-S, 9 at F4", {"F4", "G5"}),
        ("C&OC", "use the canal and token it", {"D2"}),
        ("C&OC", "lay 57 at D2 facing SW-NE using COC, no station", {"D2"}),
        ("C&OC", "lay 57 at D2 facing SW-NE using C&OC, station at D2 using C&OC", {"D2"}),
    ],
)
def test_the_privates_in_words(private, text, hexes):
    assert set(say(owning(private), "Ann", text).state.tiles) == hexes


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("Vanderbilt 205", "bid 205 on CV"),
        ("bid 45 on Columbia", "bid 45 on C-P"),
        ("bid 105 on B&O", "bid 105 on B&OR"),
        ("bid 85 on C&O", "bid 85 on C&OC"),
        ("buy DR", "buy D&R"),
    ],
)
def test_the_auction_in_words(text, played):
    assert send(Game.new(TITLE, NAMES[:4]), "Ann", text).text == played


def test_a_bid_off_the_step_is_offered_the_nearest():
    assert "bid 205 on CV" in refused(Game.new(TITLE, NAMES[:4]), "Ann", "bid 207 on CV").fix
