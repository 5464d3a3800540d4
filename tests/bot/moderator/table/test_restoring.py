import pytest

from bot.store.restore import go_on_from_now
from tests.club import Club


@pytest.mark.parametrize("order", ["buy CS", "auto pass", "next turn: buy CS", "undo"])
def test_no_reply_to_a_lost_or_earlier_notice_moves_the_game(tmp_path, order):
    club = Club(tmp_path)
    ann, bob = club.start("1830", "Ann", "Bob")
    ann.say("buy SV")
    sender, earlier = ann if order == "undo" else bob, club.table.position
    sender.refused(order, seen=0)
    go_on_from_now(club.store.db, club.now.timestamp())
    club.wait(seconds=1)
    for seen in 0, earlier:
        assert "send your orders again" in sender.refused(order, seen=seen)
    sender.say("status", seen=0)
    before = club.game.save()
    sender.say(order, seen=club.table.position)
    assert club.game.save() != before


def test_a_deadline_that_passed_since_the_backup_plays_for_nobody(tmp_path):
    club = Club(tmp_path)
    ann, _ = club.start("1830", "Ann", "Bob")
    ann.say("deadline 48h then pass")
    club.wait(hours=40)
    assert "deadline" in ann.news()
    before = club.game.save()
    go_on_from_now(club.store.db, club.now.timestamp())
    club.wait(days=7)
    club.wait(hours=24)
    assert club.game.save() == before


def test_a_table_that_is_forming_is_told(tmp_path):
    club = Club(tmp_path)
    ann = club.member("Ann")
    ann.say("new 1830")
    go_on_from_now(club.store.db, club.now.timestamp())
    club.wait(seconds=1)
    assert "restored from a backup" in ann.news()
