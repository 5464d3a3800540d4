"""The market, the sheet and the chart of worth."""

import pytest

from engine.game import Game
from engine.state import Train
from renderers.geometry.palette import GLYPHS, PLAYERS
from renderers.pictures import draw_market, draw_sheet, draw_worth
from renderers.pictures.lettering import has_glyph, printable
from tests.renderers.pictures.support import ODD_NAMES, assert_tidy, fullest_table, middle_of, opened, said, shows


def first(picture, text):
    return next(middle_of(word) for word in picture.words if word.text == text)


def test_markers_are_stacked_under_their_price_in_order_of_arrival():
    game = Game.new("1830", ["Ann", "Bob", "Cy"])
    for name in ("NYC", "PRR", "B&O"):
        game.market.place(game.companies[name], (0, 18))
    picture = draw_market(game)
    stack = [first(picture, text) for text in ("350", "NYC", "PRR", "B&O")]
    assert sorted(stack, key=lambda at: at.imag) == stack
    assert all(abs(at.real - stack[0].real) < 3 for at in stack)
    assert stack[-1].imag < first(picture, "53").imag
    assert "NYC $350, PRR $350, B&O $350" in picture.alt


def test_a_zigzag_is_staggered():
    picture = draw_market(fullest_table("1862"))
    low, step, across = (first(picture, price) for price in ("14", "20", "26"))
    assert low.real < step.real < across.real
    assert step.imag < low.imag == pytest.approx(across.imag, abs=2)


def test_the_sheet_has_each_figure_in_its_row_and_column():
    game = Game.new("1830", ["Ann", "Bob", "Cy"])
    company, bob = game.companies["NYC"], game.players[1]
    company.par, company.president, company.floated, company.cash, company.ipo = 90, 1, True, 720, 4
    company.trains, bob.shares["NYC"], bob.cash = [Train("3")], 6, 260
    game.market.place(company, game.edition.pars[90])
    picture = draw_sheet(game)
    assert_tidy(picture)
    for row, text in (("Cash", "$260"), ("Certs", "5/20"), ("NYC", "60%")):
        assert abs(first(picture, text) - complex(first(picture, "Bob").real, first(picture, row).imag)) < 5
    assert shows(opened(picture), first(picture, "60%") + 19j, game.edition.charters["NYC"].colour)
    assert {"★\xa0Ann", "$720", "3T", "rusts 2; train limit 3"} <= set(said(picture))


def test_the_chart_ranks_the_players_and_draws_their_lines():
    game = Game.new("1830", ["Ann", "Bob", "Cy"])
    game.players[0].cash, game.players[2].cash = 100, 2000
    picture = draw_worth(game, [("SR 1", {0: 1000, 1: 500, 2: 1500}), ("OR 1.1", {0: 1000, 1: 500, 2: 1500})])
    assert "Cy $2,000, Bob $800, Ann $100" in picture.alt
    assert first(picture, "Cy").imag < first(picture, "Bob").imag < first(picture, "Ann").imag
    across = first(picture, "SR 1").real + 100
    for player, worth in enumerate(("$1,000", "$500", "$1,500")):
        assert shows(opened(picture), complex(across, first(picture, worth).imag - 1), PLAYERS[player])


@pytest.mark.parametrize("rounds", [0, 200])
def test_eight_odd_names_on_equal_worth_stay_apart(rounds):
    history = [(f"OR {n}.1", dict.fromkeys(range(8), 100 - n)) for n in range(rounds)]
    assert_tidy(draw_worth(fullest_table("1862"), history))


@pytest.mark.parametrize(
    "text", [*ODD_NAMES, *GLYPHS.values(), "£×∞›…·½", "مريم", "a\u0336\u0336\u200b\n\x00b", "\u200b"]
)
def test_no_letter_is_drawn_as_an_empty_box(text):
    assert printable(text)
    assert all(map(has_glyph, printable(text)))


def test_only_letters_that_the_typeface_lacks_are_respelt():
    assert not has_glyph("李")
    assert (printable("Ann🚂"), printable("🚂")) == ("Ann", "steam_locomotive")
    assert printable("Zoe\u0308 Жук 李明 ◆▲■★") == "Zoë Жук LiMing ◆▲■★"
