from engine.board.faces import face_of, heirs
from tests.positions import company, station, table, tiles


def nyc(track):
    game = table(phase="5")
    company(game, "NYC", 100, Ann=6)
    tiles(game, track)
    return game


def test_a_face_in_use_stays_the_same_when_other_titles_have_filled_the_cache():
    face = nyc("E19 57/1").board.face("E19")
    face_of.cache_clear()
    assert face_of(face.tile, 1) is face


def test_a_train_cannot_reverse_at_a_fork():
    # At E17 the line from Albany and a branch to F18 both run west.
    reach = nyc("E19 57/1, E17 24/1").board.reach("NYC")
    assert reach.touches("E15", 4) and not reach.touches("D18", 0)


def test_a_loop_does_not_open_a_forks_other_branch_over_the_same_side():
    reach = nyc("E19 57/1, E17 24/1, E15 25/4, D14 7/4").board.reach("NYC")
    assert not reach.touches("D18", 0)


def test_a_full_city_is_reached_but_not_passed():
    game = nyc("E19 57/0, F18 8/1, F16 57/1")
    assert game.board.reach("NYC").touches("F14", 4)
    company(game, "PRR", 100, Bob=6)
    station(game, "PRR", "F16")
    reach = game.board.reach("NYC")
    assert ("F16", "c0") in reach.stops and not reach.touches("F14", 4)


def test_stations_follow_their_track_and_separate_cities_stay_separate():
    game = table(phase="5")
    tile = game.edition.tiles
    assert heirs(game.board.face("G19"), face_of(tile["54"], 0)) == {"c0": "c1", "c1": "c0"}
    joined = [turn for turn in range(6) if face_of(tile["64"], turn).edges_of("c0") == {0, 2}]
    assert joined and heirs(face_of(tile["59"], 0), face_of(tile["64"], joined[0])) is None
