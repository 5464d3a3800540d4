"""1847AE: the draft, its certificates, nationalising, its privates, and the corners that players have reported."""

import pytest

from engine.errors import IllegalMove
from engine.game import Game
from engine.game.rulings import AlwaysAsk
from engine.mechanics.nationalising import Nationalise
from engine.moves import (
    Bankrupt,
    BuyPrivate,
    BuyShare,
    BuyTrain,
    Exchange,
    LayTile,
    Par,
    Pass,
    SellShares,
)
from engine.state import Train
from tests.engine.routes.boards import lay_along, position
from tests.players import NAMES
from tests.positions import company, operating_round, pass_until, play, refusal, set_cash, stock_round, table, tiles
from tests.typed import refused, say, send

TITLE = "1847AE"
ANN, BOB, CY = 0, 1, 2


def draft(game, *items):
    """Each in turn. "" is a pass."""
    for item in items:
        play(game, BuyPrivate(item, game.edition.privates[item].price) if item else Pass())
    return game


def new():
    return Game.new(TITLE, NAMES[:3])


def test_the_first_lap_of_the_draft_runs_backwards():
    game, turns = new(), []
    for item in ("SCR", "VIW", "MNR", "K", "W", "R"):
        turns.append(game.decisions[0].player)
        draft(game, item)
    assert turns == [CY, BOB, ANN, ANN, BOB, CY]


def test_two_quarries_keep_the_presidency_against_the_pair_of_shares():
    game = draft(new(), "SCR", "VIW", "K", "H", "PLP")
    ludwigsbahn = game.companies["L"]
    assert (ludwigsbahn.president, ludwigsbahn.cash, ludwigsbahn.floated) == (ANN, 4 * 86, False)
    assert game.players[BOB].shares == {"L": 2} and "PLP" not in game.state.privates
    assert draft(game, "W").companies["L"].floated


def test_an_item_that_nobody_buys_brings_a_short_operating_round():
    game = draft(new(), "PLP", "K", "H", "W", "", "", "")
    assert (game.state.round.label, game.state.operating) == ("OR 0.1", "L")
    play(game, Pass(), BuyTrain("3", "bank", 150))
    assert game.state.round.label == "Draft 2" and game.decisions[0].player == BOB
    assert game.players[BOB].cash == 500 - 110 + 5


def test_companies_start_in_their_order_and_reserved_shares_help_them_float():
    game = stock_round(table(TITLE, 3))
    assert "until Saar has floated" in refusal(game, ANN, Par("HLB", 80))
    play(game, Par("Saar", 84), BuyShare("Saar", "ipo"), Par("HLB", 80))
    assert "until HLB has floated" in refusal(game, ANN, Par("M", 80))
    play(game, BuyShare("HLB", "ipo"), BuyShare("HLB", "ipo"))
    assert game.companies["HLB"].cash == 5 * 80 and len(game.board.stations_of("HLB")) == 2


def test_the_second_certificate_of_the_nordbahn_is_a_double():
    game = table(TITLE)
    company(game, "N", 66, Bob=2)
    set_cash(game, "Ann", 100)
    assert "is 20%, not 10%" in refusal(stock_round(game), ANN, BuyShare("N", "ipo"))
    assert send(stock_round(game, "Bob"), "Bob", "buy N").game.companies["N"].cash == 132


def nordbahn(phase=None, privates=None, **holdings):
    """Certificates by size, after the president's, which is Ann's: `Ann=[2, 1]`."""
    game = table(TITLE, phase=phase, privates=privates)
    firm = company(game, "N", 66, Ann=2)
    for name, sizes in holdings.items():
        for size in sizes:
            game.shares.give(game.players[NAMES.index(name)], firm, "ipo", "", size)
    firm.operated = True
    return stock_round(game)


def test_a_company_is_sold_once_in_a_turn_and_falls_one_row():
    game = table(TITLE)
    saar = company(game, "Saar", 84, Ann=5)
    play(stock_round(game), SellShares("Saar", 2))
    assert game.market.price(saar) == 80 and "already sold" in refusal(game, ANN, SellShares("Saar", 1))


