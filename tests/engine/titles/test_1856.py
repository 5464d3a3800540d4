"""1856's own rules, and the corners that players have reported, typed as orders."""

from engine.mechanics.loans import TakeLoan
from engine.moves import BuyShare, BuyTrain, LayTile, PlaceStation, SellShares
from engine.titles.t1856.building import is_connected
from engine.titles.t1856.cgr import starting_cell
from engine.titles.t1856.parts import Destination, Figures, Own, terms_now
from tests.players import assert_conserved
from tests.positions import company, operating_round, refusal, set_cash, station, stock_round, table, tiles
from tests.typed import refused, say, talk


def firm(game, name, par=100, cash=0, loans=0, funding="escrow", **more):
    """One that has floated."""
    Own.of(game).funding[name] = funding
    found = company(game, name, par, cash, **more)
    found.floated = found.operated = True
    found.loans = loans
    game.stations.place_homes(found)
    return found


def london(phase=None, cash=0, loans=0, trains=(), options=(), privates=None, **holdings):
    """The GW has a route, from London to St. Thomas."""
    game = table("1856", phase=phase, options=options, privates=privates)
    tiles(game, "F17 57/0")
    firm(game, "GW", cash=cash, loans=loans, trains=trains, **(holdings or {"Ann": 4, "Bob": 1}))
    return game


def turn(game, *order):
    """A last company keeps the round from ending."""
    firm(game, "WR", 65, cash=40, Di=2)
    return operating_round(game, *order, "WR")


# Starting


def test_the_last_five_shares_pay_into_escrow_until_any_company_makes_the_connection():
    game = table("1856")
    set_cash(game, "Ann", 1000)
    game = talk(stock_round(game), "Ann: par LPS at 100\nBob: buy LPS\nCy: buy LPS\nDi: buy LPS\nAnn: buy LPS")
    assert (game.companies["LPS"].cash, Own.of(game).escrow) == (500, {"LPS": 100})
    tiles(game, "C14 57/2, D15 9/2, E16 9/2")
    firm(game, "GW", Bob=2)
    tiles(game, "F17 57/2")
    game = say(turn(game, "GW"), "Bob", "pass")
    assert (game.companies["LPS"].cash, Own.of(game).escrow, Own.of(game).connected) == (600, {}, ["LPS"])
    assert_conserved(game)


def test_one_that_is_connected_before_it_starts_gets_all_its_money():
    game = table("1856", phase="3")
    Own.of(game).connected.append("WGB")
    set_cash(game, "Ann", 1000)
    game = talk(stock_round(game), "Ann: par WGB at 70\nBob: buy WGB\nCy: buy WGB\nDi: buy WGB\nAnn: buy WGB")
    assert game.companies["WGB"].cash == 420


def test_track_through_an_off_board_area_connects_nothing():
    game = table("1856")
    tiles(game, "C14 57/2, B15 9/0")
    assert is_connected(game, Destination("C14", ("B13",)))
    assert not is_connected(game, Destination("C14", ("B15",)))


def test_funding_and_threshold_follow_the_next_train():
    terms = [terms_now(table("1856", phase=phase)) for phase in (None, "4", "5", "6")]
    assert [(each.percent, each.funding) for each in terms] == [
        (20, "escrow"),
        (40, "escrow"),
        (50, "incremental"),
        (60, "full"),
    ]


def test_the_last_2_train_keeps_a_waiting_company_from_operating():
    game = london(cash=100)
    game.state.depot["2"] = 1
    company(game, "GT", 70, cash=140, Bob=2)
    game = say(turn(game, "GW", "GT"), "Ann", "buy 2T, done")
    assert (game.state.operating, game.companies["GT"].floated) == ("WR", False)


def test_a_company_that_is_sold_out_rises_before_it_has_operated():
    game = table("1856")
    company(game, "GT", 70, Ann=4, Bob=3, Cy=3)
    game = talk(stock_round(game, number=1), "Ann: pass\nBob: pass\nCy: pass\nDi: pass")
    assert game.market.price(game.companies["GT"]) == 75


def test_a_share_just_bought_is_kept_only_for_that_turn():
    game = say(stock_round(london(), "Bob"), "Bob", "buy GW, wait")
    assert "keep the GW share" in refusal(game, 1, SellShares("GW", 2))
    game = talk(game, "Bob: done\nCy: pass\nDi: pass\nAnn: pass\nBob: sell 2 GW")
    assert game.companies["GW"].pool == 2


