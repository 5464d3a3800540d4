"""Private words, nudges, counter-offers, days away, unlinking, and one reminder after an outage."""

import re

import pytest

from bot.moderator.table.schedule import HABITS
from tests.bot.moderator.standing.tables import awaited, second_stock_round, standing
from tests.club import text_of


@pytest.fixture
def players(club):
    """It is Monday 4 January, at noon."""
    return club.start("1830", "Ann", "Bob", "Cy")


def test_tell_reaches_one_player(players):
    ann, bob, cy = players
    assert "Passed on to Bob alone" in ann.say("tell bob: I will not bid on CA")
    assert "Ann says to you alone: “I will not bid on CA”" in bob.news() and not cy.news()
    assert "bid on CA" not in cy.say("log")
    assert "Who is “Bo”" in ann.refused("tell Bo hello")
    assert "reads as an order" in ann.refused("tell Bob hello\nbuy SV") and not bob.news()
    ann.say("my data")
    assert b"I will not bid on CA" in ann.reply.files[0].data


def test_tell_is_refused_where_others_can_read_it(club):
    ann, bob, _ = club.start("1830", "Ann", "Bob", "Cy", discord=["Ann"])
    ann.refused("tell Bob psst", private=False)
    ann.say("tell Bob psst")
    assert "psst" in bob.news() and "psst" not in club.channel.news()


def test_a_house_rule_forbids_private_talk(club):
    ann, bob, _ = club.start("1830 with no private talk", "Ann", "Bob", "Cy")
    assert "no private talk" in ann.refused("tell Bob psst") and not bob.news()
    assert "no private talk" in ann.say("house rules")


def test_mute_keeps_out_talk_and_nudges_but_not_moves(players):
    ann, bob, cy = players
    ann.say("mute Bob")
    bob.say("say blah")
    assert "not passed on" in bob.say("tell Ann blah") and "not nudged" in bob.say("nudge Ann")
    assert "blah" in cy.news() and "blah" not in ann.news()
    ann.say("buy SV")
    bob.say("buy CS")
    cy.say("pass")
    assert "Bob bought" in ann.news()
    ann.say("unmute Bob")
    bob.say("say sorry")
    assert "Bob says: “sorry”" in ann.news()


def test_a_nudge_goes_to_whom_the_game_waits_for_and_not_too_often(club, players):
    ann, bob, cy = players
    assert "I have nudged Ann" in bob.say("nudge Ann")
    assert "Bob has asked me to nudge you" in (news := ann.news()) and "buy SV" in news
    assert "can go in 12 hours" in cy.say("nudge") and not ann.news()
    assert "not waiting for them" in bob.say("nudge Cy")
    club.wait(hours=12)
    ann.say("quiet 22:00-08:00")
    assert "quiet hours" in cy.say("nudge Ann")
    club.wait(hours=8)
    assert "I have nudged Ann" in cy.say("nudge")


@pytest.mark.parametrize("answer", ["yes", "accept", "buy CS from Bob for 70"])
def test_a_counter_offer_that_is_taken_is_a_deal(club, answer):
    ann, bob, _ = second_stock_round(club)
    ann.say("buy CS from Bob for 50")
    cash = club.game.players[1].cash
    bob.say("counter $70")
    assert "Bob makes a counter-offer" in ann.news() and awaited(club) == "Ann"
    ann.say(answer)
    assert club.game.state.privates["CS"].owner == 0 and club.game.players[1].cash == cash + 70


