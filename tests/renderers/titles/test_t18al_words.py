from renderers.text.sheet import sheet
from renderers.text.supply import tiles_at
from renderers.titles import look
from tests.renderers.words import game_after, text


def test_the_coal_marker_is_on_the_sheet_and_at_its_hex():
    game = game_after(title="18AL")
    game.state.own.coal = "TAG", "G6"
    assert "coal worth $10 to TAG at G6" in text(sheet(game))
    assert "Coal worth $10 to TAG." in text(tiles_at(game, "G6"))


def test_a_company_s_objective_is_among_its_facts():
    game = game_after(title="18AL")
    assert look(game).company_facts(game, game.companies["M&O"]) == {"Objective": "K2 ($100)"}
