"""The examples in docs/orders.md."""

import re
from pathlib import Path

import pytest

from bot.orders import MAX_LENGTH, MAX_LINES, MAX_ORDERS, kind_of
from engine.game import Game
from tests.bot.orders import tables
from tests.typed import send

PAGE = (Path(__file__).parents[3] / "docs" / "orders.md").read_text(encoding="utf-8")
POSITIONS = {
    "Auction": tables.auction,
    "Stock round": tables.second_stock_round,
    "Track and stations": tables.green,
    "Running and paying": tables.baltimore,
    "Trains": lambda: tables.at_trains(900, next_train="4"),
}


def rows(heading):
    section = PAGE.split(f"# {heading}\n")[1].split("\n#")[0]
    return [line for line in section.splitlines() if line.startswith("| ")][1:]


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


@pytest.mark.parametrize("heading", POSITIONS)
def test_each_form_is_played_as_its_canonical_one(heading):
    game = POSITIONS[heading]()
    assert rows(heading)
    for canonical, *others in map(quoted, rows(heading)):
        for text in (canonical, *others):
            assert send(game, tables.awaited(game), text).text == canonical, text


@pytest.mark.parametrize("row", rows("Each title's own words"), ids=lambda row: row.split()[1])
def test_each_title_reads_its_own_words(row):
    game = Game.new(row.split()[1], tables.NAMES[:3])
    assert [order for order in quoted(row) if kind_of(order, game) != "orders"] == []


def test_the_limits_are_those_of_the_code():
    assert f"{MAX_LENGTH:,} characters, {MAX_LINES} lines and {MAX_ORDERS} orders" in PAGE
