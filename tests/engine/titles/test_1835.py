"""1835's corners, and the rules that no log reaches."""

import pytest

from engine.errors import BadSetup, IllegalMove
from engine.game import Game
from engine.mechanics.nationalising import Nationalise
from engine.moves import (
    Bankrupt,
    BuyShare,
    BuyTrain,
    Discard,
    Dividend,
    LayTile,
    Par,
    Pass,
    PlaceStation,
    Run,
    SellShares,
)
from engine.titles.t1835.packet import BuyItem, on_offer
from engine.titles.t1835.parts import Own
from engine.titles.t1835.prussian import ExchangePapers, FormPrussian, form
from engine.titles.t1835.shares import TakeSmall
from tests.engine.routes.boards import position, run
from tests.engine.routes.exhaustive import Exhaustive
from tests.players import NAMES, assert_conserved, assert_survives_storage, play_out
from tests.positions import (
    give_trains,
    operating_round,
    pass_until,
    play,
    refusal,
    set_cash,
    stock_round,
    table,
    tiles,
)

ANN, BOB, CY, DI = range(4)


def new(*options):
    return Game.new("1835", NAMES[:4], 1, options)


def board(phase=None, privates=None, options=(), **minors):
    """The packet is sold. `board(Ann="1 2")` gives those minors an owner, and the others have gone."""
    game = table("1835", 4, options, phase, privates)
    Own.of(game).unsold.clear()
    owners = {minor: NAMES.index(name) for name, owned in minors.items() for minor in owned.split()}
    Own.of(game).founder = owners.get("2", 0)
    for name in "123456":
        if name in owners:
            game.companies[name].president, game.companies[name].floated = owners[name], True
            game.stations.place_homes(game.companies[name])
        else:
            del game.companies[name]
            game.state.homes[:] = [home for home in game.state.homes if home.company != name]
    return game


def started(game, name, cash=None, trains=(), turns=2, **holdings):
    """Holdings are the sizes of certificates in shares, besides the president's, which the first named has."""
    company = game.companies[name]
    game.shares.start(game.players[NAMES.index(next(iter(holdings)))], company, game.shares.pars(company)[0], free=True)
    for holder, sizes in holdings.items():
        for size in sizes:
            game.shares.give(game.players[NAMES.index(holder)], company, "ipo", "", size)
    company.turns = turns if company.floated else 0
    if cash is not None:
        set_cash(game, name, cash)
    give_trains(game, name, *trains)
    return company


def at_trains(game, *order):
    return pass_until(operating_round(game, *order), "trains")


def before_the_first_4(**minors):
    """BY is about to buy it."""
    game = board("3", {"BB": "Bob", "HB": "Cy"}, **minors)
    game.state.depot.update({"3": 0, "3+3": 0})
    started(game, "BY", cash=2500, Di=[1, 1, 1])
    return game


def prussian(phase="5"):
    game = board(phase, Ann="2")
    form(game)
    game.agenda.clear()
    return game, game.companies["PR"]


# The start packet


def test_the_packet_is_sold_row_by_row():
    game = new()
    assert on_offer(game) == ["NF", "1"]
    assert "not on offer yet" in refusal(game, ANN, BuyItem("LD"))
    assert on_offer(play(game, BuyItem("1"))) == ["NF", "LD"]
    assert on_offer(play(game, BuyItem("LD"), BuyItem("2"))) == ["NF"]
    assert (game.companies["2"].cash, game.companies["SX"].president, game.state.priority) == (170, BOB, DI)


@pytest.mark.parametrize(("option", "seats"), [("clemens", "321001230"), ("snake", "012332100")])
def test_the_first_laps(option, seats):
    game, turns = new(option), ""
    for number in range(9):
        turns += str(game.step.player)
        play(game, Pass() if number % 3 else game.choices(game.step.player)[0])
    assert turns == seats


def test_clemens_and_snake_exclude_each_other():
    with pytest.raises(BadSetup, match="cannot be played together"):
        new("clemens", "snake")


def test_three_gifts_do_not_float_by_and_clemens_keeps_the_minors_waiting():
    game = play(new("clemens"), *map(BuyItem, ("NF", "OBB", "PfB", "1")), *[Pass()] * 4)
    by = game.companies["BY"]
    assert (game.state.round.label, by.floated, by.president, game.companies["1"].turns) == ("Start 2", False, None, 0)
    play(game, BuyItem("BY"))
    assert (by.floated, by.cash) == (True, 460)


# Shares


