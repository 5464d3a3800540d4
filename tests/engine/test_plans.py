"""Advice values a turn's building as a whole."""

from bot.exchange.importer import import_game
from engine.moves import LayTile, PlaceStation
from renderers.text.advice import advise
from tests.engine.titles.t1862 import support as anglia
from tests.shared import shared


def earned(game, plan):
    """When the plan is really played."""
    game, company = game.copy(), game.state.operating
    for move in plan.moves:
        if not isinstance(move, game.step.takes):
            anglia.skip_to(game, "station")
        anglia.play(game, move)
    return game.routes.best(game.companies[company]).revenue


def test_a_lay_is_valued_with_the_station_that_it_opens():
    game = import_game(shared("records/1830/210011.json").read_bytes(), until=182).game
    advice = advise(game, 1.0)
    best = advice.plans[0]
    assert [(type(move), move.hex) for move in best.moves] == [(LayTile, "G17"), (PlaceStation, "G19")]
    assert best.revenue == earned(game, best) == 210
    assert max(plan.revenue for plan in advice.plans if len(plan.moves) == 1) == 140


def test_two_lays_are_valued_together():
    game = anglia.table()
    anglia.found(game, "WVR", 100, {anglia.ANN: 5}, cash=500, trains=["2E"])
    best = advise(anglia.operating_round(game), 1.0).plans[0]
    assert [type(move) for move in best.moves[:2]] == [LayTile, LayTile]
    assert best.revenue == earned(game, best) > 0


def test_the_link_to_london_is_valued_in_place_of_track():
    game = anglia.table(tiles={"D13": ("57", 0)})
    anglia.found(game, "ECR", 100, {anglia.ANN: 5}, cash=500, trains=["1F"])
    best = advise(anglia.operating_round(game), 1.0).plans[0]
    [link] = best.moves
    assert isinstance(link, PlaceStation) and link.hex in ("B15", "D15")
    assert best.revenue == earned(game, best) > 0
