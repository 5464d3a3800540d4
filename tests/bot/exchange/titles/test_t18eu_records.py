import pytest

from bot.exchange.record import BadRecord
from bot.titles.t18eu.records import WRITER
from engine.moves import LayTile, Pass
from engine.titles.t18eu.parts import CloseMinors, MergeMinor
from tests.bot.exchange.games import random_game
from tests.engine.titles.test_18eu import ANN, BOB, bnr_in_brussels, final_exchange, with_minors
from tests.positions import company, give_trains, operating_round, station, stock_round, tiles


def written(game, *moves):
    writer = WRITER(game)
    writer.write_all(moves)
    return [(action.type, action.entity) for action in writer.actions]


def test_minors_closed_one_at_a_time_are_one_pass():
    game = final_exchange(with_minors("5", m1="Ann", m2="Ann", m3="Bob"))
    moves = (ANN, CloseMinors(("2",))), (BOB, CloseMinors(("3",))), (ANN, CloseMinors(("1",)))
    assert written(game, *moves) == [("pass", 1), ("pass", 2)]


def test_a_minor_closed_before_an_exchange_is_closed_after_it():
    game = final_exchange(bnr_in_brussels("5", Bob=5))
    actions = written(game, (ANN, CloseMinors(("15",))), (ANN, MergeMinor("2", "BNR")))
    assert actions[:3] == [("buy_shares", "2"), ("pass", "BNR"), ("pass", 1)]


def test_a_game_that_stands_between_two_closings_is_refused():
    game = final_exchange(with_minors("5", m1="Ann", m2="Ann", m3="Bob"))
    with pytest.raises(BadRecord, match=r"Ann's move `close .*2` in FX 4: it closes all"):
        written(game, (ANN, CloseMinors(("2",))))


def test_a_second_pullman_that_the_site_would_leave_is_refused():
    game = bnr_in_brussels(trains=["3", "P"], operated=False, Bob=3)
    give_trains(game, "2", "P")
    with pytest.raises(BadRecord, match="keep a Pullman"):
        written(stock_round(game), (ANN, MergeMinor("2", "BNR")))


def test_a_copy_that_has_lain_on_a_mountain_is_used_last_and_never_upgraded():
    game = with_minors("3")
    writer = WRITER(game)
    mountain = next(hex.id for hex in game.edition.box.hexes if hex.terrain and hex.terrain.cost == 120)

    def lay(hex, tile):
        writer.tiles.lay(hex, copy := writer.tile_id(LayTile(hex, tile, 0)))
        return copy

    assert [lay(mountain, "7"), lay(mountain, "80")] == ["7-0", "80-0"]
    assert [lay(hex, "7") for hex in ("A8", "B9", "B11", "B13")] == ["7-1", "7-2", "7-3", "7-0"]
    assert lay("A8", "80") == "80-1"
    with pytest.raises(BadRecord, match="charge for a mountain"):
        lay("B13", "80")


def test_the_first_seats_priority_is_refused_only_where_it_differs():
    for players, differs in (3, False), (4, True):
        game, moves = random_game("18EU", players, 1, length=200, options=["first-seat-keeps-priority"])
        assert game.state.round.kind != "Auction"
        writer = WRITER(type(game).start(game.setup))
        if differs:
            with pytest.raises(BadRecord, match="in Auction: it has no option first-seat-keeps-priority"):
                writer.write_all(moves)
        else:
            writer.write_all(moves)
            assert writer.options() == []


def test_going_without_a_train_is_refused_where_the_site_sees_a_route():
    game = with_minors("3")
    company(game, "BNR", 100, cash=0, Ann=5)
    tiles(game, "B9 7/0, B11 7/2")
    station(game, "BNR", "A10", "c1")
    with pytest.raises(BadRecord, match="make BNR buy a train"):
        written(operating_round(game, "BNR"), (ANN, Pass()), (ANN, Pass()))
