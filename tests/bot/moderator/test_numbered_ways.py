"""Ways to build are drawn under numbers, and a number plays its way and no other."""

import os
import re
import subprocess
import sys
from datetime import timedelta

import pytest

from bot.moderator.jobs import enclose
from bot.moderator.notices import numbers
from bot.moderator.notices.attachments import draw
from tests.club import Club, text_of
from tests.renderers.words import AUCTION, FLOATING_NYNH, PASSES


def open_game(folder, new="1830", discord=()):
    """Until Ann is to build for NYNH."""
    club = Club(folder)
    players = {player.name: player for player in club.start(new, "Ann", "Bob", "Cy", discord=discord)}
    for line in filter(str.strip, (AUCTION + FLOATING_NYNH + PASSES).splitlines()):
        name, orders = line.strip().split(": ")
        club.now += timedelta(minutes=2)
        players[name].say(orders)
    return club, players["Ann"], players["Bob"]


def sent(club, parcel):
    return enclose(parcel, [draw(club.store, club.settings, sketch) for sketch in parcel.sketches])


def ways_in(club, parcel):
    """By number: the tile and the hex."""
    found = re.findall(r"No\. (\d+): Tile (\w+) at [^:\n]*?([A-K]\d+)", text_of(sent(club, parcel).notice))
    return {number: (tile, hex) for number, tile, hex in found}


def laid(club):
    return [(tile, hex) for hex, (tile, _) in club.game.state.tiles.items()]


@pytest.mark.parametrize(
    "wording", ["{}", "No. {}", "lay {}", "Hi,\n\n#{} please\n\nAnn", "option {}.", "I'll go with {})"]
)
def test_a_number_plays_the_way_that_the_notice_drew(tmp_path, wording):
    club, ann, _ = open_game(tmp_path)
    number, way = [*ways_in(club, ann.parcels[-1]).items()][-1]
    ann.say(wording.format(number), seen=club.table.position)
    assert laid(club) == [way]


def test_the_rest_of_the_turn_may_follow_the_number(tmp_path):
    club, ann, _ = open_game(tmp_path)
    number, way = next(iter(ways_in(club, ann.parcels[-1]).items()))
    ann.say(f"{number}, buy 2T, done")
    assert laid(club) == [way] and club.game.companies["NYNH"].trains and club.game.state.operating != "NYNH"


def test_the_number_of_a_list_item_is_no_way_and_a_lone_item_is_asked_about(tmp_path):
    club, ann, _ = open_game(tmp_path)
    number = int(next(iter(ways_in(club, ann.parcels[-1]))))
    assert f"{number}, buy 2T" in ann.refused(f"{number}. buy 2T")
    ann.say(f"{number}. buy 2T\n{number + 1}. done")
    assert not laid(club) and club.game.companies["NYNH"].trains


def test_a_way_can_be_tried(tmp_path):
    club, ann, _ = open_game(tmp_path)
    number, (tile, _) = next(iter(ways_in(club, ann.parcels[-1]).items()))
    assert f"laid tile {tile}" in ann.say(f"try {number}") and not laid(club)


def test_a_number_that_was_not_shown_or_is_another_players_plays_nothing(tmp_path):
    club, ann, bob = open_game(tmp_path)
    number = next(iter(ways_in(club, ann.parcels[-1])))
    assert "No way to build has the number 40" in ann.refused("40, buy 2T")
    bob.refused(number)
    assert not laid(club) and not club.game.companies["NYNH"].trains


def test_numbers_lapse_when_the_game_moves_on_or_the_program_changes(tmp_path, monkeypatch):
    club, ann, _ = open_game(tmp_path)
    seen, number = club.table.position, next(iter(ways_in(club, ann.parcels[-1])))
    ann.say(f"{number}, wait")
    ann.say("undo")
    assert "numbers have lapsed" in ann.refused(number, seen=seen)
    monkeypatch.setattr(numbers, "program", lambda: 1)
    assert "I have been updated" in ann.refused(number)
    assert not laid(club)
    ann.say(number)  # the refusal drew them again
    assert laid(club)


