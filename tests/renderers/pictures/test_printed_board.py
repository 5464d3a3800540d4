"""The whole map is the printed board with the hexes that differ. It must look as if each hex had been drawn."""

from itertools import islice

import pytest
from PIL import ImageChops

from engine.box import catalogue
from engine.game import Game
from renderers.geometry.frames import overview
from renderers.pictures.inks import SHARED
from renderers.pictures.map.scene import Scene
from renderers.titles import look
from tests.players import NAMES, play_out
from tests.renderers.pictures.support import fullest_table


class Afresh(Scene):
    def is_as_printed(self, hex):
        return False


@pytest.mark.slow
@pytest.mark.parametrize("title", ["1830", "1853"])
def test_it_looks_as_if_every_hex_were_drawn(title):
    game = Game.new(title, NAMES[:4], 3)
    Scene(game).paint_all()  # the board is first printed for an earlier position
    list(islice(play_out(game, 3, greedy=True), 200))
    grid = game.edition.grid
    pointed = {"changed": list(grid.hexes)[:2], "area": next(iter(look(game).areas(game)), None)}
    quick, slow = Scene(game, **pointed).paint_all(), Afresh(game, **pointed).paint(overview(grid))
    assert game.state.tiles and quick.words == slow.words
    one, other = (SHARED.coloured(canvas.printed(SHARED)) for canvas in (quick, slow))
    same = ImageChops.difference(one, other).convert("L").histogram()[0]
    assert same > 0.99 * one.width * one.height  # the line between two hexes may be either's


@pytest.mark.slow
@pytest.mark.parametrize("title", catalogue.names())
def test_no_hex_is_taken_for_printed_once_a_game_has_changed_it(title):
    game = fullest_table(title)
    for _ in islice(play_out(game, 3, greedy=True), 0, 600, 100):
        quick, slow = Scene(game), Afresh(game)
        assert [hex for hex in game.edition.grid.hexes if quick.plot(hex) != slow.plot(hex)] == []
