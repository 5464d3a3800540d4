from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.moderator.table.schedule import HABITS, Habits
from tests.bot.moderator.table.support import hours, live, operating
from tests.club import Club, text_of

BERLIN = ZoneInfo("Europe/Berlin")


def habits(club, member):
    return HABITS.get(club.store.person(member.address)[0])


def test_intervals_grow_and_only_the_awaited_player_is_reminded(club, trio):
    ann, bob, _ = trio
    assert hours(club, ann, days=22) == [24, 72, 168, 336, 504]
    (notice,) = bob.unread()
    assert "has waited 7 days for Ann" in text_of(notice) and "propose replace Ann" in text_of(notice)


def test_a_reminder_can_be_answered_and_the_next_player_starts_afresh(club, trio):
    ann, bob, _ = trio
    club.wait(hours=30)
    (notice,) = ann.unread()
    assert "waited 30 hours for your move" in text_of(notice) and "buy SV" in text_of(notice)
    ann.say("buy SV", seen=notice.position)
    assert hours(club, bob, days=2) == [24]
    assert not ann.unread()[1:]


def test_in_discord_the_reminder_pings_the_player_in_the_thread(club):
    ann, *_ = club.start("1830", "Ann", "Bob", "Cy", discord=["Ann", "Bob"])
    club.wait(hours=24)
    (notice,) = club.channel.unread()
    assert (notice.kind, notice.ping) == ("reminder", (ann.address,)) and notice.buttons
    assert not ann.unread()


def test_a_long_outage_ends_in_one_reminder(club, trio):
    ann = trio[0]
    ann.say("remind every 12h")
    club.restart()
    ann.unread()
    club.wait(days=40)
    assert len(ann.unread()) == 1
    assert hours(club, ann, hours=25) == [12, 24]


def test_an_abandoned_game_falls_silent(club, trio):
    assert max(hours(club, trio[0], days=400)) < 100 * 24
    assert not club.store.timers_due(float("inf"))


@pytest.mark.parametrize("start", [datetime(2027, 3, 26, 23, tzinfo=UTC), datetime(2027, 10, 29, 23, tzinfo=UTC)])
def test_quiet_hours_follow_the_clock_through_its_change_and_a_restart(tmp_path, start):
    club = Club(tmp_path, now=start)
    ann, *_ = club.start("1830", "Ann", "Bob", "Cy")
    ann.say("timezone Europe/Berlin, quiet 22:00-08:00")
    club.restart()
    ((at, _),) = live(club, ann, hours=40)
    assert at.astimezone(BERLIN).time() == time(8)
    assert at.astimezone(BERLIN).utcoffset() != start.astimezone(BERLIN).utcoffset()


@pytest.mark.parametrize("day", [datetime(2027, 3, 27, 20, tzinfo=UTC), datetime(2027, 10, 30, 20, tzinfo=UTC)])
def test_quiet_hours_that_end_in_the_hour_that_is_lost_or_doubled_end_that_night(day):
    night = Habits("Europe/Berlin", (time(22), time(2, 30)))
    for moment in (day.timestamp() + 600 * step for step in range(60)):
        awake = night.awake(moment)
        assert moment <= awake <= moment + 6 * 3600 and night.awake(awake) == awake


def test_an_outage_that_ends_at_night_waits_for_the_morning(club, trio):
    ann = trio[0]
    ann.say("quiet 10pm to 8am")
    ann.unread()
    club.wait(days=5, hours=11)
    assert not ann.unread()
    assert hours(club, ann, hours=12) == [9]


def test_snooze_brings_the_reminder_back_once_and_survives_a_restart(club, trio):
    ann = trio[0]
    club.wait(hours=24)
    assert "Tue 5 Jan, 18:00 UTC" in ann.say("snooze 6h")
    club.restart()
    assert hours(club, ann, days=3) == [6]


def test_reminders_can_be_turned_off_and_on(club, trio):
    ann = trio[0]
    ann.say("reminders off")
    assert hours(club, ann, days=5) == []
    ann.say("remind as usual")
    assert hours(club, ann, hours=1) == [0]


def test_a_turn_left_open_is_nudged(club, trio):
    ann = trio[0]
    operating(club)
    ann.say("run best, wait")
    (nudge, later) = live(club, ann, hours=26)
    assert nudge[0].hour == 13 and "still open" in nudge[1] and later[0].day == 5


def test_an_open_offer_is_recalled(club, trio):
    ann, bob, _ = trio
    operating(club)
    ann.say("run best, pay, buy 2T from PRR for 50")
    ((_, text),) = live(club, bob, hours=25)
    assert "answer to an offer" in text and "$50" in text


def test_an_open_proposal_is_recalled_until_it_is_answered(club, trio):
    ann, bob, cy = trio
    ann.say("propose end")
    bob.say("accept")
    ((_, text),) = live(club, cy, hours=25)
    assert "accept proposal 1" in text
    assert all(notice.kind != "reminder" for notice in bob.notices)
    cy.say("decline")
    assert hours(club, cy, days=5) == []


