import re

import pytest

from bot import orders
from bot.messages import Address, Message
from bot.moderator.incoming.autocomplete import suggest
from bot.moderator.jobs import Bounce
from tests.club import CHANNEL, Club, Reader, text_of

AUCTION = ["buy SV", "buy CS", "buy DH", "buy MH", "buy CA", "buy BO, par B&O at 100"]


def through_the_auction(players):
    for turn, order in enumerate(AUCTION):
        players[turn % len(players)].say(order)
    for player in players:
        player.unread()
    return players


@pytest.fixture
def players(club):
    return club.start("1830", "Ann", "Bob", "Cy")


def test_the_next_player_alone_is_told_with_pictures_and_all_since_their_last_move(players):
    ann, bob, cy = players
    assert "Played: buy SV" in ann.say("Hi all,\nbuy SV\nThanks, Ann")
    assert cy.unread() == []
    bob.say("buy CS")
    [notice] = cy.unread()
    assert (notice.kind, "Cy to act" in notice.subject) == ("turn", True)
    assert "Ann bought Schuylkill" in text_of(notice) and "Bob bought Champlain" in text_of(notice)
    assert [sketch.kind for sketch in cy.parcels[-1].sketches] == ["turn"]


def test_a_player_can_follow_every_turn(players):
    ann, bob, cy = players
    cy.say("mail every turn"), cy.unread()
    ann.say("buy SV")
    assert "Ann bought" in cy.news()
    cy.say("mail me only my own turns"), bob.say("buy CS"), cy.say("buy DH"), cy.unread(), ann.say("buy MH")
    assert cy.unread() == []


def test_one_game_seats_both_channels(club):
    ann, bob = club.start("1830", "Ann", "Bob", discord=["Ann"])
    ann.say("buy SV")
    assert ann.reply.notice.to == ann.address
    [report] = club.channel.unread()
    assert (report.kind, report.buttons, "Waiting for Bob" in text_of(report)) == ("report", (), True)
    bob.say("buy CS")
    [turn] = club.channel.unread()
    assert (turn.kind, turn.ping) == ("turn", (ann.address,))
    assert club.parcels[-1].notice.kind == "status"


def test_a_second_delivery_plays_nothing(club, players):
    message = Message("once", players[0].address, "Ann", "pass", game=1)
    assert club.handle(message)
    players[1].say("pass"), players[2].say("pass")
    assert club.handle(message) is None
    assert club.table.position == 4


@pytest.mark.parametrize(
    "text",
    ["buy SV, buy CS", "say hello\n\nbuy CA", "mail every turn\nbid 1 on CA", "buy SV\nactually, scratch that"],
)
def test_a_message_is_all_or_nothing(club, players, text):
    players[0].refused(text)
    assert club.table.position == 1
    assert players[1].unread() == []
    assert club.case.draft.person(players[0].address).follows == "own turn"


@pytest.mark.parametrize(
    "talk", ["Stop, that is wrong", "undo?", "> undo", "Should I undo", "If he passes, then end game", "no, stop"]
)
def test_talk_is_never_a_command(club, players, talk):
    players[0].say("buy SV")
    players[0].refused(talk)
    assert (club.table.position, club.table.seats[0].vacant, club.table.proposals) == (2, False, [])


def test_commands_and_moves_mix(players):
    said = players[0].say("buy SV, then status\nsay I pass on\nthe CA\n\nThanks")
    assert said.index("Played: buy SV") < said.index("Bob to act")
    assert "Ann says: “I pass on the CA”" in players[2].news()


def test_a_misspelt_command_is_suggested(players):
    assert "status" in players[0].refused("stauts")


def test_a_move_in_answer_to_an_old_turn_is_not_played(club, players):
    ann, bob, cy = players
    seen = ann.notices[-1].position
    ann.say("pass", seen=seen), bob.say("buy SV"), cy.say("pass")
    said = ann.refused("pass", seen=seen)
    assert "earlier notice" in said and "Bob bought" in said
    ann.say("status", seen=seen)
    ann.say("pass", seen=ann.reply.notice.position)


def test_a_notice_stays_good_through_its_turn_but_not_through_an_undo(club, players):
    ann, *_ = through_the_auction(players)
    seen = ann.notices[-1].position
    ann.say("say thinking")
    ann.say("par PRR at 67", seen=seen)
    after = ann.reply.notice.position
    ann.say("undo", seen=seen)
    assert "earlier notice" in ann.refused("pass", seen=after)


