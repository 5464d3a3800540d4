"""A deadline acts only when its warning was delivered and the player's channel has been read."""

from datetime import timedelta

import pytest

from bot.moderator.jobs import Bounce
from bot.store.health import Health
from tests.bot.moderator.table.support import live
from tests.bot.moderator.table.test_deadlines import awaited


@pytest.fixture(params=["mail", "discord"])
def table(request, club):
    """Ann's channel, Ann who has 48 hours, and a reader who hears what the table is told."""
    ann, bob, _ = club.start("1830", "Ann", "Bob", "Cy", discord=["Ann"] if request.param == "discord" else [])
    ann.say("deadline 48h then pass")
    return request.param, ann, bob


def test_an_order_that_waits_in_a_channel_that_is_down_is_played(club, table):
    channel, ann, bob = table
    live(club, ann, hours=47)
    club.unread_channels.add(channel)
    live(club, ann, minutes=90)
    assert "time is up" not in bob.news()
    live(club, ann, hours=1)
    assert awaited(club) == ["Ann"] and bob.news().count("Ann's time is up, but I cannot read") == 1
    assert "Played" in ann.say("buy SV", seen=1)


def test_the_deadline_falls_once_the_channel_has_been_read_and_held_no_order(club, table):
    channel, ann, _ = table
    club.unread_channels.add(channel)
    live(club, ann, hours=50)
    club.unread_channels.clear()
    live(club, ann, minutes=21)
    assert awaited(club) == ["Bob"]


def test_a_restart_soon_after_the_deadline_reads_the_channel_first(club, table):
    channel, ann, _ = table
    live(club, ann, hours=47)
    club.now += timedelta(minutes=61)
    Health(club.store.db, club.moderator.clock).worked(channel, "reading")  # after the deadline, but not the present
    club.unread_channels.add(channel)
    club.restart()
    club.wait(minutes=30)
    assert "Played" in ann.say("buy SV", seen=1)


def test_an_outage_of_the_other_channel_holds_nothing_back(club, table):
    channel, ann, _ = table
    club.unread_channels = club.undelivered_channels = {"mail", "discord"} - {channel}
    live(club, ann, hours=48)
    assert awaited(club) == ["Bob"]


def test_a_warning_that_is_delivered_late_leaves_its_full_time(club, table):
    channel, ann, bob = table
    club.undelivered_channels.add(channel)
    live(club, ann, hours=50)
    assert awaited(club) == ["Ann"] and bob.news().count("my warning has not reached them") == 1
    club.undelivered_channels.clear()
    club.wait(seconds=0)
    live(club, ann, hours=11, minutes=59)
    assert awaited(club) == ["Ann"]
    live(club, ann, minutes=1)
    assert awaited(club) == ["Bob"]


def test_a_player_whose_address_is_paused_is_warned_anew_when_it_works_again(club, trio):
    ann, bob, _ = trio
    ann.say("deadline 48h then pass")
    club.handle(Bounce(ann.address, "5.1.1"))
    live(club, ann, days=5)
    assert awaited(club) == ["Ann"] and bob.news().count("my warning has not reached them") == 1
    club.wait(minutes=1)
    ann.say("status")
    assert any("The deadline is in 12 hours" in text for _, text in live(club, ann, hours=24))
    assert awaited(club) == ["Bob"]
