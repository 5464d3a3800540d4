"""Sections 18, 19 and 20.2 of the rules, by their numbers, in typed orders."""

import pytest

from engine.game import Game
from engine.titles.t1853.dealing import DealingRound
from engine.titles.t1853.parts import figures, own
from tests.engine.titles.t1853.support import awaited, bases, cash, dealing, floated, in_turn, india
from tests.players import NAMES
from tests.positions import enter_phase, operating_round, player, set_cash, stock_round, tiles
from tests.typed import refused, say, talk

TO_BANGALORE = "lay 7 at Q17 facing SE-SW"


def hired(cash=750, track=None):
    """The SIR has hired the MSM, whose turn it now is."""
    game = india("port")
    floated(game, "MSM", Bob=6)
    floated(game, "SIR", cash)
    if track:
        tiles(game, track)
    return say(operating_round(game, "SIR", "MSM"), "Ann", "hire MSM, done")


def test_18_1_companies_start_from_the_coast_or_the_ganges():
    game = india("port")
    for name in game.companies:
        floated(game, name)
    assert {name: bases(game, name) for name in game.companies} == {
        "EIR": ["J28", "H24"],
        "GIP": ["M9", "H20"],
        "NWR": ["I3"],
        "BNR": ["J28"],
        "BBCI": ["M9"],
        "MSM": ["R18"],
        "SIR": [],
        "BAR": ["J34"],
    }
    assert "no line" in str(refused(operating_round(game, "BNR"), "Ann", "lay 6 at Nagpur rotation 0"))


def test_18_2_and_18_5_the_sir_lays_no_track_while_it_waits_but_may_buy_a_train():
    game = india("port")
    floated(game, "MSM", Bob=6)
    floated(game, "SIR")
    operating_round(game, "SIR")
    assert "can lay no track" in str(refused(game, "Ann", "lay 6 at T16 rotation 0"))
    assert cash(say(game, "Ann", "buy 2T"), "SIR") == [450]


def test_18_3_and_18_4_a_tile_opens_the_home_and_the_base_is_free():
    game = hired(track="Q17 77/5, R16 76/3, S17 73/0")
    game = say(game, "Bob", "lay 113 at Trichinopoly facing NE, done")
    assert (bases(game, "SIR"), cash(game, "SIR"), own(game).builders) == (["T16"], [730], {})


def test_18_3_delhi_is_reached_by_anybodys_line():
    game = india("port")
    floated(game, "NWR", Bob=6)
    floated(game, "GIP")
    tiles(game, "H20 69/2, G19 6/5, G17 6/2")
    game = say(operating_round(game, "GIP"), "Ann", "lay 1 at F16 facing W-SE, NW-E, done")
    assert bases(game, "NWR") == ["I3", "F14"]


def test_18_4_a_waiting_home_is_reserved_and_a_major_with_one_base_lays_one_tile():
    game = india("port")
    floated(game, "NWR")
    game = say(operating_round(game, "NWR"), "Ann", "lay 69 at Karachi facing E, wait")
    assert game.step.name == "trains" and cash(game, "NWR") == [920 - 70 + 100]
    assert [home.hex for home in game.state.homes if home.company == "NWR"] == ["F14"]


def test_18_6_the_bbci_has_bombays_north_city_and_its_next_base_costs_40():
    game = india("port")
    bbci = floated(game, "BBCI")
    tiles(game, "L10 8/0, K9 4/2")
    assert game.board.occupants(("M9", "c0")) == ["BBCI"] and bbci.unplaced == [0, 40, 100]
    game = say(operating_round(game, "BBCI"), "Ann", "lay 69 at Ahmadabad facing SE, base at Ahmadabad, done")
    assert bases(game, "BBCI") == ["M9", "J8"] and game.companies["BBCI"].unplaced == [0, 100]
    assert cash(game, "BBCI") == [840 - 40]


