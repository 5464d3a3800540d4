import json

import pytest

from engine.errors import BadSetup
from engine.game import Game
from engine.mechanics.borrowing import BorrowTrain
from engine.moves import BuyPrivate, BuyShare, BuyTrain, LayTile, Par, Pass, PlaceStation, Run, SellShares
from engine.state import Train
from engine.titles.t1825 import search
from engine.titles.t1825.parts import DebtSettled, Own, SellPrivate
from tests.engine.routes.boards import grown, position, run
from tests.engine.routes.test_search import assert_best, solved
from tests.players import NAMES
from tests.positions import company, operating_round, pass_until, play, refusal, set_cash, stock_round, table, tiles
from tests.shared import shared

NINE = [f"P{seat}" for seat in range(9)]
TO_LONDON = "V16 4/1, V18 9/1"  # from Swindon, through Reading
ANN, BOB, CY = range(3)


def game_of(*options, phase=None, players=4, **more):
    game = table("1825", players, options, phase, **more)
    Own.of(game).undealt, Own.of(game).band = [], 9
    return game


def gwr(phase, trains=(), options=("unit_1",), laid=TO_LONDON, cash=None):
    game = game_of(*options, phase=phase)
    company(game, "GWR", 90, cash, trains, Ann=6)
    if laid:
        tiles(game, laid)
    return operating_round(game, "GWR")


def receiver(phase, cash, options=("unit_1",), laid=TO_LONDON):
    game = game_of(*options, phase=phase)
    company(game, "GWR", 90, cash, Ann=6)
    company(game, "GER", 76, Bob=2)
    tiles(game, laid)
    play(stock_round(game), SellShares("GWR", 6))
    game.state.priority = BOB
    return operating_round(game, "GWR")


def lays(game, hex):
    return {
        move.tile
        for move in game.choices(game.decisions[0].player)
        if getattr(move, "hex", "") == hex and isinstance(move, LayTile)
    }


def lay(game, hex, tile):
    choices = game.choices(game.decisions[0].player)
    return play(
        game, next(move for move in choices if isinstance(move, LayTile) and (move.hex, move.tile) == (hex, tile))
    )


# Units and kits


@pytest.mark.parametrize(
    ("players", "asked", "played"),
    [
        (2, "", "unit_3"),
        (3, "", "unit_2"),
        (5, "", "unit_1"),
        (6, "", "unit_12"),
        (8, "", "unit_123"),
        (9, "", "unit_123 r3 r2 r1"),
        (3, "wales", "unit_1 r1"),
        (4, "unit_1 unit_2", "unit_12"),
        (4, "r1 k5", "unit_12 r1 k5"),
    ],
)
def test_the_unit_suits_the_players_and_the_kits(players, asked, played):
    assert Game.new("1825", NINE[:players], options=asked.split()).setup.options == tuple(played.split())


@pytest.mark.parametrize(
    ("players", "asked", "reason"),
    [
        (4, "unit_1 unit_3", "do not touch"),
        (3, "unit_2 r1", "r1 needs Unit 1"),
        (3, "unit_3", "for 2 players"),
        (9, "unit_123", "one of the kits"),
        (4, "d1 k1", "cannot be played together"),
        (4, "k2", "needs k3"),
    ],
)
def test_what_does_not_combine_is_refused(players, asked, reason):
    with pytest.raises(BadSetup, match=reason):
        Game.new("1825", NINE[:players], options=asked.split())


@pytest.mark.slow
def test_the_worked_set_ups():
    for setup in json.loads(shared("facts/1825.json").read_text())["setups"]:
        game = Game.new("1825", NINE[: setup["players"]], options=setup["options"])
        box = game.edition.box
        ours = {
            "bank": box.bank,
            "certificate_limit": game.shares.certificate_limit(),
            "hexes": len(box.hexes),
            "tiles": sum(tile.count for tile in box.tiles),
            "trains": {card.name: card.count for card in box.trains},
            "phases": list(game.edition.phases),
            "privates": list(game.edition.privates),
            "companies": list(game.companies),
        }
        assert ours == {key: setup[key] for key in ours}, setup["options"]


def test_k3_takes_the_place_of_unit_2s_own_gray_tiles_and_6_trains():
    alone, with_kit = (
        Game.new("1825", NAMES[:3], options=options).edition for options in (["unit_2"], ["unit_2", "k3"])
    )
    assert (alone.cards["6"].count, with_kit.cards["6"].count) == (2, 3)
    assert (alone.tiles["49"].count, with_kit.tiles["49"].count) == (1, 1)


# Shares


def test_an_undealt_private_is_all_that_can_be_bought():
    game = Game.new("1825", NAMES[:2])
    assert game.choices(ANN) == [BuyPrivate("S&D", 160), Pass()]
    assert "until S&D" in refusal(game, ANN, Par("CR", 76))
    play(game, BuyPrivate("S&D", 160))
    assert "IPO of CR or NBR" in refusal(game, BOB, Par("GSWR", 67))
    play(game, Par("CR", 76))