def test_the_same_move_twice_in_a_minute_in_discord_is_asked_about(club):
    ann, bob = club.start("1830", "Ann", "Bob", discord=["Ann", "Bob"])
    through_the_auction([ann, bob])
    while not club.game.state.operating:
        mover = [ann, bob][club.game.decisions[0].player]
        mover.say("pass" if club.game.companies["B&O"].floated else "buy B&O")
    president = [ann, bob][club.game.decisions[0].player]
    president.say("buy 2T, wait")
    assert "a moment ago" in president.refused("buy 2T, wait")
    president.say("confirm")
    club.wait(seconds=61)
    president.say("buy 2T, wait")
    assert len(club.game.companies["B&O"].trains) == 3


def test_a_number_picks_among_the_moves_that_fit(club, players):
    through_the_auction(players)
    while not club.game.state.operating:
        players[club.game.decisions[0].player].say("pass" if club.game.companies["B&O"].floated else "buy B&O")
    president = players[club.game.decisions[0].player]
    assert "Answer with the number" in president.refused("lay track at I17")
    assert [sketch.kind for sketch in president.reply.sketches] == ["ways"]
    assert "not among the choices" in president.refused("9")
    president.say("map")
    assert "at I17 facing" in president.say(f"2\n\n{president.name}")
    president.refused("2")


def test_a_player_in_several_games_is_asked_which(club, players):
    ann, *_ = club.start("1830", "Ann", "Bob")
    assert "Which game" in ann.refused("buy SV", game=None)
    ann.say("2", game=None)
    ann.say("Hello,\ngame 1: pass", game=2, seen=0)
    assert [club.moderator.look(game).game.players[0].cash for game in (1, 2)] == [800, 1180]


def test_strangers_and_forgers_play_nothing_and_learn_nothing(club, players):
    eve = club.member("Eve")
    for order in ("buy SV", "status", "export", "undo"):
        assert "not in game 1" in eve.refused(order)
        assert eve.reply.notice.game is None
    for order in ("buy SV", "stop", "game 1: undo", "help\nbuy SV"):
        players[0].refused(order, verified=False, game=None)
    assert club.table.position == 1


def test_onlookers_in_the_channel_may_look_but_not_move(club):
    club.start("1830", "Ann", "Bob", discord=["Ann"])
    eve = club.member("Eve", discord=True)
    eve.say("status", private=False)
    assert eve.reply.notice.to == CHANNEL
    eve.refused("buy SV", private=False)


def test_try_is_private_and_plays_nothing(club):
    ann, _ = club.start("1830", "Ann", "Bob", discord=["Ann"])
    assert "Ann bought" in ann.say("try buy SV", private=False)
    assert (ann.reply.notice.to, club.table.position, club.channel.unread()) == (ann.address, 1, [])
    assert ann.reply.sketches[0].state
    ann.refused("try buy CA", private=False)
    assert ann.reply.notice.to == ann.address


def test_limits_on_length_and_rate(tmp_path):
    club = Club(tmp_path, limits={"messages_per_minute": 3})
    ann = club.member("Ann")
    assert "8,000" in ann.refused("help " * 2000)
    assert "21 commands" in ann.refused("help\n" * 21)
    assert "300 lines" in ann.refused("a, " * 400)
    assert "3 messages a minute" in ann.refused("help")
    club.member("Bob").say("help")
    club.wait(seconds=61)
    ann.say("help")


def test_moves_forged_mail_and_refusals_for_haste_use_up_no_allowance(tmp_path):
    club = Club(tmp_path, limits={"messages_per_minute": 3})
    players = ann, *_ = club.start("1830", "Ann", "Bob", "Cy")
    club.wait(seconds=61)
    for _ in range(4):
        ann.send("help", verified=False)
    for player in players * 3:
        assert "Played" in player.say("pass")
    for _ in range(3):
        ann.say("help")
    club.wait(seconds=40)
    assert all("a minute" in ann.refused("help") for _ in range(3))
    club.wait(seconds=21)
    ann.say("help")


@pytest.mark.parametrize(
    ("command", "questions"),
    [
        ("status", ["who's turn is it", "Whose go is it?", "who has priority?", "who is next"]),
        ("sheet", ["how much money do I have?", "my cash", "show me my shares", "What do I own?"]),
        ("trains", ["what trains are left?", "how much is a 4 train?", "How much does a diesel cost"]),
    ],
)
def test_plain_questions_are_answered(players, command, questions):
    ann = players[0]
    assert {ann.say(question) for question in questions} == {ann.say(command)}


def test_any_other_question_is_told_where_to_look(players):
    assert "`status`" in players[0].refused("how are we all doing?")


