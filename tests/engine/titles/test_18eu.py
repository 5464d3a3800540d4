"""18EU: the corners that players have reported, and the site's faults that we do not copy."""

from engine.game import Game
from engine.moves import Accept, Bankrupt, Bid, BuyTrain, Dividend, Issue, LayTile, Par, Pass, PlaceStation, Route, Run
from engine.state import Round
from engine.titles.t18eu.minors import FinalExchange
from engine.titles.t18eu.parts import AuctionMinor, BuyMinor, CloseMinors, MergeMinor
from tests.players import NAMES
from tests.positions import (
    company,
    give_trains,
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


def with_minors(phase=None, **owners):
    """`with_minors(m7="Ann")`: the other minors have gone."""
    game = table("18EU", phase=phase)
    for minor in [each for each in game.companies.values() if each.minor]:
        if owner := owners.get(f"m{minor.id}"):
            minor.president, minor.floated = NAMES.index(owner), True
            game.stations.place_homes(minor)
            if phase in ("4", "5"):
                minor.trains.clear()
        else:
            del game.companies[minor.id]
    return game


def final_exchange(game):
    game.begin(Round("FX", 4), FinalExchange(ANN))
    game.go_on()
    return game


def trains(game, name):
    return [train.name for train in game.companies[name].trains]


def test_corner_1_declining_is_not_dropping_out():
    game = play(Game.new("18EU", NAMES[:3]), AuctionMinor("1"), Pass(), Bid("1", 100), Bid("1", 105), Bid("1", 110))
    assert play(game, Pass(), Pass()).companies["1"].president == BOB


def test_corner_2_a_player_too_poor_to_answer_is_asked_again_at_a_price_they_can_pay():
    game = Game.new("18EU", NAMES[:2])
    set_cash(game, "Bob", 40)
    play(game, AuctionMinor("1"), *[Pass()] * 6)
    assert game.choices(BOB) == [BuyMinor("1", 40), Pass()]


def test_corner_3_when_nobody_has_ten_pounds_the_auctioneer_gets_it_free():
    game = Game.new("18EU", NAMES[:2])
    for name in NAMES[:2]:
        set_cash(game, name, 5)
    assert play(game, AuctionMinor("9")).companies["9"].president == ANN
    assert player(game, "Ann").cash == 5


def test_corner_4_two_stations_in_berlin_stay_until_the_cities_join():
    game = stock_round(with_minors(m7="Ann", m9="Bob"))
    play(game, Par("RPR", 70), MergeMinor("7", "RPR"), MergeMinor("9", "RPR"), PlaceStation("J5", "c0"))
    rpr = game.companies["RPR"]
    assert len(game.board.stations_of("RPR")) == 2 and len(rpr.unplaced) == 3
    game.state.phase = "5"
    for _ in range(2):
        game.track.lay(rpr, next(lay for lay in game.track.candidates(rpr) if lay.hex == "J5"))
    assert game.state.tiles["J5"][0] == "584"
    assert len(game.board.stations_of("RPR")) == 1 and len(rpr.unplaced) == 4


def bnr_in_brussels(phase=None, **figures):
    """Minor 2 shares the city with it."""
    game = with_minors(phase, m2="Ann", m15="Ann")
    tiles(game, "C8 576/0" if phase == "3" else "C8 582/0")
    company(game, "BNR", 100, **figures)
    station(game, "BNR", "C8")
    return game


def test_corner_5_a_minor_in_the_same_city_just_leaves_the_map():
    game = play(stock_round(bnr_in_brussels(operated=False, Bob=3)), MergeMinor("2", "BNR"))
    assert game.board.occupants(("C8", "c0")) == ["BNR"] and game.step.name == "stock turn"
    assert player(game, "Ann").shares == {"BNR": 1}


def test_corner_6_a_treasury_share_comes_first_and_a_pool_share_brings_the_corporation_nothing():
    for pool, cash in ((4, 50), (5, 0)):
        game = bnr_in_brussels("5", cash=0, pool=pool, Bob=5)
        set_cash(game, "2", 50)
        bnr = play(final_exchange(game), MergeMinor("2", "BNR")).companies["BNR"]
        assert (bnr.cash, bnr.treasury, bnr.pool) == (cash, 0, 4)


def test_corner_7_the_pullman_goes_when_a_minor_brings_one_train_too_many():
    game = bnr_in_brussels("5", trains=["5", "P"], Bob=5)
    give_trains(game, "2", "3")
    assert trains(play(final_exchange(game), MergeMinor("2", "BNR")), "BNR") == ["5", "3"]


def test_a_second_pullman_goes_even_within_the_limit():
    game = bnr_in_brussels(trains=["3", "P"], operated=False, Bob=3)
    give_trains(game, "2", "P")
    assert sorted(trains(play(stock_round(game), MergeMinor("2", "BNR")), "BNR")) == ["2", "3", "P"]


def test_corner_8_hamburg_earns_the_bonus_only_as_an_end():
    game = with_minors("5")
    dr = company(game, "DR", 100, Ann=5)
    tiles(game, "D3 201/0")
    station(game, "DR", "D3")
    to_hamburg = ("A6", "o0"), ("D3", "c0"), ("G2", "c0")
    for stops, bonuses in ((to_hamburg, [20]), ((*to_hamburg, ("J5", "c0")), [])):
        assert [bonus.amount for bonus in game.routes.account(dr, Route("5", stops), stops).bonuses] == bonuses


def trainless(cash, **holdings):
    game = with_minors("3", m15="Ann")
    company(game, "BNR", 100, cash=cash, **holdings)
    tiles(game, "C8 201/2, C6 4/0")
    station(game, "BNR", "C8")
    return play(operating_round(game, "BNR"), Pass())


def test_corner_9_the_pullman_is_not_the_cheapest_train():
    game = trainless(150, Ann=5)
    assert "needs an ordinary train" in refusal(game, ANN, BuyTrain("P", "bank", 100))
    assert player(play(game, BuyTrain("3", "bank", 200, with_cash=True)), "Ann").cash == 300


def test_corner_10_an_unconnected_minor_may_be_closed_first():
    game = final_exchange(bnr_in_brussels("5", Bob=5))
    assert "must be exchanged" in refusal(game, ANN, CloseMinors(("2",)))
    assert player(play(game, CloseMinors(("15",)), MergeMinor("2", "BNR")), "Ann").shares == {"BNR": 1}


def test_owning_a_minor_is_no_excuse_from_selling_down():
    game = stock_round(bnr_in_brussels(Ann=7))
    assert "sell down to 60%" in refusal(game, ANN, Pass())


def test_a_mountain_is_charged_by_the_hex():
    game = with_minors("3")
    mountain = next(hex.id for hex in game.edition.box.hexes if hex.terrain and hex.terrain.cost == 120)
    for cost in (120, 60):
        face = next(game.track.ways(mountain))
        assert game.track.cost(mountain, face) == cost
        game.board.lay(mountain, face)
    tiles(game, "A8 9/0")
    assert game.track.cost("A8", next(game.track.ways("A8"))) == 0


def test_a_protected_hex_needs_its_minors_consent():
    game = operating_round(with_minors(m1="Ann", m3="Bob"), "1")
    play(game, LayTile("B9", "7", 0), LayTile("B11", "9", 0))
    assert "B11" not in game.state.tiles and game.decisions[0].player == BOB
    assert "B11" in play(game, Accept(1)).state.tiles


def test_half_pay_rounds_for_the_shareholders_and_issuing_drops_the_price():
    game = with_minors("3")
    bnr = company(game, "BNR", 100, cash=0, trains=["3"], Ann=5)
    tiles(game, "C8 576/0, C6 4/0")
    station(game, "BNR", "C8")
    play(operating_round(game, "BNR"), Pass(), Run(game.routes.best(bnr).routes), Dividend("half"))
    assert (bnr.revenue, bnr.cash, player(game, "Ann").cash) == (50, 20 + 15, 350 + 15)
    play(game, Issue(2))
    assert (bnr.cash, bnr.pool, game.market.price(bnr)) == (235, 2, 82)


def test_the_game_survives_a_bankruptcy():
    game = trainless(0, Ann=3, Bob=3)
    set_cash(game, "Ann", 30)
    bnr = play(game, Bankrupt()).companies["BNR"]
    assert (bnr.president, bnr.cash, bnr.pool) == (BOB, 30, 3) and "15" not in game.companies
    assert player(play(game, BuyTrain("2", "pool", 100, with_cash=True)), "Bob").cash == 280
    assert game.shares.worth(player(game, "Ann")) == 0 and ANN not in game.clockwise(BOB)


def test_a_corporation_left_without_a_president_can_be_started_again():
    game = trainless(0, pool=3, Ann=2, Bob=1)
    set_cash(game, "Ann", 0)
    bnr = play(game, Bankrupt()).companies["BNR"]
    assert (bnr.started, bnr.treasury, game.board.stations_of("BNR"), player(game, "Bob").shares) == (False, 10, [], {})
