"""1830: the corners that players have reported, and the rules that an ordinary game passes quickly over."""

import pytest

from engine.errors import IllegalMove
from engine.game import Game
from engine.game.rulings import AlwaysAsk
from engine.moves import (
    Accept,
    Bankrupt,
    Bid,
    BuyPrivate,
    BuyShare,
    BuyTrain,
    Decline,
    Discard,
    Dividend,
    Exchange,
    LayTile,
    Par,
    Pass,
    PlaceStation,
    Run,
    SellShares,
)
from tests.players import NAMES
from tests.positions import (
    company,
    operating_round,
    play,
    player,
    refusal,
    set_cash,
    station,
    stock_round,
    table,
    tiles,
)

ANN, BOB, CY, DI = range(4)


def nyc_beside_buffalo(erie_has_operated):
    game = table(phase="3")
    company(game, "NYC", 100, Ann=6)
    company(game, "ERIE", 67, Bob=6, operated=erie_has_operated)
    tiles(game, "E19 57/1, E17 9/1, E15 9/1, E13 9/1")
    return operating_round(game, "NYC")


def test_corner_1_the_eries_hex_may_be_upgraded_but_takes_no_station():
    game = play(nyc_beside_buffalo(erie_has_operated=False), LayTile("E11", "59", 2))
    assert game.step.name == "trains"
    (city,) = (spot for spot in game.board.reach("NYC").stops if spot[0] == "E11")
    with pytest.raises(IllegalMove, match="kept for ERIE"):
        game.stations.check(game.companies["NYC"], city)


def test_corner_2_whoever_lays_the_tile_positions_the_erie():
    game = play(nyc_beside_buffalo(erie_has_operated=True), LayTile("E11", "59", 2))
    assert [(decision.player, decision.company) for decision in game.decisions] == [(ANN, "NYC")]
    assert "not your turn" in refusal(game, BOB, PlaceStation("E11", "c0"))
    play(game, PlaceStation("E11", "c1"))
    assert game.board.occupants(("E11", "c1")) == ["ERIE"]
    assert game.companies["ERIE"].unplaced == [40, 100]


def test_corner_3_a_players_private_blocks_its_hex():
    game = table(phase="3", privates={"CA": "Bob"})
    company(game, "B&O", 100, Ann=6)
    tiles(game, "I17 8/1")
    operating_round(game, "B&O")
    assert refusal(game, ANN, LayTile("H18", "59", 0)) == "H18 is closed to building while Bob owns CA."
    play(game, BuyPrivate("CA", 80), Accept(1), LayTile("H18", "59", 0))
    assert player(game, "Bob").cash == 680 and game.companies["B&O"].cash == 920


@pytest.mark.parametrize("lay", [LayTile("B20", "4", 2, "CS"), LayTile("F16", "57", 0, "DH")])
def test_corner_4_no_private_lays_a_tile_in_a_stock_round(lay):
    game = table(phase="3", privates={"CS": "NYC", "DH": "NYC"})
    company(game, "NYC", 100, Ann=6)
    assert "own operating turn" in refusal(stock_round(game), ANN, lay)
    assert play(operating_round(game, "NYC"), lay).state.tiles[lay.hex] == (lay.tile, lay.rotation)


@pytest.mark.parametrize("options", [(), ("multiple_brown_from_ipo",)])
def test_corner_5_brown_shares_come_from_the_pool_only(options):
    game = table(options=options)
    company(game, "PRR", 67, cell=(7, 2), pool=4, Bob=3)
    play(stock_round(game), *[BuyShare("PRR", "pool")] * 3)
    assert player(game, "Ann").cash == 600 - 3 * 30
    if options:
        assert player(play(game, BuyShare("PRR", "ipo")), "Ann").shares == {"PRR": 4}
    else:
        assert "one purchase" in refusal(game, ANN, BuyShare("PRR", "ipo"))


def test_corner_6_bids_do_not_move_the_priority():
    game = play(Game.new("1830", NAMES[:4]), Bid("CA", 165), Bid("MH", 115), Pass(), Pass())
    assert game.state.priority == ANN
    assert play(game, Pass(), BuyPrivate("SV", 20)).state.priority == CY


def prr_needs_a_diesel(cash, **others):
    game = table(phase="D", **others)
    company(game, "PRR", 100, cash=100, Ann=3, Cy=3)
    company(game, "B&M", 100, trains=["D"], Ann=5, Bob=4)
    tiles(game, "H14 9/1, H16 57/1")
    set_cash(game, "Ann", cash)
    return play(operating_round(game, "PRR"), Pass(), Pass())


def test_corner_7_another_presidency_may_be_lost_in_an_emergency():
    game = prr_needs_a_diesel(cash=750)
    assert "must buy a train" in refusal(game, ANN, Pass())
    assert "must stay president" in refusal(game, ANN, SellShares("PRR", 1))
    assert "Only $250 is missing" in refusal(game, ANN, SellShares("B&M", 4))
    assert "not bankrupt" in refusal(game, ANN, Bankrupt())
    assert play(game, SellShares("B&M", 3)).companies["B&M"].president == BOB
    assert refusal(game, ANN, BuyTrain("D", "bank", 1100)) == "PRR has $100; a D-train costs $1,100."
    play(game, BuyTrain("D", "bank", 1100, with_cash=True))
    assert (player(game, "Ann").cash, game.companies["PRR"].cash) == (50, 0)


def test_corner_8_the_mohawk_may_take_the_last_share_out_of_turn():
    game = table(privates={"MH": "Cy"})
    company(game, "NYC", 100, Ann=5, Bob=4)
    stock_round(game).play(CY, Exchange("MH", "NYC", "ipo"))
    assert player(game, "Cy").shares == {"NYC": 1} and "MH" not in game.state.privates
    assert "no NYC share" in refusal(game, ANN, BuyShare("NYC", "ipo"))