# Loans


def test_interest_comes_before_the_train():
    game = say(turn(london("5", cash=600), "GW"), "Ann", "take loan")
    game.state.depot["5"] = 0
    assert "has $690" in str(refused(game, "Ann", "buy 6T"))


def test_a_loan_after_the_interest_brings_less_and_only_one_a_turn():
    game = say(turn(london(cash=100, loans=1, trains=["2"]), "GW"), "Ann", "run, withhold, take loan")
    assert game.companies["GW"].cash == 100 - 10 + 50 + 90
    assert "in this turn" in refusal(game, 0, TakeLoan())


def test_interest_comes_from_whole_tens_and_then_from_the_revenue():
    game = say(turn(london(cash=17, loans=4, trains=["2"]), "GW"), "Ann", "run, pay")
    assert (game.companies["GW"].cash, game.companies["GW"].revenue, game.players[0].cash) == (7, 20, 375 + 8)


def test_loans_beyond_the_limit_are_repaid_by_the_treasury_and_then_the_president():
    game = say(turn(london(cash=82, loans=6, trains=["2"]), "GW"), "Ann", "run, withhold, done")
    assert (game.companies["GW"].loans, game.companies["GW"].cash, game.players[0].cash) == (5, 0, 375 - 28)
    assert_conserved(game)


def test_a_train_does_not_end_a_typed_turn_while_a_loan_is_open():
    game = say(turn(london(cash=300, loans=1), "GW"), "Ann", "buy 2T")
    assert game.state.operating == "GW"
    game = say(game, "Ann", "repay all loans")
    assert (game.companies["GW"].loans, game.state.operating) == (0, "WR")


def test_the_train_step_waits_where_a_loan_would_pay():
    game = turn(london(cash=10, trains=["2"]), "GW")
    assert refused(game, "Ann", "run, pay, buy 2T").fix == "run, pay, take loan, buy 2T"
    game = say(game, "Ann", "run, pay, borrow, buy 2T")
    assert (len(game.companies["GW"].trains), game.companies["GW"].cash) == (2, 0)


def test_loans_lower_the_value_of_shares():
    game = london(loans=3)
    assert game.shares.worth(game.players[0]) == 375 + 4 * 70


def test_a_president_sells_each_company_once_for_a_train_and_never_helps_to_buy_a_used_one():
    game = london("4", cash=50, loans=0, Ann=2)
    firm(game, "GT", 70, trains=["4"], Bob=5, Ann=4)
    set_cash(game, "Ann", 150)
    game = say(turn(game, "GW"), "Ann", "sell 1 GT")
    assert "already sold" in refusal(game, 0, SellShares("GT", 1))
    assert "bank" in refusal(game, 0, BuyTrain("4", "GT", 200, with_cash=True))


# Privates and track


def test_the_wsrc_lays_and_places_without_a_connection_and_closes_with_the_round():
    game = turn(london("3", trains=["2"], privates={"WSRC": "GW"}), "GW")
    game = say(game, "Ann", "lay 59 at I12 facing N, SE using WSRC, station at I12 N city using WSRC, run, pay, done")
    assert len(game.board.stations_of("GW")) == 2 and "WSRC" in game.state.privates
    assert "WSRC" not in say(game, "Di", "done").state.privates


def test_the_wsrc_gives_no_extra_station_and_nothing_in_a_stock_round():
    game = london("3", trains=["2"], privates={"WSRC": "GW"})
    free = PlaceStation("I12", "c0", "WSRC")
    assert "operating turn" in refusal(stock_round(game.copy()), 0, free)
    game.companies["GW"].unplaced.clear()
    assert "no station left" in refusal(say(turn(game, "GW"), "Ann", "pass"), 0, free)


def test_a_town_is_replaced_only_from_phase_6():
    for phase in "56":
        game = london(phase, trains=["5"])
        tiles(game, "F17 57/0, G14 9/1, H13 4/1")
        moves = turn(game, "GW").choices(0)
        assert [LayTile("H13", tile, 1) in moves for tile in ("9", "57")] == [phase == "6"] * 2
    replaced = [say(game, "Ann", words) for words in ("upgrade H13 to a city", "remove the town at H13")]
    assert [each.state.tiles["H13"][0] for each in replaced] == ["57", "9"]


