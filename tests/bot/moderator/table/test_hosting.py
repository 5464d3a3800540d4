import re

import pytest

from bot import orders
from tests.bot.moderator.table.support import hours, live
from tests.club import text_of


def names(club):
    return [seat.name for seat in club.table.seats]


def test_a_deputy_must_accept_then_moves_and_is_reminded_and_sees_no_secret(club, trio):
    ann, _, cy = trio
    ann.say("note the password is swordfish")
    ann.say("deputy Cy")
    cy.refused("buy SV")
    assert "buy SV" in cy.say("accept")
    assert "Ann's move" in live(club, cy, hours=25)[0][1]
    assert "no notes" in cy.say("notes")
    cy.say("buy SV")
    assert club.game.state.privates["SV"].owner == 0
    assert not any("swordfish" in text_of(notice) for notice in cy.notices)
    ann.say("back")
    assert club.table.seats[0].deputy is None


def test_an_outsider_can_be_a_deputy_and_step_down(club, trio):
    ann, dee = trio[0], club.member("Dee")
    ann.say("deputy Dee <dee@example.org>.")
    (invitation,) = dee.unread()
    assert "Ann asks Dee to be their deputy" in text_of(invitation)
    dee.say("accept", seen=invitation.position)
    dee.say("buy SV")
    dee.say("no deputy")
    assert "not in game" in dee.refused("status")
    assert "own deputy" in ann.refused("deputy Ann")


def test_the_host_replaces_a_player_whose_secrets_go_with_them(club, trio):
    (ann, bob, cy), dee = trio, club.member("Dee")
    bob.say("note swordfish")
    assert "Only the host" in cy.refused("replace Bob with dee@example.org")
    ann.say("replace Bob with Dee <dee@example.org>")
    ann.say("buy SV")
    assert names(club) == ["Ann", "Bob", "Cy"]
    bob.unread()
    assert "buy CS" in dee.say("join")
    assert names(club) == ["Ann", "Dee", "Cy"] and "gone to Dee" in bob.news()
    assert "no notes" in dee.say("notes") and "not in game" in bob.refused("buy CS")
    assert hours(club, dee, hours=25) == [24]
    assert "Ann has chosen Dee to replace Bob" in cy.say("log")
    assert not any("@" in text_of(notice).replace("Dee <dee@example.org>", "") for notice in cy.notices)


def test_two_seats_can_be_offered_at_once_and_one_declined(club, trio):
    ann, dee, ed = trio[0], club.member("Dee"), club.member("Ed")
    ann.say("replace Bob with dee@example.org")
    ann.say("replace Cy with ed@example.org")
    dee.say("accept")
    ed.say("decline")
    assert names(club) == ["Ann", "Dee", "Cy"] and not club.table.guests
    assert "has a seat already" in ann.refused("replace Cy with Dee")


def test_a_replacement_in_discord(club):
    ann, *_ = club.start("1830", "Ann", "Bob", "Cy", discord=["Ann", "Bob", "Cy"])
    dee = club.member("Dee", discord=True)
    ann.say("replace @Bob with @Dee", private=False)
    assert dee.address in ann.reply.notice.ping
    dee.say("accept", private=False)
    assert names(club) == ["Ann", "Dee", "Cy"]


def test_the_others_vote_out_a_vanished_host(club, trio):
    (_, bob, cy), dee = trio, club.member("Dee")
    bob.say("propose replace Ann with Dee <dee@example.org>")
    assert not dee.unread()
    trio[0].refused("decline proposal 1")
    cy.say("accept")
    assert "take over Ann's seat" in dee.news()
    dee.say("accept")
    assert names(club) == ["Dee", "Bob", "Cy"] and club.table.host == bob.address


def test_a_vote_that_fails_changes_nothing(club, trio):
    (_, bob, cy), dee = trio, club.member("Dee")
    bob.say("propose replace Ann with dee@example.org")
    cy.say("decline")
    assert not dee.unread() and not club.table.proposals


def test_one_of_two_cannot_vote_the_other_out_until_they_have_vanished(club):
    _, bob = club.start("1830", "Ann", "Bob")
    assert "nobody else to vote" in bob.refused("propose replace Ann with dee@example.org")
    club.wait(days=7)
    assert "has chosen Dee" in bob.say("propose replace Ann with dee@example.org")


