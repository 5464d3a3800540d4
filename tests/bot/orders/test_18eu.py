import pytest

from bot.orders import order_for
from engine.game import Game
from engine.moves import Bid, Pass, PlaceStation
from engine.titles.t18eu.minors import TakeOverStation
from engine.titles.t18eu.parts import CloseMinors, MergeMinor
from tests.bot.orders.tables import NAMES, awaited, position
from tests.engine.titles.test_18eu import bnr_in_brussels, final_exchange
from tests.renderers.words import play_until
from tests.typed import refused, say, send, talk


def others_play(game, until):
    """Everyone does as little as they can. The others take the minors as their prices fall to nothing."""
    while not until(game):
        if game.step.name == "auction" and game.step.duty(game, 0):
            text = f"auction minor {next(c.id for c in game.companies.values() if c.minor and c.president is None)}"
        elif game.step.name == "auction":
            offered = game.choices(game.decisions[0].player)[0]
            text = "buy it" if getattr(offered, "price", 0) == 10 and awaited(game) != "Ann" else "pass"
        else:
            text = "no run, done" if game.state.operating else "pass"
        game = say(game, awaited(game), text)
    return game


def turn_of(game, company):
    return others_play(game, lambda game: game.state.operating == company)


def figures(game, company):
    firm = game.companies[company]
    return (game.players[0].cash, firm.cash) + ((game.market.price(firm),) if firm.started else ())


@position
def minor_two():
    game = talk(Game.new("18EU", NAMES), "Ann: auction minor 2 at £100\nBob: pass\nCy: no bid\nDi: pass")
    assert figures(game, "2") == (250, 0)
    return turn_of(game, "2")


@position
def stock_round():
    game = say(minor_two(), "Ann", "m2: lay Brussels facing N-NW, lay 4 at Antwerp facing N-S, run, done")
    assert figures(game, "2") == (270, 20)
    game = say(turn_of(game, "2"), "Ann", "minor 2: lay 58 at Rotterdam facing S-NE, run, done")
    assert figures(game, "2") == (295, 45)
    return others_play(game, lambda game: game.state.round.kind == "SR" and awaited(game) == "Ann")


@position
def floated():
    game = say(stock_round(), "Ann", "start BNR at 90 with minor 2")
    assert figures(game, "BNR") == (115, 125, 90)
    game = say(others_play(say(game, "Bob", "buy BNR"), lambda game: awaited(game) == "Ann"), "Ann", "buy 1 BNR")
    assert figures(game, "BNR") == (25, 305, 90)
    return turn_of(game, "BNR")


@position
def with_pullman():
    game = say(floated(), "Ann", "BNR: connect Lille to Brussels and A8, run for 50, pay")
    assert figures(game, "BNR") == (45, 330, 90)
    game = say(game, "Ann", "buy a 3-train")
    assert figures(game, "BNR") == (45, 130, 90)
    game = say(turn_of(game, "BNR"), "Ann", "run 2T Brussels-Rotterdam; run 3T Brussels-Lille; pay out, wait")
    assert figures(game, "BNR") == (81, 175, 100)
    return say(game, "Ann", "buy a pullman")


def test_the_worked_example():
    assert figures(with_pullman(), "BNR") == (81, 75, 100)


def test_a_falling_price():
    game = talk(Game.new("18EU", NAMES), "Ann: auction minor 7\nBob: pass\nCy: pass\nDi: pass")
    game = talk(game, "Ann: pass\nBob: pass\nCy: pass\nDi: pass")
    for text in ("buy minor 7 at 80", "take it", "buy m7", "buy #7 for £80"):
        assert send(game, "Ann", text).text == "buy minor 7 at 80"
    for text in ("buy minor 7 at 70", "bid 80"):
        assert refused(game, "Ann", text).fix == "buy minor 7 at 80"


def test_bidding():
    game = say(Game.new("18EU", NAMES), "Ann", "bid 100 on minor 7")
    assert send(game, "Bob", "bid £105").text == "bid 105 on minor 7"
    assert refused(game, "Bob", "bid 101").fix == "bid 105 on minor 7"


