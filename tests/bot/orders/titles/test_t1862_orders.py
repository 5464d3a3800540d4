import pytest

from bot.exchange.importer import import_game
from bot.orders import Ambiguous, buttons
from engine.game import Game
from engine.moves import BuyTrain, Dividend, PlaceStation
from engine.titles.t1862.moves import (
    Acquire,
    BuyStations,
    KeepOption,
    MergeWith,
    OfferCharter,
    ParWithStations,
    Refinance,
    RemoveStation,
    SellOption,
    SellTreasuryShares,
)
from engine.titles.t1862.track import new_towns
from tests.engine.titles.t1862.support import ANN, found, operating_round, play, price, stock_round, table
from tests.engine.titles.t1862.test_1862_mergers import pair
from tests.engine.titles.t1862.test_1862_trains import at_dividend, at_trains
from tests.players import NAMES
from tests.shared import shared
from tests.typed import assert_reads_back, assert_transcript_plays, refused, say, send, talk

PASSES = "Ann: pass\nBob: pass\nCy: pass\nDi: pass\n"
OTHERS_PASS = PASSES.removeprefix("Ann: pass\n")


def test_the_worked_example():
    def figures():
        return game.players[ANN].cash, game.companies["WVR"].cash, price(game, "WVR")

    game = talk(
        Game.new("1862", NAMES[:4], 46925),
        """
        Ann: offer WVR in parliament, bid 0
        Bob: pass
        Cy: bid £10
        Di: pass
        Ann: bid 15
        Cy: pass
        """,
    )
    assert game.players[ANN].cash == 585
    game = say(game, "Ann", "par WVR 68 and buy 2 more")
    assert figures() == (245, 500, 68)
    game = talk(game, f"{OTHERS_PASS}{PASSES}Ann: buy WVR\n{OTHERS_PASS}Ann: pass")
    assert figures() == (177, 500, 68)
    game = say(game, "Ann", "lay 57 at Beccles facing NE-SW, lay 6 at Lowestoft facing SW-N, station at Lowestoft")
    assert figures() == (177, 500, 62)
    game = say(game, "Ann", "buy an A train as a 2E")
    assert figures() == (177, 400, 62)

    between_turns = f"{OTHERS_PASS}Ann: pass\n" * 2
    game = say(talk(game, between_turns), "Ann", "lay 201 at Great Yarmouth facing S-SW, run, pay with hudson")
    assert figures() == (219, 370, 68)
    game = say(game, "Ann", "buy a 2E")
    assert figures() == (219, 270, 68)

    game = say(talk(game, between_turns), "Ann", "run 2E Beccles-Lowestoft; run 2E Lowestoft-Great Yarmouth; pay")
    assert figures() == (261, 270, 74)


def floated_without_charter():
    return talk(stock_round(table()), "Ann: start WVR at 100\nBob: buy WVR\nCy: buy WVR")


def by_london():
    game = table(tiles={"D13": ("57", 0)})
    found(game, "ECR", 100, {ANN: 5}, cash=500)
    return operating_round(game)


def partners():
    return pair({ANN: 5}, {ANN: 6})


def with_option():
    return play(partners(), MergeWith("WVR", "WVR"))


def too_many_stations():
    yn, wvr = ["H5", "F7", "E8", "D5", "D15"], ["G8", "E4", "C10"]
    return play(pair({ANN: 6}, {ANN: 6}, yn={"stations": yn}, wvr={"stations": wvr}), MergeWith("WVR", "Y&N"))


def short_of_money():
    return at_trains(128, cash=212, treasury=5)


def before_acquiring():
    return pair({ANN: 6}, {ANN: 6}, yn={"trains": ["2L"]})