def test_a_president_with_a_double_sells_no_half():
    assert "whole certificates" in refusal(nordbahn(Ann=[2], Bob=[1, 1]), ANN, SellShares("N", 3, (2,)))


@pytest.mark.parametrize(
    ("text", "sale"), [("sell 2 singles of N", SellShares("N", 2)), ("sell the 20% of N", SellShares("N", 2, (2,)))]
)
def test_the_seller_says_which_certificates(text, sale):
    assert send(nordbahn(Ann=[2, 1, 1]), "Ann", text).moves[0] == sale


@pytest.mark.parametrize(
    ("text", "size", "price"),
    [("nationalise 1 N from Bob", 1, 99), ("take 20% N from Cy", 2, 198), ("nationalize 20% Nordbahn", 2, 198)],
)
def test_nationalising_needs_no_consent(text, size, price):
    game = say(nordbahn(Ann=[2, 1, 1, 1], Bob=[1], Cy=[2]), "Ann", text)
    assert game.players[ANN].shares == {"N": 7 + size} and game.players[ANN].cash == 390 - price
    assert game.players[size].cash == 390 + price and game.decisions[0].player == BOB


def test_nationalising_needs_70_per_cent_and_no_sale():
    assert "takes 70%" in refusal(nordbahn(Ann=[2, 1, 1], Bob=[1]), ANN, Nationalise("N", BOB))
    game = nordbahn(Ann=[2, 2, 1, 1], Bob=[1])
    assert "has no 20%" in refusal(game, ANN, Nationalise("N", BOB, 2))
    assert "have sold N" in refusal(play(game, SellShares("N", 1)), ANN, Nationalise("N", BOB))


def test_a_half_mark_is_rounded_up():
    game = nordbahn(Ann=[2, 1, 1, 1], Bob=[1])
    game.market.place(game.companies["N"], (2, 5))
    assert play(game, Nationalise("N", BOB)).players[BOB].cash == 390 + 188


def with_the_works(owner="Bob", cash=None, phase=None):
    game = table(TITLE, phase=phase)
    game.shares.start(game.players[NAMES.index(owner)], game.companies["LFK"], 100)
    company(game, "M", 80, cash=cash, Ann=5)
    return game


def test_only_a_rounds_first_new_train_pays_the_works():
    game = with_the_works()
    game.state.train_pool.append(Train("4"))
    play(pass_until(operating_round(game, "M"), "trains"), BuyTrain("4", "pool", 300))
    assert game.players[BOB].cash == 390
    play(game, BuyTrain("3", "bank", 150))
    assert game.players[BOB].cash == 405 and game.market.price(game.companies["LFK"]) == 110


def test_the_works_fall_in_a_round_without_a_new_train():
    game = play(pass_until(operating_round(with_the_works(), "M"), "trains"), Pass())
    assert game.market.price(game.companies["LFK"]) == 92


def test_the_works_are_sold_in_an_emergency_and_then_pay_nobody():
    game = with_the_works("Ann", cash=0)
    lay_along(game, "H16 G15")
    set_cash(game, "Ann", 50)
    game.companies["M"].operated = False
    assert "not bankrupt" in refusal(pass_until(operating_round(game, "M"), "trains"), ANN, Bankrupt())
    game = say(game, "Ann", "sell LFK, buy 3T with my cash")
    assert game.players[ANN].cash == 0 and game.companies["LFK"].president is None


def test_the_works_are_bought_from_the_pool():
    game = play(stock_round(with_the_works("Ann")), SellShares("LFK", 1), Pass())
    game = say(game, "Bob", "buy LFK")
    assert game.players[BOB].cash == 390 - 94 and game.companies["LFK"].president == BOB


def investing(phase):
    game = table(TITLE, phase=phase, privates={"SCR": "Ann", "MNR": "Bob"})
    company(game, "Saar", 84, Bob=3)
    return game