@pytest.mark.parametrize("lay", [TO_BANGALORE, "lay 77 at Q17 facing SE-SW"])
def test_18_7_and_18_8_the_builder_must_build_in_either_gauge_and_gets_20(lay):
    game = hired()
    assert "must shorten its way to Trichinopoly" in str(refused(game, "Bob", "done"))
    assert cash(say(game, "Bob", f"{lay}, done"), "SIR", "MSM") == [730, 820]


def test_18_9_if_the_sir_cannot_pay_the_builder_is_free():
    game = say(hired(cash=19), "Bob", "lay 8 at Q17 facing SE-W, done")
    assert cash(game, "SIR", "MSM") == [19, 800]


def test_18_10_the_order_stands_until_it_is_changed():
    game = say(hired(), "Bob", f"{TO_BANGALORE}, done")
    assert "must shorten" in str(refused(operating_round(game.copy(), "MSM"), "Bob", "done"))
    operating_round(game, "SIR", "MSM")
    assert "another company that has floated" in str(refused(game, "Ann", "hire EIR"))
    assert own(talk(game, "Ann: dismiss builder, done\nBob: done")).builders == {}


def test_18_11_a_contract_lay_makes_the_distance_smaller():
    assert "must shorten" in str(refused(hired(), "Bob", "lay 8 at Q17 facing SE-W"))


def test_18_12_only_a_lay_that_the_sir_can_pay_for_is_compulsory_and_it_uses_up_the_turns_tile():
    game = hired(cash=90, track="Q17 77/5")  # Bangalore costs 70 in metre gauge
    game = say(game, "Bob", "lay 76 at Bangalore facing NE-SE, wait")
    assert cash(game, "SIR", "MSM") == [0, 820] and game.step.name == "station"
    assert say(hired(cash=89, track="Q17 77/5"), "Bob", "done").state.tiles.keys() == {"Q17"}


def test_18_12_a_majors_second_tile_is_its_own_affair():
    game = india("port", "port-contracts")
    floated(game, "NWR")
    floated(game, "GIP", Bob=6)
    game = say(operating_round(game, "NWR", "GIP"), "Ann", "hire GIP, done")
    game = say(game, "Bob", "lay 69 at Allahabad facing NW, lay 74 at N10 facing NW-SE, done")
    assert cash(game, "NWR", "GIP") == [920 - 70 - 20, 960 + 20 - 70]


def test_18_13_a_frontier_subsidy_goes_to_the_builder():
    game = india("port", "port-contracts")
    floated(game, "BBCI")
    floated(game, "NWR", Bob=6)
    game = say(operating_round(game, "BBCI", "NWR"), "Ann", "hire NWR, done")
    assert cash(say(game, "Bob", "lay 69 at Karachi facing E, done"), "BBCI", "NWR") == [840 - 90, 920 + 20 + 100]


def test_18_14_territories_and_contract_cities_do_not_change():
    plain, port = (Game.new("1853", NAMES[:4], options=options) for options in ((), ("port",)))
    assert figures(plain).territories == figures(port).territories
    assert awaited(say(port, "Ann", "contract Lahore NWR, Ajmer BBCI, Nagpur BNR, bond 60")) == "Bob"


def test_18_15_the_others_hire_only_with_the_option():
    for options, allowed in ((("port",), False), (("port", "port-contracts"), True)):
        game = india(*options)
        floated(game, "BNR")
        floated(game, "GIP", Bob=6)
        operating_round(game, "BNR")
        if allowed:
            assert own(say(game, "Ann", "hire GIP, done")).builders == {"BNR": "GIP"}
        else:
            assert "no waiting home" in str(refused(game, "Ann", "hire GIP"))


def test_18_16_hirers_build_for_themselves_and_the_lowest_numbered_is_served():
    game = india("port", "port-contracts")
    for name in ("NWR", "BNR"):
        floated(game, name)
    floated(game, "GIP", Bob=6)
    operating_round(game, "BNR", "NWR", "GIP")
    game = in_turn(game, "hire GIP, done", "hire GIP, lay 69 at Karachi facing E, done")
    assert "NWR has hired GIP" in str(refused(game, "Bob", "done"))
    game = say(game, "Bob", "lay 69 at Allahabad facing NW, done")
    assert cash(game, "BNR", "NWR") == [880, 920 + 30 - 90]