def test_away_holds_reminders_until_that_morning_and_tells_every_table(tmp_path):
    club = Club(tmp_path, now=datetime(2027, 3, 20, 12, tzinfo=UTC))
    club.start("1830", "Ann", "Di", "Ed")
    ann, bob, _ = club.start("1830", "Ann", "Bob", "Cy")
    ann.say("timezone Berlin; away until 3 Apr", game=None)
    assert "Ann is away until Sat 3 Apr 2027" in bob.news() and "Ann is away" in club.members[1].news()
    assert "Ann, who is away" in bob.say("games")
    club.restart()
    assert [at for at, _ in live(club, ann, days=15)] == [datetime(2027, 4, 3, 8, tzinfo=BERLIN)] * 2


def test_back_starts_the_reminders_again(club, trio):
    ann, bob, _ = trio
    ann.say("away for 3 weeks")
    assert "buy SV" in ann.say("I'm back!")
    assert "Ann is back" in bob.news()
    assert hours(club, ann, days=2) == [24]


def test_one_digest_a_day_covers_every_game_across_a_change_of_the_clocks(tmp_path):
    club = Club(tmp_path, now=datetime(2027, 3, 26, 12, tzinfo=UTC))
    club.start("18EU", "Ann", "Bob", "Cy")
    bob, ann, _ = club.start("1830", "Bob", "Ann", "Cy")
    ann.say("timezone Europe/Berlin, digest daily")
    ann.say("note bid high")
    ann.unread()
    bob.say("buy SV")
    assert not ann.unread()
    club.restart()
    digests = live(club, ann, days=3)
    assert [(at.day, at.hour) for at, _ in digests] == [(27, 7), (28, 6), (29, 6)]
    assert all(words in digests[0][1] for words in ("`game 1:`", "`game 2:`", "Bob bought", "bid high"))
    club.wait(days=9)
    assert len(ann.unread()) == 1
    ann.say("digest off, reminders off")
    assert live(club, ann, days=3) == []


def test_a_digest_with_nothing_to_tell_is_not_sent(club, trio):
    ann, _, cy = trio
    cy.say("digest daily at 6pm")
    club.wait(minutes=1)
    ann.say("buy SV")
    ((at, text),) = live(club, cy, days=3)
    assert at.hour == 18 and "Ann bought" in text and "Waiting for Bob" in text


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ("Time zone: america/new york", "zone", "America/New_York"),
        ("my timezone is São Paulo.", "zone", "America/Sao_Paulo"),
        ("tz GMT+5:30", "zone", "UTC+05:30"),
        ("timezone PST, thanks", "zone", "America/Los_Angeles"),
        ("Quiet hours 10:30 p.m. – 7 a.m.", "quiet", (time(22, 30), time(7))),
        ("quiet from 23 to 7", "quiet", (time(23), time(7))),
        ("quiet 2200-0800", "quiet", (time(22), time(8))),
        ("quiet midnight-8.30", "quiet", (time(0), time(8, 30))),
        ("Please remind me every two days", "every", 48 * 3600),
        ("remind every day", "every", 24 * 3600),
        ("remind every 1.5 hours", "every", 5400),
        ("remind every 1d 12h", "every", 36 * 3600),
    ],
)
def test_settings_as_people_write_them(club, trio, typed, field, value):
    trio[0].say(typed)
    assert getattr(habits(club, trio[0]), field) == value


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("away until Jan. 9, 2027", "9 Jan 2027"),
        ("I'm away till the 9th of January.", "9 Jan 2027"),
        ("away until Saturday, 9 January, thanks", "9 Jan 2027"),
        ("away until 9. Jan", "9 Jan 2027"),
        ("away until 2027-02-03", "3 Feb 2027"),
        ("away until 23/2", "23 Feb 2027"),
        ("away until 2/23", "23 Feb 2027"),
        ("away until next Friday", "8 Jan 2027"),
        ("away until Monday", "11 Jan 2027"),
        ("away until tomorrow", "5 Jan 2027"),
        ("away until 4 Jan", "5 Jan 2027"),
        ("away until the 20th", "20 Jan 2027"),
        ("away until the 2nd", "2 Feb 2027"),
        ("away through Friday", "9 Jan 2027"),
        ("away for a week", "11 Jan 2027"),
        ("away until 3 Jan", "3 Jan 2028"),
        ("away until 9 Jan. buy SV", "9 Jan 2027"),
    ],
)
def test_days_as_people_write_them(trio, typed, day):
    trio[0].say(typed)
    assert day in trio[1].news()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("timezone Europe/Berlni", "Europe/Berlin"),
        ("timezone ../../etc/passwd", "no time zone"),
        ("quiet 25:00-08:00", "no time of day"),
        ("quiet 10-7", "10:00 to 07:00"),
        ("snooze 6", "hours or days"),
        ("remind every 1 minute", "from 1 hour"),
        ("snooze 999999 weeks", "to 14 days"),
        ("away", "Until when"),
        ("away until 3/2", "two days"),
        ("away until 31 Feb", "cannot read"),
        ("away until whenever", "cannot read"),
        ("away until March", "cannot read"),
        ("away until 3 Jan 2020", "past"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(club, trio, typed, cause):
    assert cause in trio[0].refused(typed)
    assert habits(club, trio[0]) == Habits()