def test_a_sale_alone_is_a_pass_and_a_second_sale_fetches_the_first_price():
    game = board()
    by = started(game, "BY", trains=["2"], Ann=[1, 1, 1])
    play(stock_round(game), SellShares("BY", 1), SellShares("BY", 1))
    assert (game.players[ANN].cash, game.market.price(by)) == (475 + 2 * 92, 88)
    play(game, *[Pass()] * 4)
    assert (game.state.round.kind, game.state.priority) == ("OR", ANN)


def test_corporations_are_released_in_order_and_starting_one_is_buying():
    game = board()
    started(game, "BY", Ann=[1] * 8)
    started(game, "SX", Bob=[1] * 7)
    game.companies["SX"].turns = 0
    assert "until 100% of SX" in refusal(stock_round(game, "Cy"), CY, Par("BA", 84))
    play(game, BuyShare("SX", "ipo"), Par("BA", 84))
    assert game.state.priority == ANN
    assert "only by exchange" in refusal(game, ANN, Par("PR", 154))
    play(game, BuyShare("PR", "ipo", 2))
    assert (game.players[ANN].cash, game.companies["PR"].president) == (475 - 154, None)
    assert "until it has operated" in refusal(game, ANN, SellShares("PR", 2, (2,)))
    assert game.shares.limit_for(game.players[ANN]) == 16


def test_the_prussian_is_priced_for_ten_per_cent_and_changes_hands_for_ten():
    game, pr = prussian()
    for size in (1, 1):
        game.shares.give(game.players[BOB], pr, "reserved", "", size)
    assert "sold whole" in refusal(stock_round(game), ANN, SellShares("PR", 1))
    play(game, SellShares("PR", 2))
    assert (game.players[ANN].cash, pr.president, pr.pool, game.players[BOB].shares) == (475 + 154, BOB, 2, {"PR": 2})


def rivals():
    game = board()
    started(game, "HE", Ann=[1, 1], Bob=[1, 1, 2])
    return stock_round(game)


def test_an_outgoing_president_gets_the_large_certificate_and_may_ask_for_two_small():
    game = play(rivals(), SellShares("HE", 1))
    he = game.companies["HE"]
    assert (he.president, game.shares.large(he, ANN)) == (BOB, (2,))
    refusal(game, BOB, TakeSmall("HE"))
    game.play(ANN, TakeSmall("HE"))
    assert (game.shares.large(he, ANN), game.shares.large(he, BOB)) == ((), (2,))
    refusal(game, ANN, TakeSmall("HE"))


def test_dumping_mixed_certificates_is_one_drop_at_one_price():
    game = play(rivals(), SellShares("HE", 4))
    assert (game.players[ANN].cash, game.market.price(game.companies["HE"])) == (475 + 4 * 84, 80)
    assert game.shares.large(game.companies["HE"], "pool") == (2,)
    game.play(ANN, TakeSmall("HE"))
    assert game.shares.large(game.companies["HE"], "pool") == ()
    assert_conserved(game)


def test_nationalising_five_per_cent_rounds_down_and_reserved_shares_do_not_hold_the_price():
    game, pr = prussian()
    for source, size in [*[("ipo", 2)] * 4, ("reserved", 1)]:
        game.shares.give(game.players[ANN], pr, source, "", size)
    game.shares.give(game.players[BOB], pr, "reserved", "", 1)
    play(stock_round(game), Nationalise("PR", BOB))
    assert game.players[BOB].cash == 475 + 115
    pass_until(game, "track")
    assert game.market.price(pr) == 170


# Stations and privates


def test_a_station_costs_by_the_shortest_way_over_the_board():
    game = board()
    cost = game.stations.cost
    assert (cost(game.companies["BY"], ("H20", "c0")), cost(game.companies["MS"], ("F12", "c0"))) == (160, 60)


def test_bas_president_picks_its_city_before_the_pfb_takes_the_other():
    game = board("3", {"PfB": "Ann"})
    started(game, "BY", Ann=[1, 1, 1])
    started(game, "BA", Bob=[1, 1, 1])
    assert "needs a tile" in refusal(operating_round(game, "BY"), ANN, PlaceStation("L6", "c1", "PfB"))
    play(game, next(move for move in game.choices(ANN) if getattr(move, "using", "")))
    assert game.decisions[0].player == BOB
    refusal(game, ANN, PlaceStation("L6", "c1", "PfB"))
    play(game, PlaceStation("L6", "c1"), PlaceStation("L6", "c0", "PfB"))
    assert (game.board.occupants(("L6", "c0")), "PfB" in game.state.privates, game.step.name) == (
        ["BY"],
        False,
        "track",
    )


def test_on_a_green_tile_ba_picks_its_city_in_its_first_turn():
    game = board("3")
    tiles(game, "L6 210/0")
    started(game, "BA", Bob=[1, 1, 1])
    assert not game.board.stations_of("BA")
    assert operating_round(game, "BA").step.name == "home station"


