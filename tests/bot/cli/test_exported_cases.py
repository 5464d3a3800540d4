"""Short games whose exports 18xx.games once could not load, each held to what the site wants."""

import gzip
import json

import pytest

from bot.exchange.importer import import_game
from tests.shared import shared

pytestmark = pytest.mark.slow


@pytest.fixture
def export(turntable):
    def run(case, status=0):
        turntable("play", stdin=shared(f"faults/exports/export-{case}.txt").read_bytes())
        return turntable("export", 1, "--format", "18xx.games", status=status)

    return run


@pytest.fixture
def actions(export):
    def run(case):
        text = export(case).out
        import_game(text, strict=True)
        return json.loads(text)["actions"]

    return run


def who(actions):
    return [(action["type"], action["entity"]) for action in actions]


def of_type(actions, kind):
    return [action for action in actions if action["type"] == kind]


def test_a_share_without_a_train_is_sold_at_half(actions):
    assert [sale["share_price"] for sale in of_type(actions("1862-half-price"), "sell_shares")] == [50]


def test_a_station_is_removed_from_its_own_space(actions):
    assert [removal["slot"] for removal in of_type(actions("1862-slot"), "remove_token")] == [0, 0, 1]


def test_every_route_has_its_subsidy(actions):
    runs = of_type(actions("1862-subsidy"), "run_routes")
    subsidies = [route["subsidy"] for run in runs for route in run["routes"]]
    assert subsidies[-1] == 50 and 0 in subsidies


def test_certificates_follow_a_change_of_president(actions):
    assert of_type(actions("certificates"), "sell_shares")[0]["shares"] == ["ATN_1", "ATN_2"]


def test_a_free_station_is_placed_in_the_privates_name(actions):
    last = actions("dh-station")[-1]
    assert (last["type"], last["entity"], last["entity_type"]) == ("place_token", "DH", "company")


def test_the_pool_sells_the_train_that_came_first(actions):
    assert actions("pool-train")[-1]["train"] == "4-2"


@pytest.mark.parametrize(
    ("case", "first", "expected"),
    [
        ("after-sale", 13, [("sell_shares", 2), ("pass", 2), ("pass", 3)]),
        ("last-call", 126, [("buy_train", "CPR"), ("pass", "CPR"), ("lay_tile", "C&O")]),
        ("no-route", 149, [("lay_tile", "3"), ("run_routes", "3"), ("lay_tile", "4")]),
        ("too-many", 246, [("buy_train", "TAG"), ("pass", "TAG"), ("lay_tile", "ATN")]),
        ("waycross", 231, [("lay_tile", "CoG"), ("pass", "CoG"), ("run_routes", "CoG")]),
    ],
)
def test_the_site_is_answered_where_it_asks(actions, case, first, expected):
    assert who(actions(f"pass-{case}")[first - 1 :][:3]) == expected


def test_a_player_paid_half_for_a_forced_sale_is_too_poor_to_be_asked_in_parliament(actions):
    """This is the opening of a recorded game. The site asks Player 2 only if the sale has been paid in full."""
    written = actions("pass-parliament")
    with gzip.open(shared("records/1862/gen-49.trace.jsonl.gz")) as file:
        accepted = [line["action"] for line in map(json.loads, file) if line["kind"] == "move"]
    assert who(written) == who(accepted[:43])
    assert of_type(written, "sell_shares")[-1]["share_price"] == 79


@pytest.mark.parametrize(
    ("case", "move"), [("close-one-minor", "Ann's move `close minor 5`"), ("traded-private", "`buy M&BR for 160`")]
)
def test_what_the_site_cannot_play_is_refused_by_name(export, case, move):
    ran = export(case, status=1)
    assert move in ran.err and not ran.out