@pytest.mark.parametrize("text", ["exchange SCR", "exchange SCR for Saar"])
def test_an_investor_is_exchanged_as_the_turns_purchase(text):
    game = say(stock_round(investing("5")), "Ann", text)
    assert game.players[ANN].shares == {"Saar": 1} and game.companies["Saar"].reserved == 1
    assert game.decisions[0].player == BOB
    assert "until HLB has floated" in refusal(game, BOB, Exchange("MNR", "HLB", "reserved"))


def test_an_investor_waits_for_its_phase_and_its_owners_turn():
    assert "phase 3" in refusal(stock_round(investing("3")), ANN, Exchange("SCR", "Saar", "reserved"))
    assert "your own stock turn" in refusal(
        stock_round(investing("4"), "Bob"), ANN, Exchange("SCR", "Saar", "reserved")
    )


def test_an_investor_without_cash_is_asked_only_on_request():
    game = investing("4")
    set_cash(game, "Ann", 0)
    assert stock_round(game).decisions[0].player == BOB
    game.play(ANN, AlwaysAsk(True))
    assert stock_round(game).decisions[0].player == ANN


def test_after_the_5_plus_5_the_stock_round_opens_with_the_exchanges():
    game = investing("5+5")
    assert "SCR" in game.state.privates
    assert not stock_round(game).state.privates and game.players[BOB].shares == {"Saar": 3, "HLB": 1}


def test_investors_pass_between_players_from_phase_4_but_never_to_a_company():
    assert "phase 3+3" in refusal(stock_round(investing("3+3")), ANN, BuyPrivate("MNR", 50))
    assert play(stock_round(investing("4")), BuyPrivate("MNR", 50)).step.name == "offer"
    assert "No company may buy" in refusal(operating_round(investing("4"), "Saar"), BOB, BuyPrivate("MNR", 50))


def maximiliansbahn(phase=None, privates=None, options=(), operated=True):
    game = table(TITLE, phase=phase, privates=privates, options=options)
    company(game, "M", 80, operated=operated, Ann=5)
    return operating_round(game, "M")


def test_early_building_keeps_to_the_zone_and_e9_waits_for_phase_5():
    game = maximiliansbahn()
    firm = game.companies["M"]
    with pytest.raises(IllegalMove, match="blue zone"):
        game.track.check_block(firm, "B16")
    game.state.phase = "4"
    game.track.check_block(firm, "B16")
    with pytest.raises(IllegalMove, match="no tile in phase 4"):
        game.track.check_block(firm, "E9")


def test_a_first_turn_in_phase_4_has_two_tiles_but_not_on_one_hex():
    game = play(maximiliansbahn("4", operated=False), LayTile("H16", "57", 2))
    hexes = {move.hex for move in game.choices(ANN) if isinstance(move, LayTile)}
    assert hexes and "H16" not in hexes
    assert play(maximiliansbahn("4"), LayTile("H16", "57", 2)).step.name != "track"


@pytest.mark.parametrize(("tile", "upgrades"), [("14", ()), ("15", ()), ("205", ("63",))])
def test_only_a_green_city_of_one_slot_turns_brown(tile, upgrades):
    assert table(TITLE).edition.tiles[tile].upgrades == upgrades


def test_a_quarrys_tile_is_extra_and_free_and_must_be_named():
    game = play(maximiliansbahn("4", {"H": "M"}), LayTile("H16", "57", 0))
    refused(game, "Ann", "lay 8 at I15 facing NE-W")
    game = say(game, "Ann", "lay 8 at I15 facing NE-W using H")
    assert game.companies["M"].cash == 800 and "H" not in game.state.privates


@pytest.mark.parametrize(
    ("options", "text", "paid", "is_open"),
    [
        ((), "station at G15", 60, True),
        ((), "station at G15 using W", 30, False),
        (("weidenthal_unasked",), "station at G15", 30, True),
    ],
)
def test_weidenthal_halves_a_station(options, text, paid, is_open):
    game = say(maximiliansbahn("4", {"W": "M"}, options), "Ann", f"lay 57 at H16 facing NW-SE, {text}")
    assert game.companies["M"].cash == 800 - paid and ("W" in game.state.privates) == is_open


