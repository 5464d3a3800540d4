"""The real and generated games of 18xx.games, where they are at hand, and games of our own where they are not."""

import gzip
import json

import pytest

from bot.exchange.exporter import export_game
from bot.exchange.importer import import_game
from bot.exchange.record import BadRecord
from bot.exchange.replay import replay
from engine.errors import TurntableError
from engine.game import Game
from engine.game.rulings import CorrectCash
from engine.moves import Bid, BuyPrivate, Pass
from tests.bot.exchange.games import random_game
from tests.players import NAMES
from tests.shared import shared_records


def floated(company):
    """The site calls a minor of 1825 floated as soon as it is started, and has another word for when it really is."""
    return company.get("formed", company.get("floated"))


def figures(state):
    keys = ("cash", "price", "president", "cell", "ipo", "treasury", "market")
    companies = {
        name: [*map(company.get, keys), floated(company), sorted(company["trains"]), sorted(company["stations"])]
        for name, company in state["companies"].items()
    }
    players = {seat: (player["cash"], player["shares"]) for seat, player in state["players"].items()}
    return state["phase"], state["bank"], players, companies, {hex: tile for hex, (tile, _) in state["tiles"].items()}


@pytest.mark.parametrize("path", shared_records())
def test_a_record_is_exact_at_the_end_of_every_round(path):
    with gzip.open(path.with_suffix(".trace.jsonl.gz")) as file:
        trace = [json.loads(line) for line in file if b'"move"' not in line[:20]]
    *lines, result = replay(path.read_bytes())
    ours = {line["round"]: figures(line["state"]) for line in lines if line["kind"] == "round_end"}
    for line in trace:
        if line["kind"] == "round_end":
            assert ours[line["round"]] == figures(line["state"]), line["round"]
    assert result["net_worth"] == trace[-1]["net_worth"]


def own_game(title, length):
    game, moves = random_game(title, 4, seed=9, length=length)
    return game, export_game(game.setup, moves)


@pytest.mark.parametrize(
    ("kind", "change", "reason"),
    [
        ("buy_train", {"price": 79}, "costs $80, not $79"),
        ("lay_tile", {"hex": "A1"}, "no hex A1"),
        ("buy_shares", {"entity": 99}, "no player 99"),
        ("par", {"share_price": "95,0,0"}, "cannot start at $95"),
        ("run_routes", {"routes": [{"train": "2-0", "connections": [["A9", "K15"]]}]}, "No track makes the route"),
        ("dividend", {"kind": "half"}, "can only pay or withhold"),
        ("dividend", {"type": "teleport"}, "no such move"),
    ],
)
def test_an_illegal_move_is_refused_where_it_stands(kind, change, reason):
    _, record = own_game("1830", 200)
    action = next(action for action in record["actions"] if action["type"] == kind)
    action |= change
    with pytest.raises(BadRecord) as caught:
        import_game(json.dumps(record))
    assert str(caught.value).startswith(f"Action {action['id']} ") and reason in str(caught.value)
    assert import_game(json.dumps(record), until=action["id"] - 1).moves


def test_a_stored_revenue_that_we_contradict_is_refused_with_both_figures():
    _, record = own_game("1830", 200)
    routes = next(action["routes"] for action in record["actions"] if action.get("routes"))
    total = sum(route["revenue"] for route in routes)
    routes[0]["revenue"] += 10
    with pytest.raises(BadRecord, match=rf"has \${total + 10} for this run, but it earns \${total}"):
        import_game(json.dumps(record))


def export(*actions, **more):
    players = [{"id": 70, "name": "Zoë"}, {"id": 8, "name": "Bob"}]
    numbered = [{"id": id, "entity_type": "player"} | action for id, action in enumerate(actions, 1)]
    return json.dumps({"title": "1830", "players": players, "actions": numbered} | more, ensure_ascii=False)


def bid(player, private, price):
    return {"type": "bid", "entity": player, "company": private, "price": price}


def test_undo_redo_chat_and_standing_orders_are_resolved():
    program = {"type": "program_share_pass", "auto_actions": [{"type": "pass", "entity": 70, "entity_type": "player"}]}
    undo, redo, chat = {"type": "undo"}, {"type": "redo"}, {"type": "message"}
    text = export(
        bid(70, "CA", 200), undo | {"action_id": 0}, bid(70, "SV", 20), bid(8, "CA", 165), undo, chat, redo, program
    )
    assert import_game(text).moves == [(0, BuyPrivate("SV", 20)), (1, Bid("CA", 165)), (0, Pass())]


def test_a_move_out_of_turn_is_refused():
    with pytest.raises(BadRecord, match=r"Action 1 .*It is Zoë's turn"):
        import_game(export(bid(8, "SV", 20)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_an_export_reads_the_same_however_it_was_saved(encoding):
    game = import_game(export(bid(70, "SV", 20)).replace(", ", ",\r\n").encode(encoding)).game
    assert (game.players[0].name, game.players[0].cash) == ("Zoë", 1180)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not an export"),
        (b"\x89PNG\r\n", "not an export"),
        (b'{"name": "x"}', "not an export"),
        (b'{"x":' + b"[" * 100_000, "not an export"),
        (b" " * 6_000_000, "too big"),
        (export(title="1999"), "cannot moderate '1999'"),
        (export(title="1853"), "does not play 1853"),
        (export(players=[]), "2 to 6 players"),
    ],
    ids=range(8),
)
def test_what_is_no_export_of_ours_says_so(data, reason):
    with pytest.raises(TurntableError, match=reason):
        import_game(data)


def test_what_the_site_has_no_word_for_is_not_exported():
    with pytest.raises(BadRecord, match="correction"):
        export_game(Game.new("1830", NAMES[:2]).setup, [(0, CorrectCash(1, 20))])
    with pytest.raises(BadRecord, match="house rules"):
        export_game(Game.new("1830", NAMES[:2], house_rules={"bank": "9000"}).setup, [])
