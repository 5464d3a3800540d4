"""1849's own rules, on built positions."""

import pytest

from engine.game import Game
from engine.mechanics.loans import RepayLoans, TakeLoan
from engine.mechanics.ruin import LeaveGame, PlayOn
from engine.mechanics.station_trade import BuyPlacedStation
from engine.moves import (
    Accept,
    Bankrupt,
    BuyPrivate,
    BuyShare,
    BuyTrain,
    Dividend,
    Issue,
    LayTile,
    Par,
    Pass,
    PlaceStation,
    Redeem,
    Run,
    SellShares,
)
from engine.titles.t1849.parts import BuyLicence, CloseSMS, PlacePortMarker, TakeCertificates
from engine.titles.t1849.queue import next_to_start, queue, send_to_back
from tests import positions
from tests.engine.routes.boards import run
from tests.players import NAMES, assert_conserved
from tests.positions import (
    company,
    operating_round,
    pass_until,
    play,
    player,
    refusal,
    set_cash,
    station,
    stock_round,
    tiles,
)

ANN, BOB, CY = range(3)
LAST = (2,)
ADVANCED = ("acquiring_station_tokens", "bonds", "electric_dreams")


def table(order="ATA CTL IFT RCS SFA AFG", **changes):
    game = positions.table("1849", 4, **changes)
    for name in order.split():
        send_to_back(game, name)
    return game


def last_to(game, name, place):
    """Whoever is there must have been given the two shares."""
    game.companies[name].large[0].place = NAMES.index(place) if place in NAMES else place


def where_last(game, name):
    return game.companies[name].large[0].place


def offered(game, kind):
    return [move for move in game.choices(game.decisions[0].player) if isinstance(move, kind)]


def price(game, name):
    return game.market.price(game.companies[name])


def cannot_pay(game, name="CTL"):
    """Marsala's printed track gives the CTL a route."""
    set_cash(game, name, 0)
    set_cash(game, "Ann", 0)
    return pass_until(operating_round(game, name), "trains")


# Setting up and starting


def test_the_queue_is_drawn_as_on_the_site_and_three_players_have_five_corporations():
    game = Game.new("1849", NAMES[:3], 27939)
    assert queue(game) == ["SFA", "IFT", "ATA", "CTL", "AFG"]
    assert [game.state.depot[train] for train in ("6H", "8H", "16H")] == [3, 2, 4]
    assert all(home.company != "RCS" for home in game.state.homes)


def test_the_options_of_the_queue():
    game = Game.new("1849", NAMES[:4], 27939, ["delay_ift", "reduced_4p_corps"])
    assert queue(game) == ["SFA", "CTL", "ATA", "IFT", "AFG"]
    assert game.shares.certificate_limit() == 9
    assert Game.new("1849", NAMES[:5], 1, ["reduced_4p_corps"]).companies.keys() == table().companies.keys()


def test_only_the_first_of_the_queue_starts_and_its_founder_may_add_two_singles():
    game = stock_round(table())
    assert "ATA is next" in refusal(game, ANN, Par("CTL", 68))
    assert "only at L.68, L.100" in refusal(game, ANN, Par("ATA", 144))
    play(game, Par("ATA", 68), BuyShare("ATA", "treasury"), BuyShare("ATA", "treasury"))
    assert game.companies["ATA"].cash == 4 * 68 - 30 and game.board.stations_of("ATA")
    assert game.decisions[0].player == BOB


def test_the_afg_is_shut_out_while_it_has_no_home_to_choose():
    game = table("AFG ATA CTL IFT RCS SFA")
    company(game, "ATA", 100, Ann=2).unplaced += [0] * 3
    company(game, "CTL", 100, Bob=2)
    station(game, "CTL", "M9")
    for hex in ("C1", "H8", "M9", "M11", "B14"):
        station(game, "ATA", hex)
    assert queue(game)[-1] == "AFG"
    stock_round(game)
    assert "needs a free slot" in refusal(game, ANN, Par("AFG", 68))
    game.shares.close(game.companies["CTL"])
    assert game.state.own.shut_out == ["AFG"]
    assert stock_round(game, number=3).state.own.shut_out == []


# The last certificate


def test_singles_in_the_pool_do_not_shield_a_last_certificate_alone_in_the_treasury():
    game = table()
    company(game, "ATA", 100, pool=5, Bob=3)
    stock_round(game)
    assert offered(game, BuyShare) == [BuyShare("ATA", "treasury", 2), BuyShare("ATA", "pool")]


