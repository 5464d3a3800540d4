import pytest

from engine.game import Game
from renderers.pictures.map.legend import claimed
from tests.players import NAMES


@pytest.mark.parametrize(("title", "kept"), [("1830", True), ("1862", False), ("1876v2", False)])
def test_the_key_says_a_home_is_kept_only_where_it_is(title, kept):
    game = Game.new(title, NAMES[:4], 1, [])
    meanings = [meaning for _, meaning in claimed(game, [hex.id for hex in game.edition.box.hexes], 20)]
    assert ("kept for a home station" in meanings) == kept
