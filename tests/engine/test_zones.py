"""What the zones of a market do is data."""

from engine.box import catalogue
from engine.box.proofreading import check_components
from engine.game import Game
from tests.players import NAMES
from tests.positions import company

CHART = """[market]
kind = "grid"
rows = ["70 80 100/par 110", "60/cream 70 90 95/ledge", "0/closed 50/ledge 60/ledge 70/ledge", ". 40/ledge 50/ledge"]
zones = { par = "", cream = "", closed = "", ledge = "" }
effects = { cream = ["uncounted", "uncapped"] }
"""
PLAIN = catalogue.components_text("18GA").partition("[market]")[0]


def on_chart(cell):
    end = CHART.replace("110", "110/end").replace('par = ""', 'par = "", end = ""')
    game = Game.new("18GA", NAMES[:3], components=PLAIN + end)
    return game, company(game, "GA", 100, cell=cell, Ann=6)


def test_a_zone_of_any_name_has_the_effects_that_are_listed():
    game, firm = on_chart((1, 0))
    assert (game.shares.counts(firm), game.shares.holding_limit(firm)) == (False, 10)
    game.market.move(firm, "right")
    assert (game.shares.counts(firm), game.shares.holding_limit(firm)) == (True, 6)


def test_a_company_closes_in_a_closed_cell():
    game, firm = on_chart((1, 0))
    game.market.move(firm, "left")
    assert "GA" not in game.companies and not game.players[0].shares


def test_a_ledge_turns_a_move_right_and_holds_the_last_share():
    after = on_chart((0, 2))[0].market.after
    assert after((1, 2), "right") == (0, 2)
    assert [after((1, 2), "down", shares) for shares in (1, 2)] == [(1, 2), (3, 2)]
    assert after((0, 2), "down", 2) == (1, 2)
    assert (after((2, 1), "right"), after((2, 1), "down"), after((2, 1), "up")) == ((2, 2), (3, 1), (1, 1))


def test_effects_must_be_known_and_belong_to_a_zone():
    assert "market.effects: there is no zone crem." in check_components(PLAIN + CHART.replace("{ cream", "{ crem"))
    assert "uncaped" in check_components(PLAIN + CHART.replace("uncapped", "uncaped"))[0]