def test_bankruptcy_ends_the_game_and_the_bankrupt_keeps_what_could_not_be_sold():
    game = play(prr_needs_a_diesel(cash=0), Bankrupt())
    assert game.state.result.reason == "bankrupt"
    assert game.state.result.scores[ANN] == 3 * 90
    assert refusal(game, BOB, Pass()) == "The game is over."


def test_the_cheapest_private_falls_until_it_is_free():
    game = play(Game.new("1830", NAMES[:2]), *[Pass()] * 6)
    assert BuyPrivate("SV", 5) in game.choices(ANN)
    play(game, Pass(), Pass())
    assert game.state.privates["SV"].owner == ANN and game.decisions[0].player == BOB
    assert player(play(game, Pass(), Pass()), "Ann").cash == 1205


def test_a_run_off_starts_with_the_lowest_bid_and_bids_tie_up_cash():
    game = play(Game.new("1830", NAMES[:4]), Bid("CS", 45), Bid("CS", 50), Pass(), Pass())
    assert refusal(game, ANN, Bid("BO", 560)) == "Ann has $555 that is not tied up in other bids, not $560."
    play(game, BuyPrivate("SV", 20), Bid("CS", 55), Pass())
    assert game.state.privates["CS"].owner == ANN and player(game, "Ann").cash == 525
    assert game.decisions[0].player == BOB


def test_a_president_may_dump_only_on_somebody():
    game = table()
    company(game, "PRR", 100, Ann=2, Bob=1, Cy=1)
    company(game, "NYC", 100, Ann=2, Cy=2, Di=2)
    assert "must keep 20%" in refusal(stock_round(game), ANN, SellShares("PRR", 1))
    play(game, SellShares("NYC", 1))
    assert game.companies["NYC"].president == CY and game.market.price(game.companies["NYC"]) == 90
    assert "have sold NYC" in refusal(game, ANN, BuyShare("NYC", "ipo"))


def test_a_player_over_a_limit_must_sell_down():
    game = table()
    company(game, "PRR", 100, Ann=7)
    stock_round(game)
    for move in (Pass(), Par("NYC", 67)):
        assert refusal(game, ANN, move) == "Ann holds 70% of PRR, and must first sell down to 60%."
    assert Pass() in play(game, SellShares("PRR", 1)).choices(ANN)


def test_one_who_could_only_trade_a_private_is_passed_unless_they_ask_not_to_be():
    game = table(privates={"CA": "Cy"})
    set_cash(game, "Bob", 30)
    assert play(stock_round(game.copy()), Pass()).decisions[0].player == CY
    stock_round(game).play(BOB, AlwaysAsk())
    play(game, Pass(), BuyPrivate("CA", 30))
    assert refusal(game, BOB, Accept(1)) == "Offer 1 is for Cy to answer."
    assert play(game.copy(), Decline(1)).state.privates["CA"].owner == CY
    assert play(game, Accept(1)).state.privates["CA"].owner == BOB


def test_another_move_withdraws_an_offer_and_an_old_offer_cannot_be_accepted():
    game = table()
    company(game, "PRR", 100, Ann=6)
    company(game, "NYC", 90, trains=["2"], Bob=6)
    play(operating_round(game, "PRR"), Pass(), BuyTrain("2", "NYC", 1))
    game.play(ANN, BuyTrain("2", "NYC", 5))
    assert refusal(game, BOB, Accept(1)) == "Offer 1 is not open; offer 2 is."
    assert play(game, Accept(2)).companies["NYC"].cash == 905


def test_the_delaware_and_hudson_gives_a_free_station_in_place_of_the_turns_own():
    game = table(phase="3", privates={"DH": "NYC"})
    nyc = company(game, "NYC", 100, Ann=6)
    play(operating_round(game, "NYC"), LayTile("F16", "57", 1, "DH"), PlaceStation("F16"))
    assert (nyc.cash, nyc.unplaced, game.step.name) == (880, [100, 100], "trains")


def test_a_new_phase_rusts_trains_and_forces_discards():
    game = table(phase="4", privates={"SV": "Ann"})
    game.state.depot["4"] = 0
    company(game, "PRR", 100, Ann=6)
    nyc = company(game, "NYC", 90, trains=["3", "3", "4"], Bob=6)
    play(operating_round(game, "PRR"), Pass(), BuyTrain("5", "bank", 450))
    assert game.state.privates == {} and game.decisions[0].company == "NYC"
    play(game, Discard("4"))
    assert BuyTrain("4", "pool", 300) in game.choices(ANN) and len(nyc.trains) == 2


def test_a_diesel_takes_a_trade_in_even_at_the_limit():
    game = table(phase="6")
    prr = company(game, "PRR", 100, cash=800, trains=["4", "5"], Ann=6)
    play(operating_round(game, "PRR"), Pass(), BuyTrain("D", "bank", 800, trade_in="4"))
    assert [train.name for train in prr.trains] == ["5", "D"] and game.state.train_pool == []


def test_pool_shares_pay_the_company_and_a_broken_bank_finishes_the_set():
    game = table()
    prr = company(game, "PRR", 100, cash=0, trains=["2"], pool=2, Ann=5)
    tiles(game, "H14 9/1, H16 57/1")
    station(game, "PRR", "H16")
    set_cash(game, "Di", player(game, "Di").cash + game.bank.cash - 20)
    for part in (1, 2):
        play(operating_round(game, "PRR") if part == 1 else game, Pass())
        assert not game.over
        play(game, Run(game.routes.best(prr).routes), Dividend("pay"))
    assert (prr.cash, player(game, "Ann").cash, game.bank.cash) == (12, 630, -22)
    assert game.state.result.reason == "bank"
