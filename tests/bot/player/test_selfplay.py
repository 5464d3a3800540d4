"""The computer plays every title from its choices alone."""

from itertools import islice

import pytest

from bot.player import decide
from bot.player.selfplay import against_greedy, is_finished, new_game, play_out
from engine.board.faces import face_of
from engine.box import catalogue
from engine.box.reading import read_components
from engine.errors import IllegalMove
from engine.moves import LayTile
from tests.players import assert_conserved


def fewest_players(title):
    return min(read_components(catalogue.components_text(title)).starting_cash)


@pytest.mark.slow
@pytest.mark.parametrize("title", catalogue.names())
def test_it_opens_every_title_and_says_why(title):
    game = new_game(title, fewest_players(title), seed=1)
    for _, advice in islice(play_out(game, 1), 400):
        assert advice.reason.endswith(".")
        if any(company.revenue for company in game.companies.values()):
            return
    raise AssertionError(f"no train has run by {game.state.round.label}")


@pytest.mark.slow
def test_it_beats_the_easy_level_in_a_whole_game():
    game = new_game("1876-30", 3, seed=2)
    for _ in play_out(game, 2, against_greedy(3)):
        assert_conserved(game)
    scores = game.state.result.scores
    assert is_finished(game) and max(scores, key=scores.get) == 0


def test_the_same_seed_makes_the_same_moves_and_leaves_the_view_alone():
    game = new_game("1830", 4, seed=3)
    for seat, _ in islice(play_out(game, 3), 12):
        before = (view := game.view(seat)).save()
        assert decide(view, seat, 5) == decide(view, seat, 5)
        assert view.save() == before


def test_it_does_not_move_out_of_turn():
    with pytest.raises(IllegalMove, match="not waiting for Computer 2"):
        decide(new_game("1830", 4, seed=0).view(1), 1)


def test_it_lays_track_that_its_trains_can_use():
    game = new_game("1853", 4, seed=1006)
    advice = next(advice for seat, advice in play_out(game, 1006, against_greedy(4, 2)) if seat == 2 and is_lay(advice))
    assert any(piece.carries("broad") for piece in face_of(game.edition.tiles[advice.move.tile], 0).pieces)


def is_lay(advice):
    return isinstance(advice.move, LayTile)
