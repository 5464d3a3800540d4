"""1870's own rules, and the corners that players have reported, typed as orders."""

import pytest

from bot import orders
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import BuyPrivate, BuyShare, LayTile, Run, SellShares
from engine.state import Station
from engine.titles.t1870.parts import Own
from engine.titles.t1870.protection import Protection
from engine.titles.t1870.stock import RedeemShare, reissue_par
from tests.players import NAMES, assert_conserved
from tests.positions import company, operating_round, play, refusal, set_cash, station, stock_round, table, tiles
from tests.typed import refused, say, talk

FORT_WORTH_TO_DENVER = "J3 57/2, I2 8/3, H3 8/0, G2 8/3, F3 8/0, E2 8/3, D3 8/0, C2 8/3, B3 8/0"


def price(game, name):
    return game.market.price(game.companies[name])


def market(cell=None, options=(), **holdings):
    """Bob is to sell, and Di is the president."""
    game = table("1870", options=options)
    company(game, "MP", 90, cell=cell, **(holdings or {"Di": 4, "Bob": 2}))
    return stock_round(game, "Bob")


def test_the_slsf_floats_in_the_auction_and_its_private_closes():
    game = Game.new("1870", NAMES[:2])
    game = talk(game, "Ann: buy GRSC\nBob: buy MRBC\nAnn: buy SCC\nBob: buy GSC\nAnn: buy SLSF, par 100\nBob: buy MKT")
    assert game.companies["SLSF"].cash == 1000 and "SLSF" not in game.state.privates
    assert game.players[1].shares == {"MKT": 1} and game.state.round.label == "SR 1"


# Protection


def test_a_price_moves_only_when_the_turn_has_ended_and_nobody_protects():
    game = say(market(), "Bob", "sell 2 MP")
    assert price(game, "MP") == 90
    game = say(game, "Bob", "done")
    for words in ("no protect", "let it fall", "decline", "pass"):
        fallen = say(game, "Di", words)
        assert (price(fallen, "MP"), fallen.step.player) == (76, 2)


def test_a_protection_keeps_the_price_and_play_jumps():
    game = talk(market(Di=6, Bob=2), "Bob: sell 2 MP, done\nDi: protect")
    assert (price(game, "MP"), game.players[3].shares, game.players[3].cash) == (90, {"MP": 8}, 525 - 180)
    assert (game.step.player, game.state.priority) == (0, 0)
    assert_conserved(game)


def test_a_new_president_cannot_protect_the_sale_that_made_them():
    game = say(market(Bob=4, Di=3), "Bob", "sell 2 MP, done")
    assert (game.companies["MP"].president, price(game, "MP"), game.step.player) == (3, 76, 2)


@pytest.mark.parametrize(("options", "asked"), [((), False), (("can_protect_if_sold",), True)])
def test_a_president_who_has_sold_may_not_protect(options, asked):
    game = stock_round(market(options=options), "Di")
    game = talk(game, "Di: sell 1 MP, done\nAnn: pass\nBob: sell 1 MP, done")
    assert isinstance(game.step, Protection) == asked


@pytest.mark.parametrize(("cell", "sold", "asked"), [((3, 4), 3, True), ((3, 4), 4, False), ((3, 3), 4, True)])
def test_protected_shares_must_fit_the_limit_unless_they_are_in_a_zone(cell, sold, asked, monkeypatch):
    game = market(cell, Di=5, Bob=4)
    monkeypatch.setattr(type(game.shares), "certificate_limit", lambda shares: 7)
    assert isinstance(say(game, "Bob", f"sell {sold} MP, done").step, Protection) == asked


def test_a_sale_into_a_zone_cures_an_excess_though_it_is_protected(monkeypatch):
    game = market((1, 2), Di=2, Bob=2, Cy=2)
    company(game, "IC", 68, Bob=4, Cy=2)
    monkeypatch.setattr(type(game.shares), "limit_for", lambda shares, player: 3 if player.id == 1 else 9)
    game = talk(game, "Bob: sell 1 MP, done\nDi: protect")
    assert game.shares.certificates(game.players[1]) == 4 and game.step.player == 0


def test_the_president_is_asked_before_a_sale_closes_the_company():
    game = say(market((7, 0)), "Bob", "sell 1 MP, done")
    assert "MP" in say(game, "Di", "protect MP").companies
    closed = say(game, "Di", "no protect MP")
    assert "MP" not in closed.companies and closed.shares.certificate_limit() == 14


def test_one_share_stays_on_the_ledge_and_on_top_of_its_stack():
    game = market((4, 10))
    company(game, "IC", 68, cell=(4, 10), Ann=6)
    game = talk(game, "Bob: sell 1 MP, done\nDi: no protect")
    assert [(each.id, each.cell) for each in game.market.in_order(game.companies.values())[:2]] == [
        ("MP", (4, 10)),
        ("IC", (4, 10)),
    ]


