"""Computers at the command line, where no `serve` makes their moves."""

import json

import pytest


def test_they_answer_a_move_at_once(turntable):
    assert "--computers 2" in turntable("new", "1876-30", "--player", "Ann", status=1).err
    assert turntable("new", "1830", "--player", "Ann", "--computers", 3).out == "1\n"
    said = turntable("say", 1, "--as", "Ann", "buy SV").out
    assert said.index("Played: buy SV") < said.index("Your turn") < said.index("Computer 3", said.index("Since your"))
    assert json.loads(turntable("show", 1, "--json").out)["waiting_on"] == ["Ann"]
    assert "Computer 1" in turntable("inbox", 1, "--as", "Ann").out


def test_an_export_of_their_game_plays_again(turntable):
    opening = "new 1830 with 2 computers, players Ann, Bob\nAnn: buy SV\nBob: deputy computer\nAnn: pass\n"
    turntable("play", stdin=opening)
    turntable("play", stdin=turntable("export", 1).out, db="again.db")
    assert turntable("show", 1, "--json", db="again.db").out == turntable("show", 1, "--json").out


def test_practice_explains_and_gives_hints(turntable):
    said = turntable("practice", "--player", "Ann", stdin="hint\npass\nquit\n").out
    assert "The opening auction:" in said and "The computer would send this" in said and said.count("Your turn") == 2
    assert "`turntable play 1`" in said


def test_a_player_at_the_terminal_is_told_how_to_see_the_board(turntable):
    opening, reply = turntable("practice", stdin="map\n").out.split("The map.")
    assert "`turntable view 1`" in opening and "`turntable view 1`" in reply


@pytest.mark.slow
def test_selfplay_prints_how_it_ended(turntable):
    ended = json.loads(turntable("selfplay", "1876-30", "--players", 3, "--against", "greedy", "--json").out)
    assert list(ended) == ["finished", "reason", "moves", "phase", "net_worth"]
    assert ended["finished"] is True and list(ended["net_worth"]) == ["1", "2", "3"]


@pytest.mark.parametrize("players", [1, -1, 10**9])
def test_selfplay_refuses_a_table_that_the_title_does_not_take(turntable, players):
    assert "players" in turntable("selfplay", "1830", "--players", players, status=1).err