def test_the_outgoing_president_may_take_the_certificate_that_made_the_new_one():
    game = table()
    company(game, "ATA", 100, Bob=3, Ann=2, Cy=3)
    play(stock_round(game), BuyShare("ATA", "treasury", 2))
    assert game.decisions[0].player == BOB
    play(game, TakeCertificates(last=True))
    assert (game.companies["ATA"].president, where_last(game, "ATA")) == (ANN, BOB)
    play(game, SellShares("ATA", 2, LAST))
    assert (where_last(game, "ATA"), price(game, "ATA")) == ("pool", 87)
    assert_conserved(game)


@pytest.mark.parametrize("pool", [0, 1])
def test_half_a_presidency_is_sold_only_if_there_is_change(pool):
    game = table()
    company(game, "ATA", 100, pool=pool, Ann=2, Bob=2, Cy=2)
    last_to(game, "ATA", "Bob")
    stock_round(game)
    if not pool:
        assert "no singles as change" in refusal(game, ANN, SellShares("ATA", 1))
    play(game, SellShares("ATA", 1 if pool else 2))
    assert (game.companies["ATA"].president, where_last(game, "ATA")) == (BOB, "pool")
    assert_conserved(game)


def test_a_president_with_both_big_certificates_sells_20_or_40_per_cent():
    game = table()
    company(game, "ATA", 100, Ann=4, Bob=2)
    last_to(game, "ATA", "Ann")
    assert offered(stock_round(game), SellShares) == [SellShares("ATA", 2, LAST), SellShares("ATA", 4, LAST)]


def test_a_sale_that_closes_the_corporation_leaves_nothing_to_choose():
    game = table()
    company(game, "ATA", 100, cell=(8, 0), Ann=4, Bob=4)
    last_to(game, "ATA", "Bob")
    play(stock_round(game), SellShares("ATA", 1))
    assert not game.companies["ATA"].started and game.step.name == "stock turn"


def test_the_last_certificate_is_issued_last_and_redeemed_last():
    game = table()
    company(game, "ATA", 100, pool=1, Ann=5)
    pass_until(operating_round(game, "ATA"), "issue or redeem")
    assert offered(game, (Issue, Redeem)) == [Issue(1), Issue(2), Issue(4, LAST), Redeem(1)]


# The price chart


def test_corporations_sold_in_one_turn_keep_their_order():
    game = table()
    for name in ("ATA", "CTL"):
        company(game, name, 100, Ann=3)
    play(stock_round(game), SellShares("CTL", 1), SellShares("ATA", 1))
    assert [each.id for each in game.market.in_order(game.companies.values())][:2] == ["ATA", "CTL"]


@pytest.mark.parametrize(
    ("cell", "early", "late"), [((2, 12), 240, 242), ((0, 12), 276, 306), ((3, 13), 230, 242), ((0, 11), 276, 276)]
)
def test_the_blue_zone_opens_with_the_16h(cell, early, late):
    for phase, wanted in (("12H", early), ("16H", late)):
        game = table(phase=phase)
        game.market.move(company(game, "ATA", 100, cell=cell, Ann=2), "right")
        assert price(game, "ATA") == wanted


def test_the_top_reached_in_a_stock_round_ends_the_game_with_that_corporations_turn():
    game = table(phase="16H")
    company(game, "ATA", 100, cell=(1, 15), cash=0, Ann=6, Bob=4)
    last_to(game, "ATA", "Bob")
    company(game, "SFA", 100, Cy=2)
    stock_round(game)
    while not game.over:
        play(game, Pass())
    assert game.state.result.reason == "stock_market"
    assert (game.companies["ATA"].turns, game.companies["SFA"].turns) == (2, 1)


# Track and routes


def test_standard_and_narrow_track_do_not_join_at_a_side():
    game = table()
    ata = company(game, "ATA", 100, trains=["6H"], Ann=2)
    operating_round(game, "ATA")
    assert "other gauge" in refusal(game, ANN, LayTile("L12", "8", 5))
    tiles(game, "L12 8/5")
    assert not game.routes.has_route(ata) and game.routes.best(ata).revenue == 0
    pass_until(game, "trains")
    with pytest.raises(Exception, match="gauge changes"):
        game.routes.judge(ata, run(game, "6H M13 L12 M11"))


def test_the_first_tile_at_home_may_be_turned_any_way():
    game = table()
    company(game, "SFA", 100, Ann=2)
    tiles(game, "H6 79/0")
    operating_round(game, "SFA")
    assert len(offered(game, LayTile)) == len(list(game.track.ways("J6"))) > 5


@pytest.mark.parametrize(
    ("tile", "owner", "cost"), [("8", "Ann", 160), ("78", "Ann", 40), ("8", "CTL", 80), ("78", "CTL", 40)]
)
def test_terrain_costs_a_quarter_in_narrow_gauge_and_half_with_the_sigi(tile, owner, cost):
    game = table(privates={"SIGI": owner})
    ctl = company(game, "CTL", 100, cash=500, Ann=2)
    operating_round(game, "CTL")
    play(game, next(move for move in offered(game, LayTile) if (move.hex, move.tile) == ("D2", tile)))
    assert ctl.cash == 500 - cost