SAYINGS = [
    (
        table,
        OfferCharter("ECR", 0),
        "offer ECR in parliament, bid 0|offer ECR|auction ecr|bid 0 on ECR|Put up ECR for auction",
    ),
    (
        table,
        OfferCharter("L&E", 15),
        "offer L&E at £15|bid 15 on LE|offer Lynn & Ely and bid 15|open bidding on L&E at 15",
    ),
    (
        lambda: stock_round(table()),
        ParWithStations("WVR", 74, 4),
        "start WVR at 74 with 4 stations|par WVR 74, with four tokens",
    ),
    (floated_without_charter, BuyStations(3), "buy 3 stations|three tokens|WVR buys 3 stations"),
    (by_london, PlaceStation("B15"), "link London|build a link to London|London link|station in London|token at B15"),
    (by_london, PlaceStation("D15"), "link London at D15"),
    (lambda: at_dividend(74, 60), Dividend("hudson"), "pay with hudson|hudson|George Hudson manoeuvre|top up and pay"),
    (
        lambda: at_trains(phase="B", cash=400),
        BuyTrain("2F", "bank", 200, warranties=1),
        "buy a 2F with one warranty|buy freight with a warranty",
    ),
    (
        lambda: at_trains(phase="B", cash=400),
        BuyTrain("2/3E", "bank", 200),
        "buy 2/3E|buy an express train|buy a B train as express|buy B express",
    ),
    (short_of_money, SellTreasuryShares(), "sell treasury shares|sell 1 treasury share"),
    (short_of_money, Refinance(), "refinance|WVR refinances"),
    (
        partners,
        MergeWith("WVR", "WVR"),
        "merge with WVR, WVR survives|merge into WVR|merge Y&N into WVR|merge with WVR, keep WVR",
    ),
    (
        partners,
        MergeWith("WVR", "Y&N"),
        "merge WVR into Y&N|merge Y&N and WVR with Y&N surviving|merge with WVR and Y&N survives",
    ),
    (before_acquiring, Acquire("WVR", "Y&N"), "acquire WVR, Y&N survives|take over WVR, keeping Y&N"),
    (with_option, KeepOption(), "keep option|keep|redeem the option share|I'll keep my option"),
    (with_option, SellOption(), "sell option|sell it|sell my option share"),
    (too_many_stations, RemoveStation("G8"), "remove station G8|remove the token at Beccles"),
    (too_many_stations, RemoveStation("D15"), "remove London link|remove station London"),
]


@pytest.mark.parametrize(
    ("position", "move", "text"),
    [pytest.param(position, move, text, id=text) for position, move, texts in SAYINGS for text in texts.split("|")],
)
def test_ways_to_say_it(position, move, text):
    assert move in send(position(), "Ann", text).moves


@pytest.mark.parametrize("position", dict.fromkeys(position for position, *_ in SAYINGS[3:]))
def test_every_legal_move_reads_back(position):
    assert_reads_back(position())


def test_a_town_is_added_to_the_line_that_is_named():
    game = table(phase="D", tiles={"G8": ("57", 1), "E10": ("798_1", 0)})
    found(game, "WVR", 100, {ANN: 5}, cash=500)
    operating_round(game)
    assert send(game, "Ann", "add town at E10 on NE-SW").moves == [new_towns(game, "E10")[frozenset({1, 4})]]
    assert len(refused(game, "Ann", "add a town at Stowmarket").options) == 2
    assert refused(game, "Ann", "add town at E10 on N-S").fix.startswith("add town at E10 on")
    assert_reads_back(game)


def test_at_the_end_of_a_turn_merge_means_acquire():
    assert Acquire("WVR", "WVR") in send(before_acquiring(), "Ann", "run, withhold, merge into WVR").moves
    assert isinstance(refused(before_acquiring(), "Ann", "run, withhold, merge with WVR"), Ambiguous)


def test_the_winner_of_a_charter_floats_it():
    game = talk(Game.new("1862", NAMES[:4], 46925), f"Ann: offer WVR\n{OTHERS_PASS}")
    assert say(game, "Ann", "par 68 and float it").companies["WVR"].floated


def test_the_survivor_is_never_guessed():
    assert isinstance(refused(partners(), "Ann", "merge with WVR"), Ambiguous)


@pytest.mark.parametrize("text", ["done", "pass", "buy 3E"])
def test_raising_money_must_be_named(text):
    game = short_of_money()
    assert "sell treasury shares or refinance" in str(refused(game, "Ann", text))
    assert not {"refinance", "sell treasury shares"} & {button.order for button in buttons(game, ANN)}


def test_a_start_in_parliament_is_turned_into_an_offer():
    assert refused(table(), "Ann", "par WVR 68").fix == "offer WVR in parliament, bid 0"
    assert len(refused(table(), "Ann", "bid 10").options) == 8


@pytest.mark.slow
def test_a_real_game_goes_through_its_transcript():
    setup, moves, _ = import_game(shared("records/1862/211227.json").read_bytes())
    assert any("refinance" in text for _, text in assert_transcript_plays(setup, moves))


def test_a_step_that_was_used_is_not_reported_as_skipped():
    game = table()
    found(game, "WVR", 100, {ANN: 5}, cash=500)
    operating_round(game)
    played = send(game, "Ann", "lay 57 at Beccles facing NE-SW, buy a 2E")
    assert played.notes[0].startswith("Skipped: more track")
