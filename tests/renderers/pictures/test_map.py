import pickle

import pytest

from engine.events import StationPlaced, TileLaid
from engine.game import Game
from engine.moves import LayTile, Route
from engine.state import Station, Train
from renderers.geometry.palette import CHANGED, INK, ROUTES, TILES, WHITE
from renderers.pictures import changed_hexes, draw_close_up, draw_map, draw_run, turn_pictures
from tests.players import play_out
from tests.renderers.pictures.support import Overview, assert_tidy, lay, middle_of, opened, said, shows

TO_LANCASTER = Route("2", (("H12", "c0"), ("H14", ""), ("H16", "c0")))


@pytest.fixture
def game():
    """The PRR has built from Altoona to Lancaster, and run there."""
    game = Game.new("1830", ["Ann", "Bob", "Cy"])
    lay(game, "H14", "9", 1)
    lay(game, "H16", "57", 1)
    game.state.homes[:] = [home for home in game.state.homes if home.company != "PRR"]
    game.board.add(Station("PRR", "H12", "c0"))
    company = game.companies["PRR"]
    company.trains, company.last_run, company.revenue = [Train("2")], (TO_LANCASTER,), 30
    return game


def words_on(picture, view, hex):
    return {word.text for word in picture.words if abs(middle_of(word) - view.centre(hex)) < view.radius * 0.87}


def test_a_laid_tile_reaches_the_right_neighbours(game):
    lay(game, "C9", "8", 2)  # north-west to east
    view = Overview(game, draw_map(game))
    around = ("C7", "C11", "B10", "D8", "D10")
    assert [other for other in around if shows(view.image, view.between("C9", other, 0.45), INK)] == ["C11"]
    assert shows(view.image, view.centre("C9") - (view.centre("D10") - view.centre("C9")) * 0.45, INK)
    assert shows(view.image, view.between("C9", "D8", 0.3), TILES["yellow"])


def test_a_run_is_unbroken_from_hex_to_hex(game):
    picture = draw_map(game)
    view = Overview(game, picture)
    assert all(shows(view.image, view.between("H12", "H16", step / 300), ROUTES[0]) for step in range(60, 265))
    assert "Last run of PRR, $30: Altoona (H12) to Lancaster (H16)" in picture.alt


def test_a_station_is_in_its_own_city_of_two(game):
    game.state.homes.clear()
    game.board.add(Station("NYNH", "G19", "c0"))  # the city with track to the north-east
    picture = draw_map(game)
    view = Overview(game, picture)
    (station,) = (middle_of(word) for word in picture.words if word.text == "NYNH")
    assert abs(station - view.between("G19", "F20", 0.26)) < 4
    assert shows(view.image, station + view.radius * 0.19j, game.edition.charters["NYNH"].colour)
    assert shows(view.image, view.between("G19", "H18", 0.26), WHITE)


def test_what_is_printed_stays_until_it_no_longer_applies(game):
    picture = draw_map(game)
    view = Overview(game, picture)
    assert_tidy(picture)
    assert words_on(picture, view, "G15") == {"G15", "120", "SV"}
    assert words_on(picture, view, "E19") == {"E19", "Albany", "NYC"}
    assert words_on(picture, view, "F2") == {"F2", "Chicago", "40/70"}
    assert "ERIE" in words_on(picture, view, "E11")
    assert shows(view.image, view.between("E7", "F8"), "#0b4f9e")
    game.state.privates["SV"].owner = "PRR"
    lay(game, "G15", "9", 1)
    assert words_on(draw_map(game), view, "G15") == {"G15", "◆9"}


def test_only_what_changed_is_outlined(game):
    events = [TileLaid("PRR", "H14", "9", 1, 0, ""), StationPlaced("PRR", "H14", "c0", 0)]
    assert changed_hexes(events) == ("H14",)
    view = Overview(game, draw_map(game, ["H14", "Z99"]))
    assert shows(view.image, view.between("H14", "G13", 0.485), CHANGED)
    assert not shows(view.image, view.between("H16", "G17", 0.485), CHANGED)


def test_a_close_up_shows_the_hexes_asked_for(game):
    picture = draw_close_up(game, ["H16", "nowhere"])
    assert_tidy(picture)
    assert {"H16", "Lancaster", "H14"} <= set(said(picture))
    assert "F2" not in said(picture)
    assert "Lancaster (H16): yellow tile 57, track to W E" in picture.alt
    assert {"F2", "B24"} <= set(said(draw_close_up(game, ["F2", "B24"])))


def test_a_turn_opens_with_where_the_company_may_build():
    game = Game.new("1830", ["Ann", "Bob", "Cy"], 2)
    for _ in play_out(game, 2, greedy=True):
        sites = {c.hex for c in game.choices(game.decisions[0].player) if isinstance(c, LayTile)}
        if sites and game.state.operating:
            break
    close_up = pickle.loads(pickle.dumps(turn_pictures(game.view(None))))[0]
    assert close_up.name == "close-up.png"
    assert sites <= set(said(close_up))
    assert all(hex in close_up.alt for hex in sites)
    coordinates = [word for word in close_up.words if word.text in game.edition.grid.hexes]
    marks = [middle_of(word) - 100j for word in close_up.words if word.text == "+"]  # coordinates are at the top
    assert {min(coordinates, key=lambda word: abs(middle_of(word) - at)).text for at in marks} == sites


def test_a_run_gives_each_stop_its_value(game):
    picture = draw_run(game, "PRR", [TO_LANCASTER])
    assert_tidy(picture)
    assert "PRR runs for $30. 2-train, $30: Altoona 10 + Lancaster 20." in picture.alt
    image = opened(picture)
    badges = (word for word in picture.words if word.text.isdigit())
    assert [w.text for w in badges if shows(image, complex(w.left + 3, middle_of(w).imag), ROUTES[0])] == ["10", "20"]


def test_an_old_run_is_drawn_after_an_upgrade_and_the_loss_of_its_train(game):
    lay(game, "H16", "14", 1)
    game.companies["PRR"].trains.clear()
    picture = draw_run(game, "PRR")
    assert "PRR ran for $30" in said(picture)
    assert "These are the stops' values today." in said(picture)
    assert "Lancaster 30" in picture.alt


def test_a_company_without_a_run_is_said_to_have_none(game):
    assert "NYC has no run" in said(draw_run(game, "NYC"))