def test_over_60_per_cent_an_emergency_sale_goes_down_to_it_and_can_be_protected():
    game = table("1870")
    tiles(game, FORT_WORTH_TO_DENVER)
    company(game, "FW", 68, cash=0, Ann=2, Bob=2, Cy=2)
    company(game, "MP", 100, Ann=8)
    company(game, "IC", 68, Bob=5, Ann=1)
    set_cash(game, "Ann", 20)
    game = say(operating_round(game, "FW", "MP"), "Ann", "pass")
    assert "down to 60%" in refusal(game, 0, SellShares("MP", 1))
    assert SellShares("MP", 2) in game.choices(0) and SellShares("MP", 3) not in game.choices(0)
    game = say(game, "Ann", "sell 1 IC, buy 2T with my cash")
    assert (game.step.player, game.step.sale.company) == (1, "IC")


# Redeeming and reissuing


def rich(cell=None, options=(), pool=0):
    game = table("1870", options=options)
    company(game, "MP", 90, cell=cell, pool=pool, Ann=6, Bob=4 - pool)
    return stock_round(game)


def test_a_redemption_takes_the_pools_share_first_and_is_the_whole_turn():
    game = rich(pool=1)
    assert "must redeem that" in refusal(game, 0, RedeemShare("MP", 1))
    game = say(game, "Ann", "MP redeems")
    assert (game.companies["MP"].treasury, game.companies["MP"].cash, game.step.player) == (1, 810, 1)
    assert "no MP share to be had" in refusal(game, 1, BuyShare("MP", "treasury"))


def test_another_players_share_needs_consent_and_there_is_one_redemption_a_round():
    game = talk(rich(), "Ann: redeem 1 MP from Bob\nBob: accept\nBob: pass\nCy: pass\nDi: pass")
    assert (game.players[1].shares, game.players[1].cash) == ({"MP": 3}, 615)
    assert "its one share" in str(refused(game, "Ann", "MP buys back one of mine"))


def test_reissued_shares_pay_the_company_at_a_new_par():
    game = talk(rich((0, 16)), "Ann: redeem 1 MP from me\nBob: pass\nCy: pass\nDi: pass\nAnn: reissue MP\nBob: buy MP")
    assert (game.companies["MP"].par, game.companies["MP"].cash) == (225, 900 - 300 + 225)
    assert_conserved(game)


def test_the_par_of_a_reissue():
    def pars(**more):
        games = (rich((0, column), **more) for column in (6, 9, 13, 20))
        return [reissue_par(game, game.companies["MP"]) for game in games]

    assert pars() == [90, 110, 160, 300]
    assert pars(options=["original_rules"]) == [90, 110, 160, 200]


def test_sold_out_on_the_top_row_it_keeps_its_price():
    game = talk(rich((0, 9)), "Ann: pass\nBob: pass\nCy: pass\nDi: pass")
    assert game.companies["MP"].cell == (1, 10)


# The river


def st_louis(owner="Bob", phase=None):
    game = table("1870", phase=phase, privates={"MRBC": owner, "GRSC": "Bob"})
    company(game, "MP", 100, operated=False, Ann=6)
    company(game, "IC", 68, Di=6)
    return operating_round(game, "MP", "IC")


def test_nothing_crosses_the_river_while_a_player_owns_the_bridge():
    game = st_louis()
    assert "cross the river" in refusal(game, 0, LayTile("C18", "57", 1))
    assert LayTile("C18", "5", 0) in game.choices(0) and LayTile("C18", "57", 1) in st_louis("IC").choices(0)
    assert not any(lay.exits & {3, 4, 5} for lay in game.track.ways("A16") if fits(game, "A16", lay))


def fits(game, hex, face):
    try:
        return game.track.check_fit(LayTile(hex, face.tile.id, face.rotation))
    except IllegalMove:
        return False


def test_the_mp_buys_the_bridge_early_and_its_home_tile_is_free_and_extra():
    game = st_louis()
    assert "from $20 to $40" in refusal(game, 0, BuyPrivate("MRBC", 41))
    assert "phase 1" in refusal(game, 0, BuyPrivate("GRSC", 20))
    game = talk(game, "Ann: buy the bridge for 40\nBob: accept\nAnn: lay 57 at C18 facing W-E using MRBC")
    game = say(game, "Ann", "lay 9 at C16 facing W-E, lay 9 at C14 facing W-E")
    assert game.companies["MP"].cash == 1000 - 40 - 40 - 40 and "MRBC" in game.state.privates


def test_the_discount_is_only_for_a_lay_in_the_bridges_name():
    game = st_louis("MP")
    with pytest.raises(orders.Refusal, match="using MRBC"):
        orders.play(game, 0, "57 on St. Louis W-E", wary=True)
    game = play(game, LayTile("C18", "57", 1))
    assert game.companies["MP"].cash == 960 and not game.state.privates["MRBC"].used


# Running and connecting


