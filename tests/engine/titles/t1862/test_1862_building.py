from engine.moves import LayTile, Pass, PlaceStation
from engine.state import Station
from engine.titles.t1862.track import lines, new_towns
from tests.engine.titles.t1862.support import ANN, BOB, CY, found, operating_round, play, refusal, skip_to, table

TO_LONDON = {"D11": ("57", 0), "D13": ("57", 0)}
LINK = PlaceStation("B15")


def building(name="WVR", stations=None, **setting):
    game = table(**setting)
    found(game, name, 100, {ANN: 5}, cash=500, stations=stations)
    return game


def test_home_comes_first_and_a_second_yellow_tile_may_follow():
    game = operating_round(building(stations=[]))
    assert game.board.occupants(("G8", "c0")) == ["WVR"]
    assert "at its home" in refusal(game, Pass())
    play(game, LayTile("G8", "57", 1), LayTile("H7", "6", 1))
    assert game.step.name == "station"


def test_an_n_tile_is_the_whole_turn():
    game = play(operating_round(building("EUR")), LayTile("E12", "790", 0))
    assert game.step.name != "track"
    game = play(operating_round(building("ECR")), LayTile("D13", "6", 2))
    assert "cannot be the second" in refusal(game, LayTile("E12", "790", 0))


def test_a_town_can_be_added_anywhere_as_the_whole_turn():
    game = operating_round(building(phase="B", tiles={"G8": ("57", 1), "D7": ("20_1", 0)}))
    (move,) = new_towns(game, "D7").values()
    assert "add town" in refusal(game, LayTile("D7", move.tile, move.rotation))
    assert "whole of a turn" in refusal(play(game.copy(), LayTile("H7", "6", 1)), move)
    play(game, move)
    assert lines(game.board.face("D7")) == {frozenset({0, 3}): True, frozenset({1, 4}): True}
    assert (game.step.name, new_towns(game, "D7")) == ("trains", {})


def test_the_variants_of_a_tile_share_its_supply():
    tiles = {"G8": ("57", 1), "F9": ("8851", 4), "D7": ("16_1a", 0), "E6": ("16_2", 0)}
    game = operating_round(building(phase="B", tiles=tiles))
    assert "no tile 16 left" in refusal(game, LayTile("F9", "16_1b", 1))
    play(game, *new_towns(game, "D7").values())


def test_a_full_home_is_upgraded_as_the_turns_track():
    game = building(stations=[], phase="B", tiles={"G8": ("57", 1)})
    found(game, "Y&N", 54, {BOB: 5}, stations=["H5", "G8"])
    assert "must first upgrade" in refusal(operating_round(game), Pass())
    play(game, LayTile("G8", "14", 0))
    assert game.board.occupants(("G8", "c0")) == ["Y&N", "WVR"]
    assert play(game, Pass()).step.name == "trains"


def test_a_home_that_cannot_grow_pushes_out_the_newest_station():
    game = building(stations=[], phase="B", tiles={"G8": ("14", 0)})
    found(game, "ENR", 54, {CY: 5}, stations=["F3", "G8"])
    found(game, "Y&N", 54, {BOB: 5}, stations=["H5", "G8"])
    game.board.remove(Station("ENR", "G8", "c0"))
    newest = found(game, "ECR", 54, {CY: 5}, stations=["D13", "G8"])
    assert operating_round(game).board.occupants(("G8", "c0")) == ["Y&N", "WVR"]
    assert len(newest.unplaced) == 2


def test_a_link_to_london_takes_the_place_of_track():
    game = operating_round(building("ECR", tiles={"D13": ("57", 0)}))
    built = skip_to(play(game.copy(), LayTile("D11", "57", 0)), "station")
    assert "takes the place of" in refusal(built, LINK)
    play(skip_to(game, "station"), LINK)
    assert (len(game.companies["ECR"].unplaced), game.step.name) == (1, "trains")


def test_no_link_through_a_blocked_city():
    game = building("N&E", ["B13", "D11"], tiles=TO_LONDON)
    found(game, "ECR", 54, {BOB: 5})
    operating_round(game)
    station = next(step for step in game.state.agenda if step.name == "station")
    assert not station.allows(game, ANN, LINK)
    game.board.remove(Station("ECR", "D13", "c0"))
    assert station.allows(game, ANN, LINK)
