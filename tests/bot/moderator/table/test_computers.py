"""Computers at the table: seating them, their moves, hints and practice."""

import re

import pytest

from bot.moderator import history
from bot.moderator.commands.computers.practice import TAUGHT
from bot.moderator.table.verify import first_drift
from tests.bot.moderator.table.support import live, operating
from tests.club import text_of


def table_of(club, *names, seats, rules=""):
    host, *others = people = [club.member(name) for name in names]
    host.say(f"new 1830 with {seats.count('Computer')} computers{rules}", game=None)
    for person in others:
        person.say("join")
    host.say(f"start seats {seats}")
    for person in people:
        person.unread()
    return people


def names(club):
    return [player.name for player in club.game.players]


def awaited(club):
    return [seat.name for seat in club.table.awaited]


@pytest.mark.parametrize(
    ("words", "levels"),
    [
        ("with 2 computers", ["normal"] * 2),
        ("against two easy computers", ["easy"] * 2),
        ("with a computer and 1 easy bot", ["normal", "easy"]),
        ('"Friday" with bank 9000, 3 Computer players', ["normal"] * 3),
    ],
)
def test_new_seats_computers(club, words, levels):
    assert "Computer 1" in club.member("Ann").say(f"new 1830 {words}")
    assert [seat.computer for seat in club.table.seats] == [None, *levels]


def test_the_host_adds_and_removes_them_but_a_person_must_play(club):
    ann, bob = club.member("Ann"), club.member("Bob")
    assert "room for 5 computers" in ann.refused("new 1830 with 6 computers")
    ann.say("new 1830, not playing")
    assert "`add computer`" in ann.refused("start")
    assert "Computer 1, Computer 2 and Computer 3" in ann.say("add 3 computers")
    assert "Playing: Computer 1 and Computer 3" in ann.say("remove computer 2")
    assert "at least one person" in ann.refused("start")
    bob.say("join")
    assert "Only the host" in bob.refused("add computer")
    ann.say("start")
    assert sorted(names(club)) == ["Bob", "Computer 1", "Computer 3"]


def test_their_moves_follow_the_reply_survive_a_restart_and_come_as_one_notice(club):
    (ann,) = table_of(club, "Ann", seats="Ann, Computer 1, Computer 2")
    assert "Waiting for Computer 1" in ann.say("buy SV")
    assert "needs a player" not in ann.say("status")
    ann.unread()
    club.restart()
    club.wait(seconds=1)
    (notice,) = ann.unread()
    assert notice.kind == "turn" and "Computer 1" in text_of(notice) and "Computer 2" in text_of(notice)
    assert awaited(club) == ["Ann"] and not first_drift(club.case)


def test_a_thread_gets_one_post_for_them(club):
    ann = club.member("Ann", discord=True)
    ann.say("new 1830 with 3 computers", game=None)
    ann.say("start seats Computer 1, Computer 2, Computer 3, Ann")
    club.channel.unread()
    club.wait(seconds=1)
    (post,) = club.channel.unread()
    assert post.ping == (ann.address,)


def test_they_neither_vote_nor_stand_in_the_way_of_an_undo(club):
    ann, bob = table_of(club, "Ann", "Bob", seats="Ann, Computer 1, Bob, Computer 2")
    ann.say("buy SV")
    club.wait(seconds=1)
    assert "took back" in ann.say("undo")
    ann.say("buy SV")
    club.wait(seconds=1)
    bob.say("pass")
    assert "It needs Bob to answer" in ann.say("undo")
    club.wait(seconds=1)
    assert "took back" in bob.say("accept")
    assert "It needs Bob to answer" in ann.say("propose end")


def test_a_pause_holds_them(club):
    (ann,) = table_of(club, "Ann", seats="Computer 1, Ann")
    ann.say("pause")
    club.wait(seconds=1)
    assert awaited(club) == ["Computer 1"]
    ann.say("resume")
    club.wait(seconds=1)
    assert awaited(club) == ["Ann"]


def test_they_do_not_play_on_alone(club):
    (ann,) = table_of(club, "Ann", seats="Computer 1, Computer 2, Ann")
    assert "only computers" in ann.refused("deputy computer")
    assert "only computers" in ann.refused("replace Ann with computer")
    ann.refused("resign")
    assert "Only computers are left" in ann.say("confirm")
    position = club.table.position
    club.wait(days=3)
    assert club.table.position == position
    ann.say("rejoin")
    club.wait(seconds=1)
    assert awaited(club) == ["Ann"]


@pytest.mark.parametrize("back", ["take my seat back", "no deputy", "rejoin", "back"])
def test_a_deputy_moves_until_the_seat_is_taken_back(club, trio, back):
    ann, bob, _ = trio
    ann.say("deputy computer")
    assert names(club)[0] == "Ann (computer)" and "A computer now moves for Ann" in bob.news()
    assert "`take my seat back`" in ann.refused("buy SV")
    club.wait(seconds=1)
    assert awaited(club) == ["Bob"]
    assert "Ann and Cy" in bob.say("propose end")
    assert "has taken over" in ann.say(back)
    assert names(club)[0] == "Ann" and not club.table.seats[0].computer and not first_drift(club.case)