def test_markers_are_sold_by_the_company_that_owns_the_private_until_none_is_left():
    game = london("3", cash=200, trains=["2"], privates={"SCFTC": "Ann", "NFSBC": "Bob"})
    firm(game, "GT", cash=50, Bob=2)
    game = turn(game, "GW", "GT")
    assert "while a player owns" in str(refused(game, "Ann", "buy tunnel marker"))
    game = talk(game, "Ann: buy SCFTC for 200, run, pay, done")
    bought = say(game, "Bob", "tunnel token")
    assert (Own.of(bought).markers, bought.companies["GW"].cash) == ({"tunnel": ["GW", "GT"]}, 50)
    Own.of(game).markers["tunnel"] += ["CA", "CV"]
    assert "no tunnel marker left" in str(refused(game, "Bob", "buy tunnel rights"))


def test_the_port_earns_once_on_a_route_and_closes_its_private():
    game = say(turn(london("3", trains=["2"], privates={"GLSC": "GW"}), "GW"), "Ann", "place port on St. Thomas, run")
    assert game.companies["GW"].revenue == 70 and not game.state.privates


def test_options():
    eights = table("1856", options=["eight_train_variant"], phase="6")
    assert [(card.name, card.price) for card in eights.depot.on_sale()] == [("6", 700), ("8", 1000)]
    assert Figures.of(table("1856", options=["alternate_destinations"])).destinations["CA"].start == "F15"


# The CGR


def called_in(cash=(375, 375), **holdings):
    """The CV buys the first 6-train. Ann's GW and Bob's CA owe more than they have."""
    game = london("5", cash=150, loans=3, trains=["4"], **(holdings or {"Ann": 6, "Bob": 2, "Cy": 1}))
    tiles(game, "F15 121/0")
    firm(game, "CA", 70, loans=2, Bob=4, Cy=1)
    station(game, "CA", "F15")
    firm(game, "CV", cash=700, Cy=6)
    game.state.depot["5"] = 0
    set_cash(game, "Ann", cash[0])
    set_cash(game, "Bob", cash[1])
    return say(turn(game, "CV", "GW", "CA"), "Cy", "buy 6T")


def formed(**holdings):
    return talk(called_in(**holdings), "Ann: merge into CGR\nBob: let it fold\nAnn: discard 4T")


def test_a_president_may_repay_and_without_a_merger_there_is_no_cgr():
    game = called_in()
    assert "must first either" in str(refused(game, "Ann", "pass"))
    game = talk(game, "Ann: repay with my cash\nBob: CA: keep it, with my cash")
    assert [player.cash for player in game.players[:2]] == [225, 175] and "CGR" not in game.companies
    assert game.shares.certificate_limit() == 22


def test_a_president_who_cannot_pay_is_not_asked():
    assert called_in(cash=(149, 199)).step.acts_for() == "CGR"


def test_two_shares_make_one_and_a_shared_home_keeps_one_station():
    game = formed()
    cgr = game.companies["CGR"]
    assert [player.shares.get("CGR") for player in game.players] == [3, 3, 1, None]
    assert (cgr.president, cgr.unit, cgr.ipo, cgr.cash, cgr.par, len(cgr.unplaced)) == (0, 10, 3, 50, 100, 8)
    assert game.board.occupants(("F15", "c0")) == ["CGR"] and game.shares.certificate_limit() == 20
    assert [train.name for train in game.state.train_pool] == ["4"]
    assert_conserved(game)


def test_the_price_leaves_out_the_lowest_and_goes_to_the_top_row():
    game = table("1856")
    cells = {"GT": (0, 3), "LPS": (0, 3), "WR": (0, 8), "TGB": (6, 0), "CA": (0, 12)}
    firms = {name: company(game, name, 100, cell=cell, Ann=2) for name, cell in cells.items()}

    def price(*names):
        return game.edition.cells[starting_cell(game, [firms[name] for name in names])].price

    assert (price("GT", "LPS", "WR", "TGB"), price("TGB"), price("GT", "WR"), price("CA", "WR")) == (110, 100, 125, 225)


def test_until_it_has_a_permanent_train_it_borrows_withholds_and_stands_still():
    game = formed()
    assert game.state.operating == "CGR"
    game = say(game, "Ann", "run")
    cgr = game.companies["CGR"]
    assert (cgr.cash, cgr.trains, game.market.price(cgr), game.state.phase) == (50 + 70, [], 100, "6")
    assert game.state.operating == "WR"


