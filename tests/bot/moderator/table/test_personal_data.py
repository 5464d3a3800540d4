"""`my data`, `forget me`, and what the operator can do about a person."""

import json
import shutil
from pathlib import Path

import pytest

from bot.messages import Address, Message
from bot.moderator import operator
from bot.moderator.commands.myself.my_data import erase
from bot.moderator.jobs import Bounce
from bot.moderator.table.verify import first_drift
from bot.store.people import People
from bot.store.upkeep import Upkeep
from tests.club import Club, Member
from tests.traces import traces

ZEB, ZEB_ID = "Zebedee", "80351110224678912"


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path)
    club.store.db.execute("PRAGMA secure_delete = OFF")  # as some builds of SQLite have it
    return club


def deliver_all(club):
    club.store.db.execute("DELETE FROM outbox")
    club.store.db.execute("UPDATE notices SET delivered = at")


def forget(club, member):
    assert "cannot be undone" in member.refused("forget me")
    assert "Goodbye" in member.say("confirm")
    deliver_all(club)
    club.wait(seconds=5)


def is_sound(club):
    return not any(first_drift(club.moderator.look(game + 1)) for game in range(club.store.last_game()))


@pytest.mark.parametrize("discord", [False, True])
def test_nothing_is_left_of_somebody_who_asks_to_be_forgotten(club, discord):
    address = Address("discord", ZEB_ID) if discord else Address("mail", "quixote@example.org")
    club.members.append(Member(club, ZEB, address))
    called = f"@{ZEB}" if discord else f"{ZEB} <quixote@example.org>"
    cy, dee, _ = club.start("1830", "Cy", "Dee", "Eve")
    dee.say(f"deputy {called}")
    club.members[0].say("accept")
    cy.say("new 1830", game=None)
    cy.say(f"invite {called}")
    zeb, ann, bob = club.start(f'1830 "{ZEB} and friends"', ZEB, "Ann", "Bob", discord=["Bob"] * discord)
    zeb.say("buy SV\nsay my cat is Marmaduke")
    zeb.say("note hoard the gooseberries")
    zeb.say("pause because of my appendix")
    zeb.say("resume")
    zeb.say("digest")
    ann.say(f"note watch {ZEB.lower()}")
    ann.say("say mind the rhubarb")
    ann.say("buy CS")
    ann.say("propose end")
    zeb.say("decline, not before Whitsun")
    zeb.say("export")
    bob.say("log")
    words = [ZEB, address.id, "Marmaduke", "gooseberries", "appendix", "Whitsun"]
    assert set(traces(club.settings.db, words)) == set(words)

    forget(club, zeb)
    assert traces(club.settings.db, words) == {}
    assert traces(club.settings.db, ["rhubarb"]) and is_sound(club)
    assert [seat.name for seat in club.table.seats] == ["Anonymous", "Ann", "Bob"]
    told = club.store.outbox.addressed_to([ann.address], club.game_id)[-1]
    assert "The seat of Anonymous is held" in str(told) and "Ann is now the host" in str(told)
    bob.say("buy DH")
    ann.say("replace Anonymous with Fay <fay@example.org>")
    fay = club.member("Fay")
    fay.say("accept")
    assert "Played" in fay.say("buy MH") and is_sound(club)
    assert "Played" in cy.say("buy SV", game=1)


def test_reports_to_their_own_mailbox_end(club):
    zeb, _ = club.start("1830", ZEB, "Ann")
    case = club.case
    case.table.report_to = Address("mail", zeb.address.id, public=True)
    club.store.commit(case.draft.changes())
    zeb.say("buy SV")
    forget(club, zeb)
    assert traces(club.settings.db, [ZEB]) == {}


def test_the_goodbye_goes_out_first(club):
    zeb, _ = club.start("1830", ZEB, "Ann")
    zeb.refused("forget me")
    zeb.say("confirm")
    club.wait(minutes=5)
    assert club.store.person(zeb.address)
    club.wait(hours=1)
    assert traces(club.settings.db, [ZEB]) == {}


def test_neither_a_forged_mail_nor_talk_erases_anybody(club):
    zeb, _ = club.start("1830", ZEB, "Ann")
    zeb.refused("forget me", verified=False)
    zeb.send("confirm")
    zeb.send("forget me, I am just rambling")
    zeb.send("confirm")
    club.wait(hours=2)
    assert club.table.seats[0].address == zeb.address


def test_a_player_who_was_replaced_long_ago_is_found_under_the_name_they_had(club):
    ann, zeb = club.member("Ann"), club.member(ZEB)
    ann.say("new 1830")
    zeb.say('join as "Old Quixote"')
    ann.say('start seats "Old Quixote", Ann')
    zeb.say("buy SV")
    ann.say("replace Old Quixote with Fay <fay@example.org>")
    club.member("Fay").say("accept")
    deliver_all(club)
    assert Upkeep(club.store.db).prune_notices(club.now.timestamp() + 1)
    club.moderator.act(lambda case: erase(case, case.draft.person(zeb.address)))
    assert traces(club.settings.db, [ZEB, "Quixote"]) == {} and is_sound(club)
    assert [seat.name for seat in club.table.seats] == ["Fay", "Ann"]