def test_a_bare_amount_is_a_bid_on_the_lot_on_sale(club):
    ann, bob, _ = club.start("18EU", "Ann", "Bob", "Cy")
    ann.say("auction minor 1 at 100")
    assert "Played: bid 105 on minor 1" in bob.say("£105")
    assert "no order" in ann.refused("110")


def test_a_preview_of_nothing_says_so(players):
    assert "nothing to play" in players[0].refused("try hello there")


def test_what_is_being_typed_is_completed(club, players):
    def offered(typed):
        return suggest(club.store, club.settings, players[0].address, None, typed, club.now.timestamp())

    assert "buy SV" in offered("bu") and offered("stat") == ["status"]


def test_a_fault_changes_nothing_and_shows_no_traceback(club, players, monkeypatch, caplog):
    monkeypatch.setattr(orders, "suggested", None)  # breaks the next player's notice, after the move
    changes = club.handle(Message("m", players[0].address, "Ann", "buy SV", game=1))
    [reply] = changes.parcels
    assert "went wrong" in text_of(reply.notice) and "TypeError" in caplog.text
    assert club.table.position == 1


def test_stop_ends_the_mail_and_holds_the_seat(club, players):
    ann, bob, cy = players
    bob.say("stop", game=None), bob.unread()
    assert "no more mail" in cy.news()
    ann.say("buy SV"), ann.say("say Bob?")
    assert bob.unread() == []
    assert "Your turn" in bob.say("rejoin")
    bob.say("buy CS")


def test_a_bounce_pauses_the_address_until_it_writes_again(club, players):
    ann, bob, cy = players
    club.handle(Bounce(bob.address, "550 no such user")), club.handle(Bounce(bob.address, "550"))
    assert cy.news().count("Mail to Bob cannot be delivered") == 1
    ann.say("buy SV")
    assert bob.unread() == []
    bob.say("buy CS"), cy.say("buy DH"), ann.say("buy MH")
    assert bob.notices[-1].kind == "turn"


def test_a_public_address_gets_one_mail_until_its_code_is_sent_and_then_each_report(club, players):
    ann, bob, cy = players
    public = Reader(club, Address("mail", "list@example.org", public=True))
    ann.say("reports to list@example.org"), ann.say("buy SV")
    ann.refused("reports to list@example.org"), ann.refused("reports code 00000000")
    [asked] = public.unread()
    ann.say(re.search(r"reports code \w+", text_of(asked))[0]), bob.say("buy CS")
    assert "Bob bought" in public.news()
    ann.say("reports off"), cy.say("buy DH")
    assert public.unread() == []


def test_a_discord_player_from_elsewhere_is_told_directly(club):
    ann, bob = club.member("Ann", discord=True), club.member("Bob", discord=True)
    ann.say("new 1830"), bob.say("join", place=None), ann.say("start seats Ann, Bob"), ann.say("buy SV")
    assert bob.notices[-1].kind == "turn"
    bob.say("buy CS"), ann.say("buy DH")
    assert club.channel.notices[-1].ping == (bob.address,)


def test_a_game_outlives_its_discord_channel(club):
    ann, _ = club.start("1830", "Ann", "Bob", discord=["Ann"])
    club.handle(Bounce(CHANNEL, "unknown channel"))
    assert [notice.kind for notice in ann.unread()] == ["turn"]


def to_an_offer(players):
    """In the second stock round, when privates can be traded, Ann offers for Bob's."""
    club = through_the_auction(players)[0].club
    while club.game.state.round.label != "SR 2" or club.game.decisions[0].player != 0:
        players[club.game.decisions[0].player].say("pass")
    for player in players:
        player.unread()
    return players[0].say("buy CS for 50, then par PRR at 67")


def test_what_follows_an_offer_comes_back_with_the_answer(club, players):
    ann, bob, _ = players
    assert "Not played yet" in to_an_offer(players)
    assert "offer 1" in bob.unread()[-1].subject
    ann.unread(), bob.say("decline, 200 would do")
    told = ann.news()
    assert "200 would do" in told and "par PRR at 67" in told.partition("The rest of your last message")[2]


def test_an_offer_that_is_accepted_is_reported_to_its_maker(club, players):
    ann, bob, _ = players
    to_an_offer(players), ann.unread(), bob.say("accept")
    assert "Champlain" in ann.news()


def test_accept_does_not_bind_to_an_offer_that_was_swapped(club):
    ann, bob = players = club.start("1830", "Ann", "Bob", discord=["Bob"])
    to_an_offer(players)
    seen = club.table.position
    ann.say("withdraw"), ann.say("buy CS for 1")
    assert "earlier notice" in bob.refused("accept", seen=seen)
    assert "accept 2" in bob.refused("accept")
    bob.say("accept 2")