def test_weidenthal_is_never_filled_in():
    game = maximiliansbahn("4", {"W": "M"})
    set_cash(game, "M", 30)
    assert "costs 60M" in str(refused(game, "Ann", "lay 57 at H16 facing NW-SE, station at G15"))


def test_rammelsbach_pays_more_once_e9_is_built_and_outlasts_the_quarries():
    game = maximiliansbahn("5+5", {"R": "Bob", "K": "Bob"})
    game.state.depot["5+5"] = 0
    tiles(game, "E9 4/0")
    play(pass_until(game, "trains"), BuyTrain("6E", "bank", 550))
    assert list(game.state.privates) == ["R"] and game.privates.income("R") == 50


def test_the_bank_sells_one_of_each_kind_and_the_limit_is_four():
    game = maximiliansbahn()
    game.companies["M"].trains += [Train("3"), Train("3")]
    game.state.depot["3"] = 1
    game = say(game, "Ann", "buy 3T, buy 3+3, wait")
    assert len(game.companies["M"].trains) == 4
    game = maximiliansbahn("3+3")
    company(game, "N", 66, trains=["3"], Bob=5)
    assert "one 3+3-train" in str(refused(game, "Ann", "buy 3+3, buy 3+3"))


@pytest.mark.parametrize(("phase", "is_offered"), [(None, False), ("3+3", True)])
def test_companies_trade_trains_from_the_first_plus_train(phase, is_offered):
    game = maximiliansbahn(phase)
    company(game, "N", 66, Ann=5).trains.append(Train("3"))
    assert pass_until(game, "trains").step.allows(game, ANN, BuyTrain("3", "N", 1)) == is_offered


def test_the_way_through_bad_durkheim_is_named_in_a_route():
    game = table(TITLE)
    company(game, "NDB", 74, trains=["3"], Ann=5)
    pass_until(operating_round(game, "NDB"), "run")
    assert [say(game, "Ann", f"run G15-F16 {stop}").companies["NDB"].revenue for stop in ("city", "town")] == [50, 40]


@pytest.mark.parametrize(
    ("text", "played"),
    [("buy K", "buy K"), ("take Rammelsbach", "buy R"), ("buy the LFK", "buy LFKC"), ("buy W for 135M", "buy W")],
)
def test_the_draft_in_words(text, played):
    assert send(new(), "Cy", text).text == played


@pytest.mark.parametrize("text", ["start HLB", "par HLB", "buy HLB president"])
def test_starting_in_words(text):
    assert send(stock_round(investing("3")), "Ann", text).moves == [Par("HLB", 80)]


def test_a_plus_train_adds_towns_and_an_express_ignores_them():
    game, _ = position(TITLE, "6E", "NDB", "3+3 6E", stations="G15")
    cities, towns = [("G15", "c0")] * 3, [("F16", "t0")] * 3
    assert game.routes.is_within_reach("3+3", cities + towns) and game.routes.is_within_reach("3+3", towns * 2)
    assert not game.routes.is_within_reach("3+3", [*cities, ("F16", "c0")])
    assert game.routes.is_within_reach("6E", (cities + towns) * 2) and game.routes.stop_value("6E", towns[0]) == 0


@pytest.mark.parametrize(
    ("train", "hexes", "bonus"),
    [
        ("6+6", "I3 H6 G21", 70),
        ("6E", "I3 H6 G21", 0),
        ("6E", "I3 H6 B14", 40),
        ("5", "B2 G7 B14", 0),
        ("5", "G7 I21", 70),
    ],
)
def test_the_bonuses_for_traffic(train, hexes, bonus):
    stops = [(hex, "") for hex in hexes.split()]
    assert sum(each.amount for each in table(TITLE).routes.goal_bonuses(train, stops)) == bonus