def test_a_replacement_needs_the_vote_and_a_newcomer_can_take_the_seat(club, trio):
    ann, bob, cy = trio
    assert "Only the host" in bob.refused("replace Ann with computer")
    bob.say("propose replace Ann with computer")
    assert names(club)[0] == "Ann"
    cy.say("accept")
    assert names(club)[0] == "Ann (computer)" and club.table.host_name == "Bob"
    assert "`take my seat back`" in ann.news()
    club.wait(seconds=1)
    club.member("Dee").say("claim seat 1")
    bob.say("accept")
    assert names(club)[0] == "Dee" and not club.table.seats[0].computer


def test_a_missed_deadline_hands_over_every_seat_but_the_last(club, trio):
    ann, bob, _ = trio
    ann.say("deadline 48h then computer")
    live(club, ann, hours=49)
    assert "a computer moves for them" in ann.news() + bob.news()
    assert (names(club)[0], awaited(club)) == ("Ann (computer)", ["Bob"])
    live(club, bob, days=10)
    assert club.table.paused and names(club) == ["Ann (computer)", "Bob (computer)", "Cy"]


def test_somebody_who_is_forgotten_leaves_no_name_on_their_computer(club, trio):
    ann, bob, _ = trio
    bob.say("deputy computer")
    bob.refused("forget me")
    bob.say("confirm")
    club.wait(hours=2)
    ann.say("buy SV")
    club.wait(seconds=1)
    assert awaited(club) == ["Cy"] and "Bob" not in ann.say("log") + ann.say("status")
    assert names(club)[1].endswith("(computer)")


def test_it_judges_an_offer(club, trio):
    ann, bob, _ = trio
    operating(club)
    case = club.case
    game = case.game.copy()
    game.companies["B&O"].cash, game.state.phase = 900, "3"
    history.record(case, 0, game, [], [], "", automatic=True)
    club.store.commit(case.draft.changes())
    bob.say("deputy computer")
    ann.say("run best, pay, wait")
    for price, trains in [(1, 1), (600, 2)]:
        ann.say(f"buy 2 from PRR for {price}")
        ann.unread()
        club.wait(seconds=1)
        assert len(club.game.companies["B&O"].trains) == trains and len(ann.unread()) == 1


def test_a_fault_in_its_thinking_does_not_hold_up_the_table(club, monkeypatch, caplog):
    table_of(club, "Ann", seats="Computer 1, Ann")
    monkeypatch.setattr("bot.player.lookahead.MOST_MOVES", None)
    club.wait(seconds=1)
    assert awaited(club) == ["Ann"] and "moves by chance" in caplog.text


def test_hints_are_off_until_the_table_allows_them(club, trio):
    ann, bob, _ = trio
    assert "Hints are off" in ann.refused("hint")
    ann.say("hints on")
    ann.refused("hint")
    bob.say("accept")
    position = club.table.position
    assert re.search(r"would send this.*\$\d+", ann.say("hint"), re.DOTALL) and club.table.position == position
    assert "not your turn" in bob.refused("hint")


@pytest.mark.slow
def test_a_practice_game_can_be_played_on_hints_alone_and_explains_each_decision_once(club):
    ann = club.member("Ann")
    assert "practice game" in ann.say("practice")
    while "Buying trains" not in TAUGHT.get(club.table.seats[0]):
        club.wait(seconds=1)
        ann.say("hint")
        ann.say(ann.reply.notice.body[1].lines[0])
    everything = ann.news()
    for lesson in ("The opening auction:", "Buying shares:", "Laying track:", "Buying trains:"):
        assert everything.count(lesson) == 1, lesson
    ann.refused("end game")
    ann.say("confirm")
    assert "Computer 2" in ann.say("rematch")


def test_practice_needs_a_real_sender_and_has_a_limit(club):
    ann = club.member("Ann")
    assert "`confirm`" in ann.refused("practice", verified=False)
    assert club.store.last_game() == 0
    for _ in range(club.settings.limits.games_forming):
        ann.say("practice 1830 easy", game=None)
    assert "practice games going" in ann.refused("practice", game=None)


@pytest.mark.parametrize("verified", [True, False])
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("hi", "`practice`"),
        ("Hello there!", "`open games`"),
        ("how to play", "stock round"),
        ("How do I win?", "richest"),
        ("what is 18xx", "Francis Tresham"),
        ("open games", "No table is open"),
    ],
)
def test_a_beginner_is_answered(club, question, answer, verified):
    assert answer in club.member("Ann").say(question, verified=verified)


def test_practice_is_offered_only_to_those_who_have_no_game(club, trio):
    assert "practice" in club.member("Zed").say("how do I win?")
    assert "practice" not in trio[0].say("how do I win?")


def test_a_greeting_before_orders_is_only_a_greeting(club, trio):
    assert "Hello!" not in trio[0].say("Hi,\n\nbuy SV")


def test_only_tables_declared_open_are_listed(club):
    ann, dee = club.member("Ann"), club.member("Dee")
    ann.say('new 1830 "Private"', game=None)
    ann.say('new 1830 "Public" with a computer, open', game=None)
    listing = dee.say("open games", game=None)
    assert "`join game 2`" in listing and "Private" not in listing
    ann.say("start")
    assert "claim seat" in dee.say("open games", game=None)
    ann.say("close table")
    assert "No table is open" in dee.say("open games", game=None)