def test_a_counter_offer_binds_only_at_its_price_and_in_its_turn(club):
    ann, bob, _ = second_stock_round(club)
    assert "nothing to counter" in bob.refused("counter 70")
    ann.say("buy CS from Bob for 50")
    assert "could not offer that" in bob.refused("counter 9000")
    bob.say("counter-offer 70")
    ann.say("buy CS from Bob for 60")
    assert awaited(club) == "Bob" and club.game.state.privates["CS"].owner == 1
    bob.say("no")
    assert "no deal" in ann.refused("decline")
    ann.say("pass")
    assert not standing(club, bob)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("away from 9 Jan to 12 Jan", "from Sat 9 Jan 2027 to Tue 12 Jan 2027"),
        ("I'm away 9-12 Jan", "from Sat 9 Jan 2027 to Tue 12 Jan 2027"),
        ("away Jan 9 - 12", "from Sat 9 Jan 2027 to Tue 12 Jan 2027"),
        ("away from Saturday until Tuesday", "from Sat 9 Jan 2027 to Tue 12 Jan 2027"),
        ("away from 9 Jan for 4 days", "from Sat 9 Jan 2027 to Tue 12 Jan 2027"),
        ("away from 20 Dec to 3 Jan", "from Mon 20 Dec 2027 to Mon 3 Jan 2028"),
        ("away next week", "from Mon 11 Jan 2027 to Sun 17 Jan 2027"),
        ("I'll be away this weekend", "from Sat 9 Jan 2027 to Sun 10 Jan 2027"),
        ("away tomorrow", "on Tue 5 Jan 2027"),
        ("away from 3 Jan to 10 Jan", "until Mon 11 Jan 2027"),
        ("Away until Friday, sorry", "until Fri 8 Jan 2027"),
    ],
)
def test_days_away_are_read_as_people_write_them(players, text, days):
    ann, bob, _ = players
    ann.say(text)
    assert f"away {days}." in bob.news()


def test_days_away_begin_only_on_their_day(club, players):
    ann, _, _ = players
    assert "comes before" in ann.refused("away from 12 Jan to 9 Jan")
    ann.say("away from 6 Jan to 10 Jan")
    assert "Away from Wed 6 Jan" in ann.say("settings")
    ann.unread()
    club.wait(days=1)
    assert "Reminder" in ann.news()
    for _ in range(5):
        club.wait(days=1)
    assert not ann.news()
    club.wait(days=1)
    assert "Reminder" in ann.news()


def test_days_away_can_be_cancelled(club, players):
    ann, bob, _ = players
    ann.say("away tomorrow")
    ann.say("cancel away")
    club.wait(days=1)
    assert "will not be away" in bob.news() and "Reminder" in ann.news()


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("remind me tomorrow", 20),
        ("remind me tonight", 7),
        ("remind me at 3pm", 3),
        ("remind me on Friday at 18:00", 102),
    ],
)
def test_remind_me(club, players, text, hours):
    ann, _, _ = players
    ann.say(text)
    ann.unread()
    club.wait(hours=hours, minutes=-1)
    assert not ann.news()
    club.wait(minutes=1)
    assert "Reminder" in ann.news()


@pytest.mark.parametrize("side", ["discord", "mail"])
def test_unlink_makes_two_people_again(club, players, side):
    by_mail, in_discord = players[0], club.member("Ann", discord=True)
    for _ in range(2):
        in_discord.say("link ann@example.org", game=None, place=None)
        in_discord.say(re.search(r"link [\d-]+", text_of(by_mail.notices[-1]))[0], game=None, place=None)
        in_discord.say("timezone Europe/Berlin", game=None, place=None)
        assert "#1" in in_discord.say("games", game=None, place=None)
        sender, other = (in_discord, by_mail) if side == "discord" else (by_mail, in_discord)
        assert "Unlinked" in sender.say("unlink", game=None, place=None) and "no longer linked" in other.news()
        in_discord.refused("buy SV", place=None)
        assert HABITS.get(club.store.person(by_mail.address)[0]).zone == "Europe/Berlin"
    assert "No other address" in by_mail.refused("unlink")
    assert "Played" in by_mail.say("buy SV")


def test_after_an_outage_one_reminder_tells_of_all_games(club):
    for _ in range(3):
        ann, _, _ = club.start("1830", "Ann", "Bob", "Cy")
    ann.say("deadline 48h")
    ann.unread()
    club.wait(days=4)
    together, warning = ann.unread()
    assert together.subject == "Reminder: 2 games wait for you" and "game 2:" in text_of(together)
    assert warning.game == 3 and "The deadline is in" in text_of(warning)
    club.wait(hours=2)
    assert not ann.unread()
    assert "Played" in ann.say("game 2: buy SV", game=None, seen=together.position)


def test_without_an_outage_each_game_has_its_own_reminder(club):
    for _ in range(2):
        ann, _, _ = club.start("1830", "Ann", "Bob", "Cy")
    club.wait(days=1)
    assert [notice.game for notice in ann.unread()] == [1, 2]
