"""The table of lays."""

import pytest

from engine.game.lays import Lays
from engine.moves import LayTile
from engine.rounds.building import LayTrack
from tests.positions import company, operating_round, play, refusal, table

FIRST, NEIGHBOUR, UPGRADE = LayTile("E19", "57", 0), LayTile("F18", "9", 0), LayTile("E19", "14", 0)


@pytest.fixture
def turn(monkeypatch):
    def begin(*rows):
        game = table(phase="3")
        monkeypatch.setattr(type(game.title), "lays", rows)
        company(game, "NYC", 100, Ann=6)
        return play(operating_round(game, "NYC"), FIRST)

    return begin


def test_the_first_row_that_holds_is_played(turn):
    assert not isinstance(turn(Lays(2, phases=("2",)), Lays(2, first_turn=True), Lays(2, minor=True)).step, LayTrack)
    assert NEIGHBOUR in turn(Lays(1, phases=("2",)), Lays(2, minor=False)).choices(0)


def test_an_upgrade_is_among_the_tiles_only_where_the_row_says_so(turn):
    assert "must be a yellow one" in refusal(turn(Lays(2)), 0, UPGRADE)
    assert UPGRADE in turn(Lays(2, upgrades=1)).choices(0)


def test_tiles_may_have_to_be_apart(turn):
    game = turn(Lays(2, upgrades=2, apart=1))
    assert "may not go on its first" in refusal(game, 0, UPGRADE)
    assert NEIGHBOUR in game.choices(0)
    assert not isinstance(turn(Lays(2, apart=2)).step, LayTrack)
