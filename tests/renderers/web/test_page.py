"""What a page holds. Whether it works is for tests/browser."""

import re
from html import unescape
from itertools import islice

import pytest

from bot import orders
from engine.box import catalogue
from engine.game import Game
from renderers.web import Moment
from tests.pages import Reading, filmed, lays_of, page_of, until_a_lay, words
from tests.players import NAMES, play_out
from tests.positions import company, operating_round, table, tiles

LASTING = re.compile(r"(under|over|hex|cell|tile):|borders|marks|holdings|companies")


def new_york():
    game = table()
    company(game, "NYC", 100, trains=["2"], Ann=6)
    tiles(game, "E19 57/2")
    return operating_round(game, "NYC")


@pytest.mark.slow
@pytest.mark.parametrize("title", catalogue.names())
def test_every_title_is_shown_from_its_data_and_each_lay_offered_can_be_sent(title):
    game, chronicle = until_a_lay(title)
    page = Reading(page_of(chronicle, advice=False))
    assert page.html.count("<g data-hex=") == len(game.edition.grid.hexes)
    assert len(re.findall(r'data-slot="cell:', page.html)) == len(game.edition.cells)
    assert all(game.edition.charters[name].name in words(page.slot(f"company:{name}")) for name in game.companies)
    assert all(game.money(player.cash) in page.slot("holdings") for player in game.players)
    built = next(iter(game.state.tiles))
    assert page.slot(f"under:{built}", 0) != page.slot(f"under:{built}")
    afresh = filmed(game).film.latest  # what is drawn only when it seems to have changed must not go stale
    assert [slot for slot in afresh if LASTING.match(slot) and chronicle.film.latest[slot] != afresh[slot]] == []
    sent = [unescape(re.search("<code>(.*)</code>", each)[1]) for each in page.tried]
    assert len(set(sent)) == len(sent) >= len(set(lays_of(game))) > 0
    for order in sent[:: len(sent) // 3 + 1]:
        assert orders.play(game, game.decisions[0].player, order).moves


@pytest.mark.slow
def test_a_past_moment_is_what_the_page_would_have_shown_then():
    game, positions = Game.new("1876-30", NAMES[:3], 2), []

    def moves():
        for made in islice(play_out(game, 2, greedy=True), 150):
            positions.append(game.copy())
            yield made

    page = Reading(page_of(filmed(game, moves()), advice=False))
    for moment in range(9, len(page.entries), 14):
        then = Reading(page_of(filmed(positions[page.entries[moment] - 2]), advice=False))
        slots = list(filter(LASTING.match, page.data["changes"]))
        assert len(slots) > 50
        assert {slot: page.slot(slot, moment) for slot in slots} == {slot: then.slot(slot) for slot in slots}


def test_a_lay_is_shown_with_what_it_would_earn_unless_advice_is_off():
    game = new_york()
    advised, plain = (Reading(page_of(filmed(game), advice)) for advice in (True, False))
    assert "runs $30" in words(advised.tried[0])
    assert len(plain.tried) == len(advised.tried)
    assert "runs $" not in plain.everything and not any(slots["run"] for slots in plain.data["tried"])


def test_names_stay_text():
    name = '</script><img src=x onerror=alert(1)>"{{7*7}}'
    game = Game.new("1830", [name, "Bob"])
    chronicle = filmed(game, islice(play_out(game, 1), 12))
    chronicle.add(Moment(99, game, note=name))
    page = Reading(page_of(chronicle))
    assert "<img" not in page.everything and page.everything.count("</script>") == 2
    assert name in words(page.slot("holdings"))


def test_it_names_nothing_to_fetch():
    page = Reading(page_of(filmed(new_york())))
    assert {link[0] for link in re.findall(r'(?:href|src)="((?!data:)[^"]*)', page.everything)} == {"#"}
    assert not re.search(r"url\(|@import| style=", page.everything)
    assert "default-src 'none'" in unescape(page.html) and "connect-src" not in page.html
    assert 'content="no-referrer"' in page.html and 'content="noindex' in page.html
