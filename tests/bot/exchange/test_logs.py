"""Logs from Rails."""

import json

import pytest

from bot.exchange.importer import import_game
from bot.exchange.record import BadRecord
from bot.exchange.replay import replay
from engine.box import catalogue
from engine.summary import summary
from tests.bot.exchange.test_records import figures
from tests.shared import shared, shared_files
from tests.typed import assert_transcript_plays


def move(round, step, actor, type, beside=None, **fields):
    who = {"kind": "player", "id": actor, "seat": actor} if actor.isdigit() else {"kind": "company", "id": actor}
    action = {"type": type, **fields}
    return {"kind": "move", "round": round, "step": step, "actor": {"seat": "1"} | who, "action": action} | (
        beside or {}
    )


BUYING = [
    line
    for seat in "123"
    for line in (
        move("SR 1", "stock_turn", seat, "buy_shares", {"source": "ipo", "cost": 70}, corporation="L&N", percent=10),
        move("SR 1", "stock_turn", seat, "pass"),
    )
]
OPENING = [
    move("Start 1", "start_packet", "1", "bid", company="L&O", price=200),
    move("Start 1", "private_par", "1", "par", corporation="L&N", share_price="70,4,2"),
    move("Start 1", "start_packet", "2", "bid", company="M&C", price=50),
    move("Start 1", "start_packet", "3", "bid", company="ET&WNC", price=80),
    *BUYING,
    *(move("SR 1", "stock_turn", seat, "pass") for seat in "123"),
    move("OR 1.1", "track", "L&N", "lay_tile", {"cost": 0}, hex="C15", tile="9", rotation=0),
    move("OR 1.1", "trains", "L&N", "buy_train", {"source": "new"}, train="2", price=100),
    move("OR 1.1", "trains", "L&N", "pass"),
    *(move("SR 2", "stock_turn", seat, "pass") for seat in "123"),
]


def log(*more, moves=OPENING, title="1851"):
    heading = {"kind": "setup", "title": title, "seats": [{"name": name} for name in ("Zoë", "Bob", "Cy")]}
    lines = [heading, *(line | {"n": n} for n, line in enumerate([*moves, *more], 1))]
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def run(total, **more):
    return move("OR 2.1", "routes", "L&N", "run_routes", {"total": total, **more})


@pytest.mark.slow
@pytest.mark.parametrize("path", shared_files("records/*/*.log.jsonl"))
def test_a_log_is_exact_at_the_end_of_every_round_and_in_every_best_run(path):
    logged = [json.loads(line) for line in path.read_text().splitlines()]
    if logged[0]["title"] not in catalogue.names():
        pytest.skip("not a title of ours")
    lines = list(replay(path.read_bytes(), best=True))
    ours = {line["round"]: figures(line["state"]) for line in lines if line["kind"] == "round_end"}
    for line in logged:
        if line["kind"] == "round_end":
            assert ours[line["round"]] == figures(line["state"]), line["round"]
    bests = {line["n"]: line["best"] for line in lines if line["kind"] == "run" and line["best"] and line["proven"]}
    assert bests == {line["n"]: line["best"] for line in logged if line.get("best")}


@pytest.mark.slow
def test_an_imported_log_plays_back_as_orders():
    setup, moves, _ = import_game(shared("records/1851/game-1.log.jsonl").read_bytes())
    assert_transcript_plays(setup, moves)


@pytest.mark.parametrize(
    ("line", "options"),
    [
        (run(40), ("choose_privates",)),
        (run(0), ("choose_privates",)),
        (run(30), ("choose_privates", "claimed_revenue")),
        (run(90, irregular="above_best"), ("choose_privates", "claimed_revenue")),
    ],
)
def test_a_run_is_paid_as_claimed_and_needs_the_option_only_if_it_is_not_the_best(line, options):
    setup, _, game = import_game(log(line))
    assert (game.companies["L&N"].revenue, setup.options) == (line["total"], options)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (run(90), r"has \$90 for this run, and the best earns \$40"),
        (move("OR 2.1", "track", "TC", "lay_tile", hex="D14", tile="57"), "not that company's turn"),
        (move("OR 2.1", "track", "L&N", "lay_tile", hex="B8", tile="9"), "no track that leads"),
        (move("OR 2.1", "track", "L&N", "lay_tile", {"cost": 40}, hex="D14", tile="57"), r"\$40 for it.* \$0"),
        (move("OR 2.1", "dividend", "L&N", "dividend", kind="payout"), "must first run"),
        (move("OR 2.1", "track", "L&N", "teleport"), "no such move"),
        (move("SR 3", "stock_turn", "1", "pass"), "It is L&N's turn"),
        (move("SR 3", "stock_turn", "7", "pass"), "no seat 7"),
    ],
)
def test_an_illegal_move_is_refused_where_it_stands(line, reason):
    with pytest.raises(BadRecord, match=rf"Move {len(OPENING) + 1} .*{reason}"):
        import_game(log(line))
    assert import_game(log(line), until=len(OPENING)).game.state.round.label == "OR 2.1"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_reads_the_same_however_it_was_saved(encoding):
    saved = ("\r\n" + log().replace("\n", " \r\n\r\n")).encode(encoding)
    assert summary(import_game(saved).game) == summary(import_game(log()).game)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (log()[:-30], rf"Line {len(OPENING) + 1} of that log"),
        (log().replace('"move"', '"Move"'), "Line 2 of that log .*'Move'"),
        (log(title="1830"), "cannot read a game of 1830 from Rails"),
        ('{"kind": "setup"}', "Line 1 of that log"),
        (log(moves=[]) + "{}\n" * 20_001, "too many lines"),
    ],
    ids=range(5),
)
def test_what_is_no_log_says_so(text, reason):
    with pytest.raises(BadRecord, match=reason):
        import_game(text)