def test_the_obb_lays_one_tile_a_round_and_closes_when_both_hexes_are_built():
    game = board(privates={"OBB": "Ann"}, Ann="1")
    by = started(game, "BY", Ann=[1, 1, 1])
    assert "only a corporation" in refusal(operating_round(game, "1"), ANN, LayTile("M15", "4", 0, "OBB"))
    play(operating_round(game, "BY"), LayTile("M15", "4", 0, "OBB"))
    assert "one tile of this round" in refusal(game, ANN, LayTile("M17", "9", 1, "OBB"))
    play(operating_round(game, "BY", part=2), LayTile("M17", "9", 1, "OBB"))
    assert (by.cash, game.state.privates, game.step.laid) == (460, {}, [])


def test_the_prussian_keeps_a_station_for_each_minors_hex_and_berlin_is_open_to_all():
    game = board("4", Ann="1 2 3 4 5 6")
    tiles(game, "E19 209/0")
    game.stations.check_space(game.companies["SX"], ("E19", "c0"))
    form(game)
    pr = game.companies["PR"]
    for hex in ("A11", "F12"):
        game.stations.check_space(pr, (hex, "c0"))
        game.stations.place(pr, (hex, "c0"), free=True)
    with pytest.raises(IllegalMove, match="must keep its other stations"):
        game.stations.check_space(pr, ("F10", "c0"))


def test_unconnected_building_is_an_option():
    for options in ((), ("unconnected_building",)):
        game = board(options=options, Ann="1")
        assert (LayTile("D18", "9", 0) in operating_round(game, "1").choices(ANN)) == bool(options)


# Routes


@pytest.mark.parametrize(("phase", "revenue"), [("2", 0), ("3", 80), ("5", 0)])
def test_elsass_is_open_only_in_the_green_phases(phase, revenue):
    game, company = position("1835", phase, "BA", "2", "L6 210/0", "L6:c0 L6:c1")
    assert (game.routes.best(company).revenue, game.routes.can_run(company)) == (revenue, bool(revenue))


def test_crossing_the_elbe_costs_ten_in_the_judge_and_the_search():
    game, company = position("1835", "5", "BY", "3 3", "C11 221/0, B12 4/0, D10 4/0", "C11")
    assert game.routes.judge(company, run(game, "3 B12 C11 D10")).revenue == 70
    assert game.routes.judge(company, run(game, "3 B12 C11 C13")).revenue == 80
    assert game.routes.best(company).revenue == max(Exhaustive(game, company, 10**5).totals())[0] == 150


# The Prussian


def test_forming_and_exchanging_interrupt_the_buyer_and_no_paper_earns_twice():
    game = before_the_first_4(Ann="1 2", Bob="5")
    give_trains(game, "2", "3")
    set_cash(game, "2", 140)
    play(at_trains(game, "BY"), BuyTrain("4", "bank", 360), FormPrussian(), ExchangePapers(()))
    refusal(game, BOB, ExchangePapers(("HB",)))
    play(game, ExchangePapers(("5", "BB")), ExchangePapers(()))
    pr = game.companies["PR"]
    assert (pr.cash, pr.president, pr.trains[0].name, len(game.board.stations_of("PR"))) == (140, BOB, "3", 1)
    assert (game.step.acts_for(), Own.of(game).unearning) == ("BY", {ANN: 2, BOB: 3})
    play(game, BuyTrain("4", "bank", 360), BuyTrain("4", "bank", 360))
    assert (game.state.round.label, game.step.name, Own.of(game).unearning) == ("OR 2.2", "exchange", {})


def test_formed_in_minor_1s_turn_it_operates_in_that_round_and_pays_only_papers_that_have_not_earned():
    game = before_the_first_4(Ann="1", Di="2")
    set_cash(game, "1", 360)
    tiles(game, "E17 9/1, E15 8/4, F14 57/0")
    play(at_trains(game, "1", "2", "BY"), BuyTrain("4", "bank", 360), FormPrussian())
    play(game, ExchangePapers(("1",)), ExchangePapers(("BB",)), ExchangePapers(()))
    assert (game.state.round.label, game.state.operating) == ("OR 2.1", "PR")
    pass_until(game, "run")
    play(game, Run(game.routes.best(game.companies["PR"]).routes), Dividend("pay"))
    assert [player.cash - 475 for player in game.players] == [0, 0, 0, 5]


