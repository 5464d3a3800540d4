"""Each way to say a move, and the canonical form that the reply gives."""

import pytest

from bot.orders import Ambiguous
from engine.moves import LayTile
from engine.state import Station, Train
from tests.bot.orders import tables
from tests.bot.orders.tables import at_trains, awaited, with_track
from tests.typed import refused, say, send


def check(game, canonical, others):
    for text in (canonical, *others):
        assert send(game, awaited(game), text).text == canonical, text


def forms(*rows):
    return pytest.mark.parametrize(
        ("canonical", "others"), [(row[0], row[1:]) for row in rows], ids=[r[0] for r in rows]
    )


@forms(
    ("pass", "Pass, thanks.", "no bid", "I pass", "Ann passes", "skip"),
    ("bid 165 on CA", "bid CA 165", "165 on the C&A", "bid one hundred and sixty-five for Camden", "min bid on CA"),
    ("bid 170 on CA", "CA $170", "CA: 170", "CA @ 170 dollars"),
    ("bid 45 on CS", "bid £45", "bid 45 on C&StL", "bid 45 on CSL"),
    ("buy SV", "take it", "buy the Schuylkill Valley for $20", "I'll buy it"),
)
def test_auction(canonical, others):
    check(tables.auction(), canonical, others)


@forms(
    ("par PRR at 67", "start PRR @67", "par PRR 67", "open the Pennsylvania at $67", "buy PRR presidency at 67"),
    ("buy 1 B&O from ipo", "buy B&O", "buy 10% B&O ipo", "+1 B&O", "buy bo", "buy a B & O share at 100"),
    ("pass", "done"),
)
def test_first_stock_round(canonical, others):
    check(tables.first_stock_round(), canonical, others)


@forms(
    ("sell 2 PRR", "-2 PRR", "sell 20% of PRR", "sell two shares of PRR", "sell both PRR", "sell PRR x2"),
    ("sell 2 PRR, buy 1 NYC from pool", "sell 20% of PRR, then buy NYC from the bank pool", "-2 PRR, +1 NYC market"),
    ("sell 1 B&O", "dump all my B&O", "sell B&O"),
    ("sell 2 PRR, sell 1 B&O, done", "sell 2 PRR and 1 B&O, pass"),
    ("exchange MH for NYC from ipo", "swap the M&H for a NYC share from the IPO"),
    ("buy CA for 100", "buy the C&A from Ann for 100", "offer Ann $100 for CA"),
)
def test_stock_round(canonical, others):
    game = tables.second_stock_round()
    game.shares.hand(game.players[3], game.companies["PRR"], "ipo", 1)
    game.companies["NYC"].ipo -= 1
    game.companies["NYC"].pool += 1
    check(game, canonical, others)
    assert [option.order for option in refused(game, "Di", "buy NYC").options] == [
        "buy 1 NYC from ipo",
        "buy 1 NYC from pool",
    ]


def test_an_exchange_is_accepted_out_of_turn():
    played = send(tables.baltimore(), "Di", "exchange MH")
    assert played.text == "exchange MH for NYC from ipo" and played.game.players[3].shares["NYC"] == 2


@forms(
    (
        "lay 57 at E19 facing NE-SW",
        *(
            "57/E19/NE",
            "57/e19/0",
            "lay #57 at E19/SW",
            "lay 57 on Albany facing F18",
            "57 E19 south-west to north-east",
        ),
        *("place a yellow tile 57 on hex E19 (Albany) SW-NE", "lay E19 with 57 facing NE", "connect E19 to F18"),
    ),
    ("lay 57 at E19 facing E-W", "lays tile #57 with rotation 1 on E19", "tile 57 in E19 running E-W", "lay 57 E19 r1"),
    ("lay 57 at E19 facing E-W rotation 4", "lay 57 at E19, rotation 4"),
    ("lay 57 at E19 facing NE-SW, buy 2T from bank", "NYC: 57/E19/NE, no run, buy 2T, done"),
)
def test_first_tile(canonical, others):
    check(tables.new_york_central(), canonical, others)


@forms(
    ("lay 8 at F18 facing NE-W", "lay #8 at F18/W"),
    ("lay 9 at F18 facing NE-SW", "connect F18 to E19 and G17", "lay 9 F18"),
)
def test_track_by_its_neighbours(canonical, others):
    game = say(tables.green(), "Bob", "pay, done")
    game.state.privates.pop("MH")
    check(game, canonical, others)


def test_the_ways_to_lay_a_tile_are_numbered():
    game = say(tables.green(), "Bob", "pay, done")
    unclear = refused(game, "Cy", "upgrade Albany to 15, no run, wait")
    assert isinstance(unclear, Ambiguous) and len(unclear.options) > 1
    assert all(isinstance(option.move, LayTile) and option.move.tile == "15" for option in unclear.options)
    for option in unclear.options:
        assert option.message == f"{option.order}, no run, wait"
        assert send(game, "Cy", option.message, typed=False).moves[0] == option.move


def test_pieces_of_track_settle_what_the_sides_do_not():
    game = with_track(tables.green(), H16=("57", 0))
    game.state.stations.append(Station("B&O", "H16", "c0"))
    game = game.copy()
    game.state.privates.pop("SV")
    spellings = [option.order for option in refused(game, "Bob", "lay 1 at G17").options]
    assert spellings and len(set(spellings)) == len(spellings)
    for spelling in spellings:
        assert send(game, "Bob", spelling).text == spelling


