"""Half a game of each title, as a release stored it, opens and is played to its end."""

import random

import pytest

from bot import orders
from bot.moderator import history
from engine.box import catalogue
from engine.box.proofreading import check_components
from engine.game import Game
from tests.players import assert_conserved
from tests.releases.make_example import play_one
from tests.releases.make_games import PLAYERS, play_on
from tests.releases.test_example import assert_read_whole


@pytest.fixture(params=catalogue.names())
def club(request, release):
    """At the table of this title."""
    club = release.club
    if not club.members:
        for name in PLAYERS:
            club.member(name)
        club.ids = iter(range(10_000, 20_000))
    for game in range(1, club.store.last_game() + 1):
        club.game_id = game
        if club.table.title == request.param:
            return club
    pytest.skip(f"{release.folder.name} did not have {request.param}")


def test_its_history_is_read_whole(club):
    case = club.case
    for entry in history.line_of_play(case):
        assert_read_whole(entry.moves or "[]", history.moves_of(case, entry))
        assert_read_whole(entry.events or "[]", history.events_of(case, [entry]))
        if entry.number % 10 == 0:
            assert_read_whole(case.draft.state(club.game_id, entry.number), case.game_at(entry.number).state)


def test_its_components_can_still_be_played_on(club):
    assert check_components(club.game.setup.components) == []


@pytest.mark.slow
def test_it_is_played_to_its_end(club):
    """The first and last moves are messages. Those between are made on the engine, which is much quicker."""
    assert not club.game.over and club.table.position >= 100
    chance = random.Random(0)
    for _ in range(3):
        assert "Played" in play_one(club, chance)

    case, moves, events = club.case, [], []
    game = case.game.copy()
    for made in play_on(game, seed=0):
        assert_conserved(game)
        player, move = made
        if not game.over:
            moves.append(move)
            events += game.events
            before = game.save()
    last = Game.load(game.setup, before)
    history.record(case, player, last, moves, events, "")
    club.store.commit(case.draft.changes())

    club.members[player].say(orders.spell(last, move), typed=False)
    assert club.table.stage == "over"
    assert club.game.state.result == game.state.result