def test_the_4_plus_4_forces_it_to_form_but_brings_no_further_exchange():
    for forms, step in ((False, "exchange"), (True, "trains")):
        game = before_the_first_4(Ann="2")
        game.state.depot["4"] = 1
        play(at_trains(game, "BY"), BuyTrain("4", "bank", 360), FormPrussian(forms))
        play(game, *[ExchangePapers(())] * 2 * forms, BuyTrain("4+4", "bank", 440))
        assert (game.companies["PR"].floated, game.step.name) == (True, step)


def test_the_first_5_brings_in_every_paper_and_the_prussian_discards_to_three():
    game = board("4+4", {"BB": "Bob", "NF": "Cy"}, Ann="1 2 3 4")
    game.state.depot["4+4"] = 0
    for minor in "1234":
        give_trains(game, minor, "3")
    form(game)
    started(game, "BY", cash=500, Di=[1, 1, 1])
    play(at_trains(game, "BY"), BuyTrain("5", "bank", 500))
    assert (game.step.name, game.state.privates, game.players[BOB].shares) == ("discard", {}, {"PR": 2})
    play(game, Discard("3"))
    assert len(game.companies["PR"].trains) == 3


# Forced purchases and bankruptcy


def needy(cash=0, **holdings):
    game = board("5", **holdings.pop("minors", {}))
    started(game, "SX", cash=0, **holdings)
    set_cash(game, "Ann", cash)
    return game


def test_shares_sold_for_a_dearer_train_bind_the_president_to_it():
    game = needy(420, Ann=[1, 1, 1])
    started(game, "BY", trains=["3"], Bob=[1, 1], Ann=[1, 1])
    give_trains(game, "BY", "4")
    game.depot.discard(game.companies["BY"], game.companies["BY"].trains[1])
    assert BuyTrain("4", "pool", 360, with_cash=True) in at_trains(game, "SX").choices(ANN)
    assert "fewer" in refusal(game, ANN, SellShares("BY", 2))
    play(game, SellShares("BY", 1))
    assert "dearer train" in refusal(game, ANN, BuyTrain("4", "pool", 360, with_cash=True))
    play(game, BuyTrain("5", "bank", 500, with_cash=True))


def test_a_bankrupts_corporation_gets_a_loan_and_a_caretaker_and_must_repay():
    game = needy(30, Ann=[1, 1], Cy=[1])
    sx = game.companies["SX"]
    play(at_trains(game, "SX"), Bankrupt())
    assert (Own.of(game).debts, sx.president, game.shares.runs(sx), sx.pool) == ({"SX": 500 - 30 - 2 * 84}, None, CY, 4)
    assert game.shares.worth(game.players[ANN]) == 0
    tiles(game, "H16 57/1, H18 9/1, H20 202/1")
    pass_until(operating_round(game, "SX"), "run")
    play(game, Run(game.routes.best(sx).routes))
    assert (Own.of(game).debts, sx.cash) == ({"SX": 302 - 50}, 0)
    assert_survives_storage(game)
    for buyer, size in (("Cy", 1), ("Bob", 2)):
        trial = play(stock_round(game.copy(), buyer), BuyShare("SX", "pool", size))
        assert trial.companies["SX"].president == NAMES.index(buyer)


def test_the_bank_lends_for_a_caretaker_who_pays_nothing():
    game = needy(Ann=[1, 1], Cy=[1])
    play(at_trains(game, "SX"), Bankrupt())
    debt = Own.of(game).debts["SX"]
    game.companies["SX"].trains.clear()
    play(pass_until(operating_round(game, "SX"), "track"), Pass())
    assert (Own.of(game).debts["SX"], game.players[CY].cash) == (debt + 500, 475)


def test_a_bankrupts_papers_go_into_the_pool_at_the_first_chance():
    game = board("4", {"BB": "Ann", "NF": "Ann"}, Ann="2 3", Bob="4")
    started(game, "SX", cash=0, Ann=[1], Cy=[1, 1])
    set_cash(game, "Ann", 0)
    play(at_trains(game, "SX"), Bankrupt())
    pr = game.companies["PR"]
    assert (pr.floated, pr.pool, game.state.privates, game.companies["SX"].president) == (True, 5, {}, CY)
    play(game, ExchangePapers(("4",)))
    assert pr.president == BOB


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_game_of_paupers_ends_with_everything_conserved(seed):
    game = Game.new("1835", NAMES[:6], seed)
    for _ in play_out(game, seed, greedy=True):
        if not game.over and game.step.name == "trains" and game.step.must_buy(game) and game.state.phase != "2":
            set_cash(game, game.step.company, 0)
            set_cash(game, game.name(game.decisions[0].player), 0)
            game.go_on()
        assert_conserved(game)
    assert any(player.bankrupt for player in game.players)
