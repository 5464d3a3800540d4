"""Every example under "Commands" in the description of the orders, typed at a real table."""

import re

import pytest

from bot.moderator import history
from tests import positions
from tests.bot.moderator.table.support import operating, place
from tests.club import text_of
from tests.shared import shared


def nowhere(club):
    for name in ("Ann", "Cy"):
        club.member(name, discord=True)


def forming(club):
    ann, _, _ = (club.member(name) for name in ("Ann", "Bob", "Cy"))
    ann.say("new 1830, invite bob@example.org, cy@example.org")


def joined(club):
    forming(club)
    for member in club.members[1:]:
        member.say("join")


def playing(club):
    club.start("1830", "Ann", "Bob", "Cy")
    club.member("Dee")


def running(club):
    playing(club)
    operating(club)


def albany(club):
    """Ann's NYC can upgrade its home."""
    playing(club)
    game = positions.table(players=3, phase="3")
    positions.tiles(game, "E19 57/1, E21 9/1")
    positions.company(game, "NYC", 100, trains=["3"], Ann=6)
    place(club, positions.operating_round(game, "NYC"))


def long_game(club):
    playing(club)
    case = club.case
    while case.table.position < 112:
        history.note(case, "Time passes.")
    club.store.commit(case.draft.changes())
    club.members[0].say("buy SV")


def with_an_empty_seat(club):
    playing(club)
    club.members[1].say("stop")


# Where it is typed, the script, and what the last reply says. `Bob>` reads Bob's last notice; `+6h` lets time pass.
# What is followed by `confirm` or a number must be met with a question.
EXAMPLES = [
    (nowhere, 'Ann: new 1830 "Friday" with bank 9000, invite @Cy, Ann <ann@example.org>', "Friday"),
    (nowhere, "Ann: new 1830, not playing", "nobody yet"),
    (forming, "Bob: join", "Playing: Ann and Bob"),
    (forming, "Bob: join as Annie", "Ann and Annie"),
    (forming, "Bob: decline | Ann>", "Bob"),
    (joined, "Bob: leave | Ann>", "Playing: Ann and Cy"),
    (forming, "Ann: invite dee@example.org", "Dee"),
    (forming, "Ann: uninvite Cy", "Invited: Bob."),
    (joined, "Ann: cancel game | Bob>", "cancelled"),
    (joined, "Ann: start", "$800"),
    (joined, "Ann: start seats Ann, Cy, Bob | Ann: buy SV", "Waiting for Cy"),
    (with_an_empty_seat, "Dee: claim seat 2 | Ann: accept", "Dee now plays seat 2"),
    (playing, "Ann: end game | Ann: confirm | Bob: accept | Ann: rematch | Bob>", "invites you to #2"),
    (playing, "Ann: games", "Waiting for you"),
    (playing, "Ann: titles", "18EU"),
    (running, "Bob: status", "B&O"),
    (running, "Bob: map", "picture:map"),
    (running, "Bob: map E19", "picture:"),
    (running, "Bob: market", "picture:market"),
    (running, "Bob: sheet", "PRR"),
    (running, "Bob: trains", "$1,100"),
    (running, "Bob: tiles", "57"),
    (running, "Bob: tiles E19", "picture:"),
    (running, "Bob: routes", "picture:"),
    (running, "Bob: routes PRR", "PRR cannot run"),
    (playing, "Ann: buy SV | Bob: log", "[2] Ann bought"),
    (playing, "Ann: choices", "buy SV"),
    (running, "Bob: report bbcode", "[b]"),
    (playing, "Bob: export", "game-1.txt"),
    (albany, "Ann: try lay 15 at E19, run best | Ann: 1", "picture:"),
    (playing, "Ann: buy SV | Ann: undo", "took back"),
    (playing, "Ann: buy SV | Bob: buy CS | Ann: oops, undo that | Bob: accept", "took back"),
    (playing, "Ann: away until 3 Jan | Bob>", "Ann is away until Mon 3 Jan"),
    (playing, "Ann: away until 3 Jan | Ann: back | +24h | Ann>", "Reminder"),
    (playing, "Ann: deputy Bob | Bob: accept | Bob: buy SV", "Ann bought"),
    (playing, "Ann: timezone Europe/Berlin", "13:00 CET"),
    (playing, "Ann: quiet 22:00-08:00 | +36h | +8h | Ann>", "waited 44 hours"),
    (playing, "Ann: snooze 6h | +6h | Ann>", "waited 6 hours"),
    (playing, "Ann: remind every 12h | +12h | Ann>", "waited 12 hours"),
    (playing, "Ann: digest daily | +20h | Ann>", "Waiting for you"),
    (nowhere, "Ann: link ann@example.org | Ann: link CODE", "Linked"),
    (playing, "Ann: note sell early | Ann: notes", "sell early"),
    (playing, "Ann: resign | Ann: confirm | Bob>", "held for a replacement"),
    (playing, "Ann: stop | Bob>", "held for a replacement"),
    (playing, "Ann: propose end | Bob: accept | Cy: accept | Ann>", "picture:export"),
    (playing, "Ann: propose replace Bob with dee@example.org | Cy: accept | Dee: accept", "Dee now plays seat 2"),
    (playing, "Ann: help", "undo"),
    (playing, "Ann: help lay", "facing"),
    (playing, "Ann: rules", "1830"),
    (playing, "Ann: rules 1862 18EU", "18EU"),
    (playing, "Ann: what is rust", "train"),
    (playing, "Ann: pause | Bob: log", "Ann has paused"),
    (playing, "Ann: pause | Ann: resume | Ann: buy SV", "Played"),
    (playing, "Ann: deadline 48h | +36h | +12h | Bob: log", "Ann has missed the deadline"),
    (playing, "Ann: replace Bob with dee@example.org | Dee: accept | Cy: log", "Dee now plays seat 2"),
    (long_game, "Ann: rewind to 112 | Ann: confirm | Bob: accept | Cy: log", "(taken back) Ann bought"),
    (running, "Ann: correct PRR cash +20 because I erred | Bob: accept | Cy: log", "PRR's cash by +$20"),
    (playing, "Ann: end game | Ann: confirm | Bob: accept | Cy>", "picture:export"),
]


@pytest.mark.parametrize(("setting", "script", "expected"), EXAMPLES, ids=[row[1] for row in EXAMPLES])
def test_example(club, setting, script, expected):
    setting(club)
    members, lines = {member.name: member for member in club.members}, script.split(" | ")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        club.restart()
        if line.startswith("+"):
            club.wait(hours=int(line[1:-1]))
        elif re.fullmatch(r"\w+>", line):
            parcel = members[line[:-1]].parcels[-1]
        else:
            name, text = line.split(": ", 1)
            if "CODE" in text:
                text = re.search(r"link [\d-]+", text_of(club.parcels[-2].notice))[0]
            (members[name].refused if following.endswith((": confirm", ": 1")) else members[name].say)(text)
            parcel = members[name].reply
    assert expected in " ".join([text_of(parcel.notice), *(f"picture:{sketch.kind}" for sketch in parcel.sketches)])


def test_no_example_is_left_out():
    section = shared("orders.md").read_text("utf-8").partition("## Commands")[2]
    scripts = "\n".join(script for _, script, _ in EXAMPLES)
    for example in re.findall("`([^`]+)`", section):
        assert re.search(re.escape(example).replace("OPTION", ".+").replace("…", ".+"), scripts), example
