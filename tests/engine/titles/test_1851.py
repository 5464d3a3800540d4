"""1851: its corners, and the rules that its one recorded game does not reach."""

import pytest

from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import (
    Accept,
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
    Route,
    Run,
    SellShares,
)
from engine.rounds.running import PayDividend
from engine.state import Round
from engine.titles.t1851.operating import BuyTrains1851, IssueOrRedeem1851
from tests.players import NAMES
from tests.positions import company, operating_round, play, refusal, set_cash, station, stock_round, table, tiles

ANN, BOB, CY = range(3)


def board(phase=None, options=()):
    return table("1851", 3, options, phase).copy()


def floated(game, name, par=100, **more):
    found = company(game, name, par, **(more if "Bob" in more else {"Ann": 5} | more))
    found.treasury, found.ipo = found.ipo, 0
    return found


def at(game, name, step):
    """The last step of the company's turn."""
    game.begin(Round("OR", 2, 1, 2), step(name), game.title.operating_round(begun=True))
    game.state.operating = name
    return game


def picked(*names, par=70):
    game = Game.new("1851", NAMES[: len(names)], 1, ["choose-privates"])
    for name in names[:-1]:
        play(game, BuyPrivate(name, game.edition.privates[name].price))
        if name == "L&O":
            play(game, Par("L&N", par))
    return game


@pytest.mark.parametrize("players", [3, 4, 5])
def test_each_player_is_dealt_one_private_and_pays_for_it(players):
    deals = set()
    for seed in range(8):
        game = play(Game.new("1851", NAMES[:players], seed), Par("L&N", 82))
        owned = [game.privates.of(player.id) for player in game.players]
        for player, (private,) in zip(game.players, owned, strict=True):
            assert player.cash == game.edition.box.starting_cash[players] - game.edition.privates[private.id].price
        assert game.companies["L&N"].president == game.state.privates["L&O"].owner
        assert (game.companies["L&N"].cash, game.state.round.label, game.state.priority) == (0, "SR 1", ANN)
        deals.add(tuple(private.id for (private,) in owned))
    assert len(deals) > 2


def test_a_private_is_picked_at_its_price_and_the_last_player_is_not_asked():
    game = Game.new("1851", NAMES[:3], 1, ["choose-privates"])
    assert "must buy one" in refusal(game, ANN, Pass())
    assert "costs $50" in refusal(game, ANN, BuyPrivate("M&C", 55))
    assert "not for sale" in refusal(game, ANN, BuyPrivate("O&W", 210))
    assert picked("L&O", "M&C", "ET&WNC").state.privates["ET&WNC"].owner == CY


def test_corner_1_the_float_lifts_the_price():
    game = play(picked("L&O", "M&C", "ET&WNC"), *[BuyShare("L&N", "ipo")] * 3)
    ln = game.companies["L&N"]
    assert (ln.cash, ln.ipo, ln.treasury, game.market.price(ln)) == (250, 0, 5, 75)
    assert [each.spot for each in game.board.stations_of("L&N")] == [("B16", "c0")]
    play(game, BuyShare("L&N", "treasury"))
    assert ln.cash == 325


def test_corner_2_free_shares_count():
    game = play(picked("L&O", "O&W", "CNO&TP", "M&C", "ET&WNC", par=100), BuyShare("L&N", "ipo"))
    assert game.companies["L&N"].cash == 400


def test_corner_3_nothing_is_issued_in_a_first_turn():
    game = board()
    floated(game, "TC", operated=False, trains=["2"])
    game.stations.place_homes(game.companies["TC"])
    operating_round(game, "TC")
    assert not any(isinstance(step, IssueOrRedeem1851) for step in game.agenda)


@pytest.mark.parametrize(
    ("revenue", "kind", "price", "kept", "anns"),
    [(180, "pay", 110, 90, 90), (180, "half", 100, 135, 45), (130, "half", 100, 95, 35), (400, "pay", 110, 200, 200)],
)
def test_corners_4_and_5_halves(revenue, kind, price, kept, anns):
    game = board()
    tc = floated(game, "TC", cash=0)
    tc.revenue = revenue
    at(game, "TC", PayDividend)
    game.push(game.agenda.pop(), BuyTrains1851("TC"))
    tc.cash = 100
    paid = game.play(ANN, Dividend(kind))[0]
    assert (game.market.price(tc), paid.to_company, paid.to_players) == (price, kept, {ANN: anns})


def test_corner_6_louisville_becomes_one_city_with_a_free_space():
    game = board("3")
    floated(game, "L&N")
    operating_round(game, "L&N")
    assert "does not keep the track" in refusal(game, ANN, LayTile("B16", "511", 1))
    play(game, LayTile("B16", "511", 0))
    assert game.board.occupants(("B16", "c0")) == ["L&N"] and game.stations.free_slots(("B16", "c0")) == 1


def test_corner_7_the_home_stays_reserved_through_the_upgrade():
    game = board("3")
    tiles(game, "B16 511/0, C15 9/0, D14 15/0")
    for name in "TC", "SR":
        floated(game, name, home=False)
        station(game, name, "D14")
    play(operating_round(game, "TC", "SR"), Pass(), PlaceStation("B16"))
    with pytest.raises(IllegalMove, match="kept for L&N"):
        game.stations.check(game.companies["SR"], ("B16", "c0"))


@pytest.mark.parametrize(("phase", "is_open"), [("3", False), ("4", True)])
def test_corner_8_birmingham_is_closed_until_phase_4(phase, is_open):
    game = board(phase)
    tc = floated(game, "TC", home=False)
    tiles(game, "I13 57/0")
    station(game, "TC", "I13")
    assert game.routes.has_route(tc) == is_open
    assert game.board.reach("TC").touches("J14", 1) == is_open


