"""A game whose Discord channel, or one of whose players, cannot be written to."""

from bot.messages import Address, Message
from bot.moderator.jobs import Bounce, ShutOut
from tests.club import CHANNEL, Club, Reader, text_of

ELSEWHERE = Address("discord", "901", public=True)
NAMES = "Ann", "Bob", "Cy"


def test_a_channel_that_shuts_the_bot_out_is_reported_once_and_play_goes_on_directly(club):
    ann, bob, cy = club.start("1830", *NAMES, discord=NAMES)
    ann.say("buy SV"), ann.unread(), club.channel.unread()
    for _ in range(2):
        club.handle(ShutOut(CHANNEL, club.game_id, "n1"))
    (to_host,), (to_awaited,) = ann.unread(), bob.unread()
    assert "permissions" in text_of(to_host) and "`game 1: move here`" in text_of(to_host)
    assert to_awaited.kind == "turn" and "does not let me post" in text_of(to_awaited)
    assert not cy.unread() and not club.channel.unread()
    bob.say("buy CS", place=None)
    assert [notice.kind for notice in cy.unread()] == ["turn"]
    cy.say("buy DH"), ann.say("buy MH"), bob.say("pass")  # in the channel, which works again
    assert club.channel.notices[-1].ping == (cy.address,)


def test_the_host_moves_a_game_that_has_lost_its_channel(club):
    ann, bob, cy = club.start("1830", *NAMES, discord=["Ann", "Bob"])
    club.handle(Bounce(CHANNEL, "unknown channel"))
    assert "game 1: move here" in ann.news()
    assert "Only the host" in bob.refused("move here", place=ELSEWHERE)
    assert "in the Discord channel where" in ann.refused("move here", place=None)
    bob.unread()
    ann.say("game 1: move here", place=ELSEWHERE, game=None)
    (notice,) = Reader(club, ELSEWHERE).notices
    assert (notice.kind, set(notice.ping)) == ("turn", {ann.address, bob.address})
    assert "until you give an order there" in bob.news() and not cy.unread()
    ann.say("buy SV", place=ELSEWHERE)
    assert [notice.kind for notice in bob.unread()] == ["turn"]
    club.handle(ShutOut(CHANNEL, club.game_id, "n1"))
    assert club.table.regulars == [ann.address]


def test_the_table_hears_once_a_day_of_a_player_whose_direct_messages_are_closed(club):
    ann, bob = club.member("Ann"), club.member("Bob", discord=True)
    ann.say("new 1830"), bob.say("join", place=None), ann.say("start seats Bob, Ann"), ann.unread(), bob.unread()
    for told in (1, 0):
        club.handle(Bounce(bob.address, "closed"))
        assert ann.news().count("cannot send direct messages to Bob") == told
    assert not bob.unread()
    club.wait(hours=25)
    club.handle(ShutOut(bob.address, club.game_id, "n1"))
    assert "cannot send direct messages to Bob" in ann.news()


def test_closed_direct_messages_of_somebody_who_reads_the_thread_are_no_news(club):
    ann, bob = club.start("1830", "Ann", "Bob", discord=["Bob"])
    club.handle(Bounce(bob.address, "closed"))
    assert not ann.unread() and not club.channel.unread()


def flood(club, member, texts):
    """The answers to messages that are typed in the channel."""
    before = len(club.parcels)
    for text in texts:
        fields = {"place": CHANNEL, "private": False, "chat": True}
        club.handle(Message(f"m{next(club.ids)}", member.address, member.name, text, **fields))
    return [text_of(parcel.notice) for parcel in club.parcels[before:]]


def test_a_flood_from_a_stranger_gets_one_refusal(tmp_path):
    club = Club(tmp_path, limits={"messages_per_minute": 5})
    stranger = club.member("Sam", discord=True)
    assert len(flood(club, stranger, [f"cheap watches {n}" for n in range(30)])) == 1
    assert len(flood(club, stranger, ["join game 77", "help"])) == 2
    club.wait(seconds=61)
    assert len(flood(club, stranger, ["cheap watches"])) == 1


def test_a_player_is_answered_up_to_the_limit_and_then_told_once(tmp_path):
    club = Club(tmp_path, limits={"messages_per_minute": 5})
    ann, _ = club.start("1830", "Ann", "Bob", discord=["Ann"])
    club.wait(seconds=61)
    answers = flood(club, ann, ["cheap watches"] * 30)
    assert len(answers) == 6 and "Wait a minute" in answers[-1]
    assert "Wait a minute" in ann.refused("help")  # a slash command shows "thinking…" until it is answered
