from engine import Game
from engine.events import PrivateBought
from engine.mechanics.ruin import LeaveGame, PlayOn
from engine.moves import Accept, Bankrupt, Bid, BuyPrivate, BuyShare, BuyTrain, Issue, Par, Pass, SellShares
from engine.titles.t1841.auction import SealedBids
from engine.titles.t1841.emergency import ForcedSale
from engine.titles.t1841.parts import is_frozen
from engine.titles.t1841.stations import BuyStations
from engine.titles.t1841.stock import BuyFromPlayer
from tests.engine.titles.t1841.support import at_step, firm, hexes_of, italy, needy
from tests.positions import operating_round, play, refusal, stock_round

THREE = ["Ann", "Bob", "Cy"]


def test_the_auction_goes_on_from_the_opener_and_seats_the_poorest_first():
    game = Game.new("1841", THREE)
    play(game, Bid("SFTG", 20), Pass(), Bid("SFTG", 60), Pass())
    assert game.state.privates["SFTG"].owner == 2
    assert game.decisions[0].player == 1
    play(game, Pass(), Pass(), Bid("Bayard", 20), Pass(), Pass(), Pass(), Pass(), Pass())
    assert (game.state.round.label, game.state.seats, game.state.priority) == ("SR 1", [2, 0, 1], 2)


def test_sealed_bids_are_hidden_and_a_tie_goes_to_a_run_off():
    game = Game.new("1841", THREE, options=["version_1"])
    game.play(1, SealedBids((("SFTG", 60), ("Bayard", 25))))
    assert game.view(0).step.bids == {1: ()}
    assert "at least" in refusal(game, 0, SealedBids((("SFTG", 10),)))
    game.play(0, SealedBids((("SFTG", 60),)))
    events = game.play(2, SealedBids(()))
    assert PrivateBought(1, "Bayard", 25) in events
    assert game.state.seats == [1, 0, 2]
    play(game, Pass())
    assert (game.state.privates["SFTG"].owner, game.players[0].cash) == (0, 1060)


def test_a_founder_may_take_40_percent_and_the_company_then_buys_its_stations():
    game = stock_round(italy(concessions={"SFTG": "Ann", "SFTC": "Bob"}))
    assert "concession" in refusal(game, 0, Par("SFTC", 100))
    assert "phase 3" in refusal(game, 0, Par("AFI", 100))
    play(game, Par("SFTG", 100), BuyShare("SFTG", "treasury"), BuyShare("SFTG", "treasury"))
    assert game.step.name == "buy stations"
    play(game, BuyStations(4))
    sftg = game.companies["SFTG"]
    assert (sftg.cash, hexes_of(game, "SFTG"), len(sftg.unplaced)) == (200, ["H4", "J6"], 2)


def test_an_unused_concession_goes_back_to_the_bank_which_sells_it():
    game = stock_round(italy(concessions={"SFTC": "Ann", "Bayard": "Bob"}), number=1)
    play(game, Pass())
    assert (game.state.round.label, game.state.privates["SFTC"].owner) == ("SR 2", None)
    assert game.players[1].cash == 860
    play(game, BuyPrivate("SFTC", 50))
    assert game.state.privates["SFTC"].owner == 0


def test_a_share_in_the_pool_lowers_the_price_and_twice_if_frozen():
    game = italy("4")
    afi, cts = firm(game, "AFI", 144, "K11", pool=1, Ann=2), firm(game, "CTS", 144, "K13", pool=2)
    stock_round(game)
    play(game, *[Pass()] * 4)
    assert afi.cell == (3, 8)
    assert cts.cell == (4, 8)


def test_a_historical_president_stays_until_phase_4():
    game = italy("3")
    firm(game, "SFTG", 100, "H4 J6", Ann=2, Bob=2)
    stock_round(game, "Bob")
    play(game, BuyShare("SFTG", "treasury"))
    assert game.companies["SFTG"].president == 0
    assert "before phase 4" in refusal(stock_round(game), 0, SellShares("SFTG", 2))


def test_a_minor_and_an_early_company_move_up_at_their_limits():
    game = italy("3")
    minor, major = firm(game, "FTP", 144, cell=(2, 10), Ann=2), firm(game, "AFI", 144, cell=(2, 15), Ann=2)
    game.market.move_for_dividend(minor, 177)
    assert minor.cell == (2, 10)
    game.market.move_for_dividend(minor, 180)
    game.market.move_for_dividend(major, 300)
    assert (minor.cell, major.cell) == ((1, 10), (1, 15))


