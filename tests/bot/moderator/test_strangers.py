import pytest

from bot.messages import Address
from bot.moderator.jobs import ShutOut
from tests.club import MAIL, Club, text_of

UNVERIFIED = {"verified": False, "game": None}
SPAM = [
    "Dear friend, I have 9 million dollars for you",
    "Buy 2 watches, pay for 1!\nSell your house\n\nUnsubscribe",
    "Stop, do not miss this\nYes",
    "x" * 100_000,
    "",
]


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, mail=MAIL | {"daily_quota": 50})


def answered(club, name, text="help", **fields):
    return bool(club.member(name).send(text, **UNVERIFIED | fields)[1])


def test_spam_gets_no_answer_and_leaves_no_person_behind(club):
    assert not any(answered(club, f"Spam{number}", text) for number, text in enumerate(SPAM))
    assert not answered(club, "Big", "Cheap watches", refusal="It is too big.")
    assert club.store.db["people"].count == 0


@pytest.mark.parametrize("text", ["Hello!\nBob sent me.\njoin game 1\n\nEve", "new 1830", "Hi\nstatus", "HELP"])
def test_a_stranger_s_command_is_answered(club, text):
    assert answered(club, "Eve", text)


def test_a_player_who_writes_afresh_is_told_to_reply(club):
    ann, *_ = club.start("1830", "Ann", "Bob", "Cy")
    assert "as a reply" in ann.refused("buy SV", **UNVERIFIED)


def test_strangers_have_a_budget_of_their_own_which_those_who_reply_give_back(club):
    assert [answered(club, f"S{number}") for number in range(7)] == [True] * 5 + [False] * 2
    assert not answered(club, "Host", "new 1830") and club.store.last_game() == 0
    assert answered(club, "Alias", "pass", misaddressed=True)
    for member in club.members[:2]:
        member.say("help")
    assert [answered(club, f"T{number}") for number in range(2)] == [True, False]
    club.wait(hours=24)
    assert [answered(club, f"U{number}") for number in range(6)] == [True] * 5 + [False]


def test_unconfirmed_joins_neither_fill_a_table_nor_learn_its_name(tmp_path):
    club = Club(tmp_path)
    club.member("Ann").say('new 1830 "Secret Club"')
    strangers = [club.member(f"S{number}") for number in range(25)]
    for stranger in strangers:
        assert "reply `join`" in stranger.say("join game 1 as Annie", **UNVERIFIED)
    assert len(club.table.seats) == 1
    strangers[0].say("join"), strangers[1].say("join as Cy")
    assert [seat.name for seat in club.table.seats] == ["Ann", "Annie", "Cy"]
    club.members[0].say("start")
    for stranger, text in zip(strangers[-3:], ["join game 1", "game 1: help", "game 1: claim seat 2"], strict=True):
        stranger.send(text, **UNVERIFIED)
    notices = [notice for stranger in strangers[3:] for notice in stranger.notices]
    assert len(notices) == 25 and not any("Secret" in n.subject + n.game_name + text_of(n) for n in notices)


@pytest.mark.parametrize("answer", ["join", "confirm", "yes"])
def test_any_usual_answer_confirms_a_join(club, answer):
    club.member("Ann").say("new 1830")
    eve = club.member("Eve")
    eve.say("join game 1", **UNVERIFIED)
    eve.say(answer)
    assert [(seat.name, seat.joined) for seat in club.table.seats] == [("Ann", True), ("Eve", True)]


@pytest.mark.parametrize("text", ["join", "buy SV", "status", "I'd love to"])
def test_a_reply_from_another_address_is_told_what_is_wrong(club, text):
    club.member("Ann").say("new 1830, invite bob@work.example")
    said = club.member("Bob").refused(text, misaddressed=True, **UNVERIFIED)
    assert "You wrote from bob@example.org" in said and "another address" in said and "work.example" not in said


def test_somebody_who_answers_a_forwarded_invitation_can_join_by_number(club):
    club.member("Ann").say("new 1830, invite bob@work.example")
    assert "reply `join`" in club.member("Cy").say("join game 1", misaddressed=True, **UNVERIFIED)


def test_gmail_s_spellings_are_one_person_to_invite_and_to_let_host(tmp_path):
    club = Club(tmp_path, hosts=["a.b@gmail.com"])
    ann = club.member("Ann")
    ann.address = Address("mail", "ab@gmail.com")
    assert "in the game already" in ann.say("new 1830, invite A.B@googlemail.com, ab+two@gmail.com")
    assert [seat.address.id for seat in club.table.seats] == ["ab@gmail.com", "ab+two@gmail.com"]


def test_a_mail_that_could_not_be_read_is_refused_through_the_outbox(club):
    ann, *_ = club.start("1830", "Ann", "Bob", "Cy")
    assert ann.refused("buy SV", refusal="It is too big.") == "It is too big."
    assert club.table.position == 1 and ann.reply.notice.game == 1
    assert club.member("Eve").refused("import", refusal="It is too big.", **UNVERIFIED) == "It is too big."


def test_a_table_is_told_once_of_mail_that_keeps_being_refused_and_nobody_is_paused(club):
    ann, bob, _ = club.start("1830", "Ann", "Bob", "Cy")
    for _ in range(2):
        club.handle(ShutOut(ann.address, 1, "notice"))
    assert bob.news().count("My mail to Ann") == 1
    assert not club.case.draft.person(ann.address).contact(ann.address).blocked