def contracts(*options):
    return talk(
        Game.new("1853", NAMES[:4], 1, ["nwr", *options]),
        """Ann: contract Lahore NWR, Ajmer BBCI, Jaipur BBCI, bond 60
        Bob: contract Patna EIR, Benares EIR, Nagpur BNR, bond 90
        Cy: contract Patna EIR, Benares EIR, Dacca BAR, bond 61
        Di: contract Patna EIR, Benares EIR, Mysore SIR, bond 62""",
    )


def test_19_1_and_19_5_everyone_buys_an_nwr_share_at_92_and_it_floats_with_920():
    game = Game.new("1853", NAMES[:4], options=["nwr"])
    assert cash(game, *NAMES[:4], "NWR") == [478] * 4 + [920]
    assert "Ann has £478" in str(refused(game, "Ann", "contract Patna EIR, Benares EIR, Dacca BAR, bond 209"))


def test_19_2_and_19_6_the_first_seat_manages_it_and_cannot_pay_out():
    game = contracts()
    nwr = game.companies["NWR"]
    assert (nwr.president, game.name(game.shares.runs(nwr))) == (None, "Bob")
    game = say(operating_round(game, "NWR"), "Bob", "lay 69 at Karachi facing NE, buy 2T")
    tiles(game, "H4 9/0, G5 7/0, G3 3/4")
    game = say(operating_round(game, "NWR"), "Bob", "run, done")
    assert game.companies["NWR"].revenue == 30 and cash(game, "NWR") == [920 + 30 - 300 + 30]


def test_19_3_and_19_8_its_shares_are_frozen_until_the_stock_round_after_the_first_4():
    game = contracts()
    for order in ("buy NWR", "sell 1 NWR"):
        assert "after the first 4-train" in str(refused(game, "Bob", order))
    enter_phase(game, "3")
    set_cash(game, "Cy", 92)
    assert say(stock_round(game, "Cy"), "Cy", "buy NWR").companies["NWR"].president == 2


def test_19_4_it_starts_from_karachi_and_delhi_waits():
    game = contracts()
    assert bases(game, "NWR") == ["I3"]
    tiles(game, "I3 69/4, I5 9/1, I7 9/1, I9 4/1, I11 9/1, I13 8/1, H14 9/0, G15 4/0")
    game = say(operating_round(game, "NWR"), "Bob", "lay 2 at F16 facing W-SW, NW-SE, done")
    assert bases(game, "NWR") == ["I3", "F14"] and cash(game, "NWR") == [920]


def test_19_7_a_city_that_offers_the_nwr_brings_no_share_and_the_deck_has_none():
    ann = player(contracts(), "Ann")
    assert (ann.shares, ann.cash) == ({"NWR": 1, "BBCI": 2}, 478 - 60 - 168)
    game = dealing(options=["nwr"])
    assert len(deck := game.find(DealingRound).deck) == 35 and "NWR" not in deck
    assert "cannot be traded" in str(refused(game, "Ann", "sell 1 NWR, draw"))


@pytest.mark.parametrize(
    ("options", "price", "after"),
    [
        ((), 30, 40),
        (("mik2-prices",), 80, 84),
        (("mik2-prices",), 40, 49),
        (("mik2-prices",), 30, 49),
        (("mik2-prices",), 20, 49),
        (("mik2-prices",), 10, 57),
    ],
)
def test_20_2_and_20_3_a_big_dividend_moves_the_price_further(options, price, after):
    """The run earns 70, and its mail of 70 does not count."""
    game = india(*options)
    eir = floated(game, "EIR", trains=["2"])
    eir.cell = next(at for at, cell in game.edition.cells.items() if cell.price == price)
    tiles(game, "I27 8/5, I25 8/2, H24 69/5")
    game = say(operating_round(game, "EIR"), "Ann", "run, pay, done")
    assert (game.companies["EIR"].revenue, game.market.price(game.companies["EIR"])) == (70, after)
