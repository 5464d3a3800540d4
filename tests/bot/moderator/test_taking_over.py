import pytest

from bot.messages import File
from bot.moderator.notices import exports
from tests.club import CHANNEL, Club


@pytest.fixture
def export(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    elsewhere = Club(tmp_path / "elsewhere")
    first, _ = elsewhere.start("1830", "One", "Two")
    first.say("buy SV")
    return (File("game.json", exports.export(elsewhere.case, "18xx.games", with_seed=True).encode()),)


def test_players_claim_their_seats_and_the_host_confirms(club, export):
    ann, bob, eve = club.member("Ann"), club.member("Bob", discord=True), club.member("Eve")
    assert "claim seat" in ann.say('import "Rescued"', files=export)
    ann.say("claim seat 1")
    assert "seat 1 already" in ann.refused("claim seat 2")
    eve.refused("game 1: claim seat 2", game=None, verified=False)
    eve.say("confirm"), ann.say("decline")
    assert "declines" in eve.news()
    bob.say("game 1: claim seat 2", game=None)
    bob.refused("buy CS")
    assert club.table.place is None
    ann.say("accept")
    assert (club.table.place, club.channel.notices[-1].ping) == (CHANNEL, (bob.address,))
    bob.say("buy CS")
    assert [(player.name, player.cash) for player in club.game.players] == [("Ann", 1180), ("Bob", 1160)]
    assert "is Bob's" in eve.refused("claim seat 2")
    eve.refused("status")


def test_what_cannot_be_imported_says_why(tmp_path):
    club = Club(tmp_path, limits={"import_megabytes": 1})
    ann = club.member("Ann")
    assert "Attach" in ann.refused("import")
    assert "export" in ann.refused("import", files=(File("game.json", b"[1, 2]"),))
    assert "over 1 MB" in ann.refused("import", files=(File("game.json", b" " * 2**21),))
    assert club.store.last_game() == 0
