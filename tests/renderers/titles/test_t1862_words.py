from engine.moves import Accept
from engine.titles.t1862.moves import KeepOption, MergeWith
from renderers.text.news import lines
from renderers.text.plain import plain
from renderers.text.sheet import sheet
from renderers.text.turn import turn_notice
from tests.engine.titles.t1862.support import ANN, BOB, CY, DI, held, play, stock_round
from tests.engine.titles.t1862.test_1862_mergers import pair
from tests.engine.titles.t1862.test_1862_stock import missed_charter
from tests.engine.titles.t1862.test_1862_trains import at_trains


def notice(game):
    return " ".join(plain(turn_notice(game, game.decisions[0].player)).split())


def neighbours():
    return pair({BOB: 5, DI: 4, ANN: 1}, {CY: 6}, wvr={"treasury": 4})


def test_a_turn_opens_with_its_track_and_what_each_merger_would_come_to():
    text = notice(neighbours())
    assert text.index("may lay") < text.index("may merge")
    assert "new price £150. Shares: Ann 10%, you 30%, Cy 30%, Di 20%; you direct it." in text


def test_an_offered_merger_shows_the_figures_that_then_come_true():
    game = neighbours()
    game.play(BOB, MergeWith("WVR", "WVR"))
    text = notice(game)
    assert "WVR: Bob directs it. Price £150, par £100, cash £180. Trains: 2E, 1F." in text
    assert "Cy: 60% WVR → 30% WVR" in text
    assert "after an option on 30% (keep for £75 or sell for £375); cash £600 → £525" in text
    play(game, Accept(1), KeepOption(), KeepOption())
    assert (held(game, "WVR"), game.companies["WVR"].cash, game.players[BOB].cash) == ([1, 3, 3, 2], 180, 525)
    assert "WVR absorbed Y&N" in " ".join(lines(game, game.events))


def test_an_option_shows_who_would_direct_either_way():
    text = notice(play(neighbours(), MergeWith("WVR", "WVR")))
    assert "costs £75, leaving £525. Then: Ann 10%, you 30%, Cy 30%, Di 20%; you direct it." in text
    assert "brings £375, leaving £975. Then: Ann 10%, Cy 30%, Di 20%; Cy directs it." in text


def test_the_ways_to_raise_money_are_shown_in_figures():
    text = notice(at_trains(128, {ANN: 4, BOB: 1}, cash=212, treasury=5))
    assert "it sells 1 share for £128, and its price falls to £122" in text
    assert "it receives £1,000" in text
    assert "You: 40% WVR → 30% WVR, after an option on 30% (keep for £128 or sell for £256)" in text


def test_bankruptcy_says_what_shareholders_get():
    assert "the bank pays £31 a share, and you play on" in notice(at_trains(62, phase="G", cash=20, par=62))


def test_a_train_without_a_permit_is_marked():
    assert "2E (express), 1F (freight, no permit)" in notice(at_trains(phase="A", cash=300))


def test_an_unfloated_charter_warns_of_its_fine():
    game = stock_round(missed_charter(400))
    assert "Must float: WVR (or be fined £310)" in notice(game)
    assert "express" in plain(sheet(game))


def test_a_train_of_another_company_is_marked_if_there_is_no_permit_for_it():
    game = at_trains(cash=500, others=[("ECR", {BOB: 5}, ["3F", "3L", "3E"])])
    (line,) = (line for line in notice(game).split(" - ") if line.startswith("Buy from ECR"))
    assert line.count("(no permit)") == 2
