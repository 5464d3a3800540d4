"""A database of the first release opens, and its games go on. If this fails, mend the code and never the file."""

import json
import random
import shutil
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import msgspec
import pytest

from bot.messages import Message
from bot.moderator import history
from bot.moderator.notices.attachments import draw
from bot.store.database import open_database
from bot.store.discord import DiscordStore
from bot.store.mail import MailStore
from tests.club import Club, text_of
from tests.releases.make_example import CONTRACT, REPLY_SECRET, THREAD, gather, play_one

GAMES = {"1830": 1, "1862": 2, "18EU": 3, "1853": 4, "18GA": 5}


@pytest.fixture
def club(tmp_path):
    shutil.copy(Path(__file__).parent.parent / "example.db", tmp_path / "club.db")
    club = Club(tmp_path)
    gather(club)
    (last,) = club.store.db.execute("SELECT max(at) FROM messages").fetchone()
    club.now, club.ids, club.game_id = datetime.fromtimestamp(last, UTC), count(10_000), GAMES["18GA"]
    return club


def lost(stored, read):
    """The stored values that did not come back. A renamed field would otherwise pass for its default."""
    if isinstance(stored, dict) and isinstance(read, dict):
        return [(key, each) for key in stored for each in lost(stored[key], read.get(key, "missing"))]
    if isinstance(stored, list) and isinstance(read, list) and len(stored) == len(read):
        return [each for pair in zip(stored, read, strict=True) for each in lost(*pair)]
    return [] if stored == read else [stored]


def assert_read_whole(stored, read):
    assert lost(json.loads(stored), json.loads(msgspec.json.encode(read))) == []


def test_the_migrations_give_it_the_tables_of_a_new_database(club, tmp_path):
    def shape(db):
        return {table.name: (table.columns, sorted(index.columns for index in table.indexes)) for table in db.tables}

    assert shape(club.store.db) == shape(open_database(tmp_path / "new.db"))


@pytest.mark.parametrize("title", GAMES)
def test_all_of_a_history_is_read(club, title):
    case, db = club.moderator.look(game := GAMES[title]), club.store.db
    assert case.table.title == title
    assert_read_whole(db.execute("SELECT record FROM games WHERE id = ?", [game]).fetchone()[0], case.table)
    for number, record in db.execute("SELECT number, record FROM history WHERE game = ?", [game]).fetchall():
        assert_read_whole(record, entry := club.store.entry(game, number))
        assert_read_whole(entry.moves or "[]", history.moves_of(case, entry))
        assert_read_whole(entry.events or "[]", history.events_of(case, [entry]))
        assert_read_whole(case.draft.state(game, number), case.game_at(number).state)


@pytest.mark.parametrize("title", GAMES)
def test_each_game_plays_on(club, title):
    club.game_id, chance = GAMES[title], random.Random(0)
    before = club.table.position
    for _ in range(12):
        assert "Played" in play_one(club, chance)
    assert club.table.position >= before + 12


def test_an_undo_stays_in_the_log_and_a_standing_order_plays(club):
    ann, bob, _ = club.members
    assert "took back" in ann.say("log")
    assert "Keep cash" in bob.say("notes") and "Europe/Berlin" in bob.say("settings")
    ann.say("pass")
    assert [seat.name for seat in club.table.awaited] == ["Cy"]


def test_the_timers_fire(club):
    club.wait(hours=37)
    assert "The deadline is in 12 hours" in club.members[0].news()
    club.wait(hours=12)
    assert club.table.paused


def test_a_sealed_bid_stays_sealed_until_the_others_are_in(club):
    club.game_id = GAMES["1853"]
    ann, _, cy = club.members
    assert "135" not in ann.say("log")
    for player in (ann, cy):
        player.say(CONTRACT.replace("135", "140"))
    assert "135" in ann.say("log")


def test_an_open_proposal_is_carried(club):
    club.game_id = GAMES["1853"]
    for player in club.members[1:]:
        player.say("accept")
    assert club.game.over


def test_a_message_that_was_played_is_not_played_again(club):
    assert club.handle(Message("m0", club.members[0].address, "Ann", "new 1830")) is None


def test_the_notices_that_were_waiting_can_be_sent(club):
    outbox, now = club.store.outbox, club.now.timestamp()
    waiting = [outbox.next_for(destination, now).parcel for destination in outbox.destinations_due("mail", now)]
    assert sorted(parcel.notice.to.id for parcel in waiting) == ["ann@example.org", "bob@example.org"]
    assert all(text_of(parcel.notice) for parcel in waiting)
    sketch = next(sketch for parcel in waiting for sketch in parcel.sketches if sketch.kind == "turn")
    assert draw(club.store, club.settings, sketch).files[0].data.startswith(b"\x89PNG")


def test_the_channels_still_know_the_reply_address_and_the_thread(club):
    assert MailStore(club.store.db).token(REPLY_SECRET).address == "ann@example.org"
    assert DiscordStore(club.store.db).home_in(THREAD).game == GAMES["18GA"]
