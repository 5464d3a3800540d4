from cmath import rect
from itertools import combinations
from math import dist, radians

import pytest
from PIL import Image

from engine.board.faces import face_of
from engine.board.hexes import COMPASS
from engine.box import catalogue
from engine.box.reading import read_components
from engine.components import Tile
from engine.game import Game
from engine.moves import LayTile
from renderers.geometry.palette import GLYPHS, INK, TILES, WHITE
from renderers.geometry.shapes import APOTHEM, shape_of
from renderers.pictures import draw_tiles, draw_ways
from renderers.pictures.map.track import track
from tests.renderers.pictures.support import assert_tidy, deuteranopia, lay, middle_of, said, shows

RADIUS = 46
BEARINGS = {
    "flat": {"N": 0, "NE": 60, "SE": 120, "S": 180, "SW": 240, "NW": 300},
    "pointy": {"NE": 30, "E": 90, "SE": 150, "SW": 210, "W": 270, "NW": 330},
}
BOXES = [read_components(catalogue.components_text(title)) for title in catalogue.names()]
DISTINCT = {
    (box.layout, tile.track, tuple(stop.slots for stop in tile.stops)): (box.layout, tile)
    for box in BOXES
    for tile in box.tiles + box.hexes
}


def towards(layout, edge):
    return rect(1, radians(BEARINGS[layout][COMPASS[layout][edge]] - 90))


def drawn(tile, rotation, layout):
    sprite = track(shape_of(face_of(tile, rotation), layout), layout, RADIUS)
    return Image.alpha_composite(Image.new("RGBA", sprite.size, TILES["green"]), sprite), complex(*sprite.size) / 2


@pytest.mark.slow
def test_every_tile_has_track_at_its_exits_and_at_no_other_side():
    for index, (layout, tile) in enumerate(DISTINCT.values()):
        image, middle = drawn(tile, index % 6, layout)
        near_sides = {edge: middle + towards(layout, edge) * (APOTHEM * RADIUS - 2) for edge in range(6)}
        built = {edge for edge, at in near_sides.items() if not shows(image, at - 0.5 - 0.5j, TILES["green"])}
        assert built == face_of(tile, index % 6).exits, tile.id


def test_every_stop_is_inside_its_hex_on_its_own_track_and_clear_of_the_rest():
    for index, (layout, tile) in enumerate(DISTINCT.values()):
        face = face_of(tile, index % 6)
        shape = shape_of(face, layout)
        for name, site in shape.sites:
            assert len(site.spaces) == max(face.stops[name].slots, 1)
            furthest = max((space / towards(layout, edge)).real for space in site.spaces for edge in range(6))
            assert furthest + site.radius < APOTHEM, tile.id
            for piece, rail in zip(face.pieces, shape.rails, strict=True):
                if name in piece[:2]:
                    assert min(abs(rail.curve[end] - site.centre) for end in (0, -1)) < 0.01, tile.id
                elif not rail.tapers and not {*piece[:2]} & {far for _, far in face.leads.get(name, ())} & {
                    *face.stops
                }:
                    assert min(abs(at - space) for at in rail.curve for space in site.spaces) > site.radius, tile.id
        for (_, one), (_, other) in combinations(shape.sites, 2):
            assert min(abs(a - b) for a in one.spaces for b in other.spaces) > one.radius + other.radius, tile.id


@pytest.mark.parametrize(("gauge", "inks"), [("broad", {INK}), ("metre", {INK, WHITE}), ("dual", {WHITE})])
def test_gauges_differ_along_the_middle_of_the_track(gauge, inks):
    image, middle = drawn(Tile("x", track=f"0-3/{gauge}"), 0, "flat")
    assert {ink for ink in (INK, WHITE) for y in range(-30, 30) if shows(image, middle + y * 1j, ink)} == inks


def test_a_crossing_is_a_bridge_and_a_junction_is_not():
    def unbroken(pieces):
        image, middle = drawn(Tile("x", track=pieces), 0, "flat")
        return all(shows(image, middle + y * 1j, INK) for y in range(-20, 20))

    assert unbroken("0-j 3-j 1-j 4-j")
    assert not unbroken("0-3 1-4")


def test_tile_colours_stay_apart_without_green_cones():
    seen = {name: deuteranopia(Image.new("RGB", (1, 1), TILES[name])).getpixel((0, 0)) for name in ("white", *GLYPHS)}
    for one, other in combinations(seen, 2):
        assert dist(seen[one], seen[other]) > 40, (one, other)


def test_the_tiles_left_go_down_as_they_are_laid():
    game = Game.new("1830", ["Ann", "Bob", "Cy"])
    lay(game, "E19", "57", 0)
    picture = draw_tiles(game)
    assert_tidy(picture)
    assert said(picture)[said(picture).index("57") + 1] == "×3"
    assert "57 ×3" in picture.alt
    assert "Green, from phase 3" in picture.alt


def test_ways_are_numbered_in_the_order_given_and_leave_the_game_alone():
    game = Game.new("1830", ["Ann", "Bob", "Cy"])
    before = game.save()
    picture = draw_ways(game, [LayTile("G15", "9", 1), LayTile("G15", "8", 0), LayTile("H14", "7", 0)])
    assert_tidy(picture)
    at = {word.text: middle_of(word) for word in picture.words}
    for number, text in (("1", "9 on G15, $120"), ("2", "8 on G15, $120"), ("3", "7 on H14")):
        assert abs(at[text].imag - at[number].imag) < 10
        assert 0 < at[text].real - at[number].real < 300
    assert "1: tile 9 on G15, $120, to W E." in picture.alt
    assert game.save() == before


def test_no_way_to_lay_is_said_so():
    assert "There is no way to lay a tile." in said(draw_ways(Game.new("1830", ["Ann", "Bob", "Cy"]), []))
