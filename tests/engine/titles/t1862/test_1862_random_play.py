import pytest

from engine.game import Game
from tests.engine.titles.t1862.player import play_out
from tests.players import NAMES, assert_conserved, assert_survives_storage


@pytest.mark.parametrize(("count", "seed"), [(2, 2), (3, 2), (4, 1), (5, 2), (6, 2), (7, 1), (8, 1)])
@pytest.mark.slow
def test_a_game_reaches_one_of_the_three_endings_with_everything_conserved(count, seed):
    game = Game.new("1862", NAMES[:count], seed)
    for number, _ in enumerate(play_out(game, seed)):
        assert_conserved(game)
        if number % 20 == 0:
            assert_survives_storage(game)
    assert game.state.result.reason in ("bank", "stock_market", "lner")
