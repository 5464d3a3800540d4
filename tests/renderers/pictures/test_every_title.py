import pytest

from engine.box import catalogue
from renderers.pictures import draw_market, draw_sheet, turn_pictures
from tests.renderers.pictures.support import assert_tidy, crowded, fullest_table, said


@pytest.mark.slow
@pytest.mark.parametrize("title", catalogue.names())
def test_the_most_crowded_position_is_drawn_whole_and_fits_in_a_mail(title):
    game = crowded(title)
    pictures = {picture.name: picture for picture in turn_pictures(game, list(game.state.tiles)[:1])}
    assert set(pictures) == {"map.png", "close-up.png", "market.png", "sheet.png"}
    for picture in pictures.values():
        assert_tidy(picture)
    assert sum(len(picture.png) for picture in pictures.values()) < 700_000
    written = said(pictures["map.png"])
    for hex in game.edition.box.hexes:
        assert hex.id in written
        assert not hex.name or hex.name in written or f"{hex.id}: {hex.name}" in written
    for company in game.companies:
        assert written.count(company) >= len(game.board.stations_of(company))
        assert company in said(pictures["sheet.png"])


@pytest.mark.parametrize("title", catalogue.names())
def test_a_new_game_has_a_sheet_and_every_price(title):
    game = fullest_table(title)
    market = draw_market(game)
    assert_tidy(draw_sheet(game))
    assert sorted(int(text) for text in said(market)[3:] if text.isdigit()) == sorted(
        cell.price for cell in game.edition.cells.values()
    )