def test_one_message_for_two_minors():
    game = minor_two()
    for minor in ("3", "4"):
        game.companies[minor].president = 0
    game = say(game, "Ann", "done")
    played = send(game, "Ann", "m3: lay 9 B11, done. m4: lay 201 Dresden facing NW-SW, lay 58 I8 facing NE-S, done")
    assert played.game.state.operating == "5"


def test_a_minor_splits_whatever_it_is_told():
    lay = "lay Brussels facing N-NW, lay 4 at Antwerp facing N-S"
    assert figures(say(minor_two(), "Ann", f"{lay}, half pay"), "2") == (270, 20)
    assert "always splits" in str(refused(minor_two(), "Ann", f"{lay}, run, withhold"))


def test_the_minor_that_starts_a_corporation_can_be_named_afterwards():
    game = say(stock_round(), "Ann", "par BNR 90")
    assert "does not own a minor 5" in str(refused(game, "Ann", "minor 5"))
    assert send(game, "Ann", "with minor 2").text == send(game, "Ann", "2 into BNR").text == "merge minor 2 into BNR"


def test_a_corporation_starts_in_a_city_from_phase_5():
    game = stock_round()
    game.state.phase = "5"
    assert say(game, "Ann", "start AIRS at 100 in Frankfurt").board.stations_of("AIRS")[0].hex == "F9"


@pytest.mark.parametrize(("answer", "stations"), [("take over station", 2), ("drop station", 1)])
def test_a_minor_joins_a_corporation(answer, stations):
    game = stock_round()
    game.companies["1"].president = game.companies["3"].president = 0
    game = others_play(say(game, "Ann", "start DR at 70 with m1"), lambda game: awaited(game) == "Ann")
    game = say(game, "Ann", f"merge minor 3 into DR, {answer}")
    assert "3" not in game.companies and len(game.board.stations_of("DR")) == stations


def test_pullmans_and_treasury_shares():
    game = turn_of(with_pullman(), "BNR")
    assert send(game, "Ann", "run, pullman at Brussels").text.endswith("; run P C8")
    assert send(game, "Ann", "pay, discard pullman").game.state.train_pool[0].name == "P"
    assert say(game, "Ann", "half, issue 2").companies["BNR"].pool == 2
    game.companies["BNR"].treasury, game.companies["BNR"].pool = 4, 1
    assert say(game, "Ann", "withhold, redeem 1").companies["BNR"].treasury == 5


def test_a_minor_may_be_named_by_its_home_unless_two_share_it():
    game = Game.new("18EU", NAMES)
    assert send(game, "Ann", "I'll put up Munich").text == "auction minor 13"
    assert send(game, "Ann", "bid 100 on Venice").moves == [Bid("5", 100)]
    assert "2 legal moves fit" in str(refused(game, "Ann", "bid 100 on Paris"))
    assert MergeMinor("2", "BNR") in send(stock_round(), "Ann", "start BNR at 70 from Brussels").moves


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("drop it", Pass),
        ("take it over", PlaceStation),
        ("keep it", PlaceStation),
        ("take it", PlaceStation),
        ("leave it", Pass),
        ("take the station", PlaceStation),
    ],
)
def test_it_is_the_station_that_was_asked_about(text, kind):
    game = play_until(Game.new("18EU", NAMES), lambda game: isinstance(game.step, TakeOverStation))
    assert isinstance(send(game, awaited(game), text).moves[0], kind)


def test_it_is_the_minor_that_can_be_merged():
    game = final_exchange(bnr_in_brussels("5", Bob=5))
    for text in ("merge it", "swap it for a BNR share"):
        assert send(game, "Ann", text).moves == [MergeMinor("2", "BNR")]


@pytest.mark.parametrize("text", ["close both", "close 15 and 2"])
def test_two_minors_are_closed_together(text):
    game = final_exchange(bnr_in_brussels("5", Bob=6, Cy=4))
    assert send(game, "Ann", text).moves == [CloseMinors(("2", "15"))]


def test_no_keeps_the_pullman_and_then_issues_nothing():
    game = say(turn_of(with_pullman(), "BNR"), "Ann", "pay, wait")
    assert order_for(game, 0, yes=False) == "keep pullman"
    game = say(game, "Ann", "keep it, no train, wait")
    assert game.step.name == "issue or redeem" and order_for(game, 0, yes=False) == "pass"
