import pytest

from engine.assist.advice import best_lays
from engine.assist.requests import Wish, run_again, run_through, run_worth
from engine.errors import IllegalMove
from engine.state import Train
from tests.engine.routes.boards import position, run


def baltimore(trains="2 3", **more):
    return position("1830", "3", "B&O", trains, "J14 57/0, I17 9/1", "I15", **more)


def wish(train, hexes):
    return Wish(train, [(hex, "") for hex in hexes.split()])


def test_stops_alone_find_their_track_and_their_trains():
    game, company = baltimore()
    found = run_through(game, company, [wish("", "I15 I19"), wish("", "I15 K13")])
    assert found == run(game, "2 I15 I17 I19", "3 I15 J14 K13")


@pytest.mark.parametrize(
    ("wishes", "reason"),
    [
        ([("2", "I15 J14"), ("3", "J14 I15")], "between I15 and J14 is used twice"),
        ([("2", "I15 K13")], "may make 2"),
        ([("", "I15 K13"), ("3", "I15 I19")], "may make 2"),
        ([("", "I15 J14")] * 3, "too few trains"),
        ([("5", "I15 J14")], "no 5-train"),
        ([("2", "I15 E23")], "No track leads from I15 to E23"),
        ([("2", "I15 I17")], "none on I17"),
        ([("2", "I15 Z99")], "no hex Z99"),
        ([("2", "I15")], "from one stop to another"),
        ([("3", "I15 J14 I15")], "twice"),
    ],
)
def test_what_cannot_be_run_is_refused_with_the_cause(wishes, reason):
    game, company = baltimore()
    with pytest.raises(IllegalMove, match=reason):
        run_through(game, company, [wish(*each) for each in wishes])


def test_a_run_for_a_sum():
    game, company = baltimore()
    assert game.routes.judge(company, run_worth(game, company, 90)).revenue == 90
    assert run_worth(game, company, 0) == ()
    for revenue in (95, 500, -10):
        with pytest.raises(IllegalMove, match=r"The best earns \$120"):
            run_worth(game, company, revenue)


def test_the_last_run_again_with_another_train_or_not_at_all():
    game, company = baltimore()
    with pytest.raises(IllegalMove, match="no run last time"):
        run_again(game, company)
    company.last_run = run(game, "2 I15 J14")
    assert run_again(game, company) == company.last_run
    company.trains = [Train("4")]
    assert run_again(game, company) == run(game, "4 I15 J14")
    company.last_run = run(game, "4 I15 J14 K13")
    company.trains = [Train("2")]
    with pytest.raises(IllegalMove, match="cannot be made again"):
        run_again(game, company)


def test_advice_is_what_the_lay_would_bring_and_changes_nothing():
    game, company = baltimore()
    company.cash = 500
    before = game.save()
    advice = best_lays(game, company)
    assert game.save() == before
    assert advice.complete and advice.now == 120
    assert [gain.lay.hex for gain in advice.lays] == ["I15", "J14", "H18"]
    for gain in advice.lays:
        copy = game.copy()
        copy.track.lay(copy.companies["B&O"], gain.lay)
        assert copy.routes.best(copy.companies["B&O"]).revenue == gain.revenue == 120 + gain.gain
    assert {gain.lay.hex for gain in best_lays(game, company, "J14").lays} == {"J14"}
    assert not best_lays(game, company, seconds=0).complete