def test_it_buys_only_permanent_trains_at_face_value_and_must_once_it_can():
    game = formed()
    set_cash(game, "CGR", 1101)
    game = say(game, "Ann", "no borrow")
    assert "must buy a permanent train" in game.step.duty(game, 0)
    assert "only permanent" in refusal(game, 0, BuyTrain("4", "pool", 350))
    assert "face value" in refusal(game, 0, BuyTrain("6", "CV", 1))
    assert Own.of(talk(game, "Ann: buy 6T from CV for 700\nCy: accept")).has_had_permanent


def test_the_president_chooses_between_two_cities_and_the_station_is_not_lost():
    game = london("5", loans=5)
    tiles(game, "I12 59/0")
    firm(game, "CA", loans=5, Ann=6)
    station(game, "GW", "I12", "c0")
    station(game, "CA", "I12", "c1")
    firm(game, "CV", cash=700, Cy=6)
    game.state.depot["5"] = 0
    game = talk(turn(game, "CV", "GW", "CA"), "Cy: buy 6T\nAnn: remove station I12.2")
    assert (len(game.board.stations_of("CGR")), len(game.companies["CGR"].unplaced)) == (3, 7)


def test_a_station_that_has_no_city_yet_is_settled_free_by_whoever_lays_the_tile():
    game = formed()
    station(game, "CGR", "I12")
    firm(game, "BBG", cash=0, Di=2)
    station(game, "BBG", "J11")
    tiles(game, "J11 57/1")
    game = say(operating_round(game, "BBG", "CV"), "Di", "lay 59 at I12 facing NE, S, station at I12 S city")
    assert (game.companies["CGR"].cash, len(game.companies["CGR"].unplaced)) == (50, 7)
    assert "I12" in [each.hex for each in game.board.stations_of("CGR")]


def twenty_shares():
    game = london("5", loans=9, Ann=6, Bob=4)
    firm(game, "CA", loans=9, Ann=6, Cy=4)
    firm(game, "GT", loans=9, Bob=6, Cy=2)
    firm(game, "CV", cash=700, Cy=6)
    game.state.depot["5"] = 0
    return say(turn(game, "CV", "GW", "CA", "GT"), "Cy", "buy 6T")


def test_twenty_shares_fall_by_the_ten_per_cent_and_round_dividends_up():
    game = twenty_shares()
    cgr, Own.of(game).has_had_permanent = game.companies["CGR"], True
    assert (cgr.unit, game.shares.dividend(cgr, 7, 710), game.shares.dividend(cgr, 3, 710)) == (5, 249, 107)
    stock_round(game)
    sold = [say(game, "Ann", f"sell {amount} CGR").companies["CGR"] for amount in ("1", "15%")]
    assert [(each.pool, each.cell) for each in sold] == [(1, (0, 4)), (3, (1, 4))]


def test_half_a_certificate_of_room_is_enough_for_one_small_share(monkeypatch):
    game = stock_round(twenty_shares(), "Bob")
    monkeypatch.setattr(game.shares, "certificate_limit", lambda: 3)
    assert game.players[1].shares == {"CGR": 5}
    assert "the limit is 3" in refusal(game, 1, BuyShare("CV", "ipo"))
    game.play(1, BuyShare("CGR", "ipo"))
    assert game.shares.certificates(game.players[1]) == 3


def half_president():
    game = london("5", loans=5, Ann=2, Bob=2)
    firm(game, "CV", cash=700, Cy=6)
    game.state.depot["5"] = 0
    return say(turn(game, "CV", "GW"), "Cy", "buy 6T")


def test_a_half_president_must_pay_for_the_other_half():
    game = stock_round(half_president())
    assert "must first buy a CGR share" in refusal(game, 0, BuyShare("CV", "ipo"))
    assert "other half" in refusal(game, 0, SellShares("CGR", 1))
    unsold, game = game.companies["CGR"].ipo, say(game, "Ann", "buy 1 CGR")
    assert (game.players[0].shares, game.players[0].cash, game.companies["CGR"].ipo) == ({"CGR": 2}, 275, unsold)


def test_another_holder_may_take_the_whole_certificate_first():
    game = say(stock_round(half_president(), "Bob"), "Bob", "buy 1 CGR")
    assert (game.companies["CGR"].president, game.players[0].shares, game.players[1].shares) == (
        1,
        {"CGR": 1},
        {"CGR": 2},
    )


def test_a_half_president_without_money_ends_the_game():
    game = half_president()
    set_cash(game, "Ann", 99)
    assert stock_round(game).state.result.reason == "bankrupt"