def test_selling_does_not_hold_the_round_open():
    game = game_of("unit_1", players=3)
    company(game, "GWR", 90, Ann=2, Bob=1)
    company(game, "LNWR", 100, Cy=2, Ann=1)
    play(stock_round(game), BuyShare("GWR", "ipo"), Pass(), SellShares("GWR", 1), Pass(), Pass())
    play(game, SellShares("LNWR", 1), Pass())
    assert (game.state.round.number, game.state.priority) == (3, BOB)


def test_a_private_is_sold_to_the_bank_and_bought_by_another():
    game = stock_round(game_of("unit_1", privates={"C&W": "Ann"}))
    cash = game.players[ANN].cash
    play(game, SellPrivate("C&W"))
    assert game.players[ANN].cash == cash + 100
    assert "sold C&W in this round" in refusal(game, ANN, BuyPrivate("C&W", 130))
    play(game, Pass(), BuyPrivate("C&W", 130))
    assert game.state.privates["C&W"].owner == BOB


def test_a_minor_forms_when_it_can_pay_for_its_train():
    game = stock_round(game_of("unit_1", "r1"))
    assert "cannot start at" in refusal(game, ANN, Par("Cam", 34))
    play(game, Par("Cam", 90))
    cam = game.companies["Cam"]
    assert (cam.cash, cam.floated) == (360, False)
    play(game, BuyShare("Cam", "ipo"))
    assert (cam.cash, cam.floated, cam.trains) == (130, True, [Train("U3", tradable=False)])
    assert game.bank.cash + sum(player.cash for player in game.players) == game.edition.box.bank


@pytest.mark.parametrize(("paid", "cells"), [(40, 0), (50, 1), (170, 1), (180, 2), (270, 3), (900, 4)])
def test_the_price_moves_by_the_size_of_the_dividend(paid, cells):
    game = gwr("1")
    assert game.market.rises_for(game.companies["GWR"], paid) == cells


# Track


def test_a_tile_on_printed_green_is_the_turns_only_one():
    game = lay(gwr("3", laid="V12 9/1"), "V10", "38")
    assert game.step.name != "track"


def test_green_on_printed_yellow_is_one_of_two_lays():
    game = game_of("unit_1", phase="2")
    company(game, "LBSC", 67, Ann=6)
    game.stations.place(game.companies["LBSC"], ("V14", "c0"), free=True)
    tiles(game, "W15 9/2")
    lay(operating_round(game, "LBSC"), "X16", "52")
    assert lays(game, "V12") and not lays(game, "W17")


def test_a_station_may_come_between_the_tiles():
    game = gwr("1", laid="V12 9/1")
    play(game, PlaceStation("V10"))
    assert game.step.name == "track"
    assert "this turn's station" in refusal(game, ANN, PlaceStation("V20", "c1"))


def test_a_reserved_hex_waits_for_its_company():
    for options, allowed in ((["unit_1"], False), (["unit_1", "site_leniency"], True)):
        game = game_of(*options)
        company(game, "LSWR", 76, Ann=6)
        game.stations.place(game.companies["LSWR"], ("V20", "c1"), free=True)
        assert bool(lays(operating_round(game, "LSWR"), "V18")) == allowed


def test_tile_119_waits_for_the_first_5_train():
    assert ["119" in lays(gwr(phase, ["3"], ["unit_1", "k6"]), "V16") for phase in "23"] == [False, True]


def test_green_81_has_no_upgrade():
    assert game_of("unit_3", players=2).edition.tiles["81"].upgrades == ()


def test_the_ns_takes_two_turns_to_make_its_home():
    game = game_of("unit_2", "k5", "k6", phase="2")
    play(stock_round(game), Par("NS", 100))
    lay(operating_round(game, "NS"), "Q13", "114")
    assert not game.board.stations_of("NS")
    lay(operating_round(game, "NS"), "Q13", "15")
    assert [station.hex for station in game.board.stations_of("NS")] == ["Q13"]


# Runs and trains


def test_two_2_trains_run_from_swindon_to_london_as_one():
    game = pass_until(gwr("1", ["2", "2"]), "run")
    best = game.routes.best(game.companies["GWR"])
    assert (best.revenue, len(best.routes)) == (70, 1)
    assert "must end in cities" in refusal(game, ANN, Run(run(game, "2 V14 V16")))
    assert not gwr("1", ["2"]).routes.can_run(gwr("1", ["2"]).companies["GWR"])


def test_a_tank_engine_may_not_come_back_to_london():
    game, lswr = position("1825", "3", "LSWR", "3T", "W19 3/2, V18 7/4", "V20:c0", options=["unit_1", "k2", "k3"])
    assert game.routes.best(lswr).revenue == 60


def test_only_a_tank_engine_calls_at_both_towns_of_a_hex():
    laid = "W19 55/0, X18 7/2, W17 7/4"
    for train, revenue in (("3T", 70), ("U3", 60)):
        game, lswr = position("1825", "3", "LSWR", train, laid, "V20:c0", options=["unit_1", "k2", "k3"])
        assert game.routes.best(lswr).revenue == revenue


