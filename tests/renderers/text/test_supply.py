import pytest

from engine.errors import TurntableError
from renderers.text.supply import tiles, tiles_at, trains
from tests.renderers.words import AUCTION, FLOATING_NYNH, PASSES, game_after, text

LAY = "Ann: lay 1 at F20 facing SW-E, W-NE, buy 2T"


def test_trains_say_what_is_left_and_what_rusts_next():
    told = text(trains(game_after(AUCTION, FLOATING_NYNH, PASSES, LAY)))
    assert "a 2-train for $80 (5 left)" in told and "The first 4-train rusts the 2-trains." in told
    assert "- NYNH: 2T" in told


def test_tiles_say_which_are_gone_and_which_are_yet_to_come():
    told = text(tiles(game_after(AUCTION, FLOATING_NYNH, PASSES, LAY)))
    assert "All laid: 1." in told and "Green, from phase 3: 14 (×3)" in told


def test_a_hex_gives_its_cost_its_block_and_what_fits():
    told = text(tiles_at(game_after(AUCTION), "F16"))
    assert "The first tile costs $120 (mountain)." in told
    assert "Nobody may build there while Cy owns DH." in told
    assert "Tile 57 (yellow, worth 20, 4 left): facing NE-SW or E-W or SE-NW." in told


def test_a_hex_that_is_not_there():
    with pytest.raises(TurntableError, match="no hex Z99"):
        tiles_at(game_after(), "Z99")


def test_a_company_that_a_private_does_not_block_is_named():
    game = game_after("Ann: buy CG\nBob: buy DB\nCy: buy PV\nAnn: buy TP, par 67", title="1876-30")
    assert "Nobody but FTR may build there" in text(tiles_at(game, "B6"))
    assert "Nobody may build there" in text(tiles_at(game, "C5"))
