"""No sealed bid and no undrawn card reaches another player, by any command.

Two games that differ only in the secret are sent the same commands. All that the others get must be the same.
"""

from itertools import count

import msgspec
import pytest

from bot.moderator import registry
from engine.game import Game
from engine.titles.t1853.dealing import DealingRound
from tests.club import Club

NAMES = "Ann", "Bob", "Cy"
PRYING = [
    "try draw",
    "try draw, buy if EIR or GIP or NWR or BNR",
    "try contract Madras MSM, Mysore, Bangalore, Hyderabad, bond 90",
    "cancel orders",
    *(f"export {form}" for form in ("orders", "json", "csv", "18xx.games")),
    "log",
    "undo",
]
BY_CHANCE = ("new ", "practice", "rematch", "link", "import")  # their answers hold a fresh lot or code


def all_that_others_get(folder, title, seed, secret):
    folder.mkdir()
    club = Club(folder)
    ann, bob, cy = club.start(title, *NAMES, discord=["Cy"], seed=seed)
    ann.say(secret)
    examples = [example for command in registry.commands() for example in command.examples]
    assert len(examples) > 40
    for text in PRYING + [example for example in examples if not example.startswith(BY_CHANCE)]:
        for member in (bob, cy):
            member.send(text)
    theirs = [parcel for parcel in club.parcels if parcel.notice.to != ann.address]
    return [(parcel.notice.subject, parcel.notice.body, parcel.notice.buttons, parcel.files) for parcel in theirs], club


def same_top_card():
    """Two seeds whose decks differ only beneath it."""
    seen = {}
    for seed in count(1):
        top = Game.new("1853", NAMES, seed, ["random-draw"]).find(DealingRound).deck[-1]
        if seen.setdefault(top, seed) != seed:
            return seen[top], seed


CONTRACTS = (
    "contract Calcutta EIR, Patna EIR, Delhi NWR, Lahore NWR, bond 135",
    "contract Bombay GIP, Ajmer BBCI, Jaipur BBCI, Nagpur BNR, bond 171",
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("title", "seeds", "secrets"),
    [
        ("1853", (1, 1), CONTRACTS),
        ("1876-30 with seat-auction", (1, 1), ("bid 20 on seat 1", "bid 77 on seat 2")),
        ("1853 with random-draw", same_top_card(), ("draw, buy if BAR",) * 2),
        ("1853 with random-draw", (1, 2), ("draw",) * 2),
    ],
    ids=["contract", "seats", "deck", "card in hand"],
)
def test_the_others_cannot_tell_two_secrets_apart(tmp_path, title, seeds, secrets):
    (first, one), (second, other) = (
        all_that_others_get(tmp_path / str(n), title, seeds[n], secrets[n]) for n in range(2)
    )
    assert one.game.save() != other.game.save()
    assert one.game.view(1).save() == other.game.view(1).save()  # which is all that pictures are drawn from
    assert len(first) > 80
    for mine, theirs in zip(first, second, strict=True):
        assert msgspec.to_builtins(mine) == msgspec.to_builtins(theirs)


def test_a_drawn_card_and_revealed_bids_cannot_be_undone(tmp_path):
    club = Club(tmp_path)
    ann, *_ = club.start("1853 with random-draw", *NAMES)
    ann.say("draw")
    assert "cannot be" in ann.refused("undo")
    players = club.start("1853", *NAMES)
    for player in players:
        player.say(CONTRACTS[0])
    assert "cannot be" in players[-1].refused("undo")


def test_a_bid_sent_where_others_can_read_it_is_not_taken(tmp_path):
    club = Club(tmp_path)
    *_, cy = club.start("1853", *NAMES, discord=["Cy"])
    cy.refused(CONTRACTS[0], private=False)
    assert "secret" in cy.refused(CONTRACTS[0].replace("Lahore", "Multan").replace("135", "1350"), private=False)
    assert len(club.game.decisions) == 3 and "135" not in club.channel.news()