@pytest.mark.parametrize("name", ["SV", "Ann", "pass", "Bid"])
def test_a_name_that_is_also_something_else_spoils_nothing(club, name):
    one, other = club.member(name), Member(club, "Ann Lee", Address("mail", "lee@example.org"))
    one.say("new 1830")
    other.say("join")
    other.say("say hello")
    one.say(f'start seats "{name}", "Ann Lee"')
    one.say("buy SV")
    other.say("bid 165 on CA")
    forget(club, one)
    assert [player.name for player in club.game.players] == ["Anonymous", "Ann Lee"] and is_sound(club)
    assert "Ann Lee says: “hello”" not in str(club.store.outbox.addressed_to([one.address], 1))
    assert [club.store.entry(1, number).text for number in (2, 3)] == ["buy SV", "bid 165 on CA"]
    assert "Ann Lee" in other.say("log")


def test_both_of_two_linked_addresses_go(club):
    zeb, _ = club.start("1830", ZEB, "Ann")
    other = Member(club, "Zeb of Discord", Address("discord", ZEB_ID))
    other.say("link zebedee@example.org", game=None)
    code = zeb.news().split("link ")[-1][:14]
    other.say("my data", game=None)
    assert code.replace("-", "") not in other.reply.files[0].data.decode()
    other.say(f"link {code}", game=None)
    forget(club, other)
    assert traces(club.settings.db, [ZEB, ZEB_ID, "Zeb of Discord"]) == {}


@pytest.mark.slow
def test_everybody_in_a_database_of_the_first_release_can_be_erased(tmp_path):
    shutil.copy(Path(__file__).parents[3] / "example.db", tmp_path / "club.db")
    club = Club(tmp_path)
    drift = [bool(first_drift(club.moderator.look(game + 1))) for game in range(club.store.last_game())]
    everyone = [person for person in People(club.store.db).everyone().values() if person.addresses[0].id]
    for person in everyone:
        club.moderator.act(lambda case, address=person.addresses[0]: erase(case, case.draft.person(address)))
    assert drift == [bool(first_drift(club.moderator.look(game + 1))) for game in range(len(drift))]
    ids = [address.id for person in everyone for address in person.addresses if "@" in address.id]
    assert ids and traces(club.settings.db, ids) == {}
    assert all(name.startswith("Anonymous") for name in club.moderator.look(1).game.setup.players)


def test_my_data_has_mine_and_nobody_elses(club):
    zeb, ann = club.start("1830", ZEB, "Ann")
    zeb.say("note hoard the gooseberries\n\nsay my cat is Marmaduke")
    ann.say("note sell the rhubarb\n\nsay mine is Tibbles")
    zeb.say("my data")
    (file,) = zeb.reply.files
    (game,) = json.loads(file.data)["games"]
    assert (game["seat"]["notes"], game["said"]) == (["hoard the gooseberries"], [f"{ZEB} says: “my cat is Marmaduke”"])
    assert b"zebedee@example.org" in file.data
    assert not any(word in file.data for word in (b"rhubarb", b"Tibbles", b"ann@"))


def test_somebody_banned_is_neither_heard_nor_written_to(club):
    zeb, ann, _ = club.start("1830", ZEB, "Ann", "Bob")
    club.parcels += club.moderator.act(lambda case: operator.ban(case, zeb.address)).parcels
    assert "is held for a replacement" in ann.news()
    assert not club.handle(Message("banned", zeb.address, ZEB, "rejoin, buy SV", game=1)).parcels
    ann.send("new 1830, invite zebedee@example.org", game=None)
    club.wait(days=3)
    assert zeb.unread() == []
    club.moderator.act(lambda case: operator.unban(case, zeb.address))
    zeb.say("rejoin", game=1)
    assert "Played" in zeb.say("buy SV", game=1)


def test_unblocking_sends_the_turn_that_bounced(club):
    zeb, _ = club.start("1830", ZEB, "Ann")
    club.handle(Bounce(zeb.address, "550"))
    assert list(People(club.store.db).barred().values()) == [club.store.person(zeb.address)[0]]
    (parcel,) = club.moderator.act(lambda case: operator.unblock(case, zeb.address)).parcels
    assert (parcel.notice.to, parcel.notice.kind, People(club.store.db).barred()) == (zeb.address, "turn", {})


def test_pruning_spares_what_waits_and_uses_no_number_twice(club):
    zeb, _ = club.start("1830", ZEB, "Ann")
    upkeep, outbox, later = Upkeep(club.store.db), club.store.outbox, club.now.timestamp() + 1
    assert upkeep.prune_notices(later) == 0
    deliver_all(club)
    last = outbox.last_number()
    assert (upkeep.prune_notices(later - 2), upkeep.prune_notices(later), outbox.last_number()) == (0, last - 1, last)
    assert "Played" in zeb.say("buy SV")