@pytest.mark.parametrize(("train", "length", "best"), [("4H", 6, 40), ("6H", 6, 60), ("R6H", 6, 60)])
def test_a_leg_in_the_wrong_gauge_counts_double(train, length, best):
    game = table()
    ata = company(game, "ATA", 100, trains=[train], Ann=2)
    tiles(game, "L12 78/5, N10 58/2")
    (route,) = run(game, f"{train} M13 L12 M11 N10 M9")
    assert game.routes.distance(train, route.path) == length
    assert game.routes.best(ata).revenue == (30 if train == "4H" else best)


def test_a_port_alone_is_no_route():
    game = table()
    rcs = company(game, "RCS", 100, Ann=2)
    assert not game.routes.has_route(rcs)
    assert Pass() in pass_until(operating_round(game, "RCS"), "trains").choices(ANN)
    positions.give_trains(game, "RCS", "4H")
    assert not game.routes.can_run(rcs)
    with pytest.raises(Exception, match="needs two stops"):
        game.routes.judge(rcs, run(game, "4H C5 A5"))


def test_the_port_marker_pays_its_own_corporation_until_that_closes():
    game = table(phase="6H", privates={"CNM": "RCS"})
    rcs = company(game, "RCS", 100, trains=["4H"], Ann=2)
    tiles(game, "D6 9/2, E7 4/2")
    play(operating_round(game, "RCS"), PlacePortMarker("A5"))
    assert game.routes.best(rcs).revenue == 10 + 50 + 10 + 20 and not game.state.privates
    game.shares.close(rcs)
    assert game.state.own.port_marker is None


def test_the_sms_builds_and_places_a_station_far_from_home():
    game = table(phase="6H", privates={"SMS": "RCS"})
    company(game, "RCS", 100, Ann=2)
    play(operating_round(game, "RCS"), CloseSMS())
    assert "coastal city" in refusal(game, ANN, LayTile("D6", "9", 2))
    play(game, next(move for move in offered(game, LayTile) if move.hex == "H12"))
    assert offered(game, PlaceStation) == [PlaceStation("H12")]


# Emergencies, failure and closing


def test_the_last_certificate_may_be_sold_for_a_small_shortfall():
    game = table()
    company(game, "ATA", 100, Bob=4, Ann=3)
    last_to(game, "ATA", "Ann")
    company(game, "CTL", 100, Ann=2)
    set_cash(cannot_pay(game), "Ann", 70)
    assert offered(game, SellShares) == [SellShares("ATA", 1), SellShares("ATA", 2, LAST)]


def test_a_corporation_cannot_be_sold_in_the_emergency_of_its_first_turn():
    game = table()
    company(game, "ATA", 100, Bob=2, Ann=1)
    company(game, "CTL", 100, Ann=4).turns = 0
    assert offered(cannot_pay(game), SellShares) == [SellShares("ATA", 1)]


def test_a_failed_president_who_has_another_corporation_plays_on_without_a_loan():
    game = table()
    company(game, "CTL", 100, Ann=2)
    company(game, "ATA", 100, Ann=2)
    play(cannot_pay(game), Bankrupt())
    assert player(game, "Ann").shares == {"ATA": 2} and not player(game, "Ann").loans
    assert queue(game)[-1] == "CTL" and game.step.name != "bankruptcy"
    assert_conserved(game)


def test_one_with_only_a_private_must_borrow_or_leave():
    game = table(privates={"RSA": "Ann"})
    company(game, "CTL", 100, Ann=2)
    play(cannot_pay(game), Bankrupt())
    assert game.choices(ANN) == [PlayOn(), LeaveGame()]
    borrowed = play(game.copy(), PlayOn())
    assert borrowed.shares.worth(player(borrowed, "Ann")) == player(borrowed, "Ann").cash + 150 - 750
    play(game, LeaveGame())
    assert ANN not in game.clockwise(BOB) and game.shares.certificate_limit() == 11


def test_one_who_has_left_is_still_asked_about_their_private():
    game = table(phase="6H", privates={"SIGI": "Ann"})
    company(game, "SFA", 100, Bob=2)
    player(game, "Ann").bankrupt = True
    play(operating_round(game, "SFA"), BuyPrivate("SIGI", 50))
    assert Accept(1) in game.choices(ANN)


