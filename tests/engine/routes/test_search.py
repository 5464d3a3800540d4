import pytest

from engine.assist.requests import Wish, run_through, run_worth
from engine.errors import IllegalMove
from engine.routes import search
from engine.state import Train
from tests.engine.routes.boards import grown
from tests.engine.routes.exhaustive import Exhaustive, TooBig
from tests.titles import every_title


def solved(title, wanted, effort=8000, **how):
    """So many seeded positions that have a run, each with all the totals that brute force finds."""
    for seed in range(20 * wanted):
        game, company = grown(title, seed, **how)
        try:
            totals = Exhaustive(game, company, effort).totals()
        except TooBig:
            continue
        assert game.routes.can_run(company) == (len(totals) > 1), seed
        if len(totals) > 2:
            yield game, company, totals
            if not (wanted := wanted - 1):
                return
    raise AssertionError("too few positions")


def assert_best(game, company, totals):
    best = game.routes.best(company)
    earnings = game.routes.judge(company, best.routes)
    assert best.proven
    assert (best.revenue, best.subsidy) == (earnings.revenue, earnings.subsidy) == max(totals)
    return best


@pytest.mark.parametrize("title", every_title())
def test_the_search_agrees_with_brute_force(title):
    for game, company, totals in solved(title, 5):
        best = assert_best(game, company, totals)
        copy = game.copy()
        assert copy.routes.best(copy.companies[company.id]) == best

        wishes = [Wish(route.train, [(hex, stop or "-") for hex, stop in route.path]) for route in best.routes]
        assert set(run_through(game, company, wishes)) == set(best.routes)

        revenues = sorted({revenue for revenue, _ in totals})
        for revenue in revenues[-3:]:
            assert game.routes.judge(company, run_worth(game, company, revenue)).revenue == revenue
        with pytest.raises(IllegalMove, match=rf"best earns \D*{best.revenue}"):
            run_worth(game, company, max(set(range(10, best.revenue + 20, 10)) - set(revenues)))


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("1862", ["1F", "2F", "6F"]),
        ("1862", ["2E", "2/3E", "1F"]),
        ("1862", ["2L", "2/3L", "2F"]),
        ("1853", ["3", "3M"]),
        ("1876-35", ["2+2", "3+3"]),
        ("1876v2", ["1½", "2½"]),
        ("18EU", ["2", "4", "P"]),
    ],
)
def test_fleets_that_must_work_together(title, names):
    for position in solved(title, 4, names=names, trains=(2, 3)):
        assert_best(*position)


@pytest.mark.slow
@pytest.mark.parametrize(("title", "names"), [("1830", ["D", "D", "3"]), ("1876v2", ["D", "D", "2½"])])
def test_the_sweep_agrees_with_brute_force(title, names, monkeypatch):
    monkeypatch.setattr(search, "SWEEP_ABOVE", 0)
    for position in solved(title, 8, names=names, trains=(1, 3), lays=(10, 24)):
        assert_best(*position)


@pytest.mark.parametrize(
    ("title", "lays", "trains"), [("1830", 65, "D D"), ("1830", 60, "D D 5"), ("1876v2", 28, "D 6½ 2½ 1½")]
)
def test_the_sweep_agrees_with_listing_on_big_boards(title, lays, trains, monkeypatch):
    for seed in range(3):
        game, company = grown(title, seed, lays=(lays, lays))
        company.trains = [Train(name) for name in trains.split()]
        found = []
        for above in (0, 10**7):
            monkeypatch.setattr(search, "SWEEP_ABOVE", above)
            found.append(game.routes.best(company)[1:])
        assert found[0] == found[1] and found[0][-1]


@pytest.mark.slow
@pytest.mark.parametrize(("title", "names"), [("1830", ["D"]), ("18EU", ["8"]), ("1862", ["6E", "6L", "9F"])])
def test_out_of_time_it_gives_a_legal_run_and_no_proof(title, names):
    game, company = grown(title, 1, lays=(130, 130), trains=(4, 4), names=names)
    best = game.routes.best(company, seconds=0)
    assert not best.proven
    assert game.routes.judge(company, best.routes).revenue == best.revenue > 0


def test_out_of_room_it_gives_no_proof(monkeypatch):
    game, company = grown("18GA", 1, lays=(30, 30), names=["8"])
    assert game.routes.best(company).proven
    monkeypatch.setattr(search, "MOST_ROUTES", 1)
    assert not game.routes.best(company).proven