def denver(*order, trains=("2",), options=(), privates=None):
    """The FW has all its track, and has yet to be tested."""
    game = table("1870", phase="2", options=options, privates=privates)
    tiles(game, FORT_WORTH_TO_DENVER)
    company(game, "FW", 72, trains=trains, Bob=6)
    company(game, "IC", 100, Ann=6)
    company(game, "TP", 68, Di=6)
    return operating_round(game, *order, "TP")


def test_a_connection_run_is_extra_and_earns_the_destination_twice():
    game = denver("IC", "FW")
    assert (game.step.name, game.state.operating) == ("destination", "FW")
    game = say(game, "Bob", "destination on map")
    assert "must go from J3 to A2" in refusal(game, 1, Run(()))
    assert "only pay or withhold" in str(refused(game, "Bob", "run, half"))
    game = say(game, "Bob", "run, withhold")
    assert (game.companies["FW"].cash, price(game, "FW"), game.state.operating) == (720 + 20 + 2 * 30, 72, "IC")
    assert say(game, "Ann", "done").state.operating == "FW"


def test_a_station_on_the_charter_brings_no_bonus():
    game = say(denver("IC", "FW"), "Bob", "destination to charter, run best and pay")
    assert (game.companies["FW"].unplaced, game.companies["FW"].revenue, price(game, "FW")) == ([40, 100], 50, 76)


def test_it_connects_when_the_turn_that_made_it_possible_ends_and_the_mover_goes_first():
    game = table("1870", phase="2")
    tiles(game, "J3 57/2, J5 57/0, K4 9/0, L3 9/0, M2 57/0")
    tiles(game, FORT_WORTH_TO_DENVER.replace("J3 57/2, I2 8/3, ", ""))
    tiles(game, "J3 15/2")
    company(game, "FW", 100, trains=["2"], Bob=6)
    company(game, "TP", 68, Di=6)
    tiles(game, "J5 57/1")
    station(game, "TP", "J3")
    game = say(operating_round(game, "TP", "FW"), "Di", "lay 8 at I2 facing NE-SE, wait")
    assert game.state.operating == "TP"
    game = talk(game, "Di: buy 3T\nBob: connect, run best and pay")
    assert Own.of(game).connected == {"FW": "map"} and game.state.operating == "FW"


def test_half_a_dividend_leaves_the_price_and_the_ipo_pays_the_company():
    game = say(denver("FW"), "Bob", "destination to charter, run, withhold")
    game = say(game, "Bob", "run, split")
    assert (game.companies["FW"].cash, game.players[1].cash, price(game, "FW")) == (770 + 20 + 12, 525 + 18, 72)


def test_markers_are_not_doubled_and_an_open_port_pays_others():
    game = table("1870", phase="2", privates={"GSC": "SLSF", "SCC": "SLSF"})
    tiles(game, "M20 57/1, M18 9/1")
    company(game, "GMO", 68, trains=["2"], Bob=6)
    company(game, "SLSF", 100, trains=["2"], Ann=6)

    game.board.add(Station("SLSF", "M22", "c0", beside=True))
    Own.of(game).connected["SLSF"] = "map"
    game = operating_round(game, "SLSF", "GMO")
    assert "2 legal moves" in str(refused(game, "Ann", "port at Mobile"))
    game = say(game, "Ann", "open port at Mobile, cows in Kansas City")
    assert [game.routes.best(game.companies[name]).revenue for name in ("SLSF", "GMO")] == [80, 50]
    game = say(game, "Ann", "close port")
    assert game.routes.best(game.companies["GMO"]).revenue == 40 and list(game.state.privates) == ["SCC"]


@pytest.mark.parametrize(("options", "slots"), [((), 1), (("station_wars",), 0)])
def test_a_destination_station_takes_a_slot_only_in_station_wars(options, slots):
    game = table("1870", phase="2", options=options)
    tiles(game, "J5 57/2, K6 9/2, L7 8/2, L9 9/1, L11 57/1, L13 8/5, M14 57/2, N15 8/2, N17 57/1")
    company(game, "TP", 68, trains=["4"], Di=6)
    game = say(operating_round(game, "TP"), "Di", "connect")
    assert game.stations.free_slots(("N17", "c0")) == slots and len(game.board.stations_of("TP")) == 2


# Options


def test_diesels_replace_the_last_three_trains():
    game = table("1870", options=["diesels"], phase="5")
    assert [card.name for card in game.depot.on_sale()] == ["6", "D"] and list(game.edition.phases)[-2:] == ["5", "D"]
    assert game.edition.value(game.board.stop(("A2", "c0")), "D") == 50


def test_the_game_may_finish_on_400():
    for options in ((), ("finish_on_400",)):
        game = rich((0, 19), options)
        game.market.move(game.companies["MP"], "right")
        assert game.over == bool(options)


def test_original_rules_bring_the_other_options():
    game = table("1870", options=["original_rules"])
    assert (game.track.left("8"), game.edition.cells[4, 0].zones, len(game.setup.options)) == (20, {"orange"}, 6)
