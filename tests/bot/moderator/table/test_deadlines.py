import random
from collections import Counter
from datetime import UTC, datetime

import pytest

from bot.moderator.commands.reminders.safe_move import safe_turn
from engine.game import Game
from engine.moves import Decline, Dividend, Pass, Run
from tests.bot.moderator.table.support import hours, live, operating
from tests.club import Club
from tests.players import NAMES, choose
from tests.titles import every_title


def awaited(club):
    return [seat.name for seat in club.table.awaited]


def test_a_warning_comes_first_and_then_everyone_is_told_once(club, trio):
    ann, bob, _ = trio
    ann.say("deadline 48h")
    assert "deadline of 48 hours" in bob.news()
    club.restart()
    _, (at, warning) = live(club, ann, hours=47)
    assert at == datetime(2027, 1, 6, 0, tzinfo=UTC) and "deadline is in 12 hours" in warning
    assert not bob.unread()
    live(club, ann, days=4)
    assert bob.news().count("Ann has missed the deadline") == 1
    assert awaited(club) == ["Ann"] and "missed the deadline" in bob.say("log")


def test_a_deadline_can_pause_the_game_which_any_player_resumes(club, trio):
    ann, bob, _ = trio
    ann.say("deadline 2 days, then pause")
    live(club, ann, days=9)
    assert club.table.paused
    bob.say("resume")
    live(club, ann, hours=47)
    assert not club.table.paused


def test_the_safe_move_of_a_company_is_to_run_best_and_withhold(club, trio):
    ann, bob, _ = trio
    operating(club)
    ann.say("deadline 48h then pass")
    cash = club.game.companies["B&O"].cash
    live(club, ann, hours=49)
    assert club.game.companies["B&O"].cash == cash + 50 and awaited(club) == ["Bob"]
    assert "played for them" in bob.news()
    ann.say("undo")
    assert awaited(club) == ["Ann"]


def test_with_no_safe_move_nothing_is_played_and_everyone_is_told(club, trio):
    ann, bob, _ = trio
    operating(club, train=None)
    ann.say("deadline 48h then pass")
    before = club.game.save()
    live(club, ann, days=6)
    assert club.game.save() == before and bob.news().count("no safe move") == 1


def test_an_offer_that_is_not_answered_in_time_is_declined(club, trio):
    ann = trio[0]
    operating(club)
    ann.say("deadline 48h then pass")
    ann.say("run best, pay, buy 2T from PRR for 50")
    live(club, ann, hours=49)
    assert awaited(club) == ["Ann"] and len(club.game.companies["PRR"].trains) == 1


def test_after_an_outage_one_warning_comes_and_leaves_its_full_time(club, trio):
    ann = trio[0]
    ann.say("deadline 48h then pass")
    ann.unread()
    club.restart()
    club.wait(days=20)
    assert len(ann.notices) and ann.news().count("The deadline is in 12 hours") == 1
    live(club, ann, hours=11)
    assert awaited(club) == ["Ann"]
    live(club, ann, hours=1)
    assert awaited(club) == ["Bob"]


def test_a_move_sent_during_an_outage_beats_the_deadline(club, trio):
    ann = trio[0]
    ann.say("deadline 48h then pass")
    live(club, ann, hours=40)
    club.wait(days=2)
    assert "Played" in ann.say("buy SV")


def test_a_deadline_is_real_time_and_spares_quiet_hours_when_the_clocks_change(tmp_path):
    club = Club(tmp_path, now=datetime(2027, 3, 26, 12, tzinfo=UTC))
    ann, *_ = club.start("1830", "Ann", "Bob", "Cy")
    ann.say("timezone Europe/Berlin, quiet 22:00-08:00, deadline 48h then pass, snooze 9 days")
    assert hours(club, ann, hours=53) == [42]
    assert awaited(club) == ["Ann"]
    live(club, ann, hours=1)
    assert awaited(club) == ["Bob"]


def test_no_deadline_runs_for_somebody_who_is_away(club, trio):
    ann = trio[0]
    ann.say("deadline 48h then pass")
    live(club, ann, hours=40)
    ann.say("away for 5 days")
    assert hours(club, ann, hours=167) == [120, 156] and awaited(club) == ["Ann"]


def test_a_table_that_everyone_has_left_pauses(club, trio):
    trio[0].say("deadline 1h then pass")
    live(club, trio[0], days=30)
    assert club.table.paused and club.table.position < 20


def test_the_table_can_vote_for_a_deadline_and_the_host_lift_it(club, trio):
    ann, bob, cy = trio
    assert "Only the host" in bob.refused("deadline 48h")
    bob.say("propose deadline 12h then pause")
    cy.say("accept")
    assert "12 hours" in cy.say("deadline?")
    ann.say("deadline off")
    live(club, ann, days=3)
    assert not club.table.paused


@pytest.mark.parametrize("title", every_title())
def test_a_safe_turn_in_any_step_only_passes_declines_runs_and_withholds(title):
    game, chance, tried, played = Game.new(title, NAMES[:3], 1), random.Random(1), Counter(), set()
    for _ in range(250):
        if game.over:
            break
        player = game.decisions[0].player
        tried[kind := type(game.step)] += 1
        if tried[kind] <= 2:
            copy = game.copy()
            for move in (move for step in safe_turn(game, player) for move in step.moves):
                assert isinstance(move, Pass | Decline | Run) or move == Dividend("withhold")
                copy.play(player, move)
                played.add(type(move))
        game.play(player, choose(game, player, chance, greedy=True))
    assert Pass in played