def test_the_rsa_has_nothing_to_do_with_its_corporations_second_start():
    game = table(privates={"RSA": "Ann"})
    game.state.privates["RSA"].presidency = "CTL"
    game.shares.close(company(game, "CTL", 100, Ann=2))
    for name in queue(game)[:-1]:
        send_to_back(game, name)
    play(stock_round(game), Par("CTL", 100))
    assert game.companies["CTL"].cash == 200 - 40
    play(pass_until(operating_round(game, "CTL"), "trains"), BuyTrain("4H", "bank", 100))
    assert "RSA" in game.state.privates


def test_a_corporation_that_closes_in_a_stock_round_waits_for_the_next():
    game = table()
    for name in ("CTL", "IFT", "RCS", "SFA", "AFG"):
        company(game, name, 100, home=False, Bob=2)
    company(game, "ATA", 100, cell=(8, 0), trains=["4H"], Ann=3)
    play(stock_round(game), SellShares("ATA", 1))
    assert next_to_start(game) is None and not game.state.train_pool
    assert next_to_start(stock_round(game, number=3)) == "ATA"


def test_the_earthquake_closes_an_afg_that_has_only_messina_and_the_next_turn_is_whole():
    game = table(phase="10H")
    game.state.depot["10H"] = 0
    company(game, "AFG", 100, home=False, Ann=2)
    company(game, "SFA", 100, Bob=2)
    tiles(game, "B14 655/0")
    station(game, "AFG", "B14")
    station(game, "SFA", "B14")
    left = game.track.left("655")
    play(pass_until(operating_round(game, "AFG", "SFA"), "trains"), BuyTrain("12H", "bank", 800))
    assert not game.companies["AFG"].started and "B14" not in game.state.tiles
    assert (game.track.left("655"), len(game.companies["SFA"].unplaced)) == (left, 1)
    assert "earthquake" in refusal(game, BOB, LayTile("B14", "655", 0))
    assert [step.acts_for() for step in game.agenda if step.name == "trains"] == ["SFA"]


# The options


def test_one_station_a_turn_is_bought_and_never_a_home():
    game = table(phase="6H", options=ADVANCED)
    ctl, ata = company(game, "CTL", 100, Ann=2), company(game, "ATA", 100, cash=0, Bob=2)
    station(game, "ATA", "C1")
    pass_until(operating_round(game, "CTL"), "station trade")
    assert "home" in refusal(game, ANN, BuyPlacedStation("M13", "ATA", 10))
    play(game, BuyPlacedStation("C1", "ATA", 10), Accept(1))
    assert game.board.occupants(("C1", "c0")) == ["CTL"]
    assert (ata.cash, len(ata.unplaced), len(ctl.unplaced)) == (10, 2, 1)


def test_a_bond_moves_the_price_costs_interest_and_counts_against_the_shares():
    game = table(phase="8H", options=ADVANCED)
    sfa = company(game, "SFA", 100, cash=100, Ann=2)
    pass_until(operating_round(game, "SFA"), "bond")
    before = price(game, "SFA")
    play(game, TakeLoan())
    assert sfa.cash == 600 and price(game, "SFA") < before
    assert game.shares.value(player(game, "Ann"), sfa) == 2 * (price(game, "SFA") - 100)
    play(pass_until(game, "bond"), RepayLoans())
    assert (sfa.cash, sfa.loans) == (50, 0)


def test_a_president_who_cannot_raise_the_interest_fails():
    game = table(phase="8H", options=ADVANCED)
    company(game, "SFA", 100, cash=0, Ann=2).loans = 1
    set_cash(game, "Ann", 10)
    play(pass_until(operating_round(game, "SFA"), "debt"), Bankrupt())
    assert not game.companies["SFA"].started and game.step.name == "bankruptcy"


def test_an_e_train_needs_a_licence_doubles_the_great_cities_and_keeps_off_narrow_gauge():
    game = table(phase="12H", options=ADVANCED)
    rcs = company(game, "RCS", 100, cash=1650, Ann=2)
    tiles(game, "D6 9/2, E7 4/2, B4 77/5")
    pass_until(operating_round(game, "RCS"), "licence")
    unlicensed = play(game.copy(), Pass())
    assert "licence" in refusal(unlicensed, ANN, BuyTrain("E", "bank", 550)) and unlicensed.depot.cheapest() == 800
    play(game, BuyLicence(), BuyTrain("E", "bank", 550))
    assert rcs.cash == 0 and game.routes.best(rcs).revenue == 10 + 2 * 50 + 10


def test_a_dividend_equal_to_the_price_raises_it_and_pool_shares_pay_nobody():
    game = table()
    ctl = company(game, "CTL", 100, cell=(8, 3), cash=0, trains=["4H"], pool=2, Ann=2)
    pass_until(operating_round(game, "CTL"), "run")
    play(game, Run(game.routes.best(ctl).routes), Dividend("pay"))
    assert (ctl.revenue, ctl.cash, price(game, "CTL")) == (40, 24, 45)
