from bot.orders import buttons, choices_text, complete, examples
from tests.bot.orders import tables


def test_examples_begin_with_a_whole_turn():
    assert examples(tables.first_turns(), 1)[0] == "lay 57 at J14 facing NE-SW, buy 2T from bank"
    assert examples(tables.baltimore(), 1)[0].endswith(", run, pay, done")
    assert examples(tables.baltimore(), 0) == []


def test_many_buttons_of_a_kind_are_a_menu():
    found = {button.order: button.menu for button in buttons(tables.auction(), 0)}
    assert (found["buy SV"], found["bid 165 on CA"], found["pass"]) == ("", "Bid…", "")


def test_what_hurts_is_on_no_button():
    game = tables.at_trains(200, next_train="4")
    game.players[1].cash = 150
    assert "buy 4T from bank with my cash" in examples(game, 1)
    assert not any("my cash" in button.order for button in buttons(game, 1))


def test_completion():
    game = tables.second_stock_round()
    assert complete(game, 3, "buy ny") == ["buy 1 NYC from ipo"]
    assert complete(game, 3, "Se bo") == ["sell 1 B&O"]
    assert complete(tables.auction(), 0, "bid 200 on ca") == ["bid 200 on CA"]
    assert len(complete(game, 3, "")) == 25


def test_amounts_are_listed_as_ranges():
    assert "bid 165 on CA (up to 600)" in choices_text(tables.auction(), 0)


def test_the_example_runs_on_the_route_that_its_tile_makes():
    game = tables.baltimore()
    del game.state.tiles["J14"]
    assert examples(game.copy(), 1)[0] == "lay 57 at J14 facing NE-SW, run, pay, done"