def test_a_tank_engine_may_end_at_a_halt_and_scores_it():
    game, company = position("1825", "3", "GWR", "3T", "V12 11/0", "V14", options=["unit_1", "k2", "k3", "k6"])
    assert game.routes.best(company).revenue == 20
    company.trains = [Train("3")]
    assert not game.routes.can_run(company)


def test_a_companys_own_works_are_passed_without_counting():
    laid = f"{TO_LONDON}, V12 9/1, V14 200/1"
    game, company = position("1825", "3", "GWR", "3", laid, "V14", options=["unit_1", "k6"])
    assert game.routes.judge(company, run(game, "3 V10 V12 V14 V16 V18 V20")).revenue == 30 + 10 + 50
    assert game.routes.judge(company, run(game, "3 V14 V16 V18 V20")).revenue == 10 + 10 + 50


@pytest.mark.slow
@pytest.mark.parametrize("names", [["2"], ["2", "3T"], ["4T", "U3", "2+2"], ["4+4E"], ["4+4E", "3"]])
def test_the_special_trains_agree_with_brute_force(names):
    options = ["unit_1", "r1", "k2", "k3", "k6"]
    for each in solved("1825", 6, 30_000, names=names, trains=(1, 3), lays=(12, 30), options=options):
        assert_best(*each)


@pytest.mark.slow
def test_the_hunt_for_an_express_agrees_with_listing_its_routes(monkeypatch):
    for seed in range(6):
        game, company = grown("1825", seed, lays=(40, 60), options=["unit_1", "k2", "k3", "d1"])
        company.trains = [Train(name) for name in ["4+4E", "4", "U3"][: 1 + seed % 3]]
        found = []
        for most in (0, 10**6):
            monkeypatch.setattr(search, "MOST_BEFORE_HUNT", most)
            found.append(game.routes.best(company)[1:])
        assert found[0] == found[1] and found[0][-1]


@pytest.mark.parametrize(("price", "reason"), [(1, "at least £10"), (255, "multiple of £10")])
def test_a_train_changes_hands_for_a_multiple_of_10(price, reason):
    game = gwr("1")
    company(game, "GER", 76, trains=["2"], Ann=6)
    assert reason in refusal(pass_until(game, "trains"), ANN, BuyTrain("2", "GER", price))


# Receivership


def test_a_receiver_leases_a_train_in_order_to_upgrade():
    game = receiver("2", 100)
    assert game.decisions[0].player == CY  # the first from the priority who directs nothing
    assert not lays(game, "V16")
    play(game, BorrowTrain("3"))
    assert "14" in lays(game, "V16")
    play(pass_until(game, "run"), Run(run(game, "3 V14 V16 V18 V20")))
    gwr = game.companies["GWR"]
    assert (gwr.cash, gwr.trains, game.market.price(gwr)) == (160, [], 82)


def test_a_receiver_pays_its_debt_out_of_its_run():
    game = play(pass_until(receiver("2", 0), "station"), PlaceStation("V20", "c1"))
    assert "owes £40" in refusal(game, CY, Pass())
    play(game, BorrowTrain("3"))
    assert "owes £50" in refusal(game, CY, Run(()))
    play(game, Run(run(game, "3 V14 V16 V18 V20")))
    assert game.companies["GWR"].cash == 20


def test_a_debt_that_no_run_can_pay_is_written_off():
    game = play(pass_until(receiver(None, 0), "station"), PlaceStation("V20", "c1"), BorrowTrain("2"))
    assert DebtSettled("GWR", 0, 50) in game.events


def test_a_receiver_with_a_choice_of_trains_must_buy_one():
    game = pass_until(receiver("3", 600, ["unit_1", "k2", "k3"]), "trains")
    assert "must buy" in refusal(game, CY, Pass())
    play(game, BuyTrain("3T", "bank", 370))
    assert game.companies["GWR"].trains == [Train("3T")]


def test_whoever_comes_to_hold_two_shares_directs():
    game = receiver("1", 0)
    game.shares.hand(game.players[CY], game.companies["GWR"], "pool", 1)
    set_cash(game, "Cy", 500)
    play(stock_round(game, "Cy", 3), BuyShare("GWR", "pool"))
    assert game.companies["GWR"].president == CY


def test_half_of_the_directors_certificate_needs_change_to_be_sold_and_a_share_to_be_bought():
    game = game_of("unit_1")
    company(game, "GER", 76, Ann=2, Cy=1)
    assert "as change" in refusal(stock_round(game), ANN, SellShares("GER", 1))
    play(game, SellShares("GER", 2), Pass())
    assert "need a share" in refusal(game, BOB, BuyShare("GER", "pool"))
    play(game, Pass(), BuyShare("GER", "pool"))
    assert (game.companies["GER"].president, game.companies["GER"].pool) == (CY, 1)


def test_a_company_that_falls_to_nothing_leaves_the_game():
    game = gwr("2", ["3"])
    game.market.place(game.companies["GWR"], (0, 1))
    play(pass_until(game, "run"), Run(()))
    assert "GWR" not in game.companies and not game.players[ANN].shares and not game.state.train_pool