def test_birmingham_opens_with_the_first_4_train():
    game = board("3")
    game.state.depot["3"] = 0
    floated(game, "TC", home=False, trains=["3"])
    tiles(game, "I13 57/0")
    station(game, "TC", "I13")
    route = Route("3", (("I13", "c0"), ("J12", "t0")))
    with pytest.raises(IllegalMove, match="Birmingham is closed until phase 4"):
        game.routes.judge(game.companies["TC"], [route])
    play(at(game, "TC", BuyTrains1851), BuyTrain("4", "bank", 300))
    assert game.routes.judge(game.companies["TC"], [route]).revenue == 50


def test_red_to_red_earns_ten_a_stop():
    game = board("4")
    gmo = floated(game, "GM&O", trains=["4"])
    tiles(game, "I7 9/0, H8 8/0, G7 15/5, H6 8/1, H4 14/1")
    best = game.routes.best(gmo)
    assert {hex for hex, stop in best.routes[0].path if stop} == {"J6", "G7", "H4", "H2"}
    assert best.revenue == 40 + 30 + 30 + 30 + 40


def test_corner_9_birmingham_is_not_red():
    game = board("4")
    tc = floated(game, "TC", home=False, trains=["4"])
    tiles(game, "I13 5/5, J14 8/2, J16 9/1")
    station(game, "TC", "I13")
    assert game.routes.best(tc).revenue == 30 + 20 + 40


def test_corner_10_two_yellow_tiles_or_one_upgrade_from_phase_3():
    game = board()
    floated(game, "L&N")
    play(operating_round(game, "L&N"), LayTile("C15", "9", 0))
    assert game.step.name != "track"
    game = board("3")
    floated(game, "L&N")
    play(operating_round(game, "L&N"), LayTile("C15", "9", 0))
    assert refusal(game, ANN, LayTile("B16", "511", 0))
    assert play(game, LayTile("D14", "57", 0)).step.name != "track"


def test_louisvilles_two_cities_make_a_route_for_one_train():
    game = board()
    ln = floated(game, "L&N", trains=["2", "2", "2"])
    tiles(game, "C15 9/0, D14 57/0")
    station(game, "L&N", "D14")
    assert (game.routes.best(ln).revenue, len(game.routes.best(ln).routes)) == (80, 2)


def test_a_second_sale_fetches_the_same_price():
    game = board()
    floated(game, "TC")
    stock_round(game)
    assert [game.play(ANN, SellShares("TC", 1))[0].proceeds for _ in range(2)] == [100, 100]
    assert game.market.price(game.companies["TC"]) == 82


def test_a_company_redeems_only_up_to_five_shares():
    game = board()
    tc = floated(game, "TC", pool=3, Ann=3)
    tc.turns = 2
    at(game, "TC", IssueOrRedeem1851)
    assert "above 5" in refusal(game, ANN, Redeem(2))
    assert "pool" in refusal(game, ANN, Issue(3))
    play(game, Redeem(1))
    assert (tc.treasury, tc.pool, tc.cash) == (5, 2, 900)


def traders(phase="3", cash=500):
    game = board(phase)
    floated(game, "L&N", cash=cash)
    floated(game, "TC", trains=["2"])
    floated(game, "SR", trains=["2"], Bob=5)
    return at(game, "L&N", BuyTrains1851)


def test_a_rivals_train_costs_its_face_value():
    assert "green phase" in refusal(traders(None), ANN, BuyTrain("2", "TC", 1))
    game = traders()
    assert "exactly $100" in refusal(game, ANN, BuyTrain("2", "SR", 99))
    assert [(c.low, c.high) for c in game.choices(ANN) if hasattr(c, "low")] == [(100, 100), (1, 500)]
    play(game, BuyTrain("2", "TC", 1), BuyTrain("2", "SR", 100), Accept(1))
    assert game.companies["L&N"].cash == 399


def test_a_president_helps_only_with_a_train_of_their_own_companies():
    game = traders(cash=10)
    assert "may not help" in refusal(game, ANN, BuyTrain("2", "SR", 100, with_cash=True))
    assert play(game, BuyTrain("2", "TC", 100, with_cash=True)).companies["L&N"].trains


def test_a_company_in_its_first_turn_cannot_be_sold_for_its_train():
    game = traders(cash=10)
    set_cash(game, "Ann", 0)
    game.companies["L&N"].turns = 1
    assert "finished a turn" in refusal(game, ANN, SellShares("L&N", 1))
    play(game, SellShares("TC", 1))


def test_the_lexington_outlasts_the_first_train():
    game = table("1851", 3, privates={"L&O": "Ann"})
    floated(game, "L&N")
    assert "L&O" in play(at(game, "L&N", BuyTrains1851), BuyTrain("2", "bank", 100)).state.privates


def test_an_empty_bank_ends_the_game_with_that_round():
    game = board()
    floated(game, "L&N", trains=["2"], cash=0)
    set_cash(game, "Cy", game.players[CY].cash + game.bank.cash - 40)
    play(operating_round(game, "L&N"), Pass(), Run(game.routes.best(game.companies["L&N"]).routes))
    play(game, Dividend("withhold"))
    while not game.over and game.state.round.part == 1:
        play(game, Pass())
    assert (game.bank.cash, game.state.result.reason, game.state.round.label) == (0, "bank", "OR 2.1")


def test_plain_yellow_may_be_unlimited():
    assert [board(options=chosen).edition.tiles["7"].count for chosen in ([], ["unlimited-plain-yellow"])] == [
        5,
        "unlimited",
    ]
