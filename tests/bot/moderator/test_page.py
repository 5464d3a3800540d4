"""The order `page`, the links in notices, and what a page may not show."""

import re

import pytest

from bot.messages import Address
from bot.moderator.notices import pages
from bot.moderator.notices.attachments import draw
from tests.bot.moderator.test_hidden_cards import CONTRACTS, NAMES, same_top_card
from tests.club import Club, text_of
from tests.pages import Reading, words

LINK = re.compile(r"https://games\.example\.org/game/\d+-[0-9a-f]{32}")


@pytest.fixture
def served(tmp_path):
    return Club(tmp_path, web={"url": "https://games.example.org/"})


def page_of(club):
    return Reading(pages.as_file(club.case).data)


def attached(club, parcel):
    return {file.name: file for each in parcel.sketches for file in draw(club.store, club.settings, each).files}


@pytest.mark.parametrize("order", ["page", "send me the page please", "web page", "export html"])
def test_page_attaches_the_game(club, order):
    ann, bob = club.start("1830", "Ann", "Bob")
    ann.say("buy SV")
    assert "game-1.html" in bob.say(order)
    assert "Ann bought" in words(Reading(attached(club, bob.reply)["game-1.html"].data).html)


def test_a_finished_game_leaves_its_page(club):
    ann, bob, cy = club.start("1876-30", *NAMES)
    ann.say("propose end"), bob.say("accept"), cy.say("accept")
    assert "Final scores" in Reading(attached(club, ann.parcels[-1])["game-1.html"].data).html


def test_what_was_taken_back_leaves_the_page(club):
    ann, _ = club.start("1830", "Ann", "Bob")
    ann.say("bid 165 on CA")
    assert "$165" in page_of(club).everything
    ann.say("undo"), ann.say("buy SV")
    assert "$165" not in page_of(club).everything and page_of(club).entries == [1, 3, 4]


def test_whoever_is_erased_leaves_every_moment_of_the_page(club):
    _, zebedee = club.start("1830", "Ann", "Zebedee")
    club.members[0].say("buy SV"), zebedee.say("buy CS")
    assert "Zebedee" in page_of(club).everything
    zebedee.refused("forget me"), zebedee.say("confirm")
    club.wait(days=2)
    assert "Zebedee" not in page_of(club).everything


# Two games that differ only in a secret must have the same page, byte for byte: so at every moment of the past too.


def played(folder, title, seed, lines):
    folder.mkdir()
    club = Club(folder, web={"listen": 8018})
    players = dict(zip(NAMES, club.start(title, *NAMES, discord=["Cy"], seed=seed), strict=True))
    for line in lines:
        name, _, text = line.partition(": ")
        players[name].say(text)
    return club


@pytest.mark.parametrize(
    ("title", "seeds", "ones", "others"),
    [
        ("1830", (123456789, 987654321), ["Ann: buy SV"], ["Ann: buy SV"]),
        ("1853", (1, 1), [f"Ann: {CONTRACTS[0]}"], [f"Ann: {CONTRACTS[1]}"]),
        ("1853", (1, 1), [f"Ann: {each}" for each in CONTRACTS], [f"Ann: {CONTRACTS[1]}"] * 2),
        ("1876-30 with seat-auction", (1, 1), ["Ann: bid 20 on seat 1"], ["Ann: bid 77 on seat 2"]),
        ("1853 with random-draw", same_top_card(), ["Ann: draw, buy if BAR"], ["Ann: draw, buy if BAR"]),
        ("1853 with random-draw", (1, 2), ["Ann: draw"], ["Ann: draw"]),
        ("1830", (1, 1), ["Cy: next: bid 225 on BO", "Bob: note dump the PRR", "Ann: buy SV"], ["Ann: buy SV"]),
        ("1830", (1, 1), ["Bob: next: buy CS", "Ann: buy SV"], ["Ann: buy SV", "Bob: buy CS"]),
        ("1830", (1, 1), ["Ann: buy SV", "Bob: away 5 days", "Ann: say psst"], ["Ann: buy SV"]),
    ],
    ids=["seed", "contract", "replaced bid", "seats", "deck", "card in hand", "plans", "played plan", "talk"],
)
def test_a_page_cannot_tell_two_secrets_apart(tmp_path, title, seeds, ones, others):
    one, other = played(tmp_path / "a", title, seeds[0], ones), played(tmp_path / "b", title, seeds[1], others)
    mine, theirs = page_of(one), page_of(other)
    assert len(mine.entries) > 1
    assert (mine.data, mine.html) == (theirs.data, theirs.html)
    for secret in ("example.org", "id-Cy", one.table.kept["page key"].strip('"')):
        assert secret not in mine.everything


def test_a_bid_that_is_revealed_stays_sealed_in_the_moments_before(tmp_path):
    rest = [f"{name}: {CONTRACTS[0]}" for name in NAMES[1:]]
    one, other = (page_of(played(tmp_path / str(n), "1853", 1, [f"Ann: {CONTRACTS[n]}", *rest])) for n in range(2))
    slots = {*one.data["changes"], *other.data["changes"]}
    same = [all(one.slot(slot, moment) == other.slot(slot, moment) for slot in slots) for moment in range(4)]
    assert same == [True, True, True, False]


# Links


def test_no_notice_has_a_link_unless_pages_are_served(club):
    ann, bob = club.start("1830", "Ann", "Bob")
    assert "http" not in ann.say("buy SV") + bob.news()
    assert "no live pages" in ann.refused("renew page")


def test_every_notice_of_a_started_game_has_its_one_link(served):
    ann, bob, cy = served.start("1830", *NAMES, discord=["Cy"])
    ann.say("buy SV"), bob.refused("buy the moon"), bob.say("buy CS"), cy.say("status", private=False)
    served.wait(hours=49)
    notices = [parcel.notice for parcel in served.parcels]
    assert {"turn", "reply", "status", "reminder"} <= {notice.kind for notice in notices if notice.position}
    links = {tuple(LINK.findall(text_of(notice))) for notice in notices if notice.position}
    assert [len(found) for found in links] == [1]
    assert not any(LINK.search(text_of(notice)) for notice in notices if not notice.position)


def test_a_digest_links_to_each_game(served):
    for _ in range(2):
        ann, _ = served.start("1830", "Ann", "Bob")
    ann.say("digest"), ann.unread()
    served.wait(hours=21)
    digest = next(notice for notice in ann.unread() if "digest" in notice.subject)
    assert len(set(LINK.findall(text_of(digest)))) == 2


def test_a_stranger_and_another_channel_are_not_given_the_link(served):
    ann, _ = served.start("1830", "Ann", "Bob", discord=["Ann"])
    eve, fan = served.member("Eve"), served.member("Fan", discord=True)
    for order in ("status", "page", "claim seat 1", "help"):
        assert not LINK.search(eve.send(order)[1])
    assert not LINK.search(ann.say("status", private=False, place=Address("discord", "901", public=True)))
    assert LINK.search(fan.say("status"))  # who reads the game's channel


def test_the_host_renews_the_address_and_all_who_are_still_there_are_told(served):
    ann, bob, cy = served.start("1830", *NAMES, discord=["Ann"])
    old = LINK.search(bob.say("status"))[0]
    cy.refused("resign"), cy.say("confirm")
    assert "Only the host" in bob.refused("renew page")
    bob.unread(), cy.unread()
    new = LINK.search(ann.say("renew the page's address"))[0]
    pinned = [parcel.notice for parcel in served.parcels if parcel.notice.kind == "status"][-1]
    assert new != old and new in bob.news() and new in text_of(pinned)
    assert new not in cy.news() + cy.send("status")[1]