def test_tiles_of_a_hex_are_drawn_under_numbers_of_their_own(tmp_path):
    club, ann, _ = open_game(tmp_path)
    noticed = ways_in(club, ann.parcels[-1])
    ann.say("tiles F20")
    asked = ways_in(club, ann.reply)
    assert [file.name for file in sent(club, ann.reply).files] == ["lays.png"]
    assert len(asked) == len([lay for lay in club.game.choices(0) if getattr(lay, "hex", "") == "F20"]) > 4
    assert not asked.keys() & noticed.keys()
    ann.say("tiles F20")
    assert ways_in(club, ann.reply) == asked
    number, way = [*asked.items()][-1]
    ann.say(number)
    assert laid(club) == [way]


def test_others_see_what_fits_without_numbers(tmp_path):
    club, _, bob = open_game(tmp_path)
    assert "What fits there" in bob.say("tiles H14") and not ways_in(club, bob.reply)
    lays, _ = sent(club, bob.reply).files
    assert "7 on H14" in lays.alt and "9 on H14" in lays.alt


def test_an_open_question_keeps_its_numbers(tmp_path):
    club, ann, _ = open_game(tmp_path)
    options = re.findall(r"(\d+)\. lay (\w+) at (\w+)", ann.refused("lay a tile at F20"))
    ann.say("tiles F20")
    assert options and not ways_in(club, ann.reply).keys() & {number for number, _, _ in options}
    number, *way = options[-1]
    ann.say(number)
    assert laid(club) == [tuple(way)]


def test_a_number_sent_twice_in_a_chat_is_asked_about(tmp_path):
    club, ann, _ = open_game(tmp_path, discord=["Ann"])
    ann.say("resend")
    number = next(iter(ways_in(club, ann.reply)))
    ann.say(f"{number}, wait")
    assert "You sent the same a moment ago" in ann.refused(f"{number}, wait")


def test_without_advice_the_ways_are_drawn_but_not_valued(tmp_path):
    club, ann, _ = open_game(tmp_path, "1830 with no advice")
    ann.say("resend")
    assert [sketch.kind for sketch in ann.reply.sketches] == ["turn", "lays"]
    number, way = next(iter(ways_in(club, ann.reply).items()))
    ann.say(number)
    assert laid(club) == [way]


@pytest.mark.parametrize(
    ("place", "names", "shown"),
    [
        ("NYNH", ["close-up.png"], "close-up of NYNH"),
        ("Boston", ["close-up.png"], "around Boston"),
        ("north", ["north-west.png", "north-east.png"], "The north-west"),
        ("of the South East", ["south-east.png"], "The south-east"),
        ("SW", ["south-west.png"], "The south-west"),
    ],
)
def test_the_map_zooms(tmp_path, place, names, shown):
    club, _, bob = open_game(tmp_path)
    bob.say(f"map {place}")
    files = sent(club, bob.reply).files
    assert [file.name for file in files] == names and shown in files[0].alt
    assert "north, south" in bob.refused("map Narnia")


NUMBERING = """
from itertools import islice
from bot.moderator.notices.counsel import counsel
from engine.game import Game
from tests.players import NAMES, play_out

for title in ("1830", "1862"):
    game = Game.new(title, NAMES[:4], 3)
    turns = (game for _ in play_out(game, 3, greedy=True) if game.step.name == "track" and len(game.state.tiles) > 9)
    for position in islice(turns, 3):
        print([(way.number, way.order) for way in counsel(position.view(None), advised=True).ways])
"""


@pytest.mark.slow
def test_every_process_numbers_a_position_alike():
    """One process draws the picture, and another reads the answer."""
    first, second = (
        subprocess.check_output([sys.executable, "-c", NUMBERING], env=os.environ | {"PYTHONHASHSEED": seed}, text=True)
        for seed in ("1", "2")
    )
    assert first == second and "lay " in first