def test_control_over_60_percent_through_a_subsidiary_must_be_sold_down():
    game = italy("4")
    firm(game, "CTS", 100, "K13", Ann=2)
    firm(game, "AFI", 100, "K11", Ann=4, CTS=3)
    assert "controls 70%" in refusal(stock_round(game), 0, Pass())
    assert "must first sell" in refusal(at_step(game, "CTS", "shares"), 0, Pass())
    play(game, SellShares("AFI", 1))
    assert "just sold" in refusal(game, 0, BuyShare("AFI", "pool"))
    assert Pass() in game.choices(0)


def test_a_company_issues_only_after_a_whole_turn_and_never_buys_up_its_chain():
    game = italy("4")
    firm(game, "CTS", 100, "K13", Ann=2)
    firm(game, "AFI", 100, "K11", cash=500, turns=0, CTS=2)
    at_step(game, "AFI", "shares")
    assert "finished a turn" in refusal(game, 0, Issue(1))
    assert "controls it" in refusal(game, 0, BuyShare("CTS", "treasury"))


def test_no_sale_may_make_a_circle_of_presidents():
    game = italy("4")
    cts = firm(game, "CTS", 100, "K13", Ann=3)
    afi = firm(game, "AFI", 100, "K11", CTS=2)
    game.shares.transfer(cts, "treasury", afi.id, 2)
    assert "which controls it" in refusal(stock_round(game), 0, SellShares("CTS", 2))


def test_the_certificate_of_a_frozen_company_can_be_bought_whole():
    game = italy("4")
    afi = firm(game, "AFI", 100, "K11", pool=2)
    stock_round(game)
    assert "20%, not 10%" in refusal(game, 0, BuyShare("AFI", "pool"))
    play(game, BuyShare("AFI", "pool", 2))
    assert (afi.president, game.players[0].cash) == (0, 640)


def test_a_frozen_company_only_falls_in_its_turn():
    game = italy("4")
    afi = firm(game, "AFI", 144, "K11", cash=500, pool=2)
    firm(game, "CTS", 100, "K13", Ann=2)
    operating_round(game, "AFI", "CTS")
    assert (afi.cell, afi.cash, game.state.operating) == ((2, 6), 500, "CTS")


def test_shares_pass_between_players_only_by_the_option_and_by_consent():
    game = italy("4", options=["p2p_purchases"])
    afi = firm(game, "AFI", 100, "K11", Bob=3)
    stock_round(game)
    game.play(0, BuyFromPlayer("AFI", 2, 1, 150))
    play(game, Accept(1))
    assert (afi.president, game.players[1].shares, game.players[1].cash) == (0, {"AFI": 1}, 990)
    plain = italy("4")
    firm(plain, "AFI", 100, "K11", Bob=3)
    assert "do not trade" in refusal(stock_round(plain), 0, BuyFromPlayer("AFI", 1, 1, 50))


def test_money_is_raised_up_the_chain_at_half_price():
    game = needy(cash=100)
    assert "for AFI to sell" in refusal(game, 0, SellShares("ATFA", 1))
    assert "for AFI to sell" in refusal(game, 0, BuyTrain("4", "bank", 350, with_cash=True))
    play(game, ForcedSale("AFI", "AFI", 2))
    assert game.companies["AFI"].cash == 88
    assert "cannot sell" in refusal(game, 0, ForcedSale("CTS", "AFI", 1))
    play(game, ForcedSale("CTS", "CTS", 2))
    assert (game.companies["AFI"].cash, game.companies["CTS"].cash) == (218, 0)
    play(game, SellShares("ATFA", 1))
    assert (game.companies["AFI"].cash, game.players[0].cash) == (350, 40)
    play(game, BuyTrain("4", "bank", 350))


def bankrupt():
    game = play(needy(), ForcedSale("AFI", "AFI", 2), ForcedSale("CTS", "CTS", 2))
    game.shares.transfer(game.companies["ATFA"], 0, "pool", 1)
    return play(game, Bankrupt())


def test_nobody_is_bankrupt_who_could_pay():
    game = play(needy(), ForcedSale("AFI", "AFI", 2), ForcedSale("CTS", "CTS", 2))
    assert "sales raise" in refusal(game, 0, Bankrupt())


def test_a_bankrupt_who_borrows_plays_on_with_a_debt():
    game = play(bankrupt(), PlayOn())
    ann = game.players[0]
    assert (ann.cash, ann.shares, game.shares.worth(ann), ann.bankrupt) == (500, {}, 0, False)
    assert game.companies["CTS"].president == 1
    assert not game.companies["AFI"].trains
    assert not is_frozen(game, game.companies["AFI"])


def test_a_bankrupt_who_resigns_takes_no_more_turns():
    game = play(bankrupt(), LeaveGame())
    assert game.clockwise(0) == [1, 2, 3]
