import json

import pytest

from engine.box import catalogue
from engine.box.proofreading import check_components
from engine.box.reading import read_components
from engine.errors import BadSetup
from engine.game import Game
from engine.moves import BuyPrivate
from tests.players import NAMES
from tests.shared import shared

TEXT = catalogue.components_text("1876v2")


def test_a_space_that_does_not_break_is_a_space():
    assert repr(read_components(TEXT.replace(" = ", "\u00a0= "))) == repr(read_components(TEXT))


@pytest.mark.parametrize("title", catalogue.names())
def test_our_own_components_have_no_mistake(title):
    assert check_components(catalogue.components_text(title)) == []


@pytest.mark.parametrize("title", catalogue.names())
def test_the_map_agrees_with_the_published_facts(title):
    facts = json.loads(shared(f"facts/{title}.json").read_text())
    grid = Game.new(title, NAMES[:4]).edition.grid
    hexes = [hex for hex in facts["map"]["hexes"] if not hex.get("off_map")]
    assert len({(grid.xy[hex["id"]][0] - hex["x"], grid.xy[hex["id"]][1] - hex["y"]) for hex in hexes}) == 1
    for hex in hexes:
        # The facts call it a neighbour where track may point at a hex that bars the side.
        ours = grid.hexes[hex["id"]]
        theirs = tuple(None if edge in ours.run_off else other for edge, other in enumerate(hex["neighbours"]))
        assert ours.fixed or grid.neighbours[hex["id"]] == theirs


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("bank = 9000", "bank = ", "line 7"),
        ("bank = 9000", 'bank = "lots"', "bank: Expected `int`"),
        ("bank = 9000", "bnak = 9000", "unknown field `bnak`"),
        ("bank = 9000", "bank = 900", "would empty the bank"),
        ('{ id = "E7", name', '{ id = "E7", colour = "pink", name', "hexes[E7].colour"),
        ('{ id = "E7", name', '{ id = "E8", name', "hexes[E8].id: it lies between"),
        ('{ id = "E7", name', '{ id = "E5", name', "hexes[E5]: it is there 2 times"),
        ('track = "c0-t0"', 'track = "c0-t1"', "tiles[371].track: there is no stop t1"),
        ('track = "c0-t0"', 'track = "c0-7"', "tiles[371].track: 'c0-7' is not a piece"),
        ('upgrades = ["372"]', 'upgrades = ["999"]', "tiles[371].upgrades: there is no tile 999"),
        ('homes = ["B8:c0"]', 'homes = ["E7:c0"]', "companies[FTR].homes"),
        ('rusts_on = "3½"', 'rusts_on = "3"', "trains[1½]: there is no train 3"),
        ("100/par", "1oo/par", "market.rows, row 1"),
        ('"G3", "F6"', '"G3", "Z6"', "figures.home_choices.STR: there is no hex Z6"),
        ("starting_pool", "pool", "figures"),
        ('id = "SFPT"', 'id = "X"', "SFPT is missing"),
    ],
)
def test_a_mistake_is_named_by_line_or_key(old, new, mistake):
    assert old in TEXT
    text = TEXT.replace(old, new, 1)
    assert any(mistake in found for found in check_components(text)), check_components(text)
    with pytest.raises(BadSetup, match="mistake"):
        Game.new("1876v2", NAMES[:3], components=text)


def test_a_game_keeps_and_plays_on_its_own_components():
    text = TEXT.replace("price = 20, income = 5", "price = 25, income = 5")
    game = Game.new("1876v2", NAMES[:3], components=text).copy()
    assert game.choices(0)[0] == BuyPrivate("P1", 25)
    assert read_components(game.setup.components).privates[0].price == 25


@pytest.mark.parametrize(
    ("title", "players", "options", "reason"),
    [
        ("1799", 4, (), "cannot moderate '1799'"),
        ("1830", 7, (), "2 to 6 players, not 7"),
        ("1830", 4, ("long",), "Its options are multiple_brown_from_ipo"),
        ("1853", 4, ("port_contracts",), "needs port"),
        ("1853", 3, ("random-draw", "cash-750"), "for 4 players, not 3"),
    ],
)
def test_a_game_that_cannot_be_set_up_says_why(title, players, options, reason):
    with pytest.raises(BadSetup, match=reason):
        Game.new(title, NAMES[:players], options=options)


def test_options_add_up():
    game = Game.new("18eu", NAMES[:3], options=["Extra-Three-Train", "second_extra_three_train"])
    assert game.state.depot["3"] == 7