def test_resigning_asks_first_holds_the_seat_and_has_the_host_reminded(club, trio):
    ann, bob, cy = trio
    ann.say("buy SV")
    assert "confirm" in bob.refused("I resign") and not club.table.seats[1].vacant
    bob.say("confirm")
    assert "Bob has resigned" in cy.news()
    bob.unread()
    assert "Bob's seat, which nobody holds" in live(club, ann, hours=25)[0][1] and not bob.unread()
    bob.say("rejoin")
    bob.say("buy CS")


def test_a_pause_stops_moves_reminders_and_the_stopwatch(club, trio):
    ann, bob, cy = trio
    ann.say("buy SV")
    club.wait(hours=5)
    ann.say("pause because of the holidays")
    assert "paused" in bob.refused("buy CS") and "propose resume" in bob.refused("resume")
    assert hours(club, bob, days=10) == []
    cy.say("propose resume")
    assert "buy CS" in bob.say("accept")
    assert hours(club, bob, hours=25) == [24]
    assert re.search(r"Bob +1 +30 hours", bob.say("time taken"))


def test_ending_by_agreement_needs_everyone_and_brings_scores_and_the_export(club, trio):
    ann, bob, cy = trio
    bob.say("propose end")
    ann.say("accept")
    ann.say("buy SV")
    assert club.table.stage == "playing"
    cy.say("accept")
    assert club.table.stage == "over" and not club.store.timers_due(float("inf"))
    for player in trio:
        assert "export" in [sketch.kind for sketch in player.parcels[-1].sketches]
        assert "$800" in text_of(player.notices[-1])


def test_a_vanished_player_cannot_block_the_end(club, trio):
    _, bob, cy = trio
    club.wait(days=7)
    bob.say("propose end")
    cy.say("accept")
    assert club.table.stage == "over"


def test_rewind_asks_twice_and_erases_nothing(club, trio):
    ann, bob, cy = trio
    ann.say("buy SV")
    before = club.game.save()
    bob.say("buy CS")
    cy.say("buy DH")
    assert "2 entries, with moves by Bob and Cy" in ann.refused("rewind to 2")
    ann.say("confirm")
    assert club.game.save() != before
    assert "buy CS" in bob.say("accept")
    assert club.game.save() == before and cy.say("log").count("(taken back)") == 2
    assert "has been taken back" in ann.refused("rewind to 3")
    assert "Nothing has been played" in ann.refused("rewind to 2")
    assert "from 1 to 5" in ann.refused("rewind to 112")


def test_a_deputy_sees_no_sealed_bid_and_no_rewind_passes_its_opening(club):
    ann, bob, cy = club.start("1853", "Ann", "Bob", "Cy")
    assert "135" in ann.say(re.sub(r"bond \d+", "bond 135", orders.examples(club.game, 0)[0]))
    ann.say("deputy Bob")
    bob.say("accept")
    bob.say("log; sheet; choices")
    club.wait(hours=25)
    assert not any("135" in text_of(notice) for notice in bob.notices)
    for number, player in ((1, bob), (2, cy)):
        player.say(orders.examples(club.game, number)[0])
    assert "revealed" in ann.refused("rewind to 1")


def test_a_replacement_keeps_the_seat_through_a_rewind(club, trio):
    (ann, _, cy), dee = trio, club.member("Dee")
    ann.say("buy SV; replace Bob with dee@example.org")
    dee.say("accept")
    ann.refused("rewind to 1")
    ann.say("confirm")
    cy.say("accept")
    assert club.game.name(1) == "Dee" and club.table.awaited[0].name == "Ann"


def test_the_host_hands_over(club, trio):
    trio[0].say("make Bob host")
    trio[1].say("pause")
    assert "Only the host" in trio[0].refused("resume")


@pytest.mark.parametrize(
    "talk", ["Should I resign?", "back in a minute", "I might pause", "Time flies", "don't resign", "away we go"]
)
def test_talk_is_no_command(club, trio, talk):
    position = club.table.position
    assert "confirm" not in trio[0].refused(talk)
    assert club.table.position == position