@forms(
    ("lay 3 at B20 facing SE-SW using CS", "lay 3 at B20 facing SW-SE", "use the C&StL to lay 3 at Burlington SE-SW")
)
def test_a_private_lays_its_tile(canonical, others):
    check(tables.green(), canonical, others)
    assert all(option.move.using == "CS" for option in refused(tables.green(), "Bob", "lay 3 at B20 using CS").options)


@forms(
    ("station at J14", "token Washington", "token J14 ($40)", "place a station in J14", "base at Washington", "token")
)
def test_station(canonical, others):
    check(tables.baltimore(), canonical, others)


def test_the_station_that_follows_a_privates_tile():
    game = tables.green()
    game.state.privates["DH"].owner = "B&O"
    for text in ("lay 57 at Scranton E-W, token", "use D&H to lay 57 on F16 E-W, station F16 using DH"):
        assert send(game, "Bob", text).text == "lay 57 at F16 facing E-W using DH, station at F16"


def philadelphia():
    """Track runs from Baltimore to one city of H18."""
    game = with_track(tables.green(), I17=("8", 1), H18=("59", 0))
    game.companies["B&O"].trains = [Train("2"), Train("3")]
    return game


def test_one_of_several_cities():
    game = tables.green()
    game.state.homes.clear()
    game.state.stations[:] = [Station("B&O", "E19", "c0")]
    game = with_track(game, E19=("57", 2), F20=("58", 0))
    check(game, "station at G19 NE city", ["station G19 north-east city", "token New York", "station at G19.1"])


@forms(
    (
        "run 2T I15-J14; run 3T I15-I17-H18.1",
        "2T: Baltimore-Washington\n3T: Baltimore - Philadelphia",
        "run 2 I15, J14 for $50; 3-train I15 -> H18",
    ),
    ("run 2T I15-J14", "2T: Baltimore-Washington", "run Baltimore to Washington with the 2 train"),
    ("no run", "run for 0"),
)
def test_runs(canonical, others):
    check(philadelphia(), canonical, others)


@forms(
    ("run 2T I15-J14", "run for 50", "2T: I15-J14 = 50, total 50", "run", "run best", "run my trains for max"),
    ("run 2T I15-J14, pay", "run best and pay out", "pay", "run, pay $50", "B&O runs and pays dividends"),
    ("run 2T I15-J14, withhold", "retain", "run and hold", "run; no dividend"),
)
def test_best_run_and_dividend(canonical, others):
    check(tables.baltimore(), canonical, others)


def test_the_same_run_as_last_time():
    game = philadelphia()
    game.companies["B&O"].last_run = send(game, "Bob", "2T: I15-J14").moves[-1].routes
    check(game, "run 2T I15-J14", ["same run as last time", "run as before"])


def test_a_lesser_run_is_played_and_the_reply_says_what_it_left():
    played = send(philadelphia(), "Bob", "run for 50")
    assert played.game.companies["B&O"].revenue == 50
    assert any("left $100 on the table" in note and "$150" in note for note in played.notes)


@forms(
    (
        "buy 3T from bank",
        "buy 3T",
        "buy a 3",
        "buy 3T ($180)",
        "buy a three-train",
        "buy a 3 train for $180",
        "buy a train",
    ),
    ("buy 3T from bank, buy 3T from bank", "buy two 3-trains", "buy 2x3T", "buy 3T and 3T", "buy 2 3 trains"),
    ("buy 2T from PRR for 1", "buy PRR's 2-train for $1", "buy a 2 for 1 from the Pennsylvania"),
    ("buy CA for 320", "B&O buys the C&A from Ann for 320", "buy in CA at max"),
)
def test_purchases(canonical, others):
    game = at_trains(900, next_train="3")
    game.state.phase = "3"
    check(game, canonical, others)


def test_the_presidents_cash_must_be_named():
    game = at_trains(200, next_train="4")
    game.players[1].cash = 150
    check(game, "buy 4T from bank with my cash", ["buy 4T with my cash", "buy a 4 using my own money"])
    refusal = refused(game, "Bob", "buy 4T")
    assert all(figure in str(refusal) for figure in ("$200", "$300", "$100", "$150"))
    assert refusal.fix == "buy 4T from bank with my cash"
    for text in ("pass", "done"):
        assert "must buy a train" in str(refused(game, "Bob", text))


def test_bankruptcy_must_be_named():
    game = at_trains(0, next_train="6")
    game.players[1].cash = 0
    assert "must buy a train" in str(refused(game, "Bob", "done"))
    assert say(game, "Bob", "go bankrupt").state.result.reason == "bankrupt"


def test_trading_in():
    game = at_trains(800, next_train="D", trains=["4"])
    check(game, "trade in 4T for D", ["trade in my 4 for a diesel", "buy a D trading in the 4-train"])


def test_discarding():
    game = say(at_trains(900, next_train="4", trains=["3", "3", "3"]), "Bob", "buy 4T")
    check(game, "discard 3T", ["scrap a 3-train"])
